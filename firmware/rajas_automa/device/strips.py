"""The canvas on the Pico, tuned to keep up with the display's wire.

There is no frame buffer. Drawing only lists shapes, and `render` then paints the list into one
strip of rows, while DMA sends the strip before it. So drawing costs no time beyond the wire's.
Compiled code of this kind suits only some MicroPython releases, so `install` adds this source
as strips_fallback.py. To change the canvas on a Pico, copy it there as strips.py.

Shapes are listed in viper, without calls, since a call costs more than a letter. They are painted
in assembly: viper would keep up with the wire only with strips of twice the size.
"""

# Viper rejects `-> None`. It supplies the pointer types itself, as the assembler does its names.
# ruff: noqa: ANN001, ANN201, ANN202, F821
# mypy: disable-error-code="no-untyped-def, no-untyped-call, arg-type, name-defined, call-overload"

from array import array

import micropython
from micropython import const

_MOST_SHAPES = const(300)
_IN_RUNS = const(255)
_CONTROL = const(3)  # two of a DMA channel's registers
_READ_AND_START = const(15)

# The list is an array of words, and these come before its shapes.
_END = const(0)  # how many are in use
_WIDTH = const(1)
_HEIGHT = const(2)
_STRIP = const(3)  # `_paint` keeps these three here, for want of registers
_STRIP_TOP = const(4)
_STRIP_BOTTOM = const(5)
_SHAPES = const(6)
# A shape is three words: top | bottom << 8 | x << 16, its bitmap's address, and its palette's.
# A rectangle has its width and its colour instead, and a width has only 16 bits.
_FULL = const(_SHAPES + 3 * _MOST_SHAPES)


class StripCanvas:
    """It answers the painter as ui/draw/canvas.py does, for a display of up to 255 rows."""

    def __init__(self, width: int, height: int, memory: bytearray) -> None:
        self.width, self.height, self.memory = width, height, memory
        self.shapes = array("i", range(_FULL))
        self.shapes[_END], self.shapes[_WIDTH], self.shapes[_HEIGHT] = _SHAPES, width, height

    @micropython.viper
    def ramp(self, colour: int, behind: int):
        palette = bytearray(32)
        steps, masks = ptr8(palette), ptr16(b"\x00\xf8\xe0\x07\x1f\x00")  # red, green and blue
        for step in range(16):
            mixed = 0
            for channel in range(3):
                mask = masks[channel]
                mixed |= ((colour & mask) * step + (behind & mask) * (15 - step)) // 15 & mask
            steps[2 * step] = mixed >> 8
            steps[2 * step + 1] = mixed
        return palette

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
            if 0 <= code - 32 < high and index[2 * code - 63] == code:
                low = high = code - 32  # the small font has all of ASCII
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

    def render(self, strip: bytearray, first: int, rows: int) -> None:
        _paint(self.shapes, strip, first, rows)


@micropython.viper
def hand_over(channel: object, busy: int, strip: object):
    """Give a DMA channel its next strip, so soon after the last that the wire has no gap."""
    registers, address = ptr32(channel), int(ptr8(strip))
    while registers[_CONTROL] & busy:
        pass
    registers[_READ_AND_START] = address


def _refuse(outside: int) -> None:
    raise ValueError(
        "a shape leaves the screen" if outside < 0 else "the screen has too many shapes"
    )


