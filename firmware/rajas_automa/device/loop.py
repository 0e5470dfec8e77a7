"""Runs the app on the hardware: one loop, no threads."""

import gc
import io
import select
import sys
from time import ticks_ms

from machine import Pin

from micropython import const, kbd_intr

from ..displays import Display
from ..storage import DEVICE_FOLDER, Storage
from ..ui.app import App
from ..ui.draw.painter import Painter
from ..ui.flow.play import later_pages
from .backlight import Backlight
from .battery import Battery
from .st7789 import ST7789, set_clocks

try:
    from .strips import StripCanvas, hand_over
except ValueError:  # its machine code was compiled for another MicroPython
    from .strips_fallback import StripCanvas, hand_over  # type: ignore[import-untyped, no-redef]

if False:  # for the type checker
    from .buttons import Buttons

_GLANCE_MS = const(5)  # between two looks at a button that is held
_IDLE_MS = const(500)


class Gadget:
    def __init__(self, display: Display, drawing_memory: bytearray) -> None:
        set_clocks()
        for led in display.leds:
            Pin(led, Pin.OUT, value=1)  # off
        self.backlight, self.panel = Backlight(display.backlight), ST7789(display, hand_over)
        self.canvas = StripCanvas(display.width, display.height, drawing_memory)
        storage = Storage(DEVICE_FOLDER)
        self.settings, self.battery = storage.settings.values, Battery()
        self.asleep = False
        self.usb = select.poll()
        self.usb.register(sys.stdin, select.POLLIN)
        paint = Painter(self.canvas, display)  # type: ignore[arg-type]  # a Canvas in all but name
        self.app = App(storage, paint, self._show, _trace_of)
        self.app.table.charge, self.app.table.volts = self.battery.charge, self.battery.volts

    def run(self) -> None:
        buttons = None
        try:
            self.app.wake()
            from .buttons import Buttons  # only now, so that the screen comes sooner

            buttons = Buttons(self.panel.display.buttons)
            later_pages()  # now, so that the first press on Y does not wait for them
            gc.threshold(-1)  # loading has ended, so main.py's threshold goes
            self.backlight.in_use()  # its time to dim counts from here, not from power-on
            while True:
                self._take(self._next_event(buttons), buttons.at)
        except KeyboardInterrupt:  # from a computer, which may never start the game again
            kbd_intr(-1)  # ignore a second Ctrl-C, which some programs send
            self._show_stopped()
            raise
        finally:
            self.panel.close()
            if buttons:
                buttons.close()

    def _next_event(self, buttons: "Buttons") -> str:
        event = buttons.wait(_GLANCE_MS)
        while not event and (self.app.still_down(ticks_ms()) or buttons.active):
            event = buttons.wait(_GLANCE_MS)
        if event:
            return event
        self._get_ready(buttons)
        while not (event := self._wait(buttons)):
            self._idle(buttons)
        return event

    def _get_ready(self, buttons: "Buttons") -> None:
        """Do now, while nobody waits, what would slow the next press down."""
        # A collection holds off the buttons' timer, which would then miss a finger that lifts.
        if buttons.at_rest() and not buttons.held:
            gc.collect()
            self.app.draw_ahead()

    def _wait(self, buttons: "Buttons") -> str:
        if self.asleep and self.battery.charge is not None and buttons.at_rest():
            buttons.nap(_IDLE_MS)
            set_clocks()
            if buttons.at_rest():
                return ""
        return buttons.wait(_IDLE_MS)

    def _idle(self, buttons: "Buttons") -> None:
        while self.usb.poll(0):  # stray characters would fill the buffer, and keep Ctrl-C out
            sys.stdin.buffer.read(1)
        if not self.asleep and not self._shine():
            self.asleep = True
            self.panel.sleep()
        worked = buttons.at_rest() and self._watch_battery()
        # Counting the history makes much garbage. Collecting it early keeps what the count holds
        # close together, which leaves a piece that is large enough to open a file.
        gc.threshold(6_000)
        while buttons.at_rest() and self.app.idle():
            worked = True
        gc.threshold(-1)
        if worked:
            self._get_ready(buttons)

    def _watch_battery(self) -> bool:
        """Return whether it has changed the screen."""
        battery, table = self.battery, self.app.table
        battery.measure()
        changed, table.charge = battery.charge != table.charge, battery.charge
        if abs((battery.volts or 0) - (table.volts or 0)) >= 0.02:
            table.volts, changed = battery.volts, changed or self.app.page.shows_volts
        if changed:
            self.app.redraw()
        return changed

    def _take(self, event: str, at: int) -> None:
        if event == "lift":
            self.app.let_go(at)
            return
        self.backlight.in_use()
        if self.asleep:  # the press that wakes it does nothing else
            self.asleep = False
            self.app.redraw()
            self.app.shown_by, self.app.shown_at = event, at
        else:
            self.app.push(event, at)
            self._shine()  # a dimmed screen brightens, even if that button does nothing here

    def _shine(self) -> bool:
        return self.backlight.shine(self.settings["brightness"], self.settings["sleep_minutes"])

    def _show(self) -> None:
        if not self.asleep:
            self.panel.show(self.canvas.render, self.settings["upside_down"])
            self._shine()

    def _show_stopped(self) -> None:
        self.asleep = False
        self.app.show_stopped()
        self.backlight.leave_on()


def _trace_of(error: Exception) -> str:
    trace = io.StringIO()
    sys.print_exception(error, trace)
    return str(trace.getvalue())
