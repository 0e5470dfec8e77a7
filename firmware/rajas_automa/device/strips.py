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


class StripCanvas:
    def __init__(self, width: int, memory: bytearray) -> None:
        self.width, self.memory = width, memory
        # Four words a shape: top | bottom << 16, x | width << 16, the address of its pixels,
        # and that of its palette. A rectangle has no pixels, and its colour for a palette.
        # Before them, word 0 counts the words in use and word 1 is the display's width.
        self.shapes = array("i", bytes(4 * (4 + 4 * 300)))
        self.shapes[1] = width

    def clear(self, colour: int) -> None:
        self.shapes[0] = 4
        self.rect(0, 0, self.width, 240, colour)

    @micropython.viper
    def rect(self, x: int, y: int, width: int, height: int, colour: int):
        shapes = ptr32(self.shapes)
        end = shapes[0]
        if x >= 0 and y >= 0 and width > 0 and x + width <= shapes[1] and end <= 4 * 300:
            shapes[end] = y | (y + height) << 16
            shapes[end + 1] = x | width << 16
            shapes[end + 2] = 0
            shapes[end + 3] = colour >> 8 | (colour & 0xFF) << 8
            shapes[0] = end + 4

    @micropython.viper
    def bitmap(self, data: object, at: int, x: int, y: int, palette: object) -> int:
        shapes = ptr32(self.shapes)
        header = ptr8(int(ptr8(data)) + at)
        end = shapes[0]
        x += header[2] - 128
        y += header[3] - 128
        if header[1] > 0 and x >= 0 and y >= 0 and x + header[0] <= shapes[1] and end <= 4 * 300:
            shapes[end] = y | (y + header[1]) << 16
            shapes[end + 1] = x | header[0] << 16
            shapes[end + 2] = int(header) + 5
            shapes[end + 3] = int(ptr8(palette))
            shapes[0] = end + 4
        return header[4]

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
