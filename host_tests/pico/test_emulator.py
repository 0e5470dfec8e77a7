"""What we add to the emulator: the short cut, a board's waits, its supply, a Pico W's files."""

import json
import subprocess
from pathlib import Path

import pytest

from workshop import emulator
from workshop.emulator.pico import CHARGER, COMPUTER, HardFault, Pico, Supply, flash_with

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


ACCESS = """
import micropython, time, uctypes
@micropython.viper
def access(pointer: ptr{bits}):
    {statement}
memory = bytearray(8)
time.sleep_ms(200)
access(uctypes.addressof(memory) + {offset})
print("survived")
"""


@pytest.mark.parametrize(("bits", "offset"), [(16, 1), (32, 1), (32, 2)])
@pytest.mark.parametrize("verb", ["read", "write"])
def test_an_unaligned_access_is_a_fault(verb, bits, offset):
    statement = {"read": "value = pointer[0]", "write": "pointer[0] = 7"}[verb]
    aligned = ACCESS.format(bits=bits, statement=statement, offset=bits // 8)
    assert printed_by(aligned) == ["survived"]
    with pytest.raises(HardFault, match=f"unaligned {bits}-bit {verb} at 0x200"):
        printed_by(ACCESS.format(bits=bits, statement=statement, offset=offset))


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


WATCH_THE_SUPPLY = """
from machine import ADC, Pin
import time
seen = []
for _ in range(4):
    seen.append((round(ADC(29).read_u16() * 3 * 3.3 / 65535, 2), Pin(24, Pin.IN)()))
    print("unheard")
    time.sleep_ms(200)
"""


def test_the_supply_changes_and_a_computer_can_come_and_go():
    with Pico(flash_with({"/main.py": WATCH_THE_SUPPLY.encode()}), supply=Supply(3.8)) as pico:
        for supply in (Supply(3.45), CHARGER, Supply(4.2)):
            pico.run(200)
            pico.set_supply(supply)
        pico.run(400)
        assert pico.serial == ""
        for _ in range(2):
            pico.set_supply(COMPUTER)
            pico.run(200)
            pico.serial = ""
            pico.run(100, serial="seen\r")
            assert "[(3.8, 0), (3.45, 0), (4.8, 1), (4.2, 0)]" in pico.serial
            pico.set_supply(Supply(4.2))
            pico.run(50)


NAP_TWICE = """
import machine, time
from machine import Pin
Pin(15, Pin.IN, Pin.PULL_UP).irq(lambda pin: None, Pin.IRQ_FALLING)
naps = []
for _ in range(2):
    started = time.ticks_ms()
    machine.lightsleep(1000)
    naps.append(time.ticks_diff(time.ticks_ms(), started) // 100)
"""


def test_a_nap_ends_on_time_or_at_a_press_and_usb_works_afterwards():
    with Pico(flash_with({"/main.py": NAP_TWICE.encode()}), supply=Supply(3.8)) as pico:
        pico.run(2500, [(1470, "a", True)])
        assert 1400 < pico.nap_ms < 1470
        pico.set_supply(COMPUTER)
        pico.run(200, serial="naps, machine.freq()\r")
        assert "([10, 4], 125000000)" in pico.serial


def test_a_pico_w_has_the_smaller_file_system():
    files = {
        "/boot.py": b"open('note', 'w').close()",
        "/main.py": b"import os, time; time.sleep_ms(100); print(os.statvfs('/')[2], 'blocks')",
    }
    with Pico(flash_with(files, "pico-w"), model="pico-w") as pico:
        pico.run_until(lambda: ">>>" in pico.serial)
        assert pico.serial.startswith("212 blocks")
        assert pico.files() == {**files, "/note": b""}
