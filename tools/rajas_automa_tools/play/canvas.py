"""The canvas on a computer: the same calls as on the Pico, into RGB bytes."""

from functools import cache, lru_cache

from rajas_automa.ui import DRAWING_MEMORY
from rajas_automa.ui.draw.canvas import Canvas
from rajas_automa.ui.draw.pack import PALETTE

Bytes = bytes | memoryview


@cache
def rgb_of(colour: int) -> tuple[int, int, int]:
    return (colour >> 11) * 255 // 31, (colour >> 5 & 63) * 255 // 63, (colour & 31) * 255 // 31


@lru_cache(maxsize=4096)
def _runs(width: int, body: bytes, palette: bytes) -> list[tuple[int, int, bytes]]:
    """A bitmap's visible stretches, as (x, y, RGB bytes). A pixel is a hex digit; 0 is clear."""
    colours = [bytes(rgb_of(int.from_bytes(palette[at : at + 2]))) for at in range(0, PALETTE, 2)]
    digits, runs = body.hex(), []
    for y in range(len(digits) // width if width else 0):
        x = 0
        for run in digits[y * width : (y + 1) * width].split("0"):
            if run:
                runs.append((x, y, b"".join(colours[int(digit, 16)] for digit in run)))
            x += len(run) + 1
    return runs


class RgbCanvas(Canvas):
    """It lists the shapes, and paints them only if its pixels are asked for."""

    def __init__(self, width: int, height: int) -> None:
        super().__init__(width, height, bytearray(DRAWING_MEMORY))
        self.shapes: list[tuple[int, int, int, int, Bytes | None, Bytes | int]] = []

    def clear(self, colour: int) -> None:
        self.shapes = []
        super().clear(colour)

    def fill(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        self.shapes.append((x, y, width, height, None, colour))

    def blend(self, x: int, y: int, width: int, height: int, pixels: Bytes, palette: Bytes) -> None:
        self.shapes.append((x, y, width, height, pixels, palette))

    def pixels(self) -> bytearray:
        frame, stride = bytearray(3 * self.width * self.height), 3 * self.width
        for x, y, width, height, pixels, paint in self.shapes:
            if isinstance(paint, int):
                run = bytes(rgb_of(paint)) * width
                runs = [(0, row, run) for row in range(height)]
            else:
                runs = _runs(width, bytes(pixels or b""), bytes(paint[:PALETTE]))
            corner = y * stride + 3 * x
            for run_x, run_y, run in runs:
                at = corner + run_y * stride + 3 * run_x
                frame[at : at + len(run)] = run
        return frame
