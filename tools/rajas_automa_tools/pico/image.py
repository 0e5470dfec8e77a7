"""`rajas-automa image`: MicroPython and our files in one UF2, to drag onto a Pico's drive."""

from argparse import Namespace

from ..errors import UserError
from ..files.disk import write_file
from . import micropython_file, picos, uf2
from .payload import firmware_files


def run(flags: Namespace) -> None:
    given = flags.micropython
    if given and flags.output.exists() and flags.output.samefile(given):
        raise UserError(f"{flags.output} is the MicroPython file itself; give -o another name")
    model = picos.PICOS[flags.board]
    # Its empty blocks are written too, or what the Pico held there could pass for a folder.
    files = picos.file_system(model, firmware_files(flags.display))
    head, family, code = uf2.unpack(micropython_file.for_board(flags.board, given))
    write_file(flags.output, head + uf2.pack({0: code, model.files_offset: files}, family))
    print(
        f"Wrote {flags.output}. Plug the Pico in with BOOTSEL held, and drag this onto its drive."
    )
    print("This is for a first install: it erases saves, settings and history on the Pico.")
    print("To upgrade and keep them, use `rajas-automa install`.")
