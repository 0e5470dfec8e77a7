"""As boot.py: leaves the heap of a Pico W, and prints what is free as each screen goes out."""

import gc

gc.collect()
ballast = bytearray(gc.mem_free() - 185_000)

from rajas_automa.device import st7789  # noqa: E402


class MeasuringDisplay(st7789.ST7789):
    frames_left = 1000  # to send. The wire needs no memory, and is slow to emulate.

    def send(self, render: "st7789.Render") -> None:
        gc.collect()
        print(gc.mem_free())
        if self.frames_left:
            self.frames_left -= 1
            super().send(render)


st7789.ST7789 = MeasuringDisplay  # type: ignore[misc]
