"""From BOOTSEL mode to the port, with a folder for the drive and our own server."""

import contextlib
import errno
import os
import socket
import sys

import pytest

from pico_stand_ins import RELEASES, FlashPico, output_of, refusal_of, stand_in
from rajas_automa_tools import cli
from rajas_automa_tools.pico import bootsel, install, micropython_file, ports
from rajas_automa_tools.pico.payload import firmware_files
from support import command, refusal

INSTALL = ("install", "--display", "waveshare-1.3")
IMAGE = ("image", "--display", "waveshare-1.3", "--board", "pico", "-o")


@pytest.fixture
def reached(monkeypatch):
    """Each Pico that install has connected to, by its port."""
    picos = {}

    def connect(port):
        return contextlib.nullcontext(picos.setdefault(ports.find_port(port), FlashPico({})))

    monkeypatch.setattr(install, "connect", connect)
    return picos


@pytest.fixture
def released(mirror):
    for board, name in RELEASES.items():
        (mirror.folder / name).write_bytes(stand_in(board, size=100_000))
    return mirror


@pytest.mark.parametrize("board", RELEASES)
def test_one_command_takes_a_new_pico_to_the_firmware(board, bus, released, reached, capsys):
    written, is_pico2 = [], "2" in board
    bus.add_port("COM3")  # another Pico, which is none of our business
    bus.add_new_pico(lambda file: written.append(file) or "COM4", "RP2350" * is_pico2 or "RPI-RP2")
    said = output_of(capsys, *INSTALL, "--board", board)
    assert released.asked == ["/" + RELEASES[board]]
    assert written == [stand_in(board, size=100_000)]
    assert list(reached) == ["COM4"]
    assert reached["COM4"].contents() == firmware_files("waveshare-1.3")
    assert ("early Pico 2" in said) == is_pico2


def test_a_terminal_shows_how_far_the_download_and_the_copying_are(
    bus, released, reached, monkeypatch, capsys
):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    bus.add_new_pico(lambda _: "COM3")
    assert cli.main([*INSTALL, "--board", "pico"]) == 0
    bars = capsys.readouterr().err
    assert "Downloading MicroPython 1.26.1: 100%" in bars and "Copying: 100%" in bars


@pytest.mark.parametrize(
    ("file_system", "name", "is_found"),
    [("msdos", "a", True), ("FAT", "a", True), ("other", "RPI-RP2", True), ("nfs", "a", False)],
)
def test_the_drive_is_known_by_its_file_system_or_its_name(file_system, name, is_found, bus):
    bus.add_drive(file_system=file_system, name=name)
    assert bool(bootsel.drives()) == is_found


@pytest.mark.parametrize(
    ("board_id", "flags", "words"),
    [
        ("RPI-RP2", (), "add --board pico, or --board pico-w "),
        ("RP2350", (), "add --board pico2, or --board pico2-w "),
        ("RPI-RP2", ("--board", "pico2"), "has an RP2040, so it is no pico2; use --board pico,"),
        ("SAMD21G18A-Feather-v0", ("--board", "pico"), "no Pico was found"),
    ],
)
def test_a_board_is_never_guessed(board_id, flags, words, bus, released, capsys):
    drive = bus.add_drive(board_id)
    assert words in refusal_of(capsys, *INSTALL, *flags)
    assert (os.listdir(drive), released.asked) == (["INFO_UF2.TXT"], [])


@pytest.mark.parametrize("name", ["e", "RPI-RP2"])
@pytest.mark.parametrize("file_system", ["9p", "drvfs"])
def test_under_wsl_the_drive_is_left_for_windows(file_system, name, bus, released, capsys):
    drive = bus.add_drive(file_system=file_system, name=name)
    assert "run rajas-automa from Windows" in refusal_of(capsys, *INSTALL, "--board", "pico")
    assert (os.listdir(drive), released.asked) == (["INFO_UF2.TXT"], [])


def test_of_two_drives_neither_is_written(bus, capsys):
    drives = bus.add_drive(), bus.add_drive()
    assert "unplug all but one" in refusal_of(capsys, *INSTALL, "--board", "pico")
    assert [os.listdir(drive) for drive in drives] == [["INFO_UF2.TXT"]] * 2


