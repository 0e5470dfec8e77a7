"""The backlight, and when it rests: it dims half way to `sleep_minutes`."""

from time import ticks_diff, ticks_ms

from machine import PWM, Pin

_GAMMA = 2.8
_DIMMED = 0.55  # of the chosen brightness, as the eye sees it


class Backlight:
    def __init__(self, pin: int) -> None:
        self.pin = Pin(pin)
        self.pwm = PWM(self.pin, freq=1000, duty_u16=0)  # the display holds noise at power-up
        self.level = 0.0
        self.in_use()

    def in_use(self) -> None:
        self.used_at = ticks_ms()

    def shine(self, brightness: int, sleep_minutes: int) -> bool:
        """As brightly as the time since its last use allows. Return whether it is on."""
        level: float = brightness
        idle_ms = ticks_diff(ticks_ms(), self.used_at)
        if sleep_minutes and idle_ms >= sleep_minutes * 30_000:
            level = 0 if idle_ms >= sleep_minutes * 60_000 else brightness * _DIMMED
        if level != self.level:
            self.level = level
            self.pwm.duty_u16(int(65535 * (level / 100) ** _GAMMA))
        return level > 0

    def leave_on(self) -> None:
        """Without PWM, which mpremote's soft reset stops wherever it happens to be."""
        self.pin.init(Pin.OUT, value=1)
