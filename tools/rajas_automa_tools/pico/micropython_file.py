"""MicroPython's own UF2 file for a board: the owner's, or else one release that is downloaded."""

import contextlib
import http.client
import os
import re
import urllib.request
from dataclasses import dataclass
from pathlib import Path

import platformdirs
from tqdm import tqdm

from rajas_automa import VERSION

from ..errors import UserError
from ..files.disk import write_file
from . import picos, uf2

RELEASE, RELEASE_DATE = "1.26.1", "20250911"
DOWNLOADS = "https://micropython.org/resources/firmware"
MIRROR_VARIABLE = "RAJAS_AUTOMA_MIRROR"
LARGEST = 20 << 20
PATIENCE_S = 30


@dataclass(frozen=True)
class MicroPythonFile:
    content: bytes
    head: bytes  # the block that must stay at the head of an RP2350's file
    code: bytes


def for_board(board: str, path: Path | None) -> MicroPythonFile:
    if path:
        return _read(path, board)
    name = f"{picos.PICOS[board].build}-{RELEASE_DATE}-v{RELEASE}.uf2"
    cached = platformdirs.user_cache_path("rajas-automa", False) / name
    with contextlib.suppress(OSError, UserError):  # absent or damaged
        return _read(cached, board)

    address = f"{(os.environ.get(MIRROR_VARIABLE) or DOWNLOADS).rstrip('/')}/{name}"
    cure = "fetch it with a browser, and name the file with --micropython FILE"
    try:
        content = _download(address)
    except (OSError, ValueError, http.client.HTTPException) as error:
        cause = getattr(error, "reason", error)
        cause = getattr(cause, "strerror", None) or cause
        raise UserError(f"{address} could not be downloaded ({cause}); {cure}") from None
    file = _checked(content, address, board, cure)
    with contextlib.suppress(OSError, UserError):  # the cache only saves time
        cached.parent.mkdir(parents=True, exist_ok=True)
        write_file(cached, content)
    return file


def _download(address: str) -> bytes:
    request = urllib.request.Request(address, headers={"User-Agent": f"rajas-automa/{VERSION}"})
    content = bytearray()
    with urllib.request.urlopen(request, timeout=PATIENCE_S) as response:
        size = int(response.headers.get("Content-Length", 0))
        label = f"Downloading MicroPython {RELEASE}"
        with tqdm(desc=label, total=size, unit="B", unit_scale=True, disable=None) as bar:
            while len(content) < LARGEST and (part := response.read(1 << 15)):
                content += part
                bar.update(len(part))
    if len(content) < min(size, LARGEST):
        raise ValueError("it broke off")
    return bytes(content)


def _read(path: Path, board: str) -> MicroPythonFile:
    cure = f"download MicroPython's UF2 for the {board} from micropython.org"
    with path.open("rb") as file:
        return _checked(file.read(LARGEST), str(path), board, cure)


def _board_named_in(code: bytes) -> str:
    """MicroPython calls itself, say, "Raspberry Pi Pico W with RP2040"."""
    name = re.search(rb"([A-Za-z][ -:<-~]{2,40}) with RP2(?:040|350)", code)
    return name[1].decode() if name else ""


def _checked(content: bytes, source: str, board: str, cure: str) -> MicroPythonFile:
    try:
        head, family, code = uf2.unpack(content)
    except ValueError as error:
        raise UserError(f"{source} is no usable UF2 file ({error}); {cure}") from None
    model = picos.PICOS[board]
    if family != model.family:
        chip = picos.CHIPS.get(family, "another chip")
        raise UserError(
            f"{source} is for {chip}, but the {board} has {picos.CHIPS[model.family]}; {cure}"
        )
    if b"MicroPython" not in code:
        raise UserError(f"{source} is not MicroPython; {cure}")
    name = _board_named_in(code)
    if name and not name.replace(" ", "").lower().endswith("pi" + board.replace("-", "")):
        raise UserError(f"{source} is for the {name}, not the {board}; change --board, or {cure}")
    if version := re.search(rb"MicroPython v(\d+)\.(\d+)\.(\d+)", code):
        picos.check_micropython(tuple(map(int, version.groups())), name, risc_v=False, cure=cure)
    if len(code) > model.files_offset:
        raise UserError(
            f"{source} does not fit: it reaches {len(code) // 1024} kB, "
            f"and the {board}'s files start at {model.files_offset // 1024} kB; {cure}"
        )
    return MicroPythonFile(content, head, code)
