"""As part of boot.py: prints what is free of the heap as each screen goes out."""

import gc

from rajas_automa.device import st7789


class MeasuringDisplay(st7789.ST7789):
    frames_left = 1000  # to send. The wire needs no memory, and is slow to emulate.

    def send(self, render: "st7789.Render") -> None:
        gc.collect()
        print(gc.mem_free())
        if self.frames_left:
            self.frames_left -= 1
            super().send(render)


st7789.ST7789 = MeasuringDisplay  # type: ignore[misc]
