"""Reads what the asset builder made: one pack of pictures, and one for each language.

A pack is a header, a table and its parts. Its front, which ends after the fonts or the icons, is
kept in memory. The other parts are read from flash when they are wanted. The table is a hash table
without names: a part's slot is the one that its hash picks, or else the next that was free.

A bitmap is five bytes (width, height, left + 128, top + 128, advance), then two pixels a byte.
If its advance is IN_RUNS, each row is instead a count of runs and then a byte for each run:
(length - 1) * 16 + colour. Runs of colour 0 at a row's end are left out.
A font is 16-bit numbers (how many letters, then each letter's code and the place of its bitmap, by
rising code), then the bitmaps.
"""

import os
from binascii import crc32
from struct import unpack_from

FOLDER = __file__.replace("\\", "/").rsplit("/", 2)[0] + "/packs/"
PICTURES = "pictures"
PALETTE = 32  # a picture is a palette, then a bitmap
IN_RUNS = 255
HEADER, HEADER_BYTES = "<HH", 4  # how many slots, and the length of the front
SLOT, SLOT_BYTES = "<HHH", 6  # a check on the name, half the part's place, and its length


def languages() -> list[str]:
    names = [name[:-5] for name in os.listdir(FOLDER) if name.endswith(".pack")]
    return sorted([name for name in names if name != PICTURES])


def hash_of(name: bytes) -> int:
    """The upper 16 of its 30 bits are the check."""
    return crc32(name) >> 2


class Pack:
    def __init__(self, name: str, room: memoryview) -> None:
        """The front goes to the start of `room`."""
        # It stays open, since opening takes longer than any read.
        self.file = open(FOLDER + name + ".pack", "rb")  # noqa: SIM115
        self.slots, length = unpack_from(HEADER, self.file.read(HEADER_BYTES))
        self.front = self._read_into(room, 0, length)

    def _find(self, name: bytes) -> tuple[int, int]:
        slot = hash_of(name)
        wanted = slot >> 14
        while True:
            at = HEADER_BYTES + slot % self.slots * SLOT_BYTES
            check, place, length = unpack_from(SLOT, self.front, at)
            if not place:
                raise KeyError(name.decode())
            if check == wanted:
                return 2 * place, length
            slot += 1

    def _read_into(self, room: memoryview, place: int, length: int) -> memoryview:
        room = room[:length]
        self.file.seek(place)
        if self.file.readinto(room) != length:
            raise MemoryError("the drawing memory is full")
        return room

    def text(self, section: str, name: str) -> str:
        # Joined as bytes, since MicroPython looks each new string up among all that it knows.
        place, length = self._find(section.encode() + b"." + name.encode())
        self.file.seek(place)
        return self.file.read(length).decode()

    def part(self, name: str, room: memoryview) -> tuple[memoryview, int]:
        """The part, and how much of `room` it has taken: none, if it is in the front."""
        place, length = self._find(name.encode())
        if place < len(self.front):
            return self.front[place : place + length], 0
        # Every part starts at an even address, which a palette needs.
        return self._read_into(room, place, length), length + length % 2
