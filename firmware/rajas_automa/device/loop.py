"""Runs the app on the hardware: one loop, no threads."""

import gc
import io
import select
import sys

from micropython import kbd_intr

from ..ui.app import App
from ..ui.draw.painter import Painter
from .battery import Battery
from .st7789 import set_clocks

TYPE_CHECKING = False
if TYPE_CHECKING:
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
        self.usb = select.poll()
        self.usb.register(sys.stdin, select.POLLIN)
        self.app = App(storage, Painter(canvas, panel.display), self._show, _trace_of)
        self.app.table.charge, self.app.table.volts = self.battery.charge, self.battery.volts

    def run(self) -> None:
        buttons = None
        try:
            self.panel.wake()
            self.app.wake()
            # The first screen is up, so there is time for what it did not need.
            from .buttons import Buttons

            buttons = Buttons(self.panel.display.buttons)
            from ..ui.flow import game_menus, history  # noqa: F401

            self.backlight.in_use()  # its time to dim counts from here, not from power-on
            while True:
                _tidy_heap()
                while not (press := self._wait(buttons)):
                    self._idle(buttons)
                self._take(press)
        except KeyboardInterrupt:  # from a computer, which may never start the game again
            kbd_intr(-1)  # some programs send two
            self._show_stopped()
            raise
        finally:
            self.panel.close()
            if buttons:
                buttons.close()

    def _wait(self, buttons: "Buttons") -> str:
        if not self.panel.awake and self.battery.charge is not None and buttons.at_rest():
            buttons.nap()
            set_clocks()
            if buttons.at_rest():
                return ""
        return buttons.wait()

    def _idle(self, buttons: "Buttons") -> None:
        while self.usb.poll(0):  # stray characters would fill the buffer, and keep Ctrl-C out
            sys.stdin.buffer.read(1)
        if self.panel.awake and not self._shine():
            self.panel.sleep()
        if buttons.at_rest() and (self._watch_battery() or self.app.idle()):
            _tidy_heap()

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

    def _take(self, press: str) -> None:
        self.backlight.in_use()
        if self.panel.awake:
            self.app.press(press)
            self._shine()  # even if that button does nothing here
        else:  # the press that wakes it does nothing else
            self.panel.wake()
            self._show()

    def _shine(self) -> bool:
        return self.backlight.shine(self.settings["brightness"], self.settings["sleep_minutes"])

    def _show(self) -> None:
        if self.panel.awake:
            self.panel.show(self.canvas.render, self.settings["upside_down"])
            self._shine()

    def _show_stopped(self) -> None:
        if not self.panel.awake:
            self.panel.wake()
        self.app.show_stopped()
        self.backlight.leave_on()


def _trace_of(error: Exception) -> str:
    trace = io.StringIO()
    sys.print_exception(error, trace)
    return str(trace.getvalue()).replace(", line 1,", ",")  # compiled code knows no other line


def _tidy_heap() -> None:
    """Now, while nobody waits, and not in the middle of the next press."""
    gc.collect()
    # Each allocation searches from the lowest gap. Plugging the crumbs saves 4 ms a press.
    # A Pico W has to stop well short of its threshold, or the next press would collect again.
    for crumb in range(300 if gc.threshold() > 0 else 1000):
        _ = (crumb,)
