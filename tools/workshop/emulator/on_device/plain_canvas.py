"""The canvas done plainly, with `framebuf`, for a MicroPython that has no viper."""

from framebuf import GS4_HMSB, RGB565, FrameBuffer

from rajas_automa.ui.draw.canvas import Canvas

if False:  # for the type checker
    from typing import Any

    from rajas_automa.ui.draw.canvas import Bytes

_LEFT_OUT = 0x2108  # blit compares its key after the palette, so colour 0 gets this one


class StripCanvas(Canvas):
    def clear(self, colour: int) -> None:
        self.shapes: list[tuple[Any, ...]] = []
        self.palettes: dict[int, tuple[FrameBuffer, Bytes]] = {}
        super().clear(colour)

    def fill(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        self.shapes.append((x, y, width, height, colour >> 8 | (colour & 0xFF) << 8))

    def blend(
        self, x: int, y: int, width: int, height: int, pixels: "Bytes", palette: "Bytes"
    ) -> None:
        if id(palette) not in self.palettes:
            colours = FrameBuffer(bytearray(palette[:32]), 16, 1, RGB565)
            colours.pixel(0, 0, _LEFT_OUT)
            self.palettes[id(palette)] = colours, palette  # kept, so its id stays its own
        body = bytearray(pixels) if isinstance(pixels, bytes) else pixels  # it must be writable
        bitmap = FrameBuffer(body, width, height, GS4_HMSB)
        self.shapes.append((x, y, bitmap, self.palettes[id(palette)][0], body, None))

    def render(self, strip: bytearray, first: int, rows: int) -> None:
        frame = FrameBuffer(strip, self.width, rows, RGB565)
        for shape in self.shapes:
            if len(shape) == 5:
                frame.fill_rect(shape[0], shape[1] - first, *shape[2:])
            else:
                frame.blit(shape[2], shape[0], shape[1] - first, _LEFT_OUT, shape[3])
