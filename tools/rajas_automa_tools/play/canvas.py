"""The canvas on a computer: the same calls as on the Pico, into RGB bytes."""

import struct
from binascii import hexlify
from functools import cache

from rajas_automa.ui import DRAWING_MEMORY
from rajas_automa.ui.draw.canvas import Canvas

Bytes = bytes | memoryview
_VALUE_OF_DIGIT = bytes.maketrans(b"0123456789abcdef", bytes(range(16)))  # a pixel is a hex digit


@cache
def rgb_of(colour: int) -> tuple[int, int, int]:
    return (colour >> 11) * 255 // 31, (colour >> 5 & 63) * 255 // 63, (colour & 31) * 255 // 31


class RgbCanvas(Canvas):
    """It lists the shapes, and paints them only if its pixels are asked for."""

    def __init__(self, width: int, height: int) -> None:
        super().__init__(width, height, bytearray(DRAWING_MEMORY))
        self.shapes: list[tuple[int, int, int, int, Bytes, Bytes | int]] = []

    def clear(self, colour: int) -> None:
        self.shapes = []
        super().clear(colour)

    def fill(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        self.shapes.append((x, y, width, height, b"", colour))

    def blend(self, x: int, y: int, width: int, height: int, pixels: Bytes, palette: Bytes) -> None:
        self.shapes.append((x, y, width, height, pixels, palette))

    def pixels(self) -> bytes:
        import pygame  # only now, since it is slow to load and a terminal needs no pixels

        frame = pygame.Surface((self.width, self.height), depth=24)
        for x, y, width, height, pixels, paint in self.shapes:
            if isinstance(paint, int):
                frame.fill(rgb_of(paint), (x, y, width, height))
            else:
                values = hexlify(pixels).translate(_VALUE_OF_DIGIT)
                bitmap = pygame.image.frombytes(values, (width, height), "P")
                bitmap.set_palette([rgb_of(colour) for colour in struct.unpack_from(">16H", paint)])
                bitmap.set_colorkey(0)
                frame.blit(bitmap, (x, y))
        return pygame.image.tobytes(frame, "RGB")
