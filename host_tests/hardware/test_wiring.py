"""The hardware pages and the wiring picture say what the firmware's board table says."""

import math
import re

import pytest
from PIL import Image, ImageChops

from rajas_automa.displays import DISPLAYS
from rajas_automa.ui.draw.painter import BODY, TITLE
from workshop import wiring
from workshop.assets.fonts import FONTS
from workshop.ready_made import BUILDS

HARDWARE = wiring.ROOT / "hardware"
LOOSE = DISPLAYS["loose-240x240"]


def documented(display):
    lines = (HARDWARE / "wiring.md").read_text().splitlines()
    head, _, *rows = [
        [cell.strip(" `") for cell in line.split("|")[1:-1]] for line in lines if line[:1] == "|"
    ]
    [column] = [at for at, names in enumerate(head) if display in names.split("`, `")]
    return {row[0]: row[column] for row in rows if row[column]}


def expected(board):
    def cell(*pins):
        return ", ".join(f"GP{gp} ({wiring.physical_pin(gp)})" for gp in pins if gp is not None)

    rows = {
        "SPI bus": str(board.spi),
        "SCK": cell(board.sck),
        "MOSI": cell(board.mosi),
        "CS": cell(board.cs),
        "DC": cell(board.dc),
        "Reset": cell(board.reset),
        "Backlight": cell(board.backlight),
        "LED": cell(*board.leds),
    }
    for name, gp in board.buttons.items():
        rows[f"Button {name.upper()}" if len(name) == 1 else f"Joystick {name}"] = cell(gp)
    return {signal: pins for signal, pins in rows.items() if pins}


@pytest.mark.parametrize("display", DISPLAYS)
def test_the_pin_table_is_the_firmwares(display):
    assert documented(display) == expected(DISPLAYS[display])


def test_the_manual_offers_every_display_by_its_name():
    offers = (HARDWARE / "README.md").read_text().partition("## Assembly")[0]
    assert set(re.findall(r"`(\w[\w.-]+)`", offers)) == set(DISPLAYS)


@pytest.mark.parametrize(
    ("row", "font"), [("The order reads", TITLE), ("The reminders read", BODY)]
)
def test_the_reading_distances_follow_from_the_type_and_the_pictures_size(row, font):
    manual = (HARDWARE / "README.md").read_text()
    [line] = [line for line in manual.splitlines() if line.startswith("| " + row)]
    for stated, build in zip(re.findall(r"(\d+) cm", line), BUILDS, strict=True):
        width = build.picture_mm
        height = round(width * 240 / DISPLAYS[build.display].width, 1)
        capital = FONTS[font].capitals * height / 240
        assert 0 <= capital / math.tan(math.radians(16 / 60)) / 10 - int(stated) < 5
        assert f"| {width} x {height} mm |" in manual


def test_the_header_is_the_picos():
    pins = dict(enumerate(wiring.HEADER, 1))
    grounds = {pin for pin, name in pins.items() if name == "GND"}
    assert grounds == set(range(3, 40, 5))
    assert {wiring.MODULE_GROUND_PIN, wiring.LEFT_GROUND_PIN, wiring.RIGHT_GROUND_PIN} <= grounds
    assert [int(name[2:]) for name in wiring.HEADER if name[:2] == "GP"] == [*range(23), 26, 27, 28]
    assert [pins[pin] for pin in (29, 30, 34, 36, 40)] == ["GP22", "RUN", "GP28", "3V3", "VBUS"]


def test_the_picture_is_drawn_from_todays_table():
    def differs(board):
        with Image.open(wiring.PICTURE) as picture:
            return ImageChops.difference(picture, wiring.draw(board)).getbbox() is not None

    assert not differs(LOOSE), "run python -m workshop.wiring"
    assert differs(LOOSE._replace(cs=LOOSE.dc, dc=LOOSE.cs))
    assert differs(LOOSE._replace(buttons=LOOSE.buttons | {"y": 22}))


def test_a_loose_display_is_the_waveshare_with_a_slow_clock_and_the_cure_for_stray_pixels():
    assert DISPLAYS["waveshare-1.3"]._replace(spi_hz=10_000_000) == LOOSE
    assert re.search(
        r"Stray pixels[^*]*--display loose-240x240", (HARDWARE / "README.md").read_text()
    )
