"""Puts the hardware and the app together, and runs them: one loop, no threads.

The imports stand in the order that gets the first screen up soonest, and not at the top.
"""

import gc
import io
import sys

import machine

from .displays import DISPLAY_FILE, DISPLAYS, Display

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .backlight import Backlight
    from .st7789 import ST7789
    from .strips import StripCanvas

_STRIP_BYTES = 3840  # 8 narrow rows, or 6 wide ones


def run() -> None:
    try:
        with open(DISPLAY_FILE) as file:
            name = file.read(40).strip()
    except (OSError, ValueError):
        name = ""
    if name in DISPLAYS:
        _start(DISPLAYS[name])
    else:
        print("Rajas Automa does not know its display (%s says %r)." % (DISPLAY_FILE, name))
        print(
            "Run `rajas-automa install --display NAME`, with one of:", ", ".join(sorted(DISPLAYS))
        )


def _start(display: Display) -> None:
    from ..ui import DRAWING_MEMORY

    # First, for any gaps left below these would slow down every later allocation.
    gc.collect()
    memory = bytearray(DRAWING_MEMORY)
    strips = [bytearray(_STRIP_BYTES), bytearray(_STRIP_BYTES)]
    # The collector never moves anything. Run early, it keeps the top of the heap in one piece.
    gc.threshold(max(16_000, gc.mem_free() - 120_000))

    try:
        from .strips_compiled import StripCanvas  # type: ignore[import-untyped]
    except (ImportError, ValueError):  # installed by mip, or compiled for another MicroPython
        from .strips import StripCanvas
    from .backlight import Backlight
    from .st7789 import ST7789

    machine.freq(125_000_000, 125_000_000)  # or else SPI runs from a 48 MHz clock
    for led in display.leds:
        machine.Pin(led, machine.Pin.OUT, value=1)  # off
    backlight, panel = Backlight(display.backlight), ST7789(display, strips)
    try:
        _play(display, StripCanvas(display.width, display.height, memory), panel, backlight)
    finally:  # mpremote's Ctrl-C ends up here
        panel.close()


def _trace_of(error: Exception) -> str:
    trace = io.StringIO()
    sys.print_exception(error, trace)
    return str(trace.getvalue())


def _tidy_heap() -> None:
    """Now, while nobody waits, and not in the middle of the next press."""
    gc.collect()
    # Each allocation searches from the lowest gap. Plugging the crumbs saves 4 ms a press.
    for crumb in range(300):
        _ = (crumb,)


def _play(display: Display, canvas: "StripCanvas", panel: "ST7789", backlight: "Backlight") -> None:
    from ..storage import DEVICE_FOLDER, Storage
    from ..ui.app import App
    from ..ui.draw.painter import Painter

    panel.wake()  # its reset has had time to end
    storage = Storage(DEVICE_FOLDER)
    settings = storage.settings

    def show() -> None:
        panel.show(canvas.render, settings["upside_down"])
        backlight.in_use(settings["brightness"])

    app = App(storage, Painter(canvas, display), show, _trace_of)
    app.wake()
    from .buttons import Buttons

    buttons = Buttons(display.buttons)
    try:
        while True:
            _tidy_heap()
            while not (press := buttons.wait()):
                dark = backlight.rest(settings["brightness"], settings["sleep_minutes"])
                if dark and panel.awake:
                    panel.sleep()
                if app.idle():
                    _tidy_heap()
            if panel.awake:
                backlight.in_use(settings["brightness"])
                app.press(press)
            else:  # the press that wakes it does nothing else
                panel.wake()
                show()
    finally:
        buttons.close()
