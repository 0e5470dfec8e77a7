"""Builds the firmware's packs from assets/: the pictures, and each language's type and texts."""

import struct
from collections.abc import Mapping

from rajas_automa.ui.draw.pack import PICTURES, hash_of

from .. import ROOT
from .art import picture_parts
from .texts import AssetError, language_parts

TEXTS = ROOT / "assets/texts"


def pack(parts: Mapping[str, bytes]) -> bytes:
    if len(set(map(hash_of, parts))) < len(parts):
        raise AssetError("two names have the same hash; rename the one that was added last")
    places = body = b""
    for name, part in parts.items():
        places += struct.pack("<II", hash_of(name), len(body))
        body += len(part).to_bytes(2) + part
    return len(places).to_bytes(2) + places + body


def build() -> dict[str, bytes]:
    """Each pack by its file's name."""
    packs, faults = {f"{PICTURES}.pack": pack(picture_parts())}, []
    for table in sorted(TEXTS.glob("*.toml")):
        try:
            packs[f"{table.stem}.pack"] = pack(language_parts(table, TEXTS / "en.toml"))
        except AssetError as error:
            faults.append(str(error))
    if faults:
        raise AssetError("\n".join(faults))
    return packs
