"""The ST7789 display controller. Register values are the display makers'; waits are Sitronix's."""

# The stubs lack a DMA channel's attributes.
# mypy: disable-error-code="attr-defined"

import sys
from binascii import unhexlify
from time import sleep_ms, ticks_add, ticks_diff, ticks_ms

from machine import SPI, Pin, freq, mem32
from rp2 import DMA

from micropython import const

if False:  # for the type checker
    from collections.abc import Callable

    from ..displays import Display

    HandOver = Callable[[memoryview, int, bytearray], None]  # see strips.py
    Render = Callable[[bytearray, int, int], None]  # the strip, its first row, its rows

_SOFT_RESET = const(0x01)
_SLEEP_IN = const(0x10)
_SLEEP_OUT = const(0x11)
_DISPLAY_ON = const(0x29)
_COLUMNS = const(0x2A)
_ROWS = const(0x2B)
_PIXELS = const(0x2C)
_ORIENTATION = const(0x36)
_MEMORY_COLUMNS = const(320)
_STRIP_BYTES = const(1280)  # two rows of the widest display

# Each word is a command and its data, in hex.
_REGISTERS = (
    b"3A05"  # 16-bit colour
    b" B20C0C003333 C60F"  # porches, frame rate
    b" B735 C02C C201 C312 C420 D0A4A1"  # gate and supply voltages
    b" 21"  # inversion on
)
_REGISTERS_OF = {  # VCOM and gamma; for Pimoroni also RAM control and the tearing line
    "waveshare": b" BB19 E0D0040D11132B3F544C180D0B1F23 E1D0040C11132C3F44512F1F1F2023",
    "pimoroni": b" BB1F E0D00811080C15393350361314292D E1D008100806063944510B16142F31 B000C0 35",
}

# Each SPI block's address and DMA request, and DMA's busy bit, from the chips' data sheets.
_SPI_BLOCKS, _DMA_BUSY = ((0x4003C000, 16), (0x40040000, 18)), 1 << 24
if "RP2350" in sys.implementation._machine:
    _SPI_BLOCKS, _DMA_BUSY = ((0x40080000, 24), (0x40088000, 26)), 1 << 26
_DATA = const(0x08)
_STATUS = const(0x0C)
_BUSY = const(0x10)


def set_clocks() -> None:
    """At power-up and after each nap, or else SPI runs from a 48 MHz clock."""
    freq(125_000_000, 125_000_000)


class ST7789:
    def __init__(self, display: "Display", hand_over: "HandOver") -> None:
        """Only starts the reset, so that other work can be done during its 150 ms."""
        self.display, self.hand_over = display, hand_over
        self.strips = bytearray(_STRIP_BYTES), bytearray(_STRIP_BYTES)
        self.spi = SPI(display.spi, display.spi_hz, sck=Pin(display.sck), mosi=Pin(display.mosi))
        self.dc = Pin(display.dc, Pin.OUT)  # only now, or SPI() would take the pin for MISO
        self.cs = Pin(display.cs, Pin.OUT, value=1)
        self.dma = dma = DMA()
        block, request = _SPI_BLOCKS[display.spi]
        # Before 1.26, the default for chain_to lands among an RP2350's ring bits: so all are given.
        control = dma.pack_ctrl(
            size=1, inc_write=False, treq_sel=request, chain_to=dma.channel, ring_size=0, ring_sel=0
        )
        self.rows = _STRIP_BYTES // (2 * display.width)
        dma.config(write=block + _DATA, count=self.rows * display.width, ctrl=control)
        self.registers = dma.registers
        self.status = block + _STATUS
        self.ready_at: int | None = None
        if display.reset is None:
            self._command(_SOFT_RESET)
        else:
            reset = Pin(display.reset, Pin.OUT, value=0)
            sleep_ms(1)
            reset.on()
        self._wait_ms(150)
        self.upside_down: bool | None = None
        self.awake = False

    def _wait_ms(self, ms: int) -> None:
        self.ready_at = ticks_add(ticks_ms(), ms + 1)

    def _command(self, command: int, data: bytes = b"") -> None:
        if self.ready_at is not None:
            left = ticks_diff(self.ready_at, ticks_ms())
            if 0 < left < 200:  # the ticks may have wrapped during a long sleep
                sleep_ms(left)
            self.ready_at = None
        self.cs.on()  # ends the last command
        self.dc.off()
        self.cs.off()
        self.spi.write(bytes((command,)))
        self.dc.on()
        if data:
            self.spi.write(data)

    def _wake(self) -> None:
        for register in (_REGISTERS + _REGISTERS_OF[self.display.maker]).split():
            self._command(int(register[:2], 16), unhexlify(register[2:]))
        self._command(_SLEEP_OUT)
        self._wait_ms(5)
        self.awake = True

    def sleep(self) -> None:
        self._command(_SLEEP_IN)
        self._wait_ms(120)
        self.awake = False

    def show(self, render: "Render", upside_down: bool) -> None:
        if not self.awake:
            self._wake()
        if upside_down != self.upside_down:
            self.upside_down, width = upside_down, self.display.width
            left = _MEMORY_COLUMNS - width if upside_down else 0
            self._command(_ORIENTATION, b"\xb0" if upside_down else b"\x70")
            self._command(_COLUMNS, (left << 16 | left + width - 1).to_bytes(4, "big"))
            self._command(_ROWS, (self.display.height - 1).to_bytes(4, "big"))
            self._command(_DISPLAY_ON)
        self._command(_PIXELS)
        try:
            self.spi.init(bits=16)  # the bus rests after each word, so longer words are quicker
            self.send(render)
        finally:  # even after Ctrl-C, since a last screen says that the gadget has stopped
            while self.dma.active() or mem32[self.status] & _BUSY:
                pass
            self.spi.init(bits=8)
            self.cs.on()

    def send(self, render: "Render") -> None:
        """`render` paints some rows into a strip, while DMA sends the other strip."""
        hand_over, registers, rows = self.hand_over, self.registers, self.rows
        strip, other = self.strips
        for row in range(0, self.display.height, rows):
            render(strip, row, rows)
            hand_over(registers, _DMA_BUSY, strip)
            strip, other = other, strip

    def close(self) -> None:
        self.dma.close()
