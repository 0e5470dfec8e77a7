"""The four Picos: which MicroPython each needs, and its file system as a littlefs image."""

from collections.abc import Mapping
from dataclasses import dataclass
from posixpath import dirname, join

from littlefs import LittleFS

from .errors import UserError

BLOCK = 4096
RP2040, RP2350 = 0xE48BFF56, 0xE48BFF59  # UF2 family ids
CHIPS = {RP2040: "an RP2040", RP2350: "an RP2350 (Arm)", 0xE48BFF5A: "an RP2350 as RISC-V"}


@dataclass(frozen=True)
class PicoModel:
    family: int
    files_offset: int  # from the start of the flash
    blocks: int


PICOS = {
    "pico": PicoModel(RP2040, 0x0A0000, 352),
    "pico-w": PicoModel(RP2040, 0x12C000, 212),
    "pico2": PicoModel(RP2350, 0x100000, 768),
    "pico2-w": PicoModel(RP2350, 0x180000, 640),
}


def check_micropython(version: tuple[int, ...], machine: str, risc_v: bool) -> None:
    oldest = (1, 25) if "pico2w" in machine.replace(" ", "").lower() else (1, 24)
    if version < oldest:
        raise UserError(
            f"MicroPython {version[0]}.{version[1]} is too old; "
            f"get {oldest[0]}.{oldest[1]} or later from micropython.org"
        )
    if risc_v:
        raise UserError("this MicroPython is for RISC-V; get the Arm build from micropython.org")


def _littlefs(model: PicoModel) -> LittleFS:
    return LittleFS(
        mount=False,
        block_size=BLOCK,
        block_count=model.blocks,
        read_size=32,
        prog_size=256,
        cache_size=1024,
    )


def file_system(model: PicoModel, files: Mapping[str, bytes]) -> bytes:
    littlefs = _littlefs(model)
    littlefs.format()
    littlefs.mount()
    for path, content in files.items():
        littlefs.makedirs(dirname(path), exist_ok=True)
        with littlefs.open(path, "wb") as file:
            file.write(content)
    return bytes(littlefs.context.buffer)


def files_in(model: PicoModel, image: bytes) -> dict[str, bytes]:
    littlefs = _littlefs(model)
    littlefs.context.buffer = bytearray(image)
    littlefs.mount()
    files = {}
    for folder, _, names in littlefs.walk("/"):
        for name in names:
            with littlefs.open(join(folder, name), "rb") as file:
                files[join(folder, name)] = file.read()
    return files
