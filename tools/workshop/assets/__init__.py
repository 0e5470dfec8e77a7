"""Builds the firmware's packs from assets/: the pictures, and each language's type and texts."""

import struct
from collections.abc import Collection, Mapping
from itertools import accumulate

from rajas_automa.ui import DRAWING_MEMORY
from rajas_automa.ui.draw.pack import (
    HEADER,
    HEADER_BYTES,
    PALETTE,
    PICTURES,
    SLOT,
    SLOT_BYTES,
    hash_of,
)

from .. import ROOT
from .art import picture_parts
from .bitmaps import in_runs
from .fonts import FONTS
from .texts import AssetError, language_parts

TEXTS = ROOT / "assets/texts"
# Of the drawing memory. What is left is for a language's table and fonts.
ICON_MEMORY, SCREEN_MEMORY = 6400, 4600


def pack(parts: Mapping[str, bytes], front: Collection[str]) -> bytes:
    """In the format of ui/draw/pack.py. `front` names the parts that stay in memory."""
    slots = len(parts) * 5 // 4 + 1  # with gaps, so that a search soon ends
    table, start, body = [(0, 0, 0)] * slots, HEADER_BYTES + slots * SLOT_BYTES, b""
    front_end = start
    for name in sorted(parts, key=lambda name: name not in front):
        slot = hash_of(name.encode())
        check = slot >> 14
        while table[slot % slots][1]:
            if table[slot % slots][0] == check:
                raise AssetError(f"{name} has the same hash as another name; rename it")
            slot += 1
        part = parts[name]
        table[slot % slots] = check, (start + len(body)) // 2, len(part)
        body += part + bytes(len(part) % 2)
        if name in front:
            front_end = start + len(body)
    slots_packed = b"".join(struct.pack(SLOT, *slot) for slot in table)
    return struct.pack(HEADER, slots, front_end) + slots_packed + body


def _front_length(packed: bytes) -> int:
    return int(struct.unpack_from(HEADER, packed)[1])


def _pictures() -> bytes:
    """The lowest pictures are the icons and the trim, which most screens need."""
    parts = {name: in_runs(picture) for name, picture in picture_parts().items()}
    names = sorted(parts, key=lambda name: parts[name][PALETTE + 1])
    ends = accumulate(len(parts[name]) for name in names)
    return pack(parts, [name for name, end in zip(names, ends, strict=True) if end <= ICON_MEMORY])


def build() -> dict[str, bytes]:
    """Each pack by its file's name."""
    pictures = _pictures()
    room = DRAWING_MEMORY - SCREEN_MEMORY - _front_length(pictures)
    packs, faults = {f"{PICTURES}.pack": pictures}, []
    for table in sorted(TEXTS.glob("*.toml")):
        try:
            packs[f"{table.stem}.pack"] = packed = pack(
                language_parts(table, TEXTS / "en.toml"), FONTS
            )
            if (needed := _front_length(packed)) > room:
                raise AssetError(
                    f"{table.name}: its glyphs and table take {needed} bytes, for {room}: "
                    "use fewer letters in the headlines, or raise DRAWING_MEMORY"
                )
        except AssetError as error:
            faults.append(str(error))
    if faults:
        raise AssetError("\n".join(faults))
    return packs
