"""What we add to the emulator: the short cut, and the model of a board's waits."""

import json
import subprocess
from pathlib import Path

import pytest

from workshop import emulator
from workshop.emulator.pico import Pico, flash_with

pytestmark = pytest.mark.pico


def printed_by(program):
    with Pico(flash_with({"/main.py": program.encode()})) as pico:
        pico.run_until(lambda: ">>>" in pico.serial)
    return pico.serial.partition("MicroPython")[0].split()


def test_the_short_cut_agrees_with_rp2040js_on_every_opcode():
    script = Path(emulator.__file__).with_name("check-thumb.mjs")
    result = json.loads(subprocess.check_output(["node", script]))
    assert result["differing"] == []
    assert result["taken"] > 100_000


READ_TWICE = """
import micropython, time
@micropython.viper
def read(flash: ptr32, lines: int):
    for line in range(lines):
        word = flash[2 * line]
def timed(lines):
    started = time.ticks_us()
    read(0x10100000, lines)
    return time.ticks_diff(time.ticks_us(), started)
time.sleep_ms(200)
timed(0)
print(timed(1000), timed(1000), timed(4000), timed(4000))
"""


def test_flash_is_slow_to_read_until_it_is_cached_and_32_kb_never_are():
    first, again, _, too_many = map(int, printed_by(READ_TWICE))
    miss_us = 56 / 125
    assert first - again == pytest.approx(1000 * miss_us, rel=0.15)
    assert too_many == pytest.approx(4 * first, rel=0.15)


def test_a_picture_takes_as_long_as_the_wire_needs_with_its_gaps():
    with Pico(flash_with({"/main.py": SEND.encode()})) as pico:
        pico.run_until(lambda: pico.panel.frames)
    [began], [ended] = pico.panel.first_pixels, pico.panel.frames
    assert ended - began == pytest.approx(240 * 240 * 2 * (8 + 1.5) / 62_500, abs=0.01)


SEND = r"""
from machine import SPI, Pin, freq
freq(125_000_000, 125_000_000)
spi, dc, cs = SPI(1, 62_500_000), Pin(8, Pin.OUT), Pin(9, Pin.OUT, value=0)
window = b"\0\0\0\xef"
steps = (b"\x36", b"\x70"), (b"\x2a", window), (b"\x2b", window), (b"\x2c", bytes(115200))
for command, data in steps:
    dc(0)
    spi.write(command)
    dc(1)
    spi.write(data)
"""
