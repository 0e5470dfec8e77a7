"""Runs the app on the hardware: one loop, no threads."""

import gc
import io
import select
import sys
from time import ticks_ms

from micropython import kbd_intr

from ..ui.app import App
from ..ui.draw.painter import Painter
from ..ui.flow.play import menus
from .battery import Battery
from .st7789 import set_clocks

if False:  # for the type checker
    from ..storage import Storage
    from .backlight import Backlight
    from .buttons import Buttons
    from .st7789 import ST7789
    from .strips import StripCanvas


class Gadget:
    def __init__(
        self, storage: "Storage", canvas: "StripCanvas", panel: "ST7789", backlight: "Backlight"
    ) -> None:
        self.settings, self.canvas = storage.settings.values, canvas
        self.panel, self.backlight, self.battery = panel, backlight, Battery()
        self.asleep = False
        self.usb = select.poll()
        self.usb.register(sys.stdin, select.POLLIN)
        self.app = App(storage, Painter(canvas, panel.display), self._show, _trace_of)
        self.app.table.charge, self.app.table.volts = self.battery.charge, self.battery.volts

    def run(self) -> None:
        buttons = None
        try:
            self.app.wake()
            from .buttons import Buttons  # only now, so that the screen comes sooner

            buttons = Buttons(self.panel.display.buttons)
            menus()  # now, so that the first press on Y does not wait for them
            gc.threshold(-1)  # loading has ended, so main.py's threshold goes
            self.backlight.in_use()  # its time to dim counts from here, not from power-on
            while True:
                buttons.settle()  # or a tap during the collection would pass for bounce
                self._get_ready()
                while not (press := self._wait(buttons)):
                    self._idle(buttons)
                self._take(press, buttons)
        except KeyboardInterrupt:  # from a computer, which may never start the game again
            kbd_intr(-1)  # ignore a second Ctrl-C, which some programs send
            self._show_stopped()
            raise
        finally:
            self.panel.close()
            if buttons:
                buttons.close()

    def _get_ready(self) -> None:
        """Do now, while nobody waits, what would slow the next press down."""
        gc.collect()
        self.app.draw_ahead()

    def _wait(self, buttons: "Buttons") -> str:
        if self.asleep and self.battery.charge is not None and buttons.at_rest():
            buttons.nap()
            set_clocks()
            if buttons.at_rest():
                return ""
        return buttons.wait()

    def _idle(self, buttons: "Buttons") -> None:
        while self.usb.poll(0):  # stray characters would fill the buffer, and keep Ctrl-C out
            sys.stdin.buffer.read(1)
        if not self.asleep and not self._shine():
            self.asleep = True
            self.panel.sleep()
        worked = buttons.at_rest() and self._watch_battery()
        while buttons.at_rest() and self.app.idle():
            worked = True
        if worked and buttons.at_rest():
            self._get_ready()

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

    def _take(self, press: str, buttons: "Buttons") -> None:
        self.backlight.in_use()
        if self.asleep:  # the press that wakes it does nothing else
            self.asleep = False
            self.app.redraw()
            self.app.shown_by, self.app.shown_at = press, buttons.at
            return
        self.app.press(press, buttons.at)
        self._shine()  # a dimmed screen brightens, even if that button does nothing here
        repeats = self.app.still_down(buttons.at)
        while repeats and buttons.is_held(press):
            repeats = self.app.still_down(ticks_ms())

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
