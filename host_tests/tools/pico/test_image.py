import json
import struct

import pytest
from littlefs import LittleFS

from pico_stand_ins import BOARDS, HEAD, RP2040, RP2350, code_for, output_of, refusal_of, stand_in
from rajas_automa_tools.pico import uf2
from rajas_automa_tools.pico.payload import firmware_files
from workshop import ROOT
from workshop.manifest import package_json


def image(tmp_path, content, board):
    (tmp_path / "in.uf2").write_bytes(content)
    flags = ("--board", board, "--display", "pimoroni-2.8", "-o", tmp_path / "out.uf2")
    return "image", "--micropython", tmp_path / "in.uf2", *flags


@pytest.mark.parametrize("board", BOARDS)
def test_each_boards_image_unpacks_and_mounts(tmp_path, capsys, board):
    _, family, start, block_count = BOARDS[board]
    said = output_of(capsys, *image(tmp_path, stand_in(board), board))
    assert "first install" in said and "erases saves" in said
    file = (tmp_path / "out.uf2").read_bytes()
    assert file.startswith(HEAD) == (family == RP2350)
    blocks, pages = list(struct.iter_unpack("<8I476sI", file.removeprefix(HEAD))), {}
    for index, (_, _, _, address, size, number, total, block_family, data, _) in enumerate(blocks):
        assert (size, number, total, block_family) == (256, index, len(blocks), family)
        assert address % 4096 == index % 16 * 256  # the boot ROM erases once for each 16 numbers
        pages[address] = data[:256]
    assert b"".join(pages[at] for at in sorted(pages) if at < start).rstrip(b"\xff") == code_for(
        board
    )

    littlefs = LittleFS(mount=False, block_size=4096, block_count=block_count, prog_size=256)
    span = range(start, start + 4096 * block_count, 256)
    littlefs.context.buffer = bytearray(b"".join(pages[at] for at in span))
    littlefs.mount()
    for path, content in firmware_files("pimoroni-2.8").items():
        with littlefs.open(path, "rb") as stored:
            assert stored.read() == content


@pytest.mark.parametrize(
    ("content", "board", "cause"),
    [
        (b"<html>", "pico", "no usable UF2"),
        (bytes(1024), "pico", "no usable UF2"),
        (stand_in("pico")[:-512], "pico", "cut short"),
        (stand_in("pico2"), "pico", "is for an RP2350"),
        (stand_in("pico2", family=0xE48BFF5A), "pico2", "RISC-V"),
        (stand_in("pico"), "pico-w", "is for the Raspberry Pi Pico,"),
        (stand_in("pico2-w"), "pico2", "is for the Raspberry Pi Pico 2 W,"),
        (uf2.pack({0: b"blink"}, RP2040), "pico", "not MicroPython"),
        (stand_in("pico", version="1.23.0"), "pico", "too old"),
        (stand_in("pico2-w", version="1.24.1"), "pico2-w", "1.25 or later"),
        (stand_in("pico", size=0xA0001), "pico", "does not fit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_file_is_refused(tmp_path, capsys, content, board, cause):
    assert cause in refusal_of(capsys, *image(tmp_path, content, board))
    assert not (tmp_path / "out.uf2").exists()


def test_package_json_lists_every_file_of_the_firmware():
    text = (ROOT / "package.json").read_text()
    files = {path for path in (ROOT / "firmware").rglob("*.*") if path.suffix != ".pyc"}
    assert {ROOT / source for _, source in json.loads(text)["urls"]} == files
    assert text == package_json(), "run `make assets`"
