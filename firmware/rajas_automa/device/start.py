"""Finds out which display there is, sets it up, and runs the gadget."""

from machine import Pin

from ..storage import DEVICE_FOLDER, Storage
from .backlight import Backlight
from .displays import DISPLAY_FILE, DISPLAYS, Display
from .loop import Gadget
from .st7789 import ST7789, set_clocks

try:
    from .strips import StripCanvas, hand_over
except ValueError:  # its machine code was compiled for another MicroPython
    from .strips_fallback import StripCanvas, hand_over  # type: ignore[import-untyped, no-redef]


def start(drawing_memory: bytearray) -> None:
    display = _named_display()
    if not display:
        return
    set_clocks()
    for led in display.leds:
        Pin(led, Pin.OUT, value=1)  # off
    backlight, panel = Backlight(display.backlight), ST7789(display, hand_over)
    canvas = StripCanvas(display.width, display.height, drawing_memory)
    Gadget(Storage(DEVICE_FOLDER), canvas, panel, backlight).run()


def _named_display() -> Display | None:
    try:
        with open(DISPLAY_FILE) as file:
            name = file.read(40).strip()
    except (OSError, ValueError):
        name = ""
    if name not in DISPLAYS:
        print("Rajas Automa does not know its display (%s says %r)." % (DISPLAY_FILE, name))
        print(
            "Run `rajas-automa install --display NAME`, with one of:", ", ".join(sorted(DISPLAYS))
        )
    return DISPLAYS.get(name)