@pytest.mark.parametrize("flags", [(), ("--board", "pico", "--port", "COM3")])
def test_a_drive_is_left_alone_when_a_running_pico_is_meant(flags, bus, reached, capsys):
    bus.add_port("COM3")
    drive = bus.add_drive()
    output_of(capsys, *INSTALL, *flags)
    assert (list(reached), os.listdir(drive)) == (["COM3"], ["INFO_UF2.TXT"])


def test_the_owners_file_is_checked_and_used(bus, released, reached, tmp_path, capsys):
    written, file = [], tmp_path / "mine.uf2"
    file.write_bytes(stand_in("pico-w"))
    bus.add_new_pico(lambda file: written.append(file) or "COM3")
    flags = (*INSTALL, "--micropython", file, "--board")
    assert "is for the Raspberry Pi Pico W" in refusal_of(capsys, *flags, "pico")
    output_of(capsys, *flags, "pico-w")
    assert "keeps the MicroPython that it has" in output_of(capsys, *flags, "pico-w")
    assert (written, released.asked) == ([stand_in("pico-w")], [])


def test_a_write_that_ends_in_an_error_is_judged_by_the_port(
    bus, released, reached, monkeypatch, capsys
):
    def vanish(_):
        raise OSError(errno.EIO, "Input/output error")

    monkeypatch.setattr(os, "fsync", vanish)
    flags = (*INSTALL, "--board", "pico")
    drive = bus.add_drive()
    assert "did not take MicroPython (Input/output error)" in refusal_of(capsys, *flags)
    (drive / "INFO_UF2.TXT").unlink()
    bus.add_new_pico(lambda _: None)
    assert "port did not appear" in (said := refusal_of(capsys, *flags)) and "boot.py" in said
    bus.add_new_pico(lambda _: "COM3")
    assert "verified" in output_of(capsys, *flags)


def test_a_download_is_kept_and_fetched_again_only_if_damaged(released, tmp_path, capsys):
    for name in "ab":
        output_of(capsys, *IMAGE, tmp_path / name)
    assert len(released.asked) == 1
    (cached,) = tmp_path.home().rglob(RELEASES["pico"])
    cached.write_bytes(cached.read_bytes()[:-512])
    output_of(capsys, *IMAGE, tmp_path / "c")
    assert len(released.asked) == 2
    output_of(capsys, *IMAGE, tmp_path / "d", "--micropython", released.folder / RELEASES["pico"])
    assert len({(tmp_path / name).read_bytes() for name in "abcd"}) == 1


@pytest.mark.parametrize(
    ("content", "breaks_off", "cause"),
    [
        (None, False, "not found"),
        (stand_in("pico"), True, "broke off"),
        (b"<html>Log in to this hotel's network", False, "no usable UF2"),
        (stand_in("pico-w"), False, "is for the Raspberry Pi Pico W"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_download_is_neither_written_nor_kept(
    content, breaks_off, cause, bus, mirror, capsys
):
    if content:
        (mirror.folder / RELEASES["pico"]).write_bytes(content)
    mirror.breaks_off, drive = breaks_off, bus.add_drive()
    said = refusal_of(capsys, *INSTALL, "--board", "pico")
    assert cause in said and "--micropython FILE" in said
    assert f"{mirror.address}/{RELEASES['pico']}" in said
    assert not [*drive.glob("*.uf2"), *drive.home().rglob("*.uf2*")]


def test_offline_one_line_gives_the_address_and_the_flag(monkeypatch, tmp_path, capsys):
    def offline(*_, **__):
        raise socket.gaierror(socket.EAI_AGAIN, "Temporary failure in name resolution")

    monkeypatch.setattr(micropython_file, "_download", offline)
    monkeypatch.delenv(micropython_file.MIRROR_VARIABLE)
    assert refusal_of(capsys, *IMAGE, tmp_path / "out.uf2") == (
        "rajas-automa: https://micropython.org/resources/firmware/RPI_PICO-20250911-v1.26.1.uf2 "
        "could not be downloaded (Temporary failure in name resolution); "
        "fetch it with a browser, and name the file with --micropython FILE\n"
    )


def test_a_command_started_by_a_test_cannot_download(tmp_path):
    assert os.environ[micropython_file.MIRROR_VARIABLE].startswith("file:")
    assert refusal(command(*IMAGE, tmp_path / "out.uf2")).startswith("rajas-automa: file:")
