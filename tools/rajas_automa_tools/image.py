"""`rajas-automa image`: MicroPython and our files in one UF2, to drag onto a Pico's drive."""

import re
from argparse import Namespace
from pathlib import Path

from . import picos, uf2
from .errors import UserError
from .payload import firmware_files
from .text_files import write_file

LARGEST = 20 << 20


def _board_named_in(code: bytes) -> str | None:
    """MicroPython calls itself, say, "Raspberry Pi Pico W with RP2040"."""
    name = re.search(rb"([A-Za-z][ -:<-~]{2,40}) with RP2(?:040|350)", code)
    return name[1].decode() if name else None


def _checked(path: Path, board: str) -> tuple[bytes, bytes]:
    """The block that must stay at the head of an RP2350's file, and the code."""
    with path.open("rb") as file:
        content = file.read(LARGEST)
    cure = f"download MicroPython's UF2 for the {board} from micropython.org"
    try:
        head, family, code = uf2.unpack(content)
    except ValueError as error:
        raise UserError(f"{path} is no usable UF2 file ({error}); {cure}") from None
    model = picos.PICOS[board]
    if family != model.family:
        chip = picos.CHIPS.get(family, "another chip")
        raise UserError(
            f"{path} is for {chip}, but the {board} has {picos.CHIPS[model.family]}; {cure}"
        )
    if b"MicroPython" not in code:
        raise UserError(f"{path} is not MicroPython; {cure}")
    name = _board_named_in(code) or ""
    if name and not name.replace(" ", "").lower().endswith("pi" + board.replace("-", "")):
        raise UserError(f"{path} is for the {name}, not the {board}; change --board, or {cure}")
    if version := re.search(rb"MicroPython v(\d+)\.(\d+)\.(\d+)", code):
        picos.check_micropython(tuple(map(int, version.groups())), name, risc_v=False)
    if len(code) > model.files_offset:
        raise UserError(
            f"{path} does not fit: it reaches {len(code) // 1024} kB, "
            f"and the {board}'s files start at {model.files_offset // 1024} kB; {cure}"
        )
    return head, code


def run(flags: Namespace) -> None:
    head, code = _checked(flags.micropython, flags.board)
    if flags.output.exists() and flags.output.samefile(flags.micropython):
        raise UserError(f"{flags.output} is the MicroPython file itself; give -o another name")
    model = picos.PICOS[flags.board]
    # All of the file system is written, or a stale block would bring an older directory back.
    files = picos.file_system(model, firmware_files(flags.display))
    write_file(flags.output, head + uf2.pack({0: code, model.files_offset: files}, model.family))
    print(
        f"Wrote {flags.output}. Plug the Pico in with BOOTSEL held, and drag this onto its drive."
    )
    print("This is for a first install: it erases saves, settings and history on the Pico.")
    print("To upgrade and keep them, use `rajas-automa install`.")
