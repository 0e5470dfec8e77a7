"""Reads what the asset builder made: one pack of pictures, and one for each language.

A pack starts with the length of its keys and of its front. A part's key is the CRC-32 of its name,
and the keys are sorted. The front is kept in memory. It has each part's place and length, then
where each sixteenth of the keys begins, and then the icons or the body font. The other
parts are read from flash when they are wanted.

A bitmap is five bytes (width, height, left + 128, top + 128, advance), then two pixels a byte.
If its advance is IN_RUNS, each row is instead a count of runs and then a byte for each run:
(length - 1) * 16 + colour. Runs of colour 0 at a row's end are left out.
A font is 16-bit numbers (how many letters, then each letter's code and the place of its bitmap, by
rising code), then the bitmaps. A large font is kept among the pictures instead: each letter is a
bitmap of its own, named by the font and the letter.
"""

import os
from binascii import crc32
from struct import pack, unpack_from

FOLDER = __file__.replace("\\", "/").rsplit("/", 2)[0] + "/packs/"
PICTURES = "pictures"
PALETTE = 32  # a picture is a palette, then a bitmap
ADVANCE, IN_RUNS = 4, 255  # the place of that byte in a bitmap, and its special value
PAIR = "<HH"  # a part's place is halved to fit, and counts from the start of the front


def languages() -> list[str]:
    names = [name[:-5] for name in os.listdir(FOLDER) if name.endswith(".pack")]
    return sorted([name for name in names if name != PICTURES])


class Pack:
    def __init__(self, name: str, room: memoryview) -> None:
        """The front goes to the start of `room`."""
        # It stays open, since opening takes longer than any read.
        self.file = open(FOLDER + name + ".pack", "rb")  # noqa: SIM115
        keys, front = unpack_from(PAIR, self.file.read(4))
        self.keys, self.start = self.file.read(keys), 4 + keys
        self.front = self.read_into(room, 0, front)

    def find(self, name: bytes) -> tuple[int, int]:
        """A part's place and length. Names are bytes, since MicroPython makes strings slowly."""
        key, keys = pack("<I", crc32(name)), self.keys
        first, end = unpack_from(PAIR, self.front, len(keys) + 2 * (key[0] >> 4))
        at = keys.find(key, first, end)
        if at < 0:
            raise KeyError(name.decode())
        half, length = unpack_from(PAIR, self.front, at)
        return 2 * half, length

    def text(self, section: str, name: str) -> str:
        place, length = self.find(section.encode() + b"." + name.encode())
        self.file.seek(self.start + place)
        return self.file.read(length).decode()

    def read_into(self, room: memoryview, place: int, length: int) -> memoryview:
        """Return the part of `room` that now holds it."""
        room = room[:length]
        self.file.seek(self.start + place)
        if self.file.readinto(room) != length:
            raise MemoryError("the drawing memory is full")
        return room
