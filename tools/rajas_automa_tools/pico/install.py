"""`rajas-automa install`: make the Pico's firmware equal to ours, and lose nothing else."""

import itertools
from argparse import Namespace
from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath

from tqdm import tqdm

from rajas_automa import VERSION
from rajas_automa.displays import DISPLAY_FILE
from rajas_automa.storage import DEVICE_FOLDER

from ..errors import UserError
from . import bootsel, micropython_file, ports
from .payload import MAIN, PACKAGE_ON_DEVICE, bytecode_version, firmware_files
from .picos import BLOCK, RP2350, SPARE_BLOCKS, blocks_for
from .usb import ERASE, FLASH_FULL, REPLACE_MICROPYTHON, UNREADABLE, Pico, connect, stamp

OURS = (PACKAGE_ON_DEVICE, DISPLAY_FILE, MAIN)
OUR_MAIN = b"# Rajas Automa."
BOOT = "/boot.py"
TESTED = (micropython_file.RELEASE, "1.25.0")


def run(flags: Namespace) -> None:
    wanted = firmware_files(flags.display)
    with connect(_port_with_micropython(flags)) as pico:
        copied, removed = install(pico, wanted)
    print(
        f"Rajas Automa {VERSION} for {flags.display} is verified and started: "
        f"{copied} files copied, {removed} removed."
    )


def _port_with_micropython(flags: Namespace) -> str:
    """A Pico in BOOTSEL mode gets MicroPython first, unless the flags mean one that is running."""
    drives, running = bootsel.drives(), ports.present(flags.port)
    if not drives or (running and (flags.port or not flags.board)):
        port = ports.find_port(flags.port)
        if flags.micropython:
            print(
                f"This Pico keeps the MicroPython that it has. For another, {REPLACE_MICROPYTHON}."
            )
        return port
    if len(drives) > 1:
        names = ", ".join(str(drive.path) for drive in drives)
        raise UserError(f"several Picos are in BOOTSEL mode ({names}); unplug all but one")
    return _write_micropython(drives[0], flags, running)


def _write_micropython(drive: bootsel.Drive, flags: Namespace, other_ports: list[str]) -> str:
    """Returns the port at which the Pico then appears."""
    file = micropython_file.for_board(drive.check_board(flags.board), flags.micropython)
    print(f"Writing MicroPython to {drive.path}, and waiting for the Pico to start.")
    error = drive.write(file)
    if drive.family == RP2350:  # the chip's data sheet lists this fault as RP2350-E10
        print("An early Pico 2 erases its last 4 kB in this step. If it held saves, check them.")
    if port := ports.wait_for_port(flags.port, other_ports):
        return port
    if drive in bootsel.drives():
        cause = f" ({error.strerror})" if error else ""
        raise UserError(f"the Pico did not take MicroPython{cause}; plug it in again, and repeat")
    raise UserError(
        f"MicroPython is written, but {flags.port or 'its port'} did not appear; "
        f"plug the Pico in again, and repeat this. If its boot.py never ends: {ERASE}"
    )


def install(pico: Pico, wanted: Mapping[str, bytes]) -> tuple[int, int]:
    """Returns how many files it copied, and how many it removed."""
    pico.firmware_version()  # which refuses a firmware that is newer than ours
    if pico.bytecode_version != bytecode_version():
        raise UserError(
            f"this Pico's MicroPython runs bytecode version {pico.bytecode_version}, but mpy-cross "
            f"writes {bytecode_version()}; {REPLACE_MICROPYTHON}"
        )
    if pico.micropython not in TESTED:
        tested = " and ".join(TESTED)
        print(f"This Pico has MicroPython {pico.micropython}; the game is tested only on {tested}.")
    present = pico.stamps(*OURS)
    for path in [path for path in present if present[path] == UNREADABLE]:
        pico.remove(path)  # until it is gone, littlefs cannot tell which blocks are free
        del present[path]
    changed = [path for path in wanted if present.get(path) != stamp(wanted[path])]
    stale = [path for path in present if path not in wanted]
    folders, wanted_folders = pico.folders(PACKAGE_ON_DEVICE), _folders_of(wanted)

    if changed or stale or folders != wanted_folders:
        # main.py goes first and comes back last, so that half a firmware never starts.
        copies = [*(path for path in changed if path != MAIN), MAIN]
        old = [path for path in (*reversed(copies), *stale) if path in present]
        _check_room(
            pico,
            blocks_for((len(wanted[path]) for path in copies), len(wanted_folders))
            - blocks_for((present[path][0] for path in old), len(folders)),
        )
        if MAIN in present and not pico.read(MAIN).startswith(OUR_MAIN):
            print(f"The main.py that was there is kept on the Pico as {_set_aside(pico, MAIN)}.")
            old.remove(MAIN)
        # The old files go before any is copied, since a Pico W has no room for both. Folders go
        # too: an empty one costs two blocks, and would hide a module of the same name.
        for path in [*old, *sorted(folders - wanted_folders, reverse=True)]:
            pico.remove(path)
        size = sum(len(wanted[path]) for path in copies)
        with tqdm(desc="Copying", total=size, unit="B", unit_scale=True, disable=None) as bar:
            for path in copies:
                pico.put({path: wanted[path]}, bar.update)
        if pico.stamps(*OURS) != {path: stamp(content) for path, content in wanted.items()}:
            raise UserError("the files on the Pico are not those sent; run this again")
    if pico.boot_was_interrupted and pico.files(BOOT):
        print(f"boot.py held up the start, and is kept on the Pico as {_set_aside(pico, BOOT)}.")
    return len(changed), len(stale)


def _folders_of(paths: Iterable[str]) -> set[str]:
    return {str(folder) for path in paths for folder in PurePosixPath(path).parents} - {"/"}


def _check_room(pico: Pico, more_blocks: int) -> None:
    lacking = more_blocks + SPARE_BLOCKS - pico.free_blocks()
    if lacking <= 0:
        return
    message = f"{FLASH_FULL} to free {lacking * BLOCK // 1024} kB"
    others = {path: size for path, size in pico.files("").items() if not path.startswith(OURS)}
    if others:
        largest = max(others, key=others.__getitem__)
        message += f"; the largest is {largest} ({others[largest] // 1024} kB)"
        if largest.startswith(DEVICE_FOLDER):
            message += ", so run `rajas-automa sync` first to keep what it holds"
    raise UserError(message)


def _set_aside(pico: Pico, path: str) -> str:
    names = (path.replace(".py", f"-backup{number}.py") for number in itertools.count(1))
    backup = next(name for name in names if not pico.files(name))
    pico.rename(path, backup)
    return backup