@micropython.asm_thumb
def _paint(r0, r1, r2, r3):
    # Given the list, the strip, its first row and its number of rows.
    mov(r12, r0)  # r12 is the list from here on
    add(r3, r3, r2)
    str(r1, [r0, 4 * _STRIP])
    str(r2, [r0, 4 * _STRIP_TOP])
    str(r3, [r0, 4 * _STRIP_BOTTOM])
    add(r0, 4 * _SHAPES - 12)
    push({r0})

    # Find the next shape, r0, that has rows in the strip. Its top is r5 and its bottom r6.
    label(NEXT_SHAPE)
    pop({r0})
    mov(r7, r12)
    ldr(r2, [r7, 4 * _STRIP_TOP])
    ldr(r3, [r7, 4 * _STRIP_BOTTOM])
    ldr(r4, [r7, 4 * _END])
    lsl(r4, r4, 2)
    add(r4, r4, r7)
    label(NOT_THIS_ONE)
    add(r0, 12)
    cmp(r0, r4)
    bcs(DONE)
    ldrb(r5, [r0, 0])
    cmp(r5, r3)
    bge(NOT_THIS_ONE)
    ldrb(r6, [r0, 1])
    cmp(r6, r2)
    ble(NOT_THIS_ONE)
    push({r0})

    # Clip it: r4 of its rows are above the strip, and r6 are in it, from the strip's row r5 on.
    cmp(r6, r3)
    ble(ENDS_INSIDE)
    mov(r6, r3)
    label(ENDS_INSIDE)
    mov(r4, 0)
    sub(r5, r5, r2)
    bpl(STARTS_INSIDE)
    neg(r4, r5)
    mov(r5, 0)
    label(STARTS_INSIDE)
    sub(r6, r6, r2)
    sub(r6, r6, r5)
    beq(NEXT_SHAPE)

    # From here r5 is where the row starts in the strip, and r0 is the pixel.
    # r1 is the bitmap or the width, and r7 is the palette or the colour.
    ldr(r2, [r7, 4 * _WIDTH])
    mul(r5, r2)
    ldrh(r2, [r0, 2])
    add(r5, r5, r2)
    lsl(r5, r5, 1)
    ldr(r2, [r7, 4 * _STRIP])
    add(r5, r5, r2)
    ldr(r1, [r0, 4])
    ldr(r7, [r0, 8])
    mov(r0, r5)
    lsr(r2, r1, 16)
    beq(RECTANGLE)
    ldrb(r2, [r1, 0])
    ldrb(r3, [r1, 4])
    add(r1, 5)
    cmp(r3, _IN_RUNS)
    beq(PICTURE)

    # A letter has r4 bytes in a row, with two pixels in each.
    lsr(r2, r2, 1)
    mul(r4, r2)
    add(r1, r1, r4)
    mov(r4, r2)
    label(LETTER_ROW)
    push({r4})
    label(PAIR)
    ldrb(r3, [r1, 0])
    lsr(r2, r3, 4)
    beq(SECOND)
    bl(LOOK_UP)
    strh(r2, [r0, 0])
    label(SECOND)
    mov(r2, 15)
    and_(r2, r3)
    beq(PAIR_DONE)
    bl(LOOK_UP)
    strh(r2, [r0, 2])
    label(PAIR_DONE)
    add(r0, 4)
    add(r1, 1)
    sub(r4, 1)
    bne(PAIR)
    pop({r4})
    bl(NEXT_ROW)
    bne(LETTER_ROW)
    b(NEXT_SHAPE)

    label(RECTANGLE)
    mov(r2, r7)
    mov(r3, r1)
    bl(FILL)
    bl(NEXT_ROW)
    bne(RECTANGLE)
    b(NEXT_SHAPE)

    # A picture's row starts with how many runs it has, which is how to step over those above.
    label(ROW_ABOVE)
    ldrb(r2, [r1, 0])
    add(r1, r1, r2)
    add(r1, 1)
    label(PICTURE)
    sub(r4, 1)
    bpl(ROW_ABOVE)
    label(PICTURE_ROW)
    ldrb(r4, [r1, 0])
    label(RUN)
    add(r1, 1)
    sub(r4, 1)
    bmi(ROW_DONE)
    ldrb(r3, [r1, 0])
    mov(r2, 15)
    and_(r2, r3)
    lsr(r3, r3, 4)
    add(r3, 1)
    cmp(r2, 0)
    beq(LEFT_OUT)
    bl(LOOK_UP)
    bl(FILL)
    b(RUN)
    label(LEFT_OUT)
    add(r0, r0, r3)
    add(r0, r0, r3)
    b(RUN)
    label(ROW_DONE)
    bl(NEXT_ROW)
    bne(PICTURE_ROW)
    b(NEXT_SHAPE)

    label(LOOK_UP)  # r2 = the palette's colour number r2
    lsl(r2, r2, 1)
    add(r2, r2, r7)
    ldrh(r2, [r2, 0])
    data(2, 0xBA52)  # rev16(r2, r2), which this assembler lacks: a palette's high byte is first
    bx(lr)

    label(FOUR)
    strh(r2, [r0, 0])
    strh(r2, [r0, 2])
    strh(r2, [r0, 4])
    strh(r2, [r0, 6])
    add(r0, 8)
    label(FILL)  # r3 pixels with the colour r2
    sub(r3, 4)
    bpl(FOUR)
    add(r3, 4)
    beq(FILLED)
    label(ONE)
    strh(r2, [r0, 0])
    add(r0, 2)
    sub(r3, 1)
    bne(ONE)
    label(FILLED)
    bx(lr)

    label(NEXT_ROW)  # and leaves "not equal" if there is one
    mov(r3, r12)
    ldr(r3, [r3, 4 * _WIDTH])
    add(r5, r5, r3)
    add(r5, r5, r3)
    mov(r0, r5)
    sub(r6, 1)
    bx(lr)

    label(DONE)
