"""`rajas-automa install`: make the Pico's firmware equal to ours, and touch nothing else."""

import itertools
import sys
from argparse import Namespace
from collections.abc import Iterable

from rajas_automa import VERSION
from rajas_automa.device.displays import DISPLAY_FILE

from .errors import UserError
from .payload import MAIN, PACKAGE_ON_DEVICE, firmware_files
from .picos import BLOCK
from .usb import FLASH_FULL, Pico, connect, stamp

OUR_MAIN = b"# Rajas Automa."
# main.py waits here during the copying, so that half a firmware never starts.
PAUSED_MAIN = PACKAGE_ON_DEVICE + "/main.paused"
SPARE_BLOCKS = 14  # for new folders, and for saving a game afterwards


def _blocks(sizes: Iterable[int]) -> int:
    return sum(-(-size // (BLOCK - 16)) for size in sizes)  # littlefs links blocks by pointers


class _ProgressBar:
    def __init__(self, total: int) -> None:
        self.total, self.done, self.marks = total, 0, 0

    def advance(self, size: int) -> None:
        self.done += size
        before, self.marks = self.marks, 30 * self.done // self.total
        bar = f"Copying [{'#' * self.marks:<30}] {100 * self.done // self.total:3}%"
        if sys.stdout.isatty():
            print("\r" + bar, end="\n" * (self.done == self.total), flush=True)
        elif self.marks // 10 > before // 10:
            print(bar, flush=True)


def _back_up_foreign_main(pico: Pico) -> None:
    if pico.files(MAIN) and not pico.read(MAIN).startswith(OUR_MAIN):
        names = (f"/main-backup{number}.py" for number in itertools.count(1))
        backup = next(name for name in names if not pico.files(name))
        pico.rename(MAIN, backup)
        print(f"The main.py that was there is kept on the Pico as {backup}.")


def run(flags: Namespace) -> None:
    wanted = dict(firmware_files(flags.display))
    with connect(flags.port) as pico:
        pico.firmware_version()
        present = pico.stamps(PACKAGE_ON_DEVICE, DISPLAY_FILE, MAIN)
        changed = [path for path in wanted if present.get(path) != stamp(wanted[path])]
        stale = [path for path in present if path not in wanted]
        if changed or stale:
            sizes = [len(wanted[path]) for path in changed]
            freed = [present[path][0] for path in changed + stale if path in present]
            overlap = max(sizes, default=0) if freed else 0  # each copy exists beside the old one
            needed = _blocks([*sizes, overlap]) - _blocks(freed) + SPARE_BLOCKS
            if needed > (free := pico.free_blocks()):
                raise UserError(f"{FLASH_FULL} to free {(needed - free) * BLOCK // 1024} kB")
            _copy(pico, {path: wanted[path] for path in changed}, stale)
            if pico.stamps(PACKAGE_ON_DEVICE, DISPLAY_FILE, MAIN) != {
                path: stamp(content) for path, content in wanted.items()
            }:
                raise UserError("the files on the Pico are not those sent; run this again")
    print(
        f"Rajas Automa {VERSION} for {flags.display} is verified and started: "
        f"{len(changed)} files copied, {len(stale)} removed."
    )


def _copy(pico: Pico, changed: dict[str, bytes], stale: list[str]) -> None:
    _back_up_foreign_main(pico)
    for path in stale:
        pico.remove(path)
    if MAIN not in changed:
        pico.rename(MAIN, PAUSED_MAIN)
    elif pico.files(MAIN):
        pico.remove(MAIN)
    bar = _ProgressBar(sum(map(len, changed.values())))
    for path in sorted(changed, key=lambda path: path == MAIN):
        pico.put({path: changed[path]}, bar.advance)
    if MAIN not in changed:
        pico.rename(PAUSED_MAIN, MAIN)
