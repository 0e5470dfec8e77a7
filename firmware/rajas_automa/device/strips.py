"""The canvas on the Pico, and the only tuned code.

There is no frame buffer. Drawing only lists shapes, and `render` then paints the list into one
strip of rows, while DMA sends the strip before it. So drawing costs no time beyond the wire's.
Compiled viper code suits only some MicroPython releases, so this file also ships as source.

A call from one viper function to another costs more than painting a small letter. So the loops
over letters and over shapes call nothing.
"""

# Viper rejects `-> None`, and supplies the pointer types itself.
# ruff: noqa: ANN201, ANN202, F821
# mypy: disable-error-code="no-untyped-def, arg-type"

from array import array

import micropython
from micropython import const

_MOST_SHAPES = const(300)
_IN_RUNS = const(255)

# The list is an array of words, and these come before its shapes.
_END = const(0)  # how many are in use
_WIDTH = const(1)
_HEIGHT = const(2)
_STRIP = const(3)  # its address, first row and number of rows, for `_paint`
_FIRST_ROW = const(4)
_ROWS = const(5)
_INKS = const(6)  # 16 halves of words: the palette that it is painting with
_SHAPES = const(14)
# A shape is three words: top | bottom << 8 | x << 16, its bitmap's address, and its palette's.
# A rectangle has its width and its colour instead, and a width is lower than any address.
_FULL = const(_SHAPES + 3 * _MOST_SHAPES)
_WIDEST = const(0xFFFF)


class StripCanvas:
    """It answers the painter as ui/draw/canvas.py does, for a display of up to 255 rows."""

    def __init__(self, width: int, height: int, memory: bytearray) -> None:
        self.width, self.height, self.memory = width, height, memory
        self.shapes = array("i", range(_FULL))
        self.shapes[_END], self.shapes[_WIDTH], self.shapes[_HEIGHT] = _SHAPES, width, height

    def clear(self, colour: int) -> None:
        self.shapes[_END] = _SHAPES
        self.rect(0, 0, self.width, self.height, colour)

    @micropython.viper
    def rect(self, x: int, y: int, width: int, height: int, colour: int):
        shapes = ptr32(self.shapes)
        end, right, bottom = shapes[_END], x + width, y + height
        outside = x | y | width | height | shapes[_WIDTH] - right | shapes[_HEIGHT] - bottom
        if outside < 0 or end == _FULL:
            _refuse(outside)
        shapes[end] = y | bottom << 8 | x << 16
        shapes[end + 1] = width
        shapes[end + 2] = colour
        shapes[_END] = end + 3

    @micropython.viper
    def bitmap(self, data: object, at: int, x: int, y: int, palette: object):
        shapes, bitmap = ptr32(self.shapes), ptr8(int(ptr8(data)) + at)
        x += bitmap[2] - 128
        y += bitmap[3] - 128
        end, bottom = shapes[_END], y + bitmap[1]
        outside = x | y | shapes[_WIDTH] - x - bitmap[0] | shapes[_HEIGHT] - bottom
        if outside < 0 or end == _FULL:
            _refuse(outside)
        shapes[end] = y | bottom << 8 | x << 16
        shapes[end + 1] = int(bitmap)
        shapes[end + 2] = int(ptr8(palette))
        shapes[_END] = end + 3

    @micropython.viper
    def text(self, font: object, text: object, x: int, y: int, palette: object) -> int:
        index, utf8, shapes = ptr16(font), ptr8(text), ptr32(self.shapes)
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
                end, bottom = shapes[_END], top + glyph[1]
                outside = left | top | shapes[_WIDTH] - left - glyph[0] | shapes[_HEIGHT] - bottom
                if outside < 0 or end == _FULL:
                    _refuse(outside)
                shapes[end] = top | bottom << 8 | left << 16
                shapes[end + 1] = int(glyph)
                shapes[end + 2] = colours
                shapes[_END] = end + 3
            x += glyph[4]
        return x

    @micropython.viper
    def render(self, strip: object, first: int, rows: int):
        shapes = ptr32(self.shapes)
        shapes[_STRIP] = int(ptr8(strip))
        shapes[_FIRST_ROW] = first
        shapes[_ROWS] = rows
        _paint(shapes)


def _refuse(outside: int) -> None:
    raise ValueError(
        "a shape leaves the screen" if outside < 0 else "the screen has too many shapes"
    )


@micropython.viper
def _paint(at: int):
    source = value = 0  # Viper keeps the first three variables in registers
    shapes = ptr32(at)
    first, stride = shapes[_FIRST_ROW], 2 * shapes[_WIDTH]
    last = first + shapes[_ROWS]
    shape, end = at + 4 * _SHAPES - 12, at + 4 * shapes[_END]
    inks, inked = ptr16(at + 4 * _INKS), 0
    while True:
        at = shape + 12
        while at < end:
            if ptr8(at)[0] < last and ptr8(at)[1] > first:
                break
            at += 12
        if at >= end:
            return
        shape = at
        top, bottom = ptr8(at)[0], ptr8(at)[1]
        hidden = first - top if top < first else 0
        rows = (last if bottom > last else bottom) - top - hidden
        row = shapes[_STRIP] + (top + hidden - first) * stride + 2 * ptr16(at)[1]
        source, palette = ptr32(at)[1], ptr32(at)[2]
        if source > _WIDEST and palette != inked:
            inked, at, value = palette, palette, 0
            while value < 16:
                inks[value] = ptr8(at)[0] << 8 | ptr8(at)[1]
                at += 2
                value += 1

        if source <= _WIDEST:  # a rectangle
            width, value = 2 * source, palette
            while rows:
                at, source = row, width
                while source & 14:
                    ptr16(at)[0] = value
                    at += 2
                    source -= 2
                while source:
                    ptr16(at)[0] = ptr16(at)[1] = ptr16(at)[2] = ptr16(at)[3] = value
                    ptr16(at)[4] = ptr16(at)[5] = ptr16(at)[6] = ptr16(at)[7] = value
                    at += 16
                    source -= 16
                row += stride
                rows -= 1

        elif ptr8(source)[4] == _IN_RUNS:  # a picture
            source += 5
            while hidden:
                source += 1 + ptr8(source)[0]
                hidden -= 1
            while rows:
                at, last_run = row, source + ptr8(source)[0]
                while last_run - source:
                    source += 1
                    value = ptr8(source)[0]
                    run_end = at + 2 + (value >> 4 << 1)
                    if value & 15:
                        value = inks[value & 15]
                        while run_end - at:
                            ptr16(at)[0] = value
                            at += 2
                    at = run_end
                source += 1
                row += stride
                rows -= 1

        else:  # a letter
            pairs = ptr8(source)[0] >> 1
            source += 5 + hidden * pairs
            while rows:
                at, row_end = row, source + pairs
                while row_end - source:
                    value = ptr8(source)[0]
                    if value:
                        if value >> 4:
                            ptr16(at)[0] = inks[value >> 4]
                        if value & 15:
                            ptr16(at)[1] = inks[value & 15]
                    source += 1
                    at += 4
                row += stride
                rows -= 1
