"""The tuned canvas refuses what it cannot show, as the computer's does."""

import pytest

from workshop.emulator.pico import Pico, installed

pytestmark = pytest.mark.pico
MAIN = """
from rajas_automa.displays import DISPLAYS
from rajas_automa.device.strips import StripCanvas
from rajas_automa.ui import DRAWING_MEMORY
from rajas_automa.ui.draw.painter import Painter
paint = Painter(StripCanvas(240, 240, bytearray(DRAWING_MEMORY)), DISPLAYS["waveshare-1.3"])
for draw in (
    lambda: print(paint.measure("Oé ★9?")),
    lambda: paint.text("a宮", 9, 99),
    lambda: paint.text("Palace", 230, 99),
    lambda: paint.picture("lotus", -1, 0),
    lambda: paint.canvas.rect(0, 239, 1, 2, 0),
    lambda: [paint.text("iiiiiiiiii", 9, 99) for _ in range(40)],
):
    paint.begin("fr", False)
    try:
        draw()
    except ValueError as error:
        print(str(error).split(" of ")[0])
"""


def test_a_missing_glyph_or_a_dropped_shape_is_an_error(player):
    player.paint.begin("fr", False)
    with Pico(installed(more={"/main.py": MAIN.encode()})) as pico:
        pico.run_until(lambda: ">>>" in pico.serial)
    assert pico.serial.splitlines()[:6] == [
        str(player.paint.measure("Oé ★9?")),
        "the font lacks a letter",
        *["a shape leaves the screen"] * 3,
        "the screen has too many shapes",
    ]
