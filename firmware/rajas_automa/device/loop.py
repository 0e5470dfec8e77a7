"""Puts the hardware and the app together, and runs them: one loop, no threads.

The imports stand in the order that gets the first screen up soonest, and not at the top.
"""

import gc
import io
import sys

import machine

from micropython import kbd_intr

from .displays import DISPLAY_FILE, DISPLAYS, Display

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..ui.app import App
    from .backlight import Backlight
    from .battery import Battery
    from .buttons import Buttons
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

    _set_clocks()
    for led in display.leds:
        machine.Pin(led, machine.Pin.OUT, value=1)  # off
    backlight, panel = Backlight(display.backlight), ST7789(display, strips)
    try:
        _play(display, StripCanvas(display.width, display.height, memory), panel, backlight)
    finally:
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


def _set_clocks() -> None:
    machine.freq(125_000_000, 125_000_000)  # or else SPI runs from a 48 MHz clock


def _play(display: Display, canvas: "StripCanvas", panel: "ST7789", backlight: "Backlight") -> None:
    from ..storage import DEVICE_FOLDER, Storage
    from ..ui.app import App
    from ..ui.draw.painter import Painter
    from .battery import Battery

    panel.wake()  # its reset has had time to end
    storage, battery = Storage(DEVICE_FOLDER), Battery()
    settings = storage.settings

    def shine() -> bool:
        return backlight.shine(settings["brightness"], settings["sleep_minutes"])

    def show() -> None:
        if panel.awake:
            panel.show(canvas.render, settings["upside_down"])
            shine()

    app = App(storage, Painter(canvas, display), show, _trace_of)
    app.table.charge, app.table.volts = battery.charge, battery.volts
    buttons = None
    try:
        app.wake()
        from .buttons import Buttons

        buttons = Buttons(display.buttons)
        while True:
            _tidy_heap()
            while not (press := _wait(buttons, not panel.awake and battery.charge is not None)):
                if panel.awake and not shine():
                    panel.sleep()
                battery.measure()
                if (buttons.at_rest() and _report(battery, app)) or app.idle():
                    _tidy_heap()
            backlight.in_use()
            if panel.awake:
                shine()
                app.press(press)
            else:  # the press that wakes it does nothing else
                panel.wake()
                show()
    except KeyboardInterrupt:  # from a computer, which may never start the game again
        kbd_intr(-1)  # some programs send two
        backlight.in_use()
        if not panel.awake:
            panel.wake()
        app.show_stopped()
        backlight.leave_on()
        raise
    finally:
        if buttons:
            buttons.close()


def _wait(buttons: "Buttons", may_nap: bool) -> str:
    if may_nap and buttons.at_rest():
        buttons.nap()
        _set_clocks()
        if buttons.at_rest():
            return ""
    return buttons.wait()


def _report(battery: "Battery", app: "App") -> bool:
    """Tell the screens of the battery. Return whether that has changed the one that is up."""
    table = app.table
    changed = battery.charge != table.charge
    if abs((battery.volts or 0) - (table.volts or 0)) >= 0.02:
        table.volts, changed = battery.volts, changed or app.page.shows_volts
    table.charge = battery.charge
    if changed and table.pages:  # there are none under an error, which must stay up
        app.redraw()
    return changed
