"""Reads what the asset builder made: one pack of pictures, and one for each language.

A pack is a row of parts, each after two bytes that give its length. The first is a table of where
the others start. It holds hashes and not names, since MicroPython is slow to make strings.

A bitmap is five bytes (width, height, left + 128, top + 128, advance), then two pixels a byte.
A font is 16-bit numbers (how many letters, then each letter's code and the place of its bitmap, by
rising code), then the bitmaps.
"""

import os
from array import array
from binascii import crc32

FOLDER = __file__.replace("\\", "/").rsplit("/", 2)[0] + "/packs/"
PICTURES = "pictures"
PALETTE = 32  # a picture is a palette, then a bitmap


def languages() -> list[str]:
    names = [name[:-5] for name in os.listdir(FOLDER) if name.endswith(".pack")]
    return sorted([name for name in names if name != PICTURES])


def hash_of(name: str) -> int:
    return crc32(name.encode()) >> 2


def _table(part: bytes) -> dict[int, int]:
    """From 32-bit numbers: a key, its value, the next key, and so on."""
    numbers = iter(array("I", part))
    return dict(zip(numbers, numbers))


class Pack:
    def __init__(self, name: str) -> None:
        # It stays open, since opening takes longer than any read.
        self.file = open(FOLDER + name + ".pack", "rb")  # noqa: SIM115
        self.places = _table(self.file.read(self._length()))
        self.start = self.file.tell()

    def __contains__(self, name: str) -> bool:
        return hash_of(name) in self.places

    def _length(self) -> int:
        return int.from_bytes(self.file.read(2), "big")

    def _seek(self, name: str) -> int:
        place = self.places.get(hash_of(name))
        if place is None:
            raise KeyError(name)
        self.file.seek(self.start + place)
        return self._length()

    def read(self, name: str) -> bytes:
        return self.file.read(self._seek(name))

    def read_into(self, name: str, room: memoryview) -> memoryview:
        """Return the part of `room` that now holds it."""
        length = self._seek(name)
        if self.file.readinto(room[:length]) != length:
            raise MemoryError(name)
        return room[:length]
