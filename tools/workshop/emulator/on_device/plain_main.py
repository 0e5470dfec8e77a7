"""The benchmark's baseline: the same firmware with default clocks and a blocking SPI write."""

import gc
import sys

import machine

import rajas_automa  # noqa: F401

sys.path[:] = [".frozen"]
third = bytearray(2 * 240 * 80)  # of a frame: more does not fit beside the firmware

from rajas_automa.device import loop, st7789  # noqa: E402
from rajas_automa.device.displays import Display  # noqa: E402


class PlainDisplay(st7789.ST7789):
    def __init__(self, display: Display, strips: list[bytearray]) -> None:
        machine.freq(125_000_000, 48_000_000)
        super().__init__(display, strips)

    def send(self, render: "st7789.Render") -> None:
        gc.threshold(-1)  # or its extra garbage would bring a collection into each press
        for row in (0, 80, 160):
            render(third, row, 80)
            self.spi.write(third)


st7789.ST7789 = PlainDisplay  # type: ignore[misc]
loop.run()
