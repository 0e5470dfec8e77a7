"""Builds the firmware's packs from assets/: the pictures, and each language's type and texts."""

import struct
from binascii import crc32
from collections.abc import Collection, Mapping, Sequence
from operator import le
from pathlib import Path

from rajas_automa.ui import DRAWING_MEMORY
from rajas_automa.ui.draw.pack import PAIR, PALETTE, PICTURES
from rajas_automa.ui.draw.painter import BODY, SMALL

from .. import ROOT
from .art import picture_parts
from .bitmaps import in_runs
from .texts import AssetError, language_parts, large_letters

TEXTS = ROOT / "assets/texts"
SCREEN_MEMORY = 2400  # of the drawing memory, for the larger pictures of a screen in small type
ICON_SIZE = (32, 28)
# Icons stay in memory, and so do a few larger pictures that most screens have.
OFTEN = {"fringe", "worker-from-left", "wide-stack-lit", "wide-stack-empty"}
SELDOM = {"arrow", "charge-0", "less", "more", "bonus-worker", "bonus-river"}
SELDOM |= {"ending", "deny", "too", "yes", "no", "result", "new", "yours", "change"}


def pack(parts: Mapping[str, bytes], front: Collection[str]) -> bytes:
    """In the format of ui/draw/pack.py. `front` names the parts that stay in memory."""
    keyed = sorted((struct.pack("<I", crc32(name.encode())), name) for name in parts)
    keys = b"".join(key for key, _ in keyed)
    for number, (key, name) in enumerate(keyed):
        if keys.find(key) != 4 * number:
            raise AssetError(f"{name} has the key of another name; rename it")
    sixteenths = [4 * sum(key[0] >> 4 < digit for key, _ in keyed) for digit in range(17)]

    body = bytes(len(keys)) + struct.pack("<17H", *sixteenths)  # with room for the places
    places, front_length = {}, len(body)
    for name in sorted(parts, key=lambda name: name not in front):
        places[name] = struct.pack(PAIR, len(body) // 2, len(parts[name]))
        body += parts[name] + bytes(len(parts[name]) % 2)
        if name in front:
            front_length = len(body)
    table = b"".join(places[name] for _, name in keyed)
    return struct.pack(PAIR, len(keys), front_length) + keys + table + body[len(table) :]


def _front_length(packed: bytes) -> int:
    return int(struct.unpack_from(PAIR, packed)[1])


def _pictures(tables: Sequence[Path]) -> bytes:
    """With the large letters of every language, since most of them are the same in all."""
    parts = {name: in_runs(picture) for name, picture in picture_parts().items()}
    icons = {name for name, part in parts.items() if all(map(le, part[PALETTE:], ICON_SIZE))}
    return pack(parts | large_letters(tables), icons - SELDOM | OFTEN)


def build() -> dict[str, bytes]:
    """Each pack by its file's name."""
    tables, languages, faults = sorted(TEXTS.glob("*.toml")), {}, []
    for table in tables:
        try:
            languages[table.stem] = language_parts(table, TEXTS / "en.toml")
        except AssetError as error:
            faults.append(str(error))
    if faults:
        raise AssetError("\n".join(faults))

    packs = {f"{PICTURES}.pack": (pictures := _pictures(tables))}
    room = DRAWING_MEMORY - SCREEN_MEMORY - _front_length(pictures)
    for code, parts in languages.items():
        packs[f"{code}.pack"] = packed = pack(parts, (BODY,))
        if (needed := _front_length(packed) + len(parts[SMALL])) > room:
            raise AssetError(
                f"{code}.toml: its glyphs and table take {needed} bytes, for {room}: "
                "use fewer different letters, or raise DRAWING_MEMORY"
            )
    return packs
