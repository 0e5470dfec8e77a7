"""A Pico in BOOTSEL mode, as a new one is: a drive that takes one UF2 file and then restarts."""

import contextlib
import os
import platform
from dataclasses import dataclass
from pathlib import Path

import psutil

from ..errors import UserError
from .picos import CHIPS, PICOS, RP2040, RP2350

FAMILIES = {b"RPI-RP2": RP2040, b"RP2350": RP2350}  # by the Board-ID in INFO_UF2.TXT
PRODUCTS = ("0003", "000f")  # the USB product ids of those two chips in BOOTSEL mode
FAT = ("vfat", "msdos", "FAT")  # the drive's file system, as Linux, macOS and Windows name it
FROM_WINDOWS = ("9p", "drvfs")  # the file systems by which WSL reaches the drives of Windows
USB_DEVICES = Path("/sys/bus/usb/devices")


@dataclass(frozen=True)
class Drive:
    path: Path
    family: int

    def check_board(self, board: str | None) -> str:
        """The drive cannot tell whether the board has a radio, so the owner must."""
        plain, with_radio = (name for name, model in PICOS.items() if model.family == self.family)
        choice = f"--board {plain}, or --board {with_radio} if the name printed on it ends in W"
        if board is None:
            raise UserError(f"the Pico is in BOOTSEL mode and needs MicroPython; add {choice}")
        if board not in (plain, with_radio):
            chip = CHIPS[self.family]
            raise UserError(f"this Pico has {chip}, so it is no {board}; use {choice}")
        return board

    def write(self, content: bytes) -> OSError | None:
        """The drive vanishes with the last block, so the error returned may well mean success."""
        # Not a copy of a file, since macOS would fail as it copies the file's attributes too.
        file = (self.path / "micropython.uf2").open("wb")
        try:
            with file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            return error
        return None


def _drive_at(path: Path) -> Drive | None:
    with contextlib.suppress(OSError):
        about = (path / "INFO_UF2.TXT").read_bytes()  # other makers' boards have one too
        for name, family in FAMILIES.items():
            if b"Board-ID: " + name in about:
                return Drive(path, family)
    return None


def drives() -> list[Drive]:
    """Not those that WSL has from Windows, since the Pico's port would then appear only there."""
    # Looking into every drive could wait long for one on a network.
    likely = (
        Path(mount.mountpoint)
        for mount in psutil.disk_partitions(all=True)
        if mount.fstype in FAT
        or (Path(mount.mountpoint).name.startswith("RP") and mount.fstype not in FROM_WINDOWS)
    )
    return [drive for path in likely if (drive := _drive_at(path))]


def is_under_wsl() -> bool:
    """Other virtual machines use 9p too, so that alone does not show it."""
    return "microsoft" in platform.release().lower() or any(
        mount.fstype in FROM_WINDOWS and _drive_at(Path(mount.mountpoint))
        for mount in psutil.disk_partitions(all=True)
    )


def on_the_bus() -> bool:
    """Linux knows of such a Pico even while its drive is not mounted."""
    ids = (
        (vendor.read_text().strip(), vendor.with_name("idProduct").read_text().strip())
        for vendor in USB_DEVICES.glob("*/idVendor")
    )
    return any(vendor == "2e8a" and product in PRODUCTS for vendor, product in ids)
