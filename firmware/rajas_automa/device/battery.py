"""Whether a cell feeds the Pico, and how full it is. hardware/battery.md explains the steps."""

from machine import ADC, Pin, mem32

HAS_RADIO = hasattr(Pin.board, "WL_GPIO2")  # such a board reads VSYS only while GP25 is high
_VSYS_ON, _VSYS = 25, 29
_USB_FRAME = 0x50110048  # a register that counts milliseconds while a computer is on the cable

_STEPS = (3.55, 3.72, 3.9)  # the volts below which the charge is 0, 1 and 2
# A cell recovers a little when the backlight goes off, so the gauge rises only after more volts.
_RECOVERY = 0.1
_LEAST, _MOST = 2.0, 4.3  # the volts that a lithium cell can have while it runs a Pico


class Battery:
    """`charge` is None on USB, and otherwise 0 (low) to 3. `volts` is None if it is unknown."""

    def __init__(self) -> None:
        if HAS_RADIO:
            Pin(_VSYS_ON, Pin.OUT, value=1)
        self.vsys = ADC(_VSYS)
        self.frame = mem32[_USB_FRAME]
        self.charge: int | None = None
        self.volts: float | None = None
        self.measure()

    def _on_usb(self, volts: float) -> bool:
        """Not by the pin for that: an early Pico 2's can stick, and a W's is on its radio."""
        # A weak port can give as little as a full cell, so it also listens for the computer.
        before, self.frame = self.frame, mem32[_USB_FRAME]
        return volts > _MOST or self.frame != before

    def measure(self) -> None:
        self.vsys.read_u16()  # the first reading after a rest can be off
        volts = sum([self.vsys.read_u16() for _ in range(4)]) * (3 * 3.3 / 4 / 65535)
        if volts < _LEAST:  # a board that does not measure VSYS as a Pico does
            self.charge = self.volts = None
        elif self._on_usb(volts):
            self.charge, self.volts = None, volts
        elif self.charge is None or self.volts is None:
            self.charge, self.volts = _step(volts), volts
        else:
            # A running average, so that a short dip does not change the gauge.
            self.volts = volts = self.volts + (volts - self.volts) / 8
            self.charge = min(_step(volts), max(self.charge, _step(volts - _RECOVERY)))


def _step(volts: float) -> int:
    return len([least for least in _STEPS if volts >= least])
