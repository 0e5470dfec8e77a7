"""What a front end hands the painter. The Pico has a tuned one, in device/strips.py.

A shape that would leave the canvas, or a letter that the font lacks, raises a ValueError.
"""

import struct
from binascii import unhexlify

from .colours import ramp
from .pack import IN_RUNS

if False:  # for the type checker
    Bytes = bytes | memoryview

_RUNS = [("%x" % (run & 15)) * (1 + (run >> 4)) for run in range(256)]  # as hex digits
_unpacked: dict[bytes, bytes] = {}


def _unpack(bitmap: bytes) -> bytes:
    """A bitmap in runs, as two pixels a byte."""
    if bitmap not in _unpacked:
        rows, at = [], 5
        for _ in range(bitmap[1]):
            row = "".join([_RUNS[run] for run in bitmap[at + 1 : at + 1 + bitmap[at]]])
            rows.append(row + "0" * (bitmap[0] - len(row)))
            at += 1 + bitmap[at]
        _unpacked[bitmap] = unhexlify("".join(rows))
    return _unpacked[bitmap]


class Canvas:
    """Supply `fill` and `blend`, and paint as they are called or at the end."""

    def __init__(self, width: int, height: int, memory: bytearray) -> None:
        """`memory` is DRAWING_MEMORY bytes, which the painter fills."""
        self.width, self.height, self.memory = width, height, memory
        self._glyphs: dict[int, tuple[Bytes, dict[int, int]]] = {}

    def fill(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        raise NotImplementedError

    def blend(
        self, x: int, y: int, width: int, height: int, pixels: "Bytes", palette: "Bytes"
    ) -> None:
        """Two pixels a byte, with colour 0 left out. They stay as they are until `clear`."""
        raise NotImplementedError

    def ramp(self, colour: int, behind: int) -> bytes:
        return ramp(colour, behind)

    def clear(self, colour: int) -> None:
        self.fill(0, 0, self.width, self.height, colour)

    def rect(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        self._check(x, y, width, height)
        self.fill(x, y, width, height, colour)

    def bitmap(self, data: "Bytes", at: int, x: int, y: int, palette: "Bytes") -> None:
        """The one at data[at:], in the format of pack.py."""
        width, height = data[at], data[at + 1]
        if height:
            x, y = x + data[at + 2] - 128, y + data[at + 3] - 128
            self._check(x, y, width, height)
            pixels = data[at + 5 : at + 5 + width * height // 2]
            if data[at + 4] == IN_RUNS:
                pixels = _unpack(bytes(data[at:]))
            self.blend(x, y, width, height, pixels, palette)

    def text(self, font: "Bytes", text: str, x: int, y: int, palette: "Bytes | None") -> int:
        """Return where the line ends. Without a palette, it is only measured."""
        places = self._places(font)
        for letter in text:
            if ord(letter) not in places:
                raise ValueError("the font lacks a letter of %r" % text)
            at = places[ord(letter)]
            if palette:
                self.bitmap(font, at, x, y, palette)
            x += font[at + 4]
        return x

    def _places(self, font: "Bytes") -> dict[int, int]:
        if id(font) not in self._glyphs:
            if len(self._glyphs) > 8:  # most are then those of earlier screens
                self._glyphs = {}
            numbers = struct.unpack_from("<%dH" % (2 * font[0]), font, 2)
            places = {numbers[at]: numbers[at + 1] for at in range(0, len(numbers), 2)}
            self._glyphs[id(font)] = font, places  # kept, so that its id stays its own
        return self._glyphs[id(font)][1]

    def _check(self, x: int, y: int, width: int, height: int) -> None:
        if not (0 <= x <= x + width <= self.width and 0 <= y <= y + height <= self.height):
            raise ValueError("a shape at %d, %d leaves the screen" % (x, y))
