"""MicroPython's own UF2 file for a board: the owner's, or else one release that is downloaded."""

import contextlib
import http.client
import os
import re
import urllib.request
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


def for_board(board: str, path: Path | None) -> bytes:
    if path:
        with path.open("rb") as file:
            content = file.read(LARGEST)
        if fault := _fault_of(content, board):
            cure = f"download MicroPython's UF2 for the {board} from micropython.org"
            raise UserError(f"{path} {fault}; {cure}")
        return content

    name = f"{picos.PICOS[board].build}-{RELEASE_DATE}-v{RELEASE}.uf2"
    cached = platformdirs.user_cache_path("rajas-automa", False) / name
    with contextlib.suppress(OSError):
        if not _fault_of(content := cached.read_bytes(), board):
            return content

    address = f"{(os.environ.get(MIRROR_VARIABLE) or DOWNLOADS).rstrip('/')}/{name}"
    try:
        fault = _fault_of(content := _download(address), board)
    except (OSError, ValueError, http.client.HTTPException) as error:
        cause = getattr(error, "reason", error)
        fault = f"could not be downloaded ({getattr(cause, 'strerror', None) or cause})"
    if fault:
        cure = "fetch it with a browser, and name the file with --micropython FILE"
        raise UserError(f"{address} {fault}; {cure}")
    with contextlib.suppress(OSError, UserError):  # the cache only saves time
        cached.parent.mkdir(parents=True, exist_ok=True)
        write_file(cached, content)
    return content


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


def _fault_of(content: bytes, board: str) -> str:
    """Why the file will not do, in words that follow its name. Empty if it will."""
    try:
        _, family, code = uf2.unpack(content)
    except ValueError as error:
        return f"is no usable UF2 file ({error})"
    model = picos.PICOS[board]
    if family != model.family:
        chip = picos.CHIPS.get(family, "another chip")
        return f"is for {chip}, but the {board} has {picos.CHIPS[model.family]}"
    if b"MicroPython" not in code:
        return "is not MicroPython"
    # MicroPython calls itself, say, "Raspberry Pi Pico W with RP2040".
    machine = re.search(rb"([A-Za-z][ -:<-~]{2,40}) with RP2(?:040|350)", code)
    name = machine[1].decode() if machine else ""
    if name and not name.replace(" ", "").lower().endswith("pi" + board.replace("-", "")):
        return f"is for the {name}, but --board says {board}"
    version = re.search(rb"MicroPython v(\d+)\.(\d+)", code)
    if version and (why := picos.too_old(tuple(map(int, version.groups())), name)):
        return f"will not do: {why}"
    if len(code) > model.files_offset:
        size, room = len(code) // 1024, model.files_offset // 1024
        return f"does not fit: it reaches {size} kB, and the {board}'s files start at {room} kB"
    return ""
