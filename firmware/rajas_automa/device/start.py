"""Finds out which display there is, sets it up, and loads the firmware.

The imports stand in the order that gets the first screen up soonest, and not at the top.
"""

import gc

from machine import Pin

from .short_cut import ShortCut

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .displays import Display
    from .loop import Gadget

_STRIP_BYTES = 1280  # two rows of the widest display
_AMPLE = 160_000  # free bytes after the buffers. A Pico has more, and a Pico W less


def start() -> "Gadget | None":
    with ShortCut():
        display = _named_display()
        return _assemble(display) if display else None


def _named_display() -> "Display | None":
    from .displays import DISPLAY_FILE, DISPLAYS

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


def _assemble(display: "Display") -> "Gadget":
    try:
        from .strips_compiled import StripCanvas, hand_over  # type: ignore[import-untyped]
    except (ImportError, ValueError):  # installed by mip, or compiled for another MicroPython
        from .strips import StripCanvas, hand_over
    from ..ui import DRAWING_MEMORY
    from .backlight import Backlight
    from .st7789 import ST7789, set_clocks

    # The large buffers come early, since the collector never moves anything to make room.
    gc.collect()
    canvas = StripCanvas(display.width, display.height, bytearray(DRAWING_MEMORY))
    strips = [bytearray(_STRIP_BYTES), bytearray(_STRIP_BYTES)]
    if gc.mem_free() < _AMPLE:
        # Run early, it keeps the heap's top in one piece. Without this, a Pico W's is all crumbs.
        gc.threshold(16_000)

    set_clocks()
    for led in display.leds:
        Pin(led, Pin.OUT, value=1)  # off
    backlight, panel = Backlight(display.backlight), ST7789(display, strips, hand_over)
    from ..storage import DEVICE_FOLDER, Storage

    storage = Storage(DEVICE_FOLDER)  # now, since each import slows the making of strings
    from .loop import Gadget

    return Gadget(storage, canvas, panel, backlight)
