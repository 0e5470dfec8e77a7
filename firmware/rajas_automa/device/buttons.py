"""Each press once: through bounce, a redraw, and a flash erase that turns interrupts off.

A hard interrupt takes the first edge of a resting button as a press, even if the finger has left by
the time it runs. A timer lets the button rest again once it has seen it up and still. The timer is
stopped by an erase just as the interrupt is, so bounce that an erase held back is never a press.
A press that falls in an erase is timed from its end.

Should the timer stop, as MicroPython 1.24's can, `wait` does its looking.
"""

from time import ticks_diff, ticks_ms

from machine import Pin, Timer, disable_irq, enable_irq, idle, lightsleep

from micropython import const, schedule

_STILL_MS = const(7)  # longer than any gap in a switch's bounce
_LOOK_MS = const(5)
_BLIND_MS = const(30)  # the timer is this late only after an erase
_QUEUE = const(32)


class _Button:
    def __init__(self, name: str, number: int, buttons: "Buttons") -> None:
        self.name, self.buttons = name, buttons
        self.down = self.watched = self.unseen = self.was_still_down = False
        self.edge_at = 0
        self.pin = Pin(number, Pin.IN, Pin.PULL_UP)

    def on_edge(self, _: Pin) -> None:
        """A hard interrupt, which must not allocate."""
        self.edge_at = now = ticks_ms()
        self.watched = self.buttons.active = True
        if not self.down:
            self.press(now)
        elif self.was_still_down and ticks_diff(now, self.buttons.looked_at) > _BLIND_MS:
            self.unseen = True
        elif self.was_still_down and self.pin.value():
            self.lift(now)  # without waiting for the timer, since a tap on Y acts now

    def press(self, now: int) -> None:
        self.down, self.buttons.held = True, self.name
        self.unseen = self.was_still_down = False
        self.buttons.put(self.name, now)

    def lift(self, now: int) -> None:
        if self.buttons.held == self.name:
            self.buttons.held = ""
            self.buttons.put("lift", now)

    def look(self, now: int, up: int) -> None:
        if ticks_diff(now, self.edge_at) < _STILL_MS:
            return
        if up or self.unseen:
            self.down = False
            self.lift(now)
            if not up:  # let go and pressed again, all within one erase
                self.press(now)
        self.was_still_down, self.watched = self.down, False


class Buttons:
    def __init__(self, pins: dict[str, int]) -> None:
        self.queue, self.times = [""] * _QUEUE, [0] * _QUEUE
        self.at = 0  # the time of what `wait` last returned
        self.held = ""  # the button that was pressed last, until it is let go
        self.put_count = self.got_count = 0
        self.active = self.interrupted = self.timer_runs = False
        self.looked_at = ticks_ms()
        self.buttons = [_Button(name, pins[name], self) for name in pins]
        for button in self.buttons:
            # A button that is already down at power-up does not count as pressed.
            button.down = not button.pin.value()
            button.pin.irq(button.on_edge, Pin.IRQ_FALLING | Pin.IRQ_RISING, hard=True)
        self.timer = Timer(-1)
        self._start_timer()

    def _start_timer(self) -> None:
        # `on_edge` takes a long time without a look to mean that a flash erase held it back.
        # The time spent in a nap must not count as that.
        self.looked_at = ticks_ms()
        self.timer.init(period=_LOOK_MS, callback=self._look)

    def put(self, press: str, now: int) -> None:
        following = (self.put_count + 1) % _QUEUE
        if following != self.got_count:
            self.queue[self.put_count] = press
            self.times[self.put_count] = now
            self.put_count = following

    def wait(self, ms: int) -> str:
        """A button's name, "lift" when that one is let go, or an empty string after that long."""
        since = ticks_ms()
        while not self.interrupted:
            if self.got_count != self.put_count:
                press, self.at = self.queue[self.got_count], self.times[self.got_count]
                self.got_count = (self.got_count + 1) % _QUEUE
                return press
            now = ticks_ms()
            if ticks_diff(now, since) >= ms:
                return ""
            if ticks_diff(now, self.looked_at) > 2 * _LOOK_MS:
                schedule(self._look, None)  # as the timer does, so that two looks never overlap
            if self.timer_runs or not self.active:
                idle()  # until the next interrupt
        raise KeyboardInterrupt

    def at_rest(self) -> bool:
        return not (self.active or self.interrupted) and self.got_count == self.put_count

    def nap(self, ms: int) -> None:
        """Stop the clocks for that long, or until a button moves."""
        self.timer.deinit()  # its next tick would end the nap
        # Any interrupt ends a sleep, and on MicroPython 1.26 a stopped timer has one more to come.
        since, left = ticks_ms(), ms
        while left > 0 and self.at_rest():
            lightsleep(left)
            left = ms - ticks_diff(ticks_ms(), since)
        self._start_timer()

    def _look(self, timer: Timer | None) -> None:
        try:
            if self.active:
                self._look_at_each()
            # Only now, since an edge between an erase and the end of this look is unseen too.
            self.looked_at, self.timer_runs = ticks_ms(), timer is not None
        except KeyboardInterrupt:
            # MicroPython drops a Ctrl-C that arrives in a timer, so `wait` raises it again.
            self.interrupted = True

    def _look_at_each(self) -> None:
        self.active = False
        for button in self.buttons:
            if button.watched:
                self.active = True
                up = button.pin.value()  # first, so that any edge before it has been noted
                state = disable_irq()
                try:
                    button.look(ticks_ms(), up)
                finally:
                    enable_irq(state)

    def close(self) -> None:
        self.timer.deinit()
        for button in self.buttons:
            button.pin.irq(None)
