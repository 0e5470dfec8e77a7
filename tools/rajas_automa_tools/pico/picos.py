"""The four Picos: which MicroPython each needs, and its file system as a littlefs image."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from posixpath import dirname
from typing import TYPE_CHECKING

from ..errors import missing_package

if TYPE_CHECKING:
    from littlefs import LittleFS

BLOCK = 4096
INLINE = 512  # a file up to this size lives in its folder's blocks
SPARE_BLOCKS = 10  # for folders that outgrow their blocks, and for saving a game afterwards
RP2040, RP2350 = 0xE48BFF56, 0xE48BFF59  # UF2 family ids
CHIPS = {RP2040: "an RP2040", RP2350: "an RP2350 (Arm)", 0xE48BFF5A: "an RP2350 as RISC-V"}


@dataclass(frozen=True)
class PicoModel:
    family: int
    files_offset: int  # from the start of the flash
    blocks: int
    build: str  # as micropython.org names it


PICOS = {
    "pico": PicoModel(RP2040, 0x0A0000, 352, "RPI_PICO"),
    "pico-w": PicoModel(RP2040, 0x12C000, 212, "RPI_PICO_W"),
    "pico2": PicoModel(RP2350, 0x100000, 768, "RPI_PICO2"),
    "pico2-w": PicoModel(RP2350, 0x180000, 640, "RPI_PICO2_W"),
}


def too_old(version: tuple[int, ...], machine: str) -> str:
    """A sentence that says so, or else nothing."""
    oldest = 25 if "pico2w" in machine.replace(" ", "").lower() else 24
    if version >= (1, oldest):
        return ""
    return f"MicroPython {version[0]}.{version[1]} is too old, as 1.{oldest} or later is needed"


def blocks_for(file_sizes: Iterable[int], folders: int) -> int:
    """littlefs spends about 8 bytes of each block on pointers, and two blocks on a folder."""
    return sum(-(-size // (BLOCK - 8)) for size in file_sizes if size > INLINE) + 2 * folders


def littlefs_of(model: PicoModel) -> "LittleFS":
    try:
        from littlefs import LittleFS
    except ImportError:
        raise missing_package("littlefs-python") from None
    return LittleFS(
        mount=False,
        block_size=BLOCK,
        block_count=model.blocks,
        read_size=32,
        prog_size=256,
        cache_size=1024,
    )


def file_system(model: PicoModel, files: Mapping[str, bytes]) -> bytes:
    littlefs = littlefs_of(model)
    littlefs.format()
    littlefs.mount()
    for path, content in files.items():
        littlefs.makedirs(dirname(path), exist_ok=True)
        with littlefs.open(path, "wb") as file:
            file.write(content)
    return bytes(littlefs.context.buffer)
