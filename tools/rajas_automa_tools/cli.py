"""The command line: its flags, and one line for each mistake."""

import argparse
import errno
import io
import os
import sys
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from rajas_automa import VERSION
from rajas_automa.displays import DISPLAYS
from rajas_automa.rules.cards import LEVELS
from rajas_automa.rules.deck import SPAN
from rajas_automa.ui.draw.pack import languages

from .errors import Mistakes, ReaderLeft, UserError, flush_output, warn
from .pico.picos import PICOS

# The module whose `run` carries each command out.
MODULES = {
    "play": ".play.command",
    "sync": ".sync.command",
    "install": ".pico.install",
    "image": ".pico.image",
}
RECOMMENDED = "--display waveshare-1.3 --board pico"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}; see {self.prog} --help\n")


def _seed(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 20 and int(text) < SPAN):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 0 to {SPAN - 1}")
    return int(text)


def _path(text: str) -> Path:
    return Path(os.path.expanduser(text))


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="rajas-automa",
        description="An unofficial Automa for solo Rajas of the Ganges.",
        epilog=f"Example: rajas-automa install {RECOMMENDED}",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=VERSION)
    commands = parser.add_subparsers(dest="command", required=True)

    def command(name: str, purpose: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)

    play = command("play", "play on this computer, resuming the last game")
    mode = play.add_mutually_exclusive_group()
    mode.add_argument("--terminal", action="store_true", help="as text, with the keys a, b, x, y")
    mode.add_argument("--json", action="store_true", help="a JSON prompt a line, for programs")
    play.add_argument("--seed", type=_seed, metavar="N", help="the same seed deals the same cards")
    play.add_argument("--level", choices=LEVELS)
    play.add_argument("--first", choices=("automa", "you"), help="who starts")
    play.add_argument("--navaratnas", action="store_true", default=None, help="with that module")
    play.add_argument("--deck", type=_path, metavar="FILE", help="your own deck, as CSV")
    play.add_argument("--save", type=_path, metavar="FILE", help="keep the game in this file")
    play.add_argument("--language", choices=languages())
    play.add_argument("--display", choices=DISPLAYS, default="waveshare-1.3")

    install = command("install", "put the firmware on a Pico, new or not, and keep its saves")
    install.epilog = parser.epilog
    image = command("image", "join MicroPython and the firmware into one file, for a first install")
    image.epilog = f"Example: rajas-automa image {RECOMMENDED} -o automa.uf2"
    for subcommand in (install, image):
        subcommand.add_argument("--display", choices=DISPLAYS, required=True)
        subcommand.add_argument(
            "--micropython", type=_path, metavar="FILE", help="its UF2 file; default: download it"
        )
    install.add_argument("--board", choices=PICOS, help="needed for a new Pico, or in BOOTSEL mode")
    image.add_argument("--board", choices=PICOS, required=True)
    image.add_argument("-o", dest="output", type=_path, metavar="FILE", required=True)

    sync = command("sync", "exchange settings and finished games with the Pico, through a folder")
    sync.add_argument(
        "folder", type=_path, nargs="?", metavar="FOLDER", help="default: Documents/Rajas Automa"
    )
    sync.add_argument("--prefer", choices=("device", "folder"), help="if both changed a setting")
    sync.add_argument(
        "--share-games",
        action=argparse.BooleanOptionalAction,
        help="whether to send it the games of the folder's other devices; default: ask once",
    )
    partner = sync.add_mutually_exclusive_group()
    partner.add_argument(
        "--this-computer", action="store_true", help="with the saves of `play`, instead of a Pico"
    )
    partner.add_argument(
        "--backup", type=_path, metavar="FILE", help="with a backup of the page, instead of a Pico"
    )
    for takes_port in (install, partner):
        takes_port.add_argument("--port", help="as for mpremote; needed only with several Picos")
    return parser


def main(arguments: list[str] | None = None) -> int:
    # Python gives None for a closed stream. print() would then drop our output unnoticed, and put
    # our errors in its place. So output gets a file that refuses it, and errors get a bin.
    sys.stdout = sys.stdout or os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    sys.stderr = sys.stderr or io.StringIO()
    if isinstance(out := sys.stdout, io.TextIOWrapper):
        # An old console lacks our symbols. A pipe or a file gets its text from the buffer at the
        # end, so that its failure cannot stop the work half way.
        out.reconfigure(errors="replace", line_buffering=out.isatty(), write_through=False)
        out._CHUNK_SIZE = sys.maxsize  # type: ignore[attr-defined]  # or it holds only 8 kB
    try:
        with Mistakes() as mistakes:
            with mistakes.noting():
                _run(arguments)
            flush_output()
    except ReaderLeft:
        pass
    except UserError as error:
        for line in error.args:
            warn(line)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _run(arguments: list[str] | None) -> None:
    try:
        flags = _parser().parse_args(arguments)
        # Imported by name, so that `play --json` starts without pygame or mpremote.
        import_module(MODULES[flags.command], __package__).run(flags)
    except SystemExit as stop:
        if stop.code:  # after --help or --version, exiting would hide that their output failed
            raise
    except OSError as error:
        raise UserError(_in_words(error)) from None


def _in_words(error: OSError) -> str:
    cause = error.strerror or str(error)
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return f"this computer's disk is full ({cause}); free some space, and run this again"
    if "No usable temporary directory" in cause:  # tempfile does not say why
        return "no temporary file can be written; this computer's disk may be full"
    return f"{error.filename}: {cause}; check its name and rights" if error.filename else cause
