"""The canvas on the Pico, and the only tuned code.

There is no frame buffer. Drawing only lists shapes, and `render` then paints the list into one
strip of rows, while DMA sends the strip before it. So drawing costs no time beyond the wire's.
Compiled viper code suits only some MicroPython releases, so this file also ships as source.
"""

# Viper rejects `-> None`, and supplies the pointer types itself.
# ruff: noqa: ANN201, ANN202, F821
# mypy: disable-error-code="no-untyped-def, arg-type"

from array import array

import micropython
from micropython import const

MOST_SHAPES = const(300)


class StripCanvas:
    """It answers the painter as ui/draw/canvas.py does."""

    def __init__(self, width: int, height: int, memory: bytearray) -> None:
        self.width, self.height, self.memory = width, height, memory
        # Four words a shape: top | bottom << 16, x | width << 16, the address of its pixels,
        # and that of its palette. A rectangle has no pixels, and its colour for a palette.
        # Before them, word 0 counts the words in use, and words 1 and 2 are the display's size.
        self.shapes = array("i", bytes(4 * (4 + 4 * MOST_SHAPES)))
        self.shapes[1], self.shapes[2] = width, height

    def clear(self, colour: int) -> None:
        self.shapes[0] = 4
        self.rect(0, 0, self.width, self.height, colour)

    @micropython.viper
    def rect(self, x: int, y: int, width: int, height: int, colour: int):
        _add(self.shapes, x, y, width, height, 0, colour >> 8 | (colour & 0xFF) << 8)

    @micropython.viper
    def bitmap(self, data: object, at: int, x: int, y: int, palette: object):
        header = ptr8(int(ptr8(data)) + at)
        x += header[2] - 128
        y += header[3] - 128
        _add(self.shapes, x, y, header[0], header[1], int(header) + 5, int(ptr8(palette)))

    @micropython.viper
    def text(self, font: object, text: object, x: int, y: int, palette: object) -> int:
        index, utf8, shapes = ptr16(font), ptr8(text), self.shapes
        colours = int(ptr8(palette)) if palette else 0
        at = 0
        while utf8[at]:  # MicroPython ends each string with a zero
            code = utf8[at]
            at += 1
            if code >= 0xC0:
                code &= 0x1F if code < 0xE0 else 0x0F
                while utf8[at] & 0xC0 == 0x80:
                    code = code << 6 | utf8[at] & 0x3F
                    at += 1
            low, high = 0, index[0] - 1
            while low < high:
                middle = (low + high) >> 1
                if index[1 + 2 * middle] < code:
                    low = middle + 1
                else:
                    high = middle
            if index[1 + 2 * low] != code:
                raise ValueError("the font lacks a letter of " + repr(text))
            glyph = ptr8(int(index) + index[2 + 2 * low])
            if colours and glyph[1]:
                left, top = x + glyph[2] - 128, y + glyph[3] - 128
                _add(shapes, left, top, glyph[0], glyph[1], int(glyph) + 5, colours)
            x += glyph[4]
        return x

    @micropython.viper
    def render(self, strip: object, first: int, rows: int):
        shapes = ptr32(self.shapes)
        stride = shapes[1] * 2
        start = int(ptr8(strip))
        shape = int(shapes) + 16
        end = int(shapes) + shapes[0] * 4
        last = first + rows
        while shape < end:
            top = ptr16(shape)[0]
            bottom = ptr16(shape)[1]
            if top < last and bottom > first:
                hidden = first - top if top < first else 0
                top += hidden
                bottom = last if bottom > last else bottom
                at = start + (top - first) * stride + 2 * ptr16(shape)[2]
                width = ptr16(shape)[3]
                pixels = ptr32(shape)[2]
                if pixels:
                    pixels += hidden * (width >> 1)
                    _bitmap(at, pixels, ptr32(shape)[3], width >> 1, bottom - top, stride)
                else:
                    _rect(at, ptr32(shape)[3], width, bottom - top, stride)
            shape += 16


@micropython.viper
def _add(listed: object, x: int, y: int, width: int, height: int, pixels: int, palette: int):
    shapes = ptr32(listed)
    end = shapes[0]
    if (x | y | width | height) < 0 or x + width > shapes[1] or y + height > shapes[2]:
        raise ValueError("a shape leaves the screen")
    if end > 4 * MOST_SHAPES:
        raise ValueError("the screen has too many shapes")
    shapes[end] = y | (y + height) << 16
    shapes[end + 1] = x | width << 16
    shapes[end + 2] = pixels
    shapes[end + 3] = palette
    shapes[0] = end + 4


# Viper keeps a function's first three variables in registers, so each inner loop has its own.


@micropython.viper
def _rect(at: int, colour: int, left: int, rows: int, stride: int):
    width = left
    while rows:
        left = width
        while left & 3:
            ptr16(at)[0] = colour
            at += 2
            left -= 1
        while left:
            ptr16(at)[0] = colour
            ptr16(at)[1] = colour
            ptr16(at)[2] = colour
            ptr16(at)[3] = colour
            at += 8
            left -= 4
        at += stride - 2 * width
        rows -= 1


@micropython.viper
def _bitmap(at: int, pixels: int, palette: int, pairs: int, rows: int, stride: int):
    while rows:
        end = pixels + pairs
        while end - pixels:
            pair = ptr8(pixels)[0]
            if pair:
                if pair >> 4:
                    ptr16(at)[0] = ptr16(palette)[pair >> 4]
                if pair & 15:
                    ptr16(at)[1] = ptr16(palette)[pair & 15]
            pixels += 1
            at += 4
        at += stride - 4 * pairs
        rows -= 1
