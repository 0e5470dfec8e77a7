"""What install does to a Pico W's flash, and what it says when something else is at fault."""

import contextlib
import errno
import os
import tempfile
from pathlib import Path

import pytest

from pico_stand_ins import FlashPico, output_of, refusal_of
from rajas_automa_tools import cli
from rajas_automa_tools.errors import UserError
from rajas_automa_tools.pico import install as installer
from rajas_automa_tools.pico import payload
from rajas_automa_tools.pico.install import install
from rajas_automa_tools.pico.payload import firmware_files

FIRMWARE = firmware_files("waveshare-1.3")
INSTALL = ["install", "--display", "waveshare-1.3"]
# The sizes of release 1.0.0's files, by folder.
RELEASE_1 = {
    "": [47],
    "/device": [33, 515, 1537, 709, 1632, 2176, 4381, 2891],
    "/rules": [161, 2784, 1180, 1922, 409, 797, 2647, 723, 546],
    "/storage": [793, 2143, 2391, 2685, 2152],
    "/ui": [52, 2251, 584, 1385, 4882, 2546, 2290, 2251, 560, 2815, 854, 742, 2199, 2147, 841],
    "/ui/packs": [31189, 29267, 30362, 31156, 29125, 149988],
}
OLD = {"/main.py": b"# Rajas Automa. 1.0.0", "/display.txt": b"waveshare-1.3"} | {
    f"/rajas_automa{folder}/old{index}": bytes(size)
    for folder, sizes in RELEASE_1.items()
    for index, size in enumerate(sizes)
}
GAME = {f"/saves/{name}.dat": bytes(4000) for name in ("game", "deck")}
RESULT = 100  # bytes in the history


def upgraded(games):
    saves = GAME | {"/saves/history.dat": bytes(RESULT * games)}
    pico = FlashPico(OLD | saves)
    before = pico.contents()
    try:
        install(pico, FIRMWARE)
    except UserError as error:
        assert "/saves/history.dat" in str(error) and "sync" in str(error)
        assert pico.contents() == before
        return None
    assert pico.contents() == FIRMWARE | saves
    pico.put(GAME)  # there is room to save a game
    return pico


def test_an_upgrade_from_release_1_fits_a_pico_w_beside_a_long_history():
    assert upgraded(games=500)


def test_an_upgrade_is_refused_untouched_only_when_the_flash_would_be_all_but_full():
    games = 500 + (upgraded(500).free_blocks() - 14) * 40
    fitting = [pico for more in range(0, 480, 40) if (pico := upgraded(games + more))]
    assert 0 < len(fitting) < 12
    assert 4 <= fitting[-1].free_blocks() <= 12


@pytest.mark.parametrize("files", [OLD, FIRMWARE], ids=["an upgrade", "nothing else to do"])
def test_no_empty_folder_of_ours_is_left(files):
    pico = FlashPico(files)
    for folder in ("/rajas_automa/gone/deeper", "/mine"):
        pico.flash.makedirs(folder)
    install(pico, FIRMWARE)
    assert sorted(pico.folders("/")) == sorted([*FlashPico(FIRMWARE).folders("/"), "/mine"])


def test_main_py_is_never_beside_half_a_firmware():
    class Watched(FlashPico):
        def remove(self, path):
            super().remove(path)
            seen.append(self.files())

        def put(self, *arguments):
            super().put(*arguments)
            seen.append(self.files())

    seen = []
    install(Watched(FIRMWARE | {"/rajas_automa/stale.mpy": b"", "/display.txt": b"?"}), FIRMWARE)
    assert ["/main.py" in files for files in seen] == [True, False, False, False, False, True]


def test_bytecode_that_the_pico_cannot_run_is_not_installed():
    pico = FlashPico(OLD)
    pico.bytecode_version = 7
    with pytest.raises(UserError, match=r"version 7, but mpy-cross writes 6; .*BOOTSEL"):
        install(pico, FIRMWARE)
    assert pico.contents() == OLD


@pytest.mark.parametrize(
    ("version", "is_tested"),
    [("1.24.1", False), ("1.25.0", True), ("1.26.0", False), ("1.26.1", True), ("1.27.0", False)],
)
def test_an_untested_micropython_gets_one_line_and_the_firmware(
    version, is_tested, bus, capsys, monkeypatch
):
    pico = FlashPico({})
    pico.micropython = version
    bus.add_port("COM3")
    monkeypatch.setattr(installer, "connect", lambda _: contextlib.nullcontext(pico))
    *remarks, _ = output_of(capsys, *INSTALL).splitlines()
    line = f"This Pico has MicroPython {version}; the game is tested only on 1.26.1 and 1.25.0."
    assert remarks == ([] if is_tested else [line])
    assert pico.contents() == FIRMWARE


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("output", ["a closed pipe", "full", "closed"])
def test_an_output_that_fails_does_not_stop_an_install(output, bus, capsys, monkeypatch):
    pico = FlashPico({"/main.py": b"print('blink')"})
    bus.add_port("COM3")
    monkeypatch.setattr(installer, "connect", lambda _: contextlib.nullcontext(pico))
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "w") as pipe, open("/dev/full", "w") as full:
        stream = {"a closed pipe": pipe, "full": full, "closed": None}[output]
        with contextlib.redirect_stdout(stream):
            status = cli.main(INSTALL)
    assert pico.contents() == FIRMWARE | {"/main-backup1.py": b"print('blink')"}
    assert status == ("standard output" in capsys.readouterr().err) == (stream is not pipe)


def test_a_full_disk_is_named_before_anything_is_compiled(bus, monkeypatch, capsys):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(payload, "_package", payload._package.__wrapped__)
    monkeypatch.setattr(Path, "write_bytes", full)
    assert "disk is full" in refusal_of(capsys, *INSTALL)
    monkeypatch.setattr(tempfile, "tempdir", None)
    monkeypatch.setattr(tempfile, "_candidate_tempdir_list", list)
    assert "disk may be full" in refusal_of(capsys, *INSTALL)
