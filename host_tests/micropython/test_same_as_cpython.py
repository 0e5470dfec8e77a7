import json
import random
import zlib
from statistics import median

import numpy as np
import pytest

from rajas_automa.rules import Game
from rajas_automa.rules.cards import LEVELS
from rajas_automa.ui.draw.pack import languages
from workshop.emulator.pico import on_device
from workshop.emulator.webassembly import run_on_micropython
from workshop.player import Player

pytestmark = pytest.mark.micropython

APP = """
import binascii, gc, random
from rajas_automa.storage import saved_game
random.seed(1)
saved_game.random_number = lambda: random.getrandbits(30)  # this build has no os.urandom
from plain_canvas import StripCanvas
from rajas_automa.displays import DISPLAYS
from rajas_automa.storage import Storage
from rajas_automa.ui import DRAWING_MEMORY
from rajas_automa.ui.app import App
from rajas_automa.ui.draw.painter import Painter

def fail(error):
    raise error

def wake(width, language="en", kind=StripCanvas):
    canvas = kind(width, 240, bytearray(DRAWING_MEMORY))
    display = DISPLAYS["waveshare-1.3" if width == 240 else "pimoroni-2.0"]
    app = App(Storage("/saves"), Painter(canvas, display), lambda: None, fail)
    app.storage.settings["language"] = language
    app.wake()
    return app
"""


def with_app(*steps):
    return run_on_micropython(APP, *steps, files={"/plain_canvas.py": on_device("plain_canvas.py")})


def test_200_seeded_games_give_the_same_prompts():
    chance, games, expected = random.Random(1), [], []
    for number in range(200):
        seed = number if number < 100 else chance.getrandbits(32)
        options = {"level": LEVELS[number % 3], "navaratnas": number % 2 == 0}
        game, answers = Game(seed, **options), []
        while offered := game.prompt()["answers"]:
            if len(answers) < 70:
                offered = [a for a in offered if "crossed" not in a] * 4 + ["forget"]
                offered += ["undo"] * bool(game.answers)
            answers.append(chance.choice(offered))
            game.answer(answers[-1])
            expected.append(game.prompt())
        games.append(f"play({seed}, {options}, {answers})")
    play = """
import json
from rajas_automa.rules import Game
def play(seed, options, answers):
    game = Game(seed, **options)
    for answer in answers:
        game.answer(answer)
        print(json.dumps(game.prompt()))
"""
    assert [json.loads(line) for line in run_on_micropython(play, *games)] == expected


def as_sent(image):
    red, green, blue = np.moveaxis(np.asarray(image, np.uint16), 2, 0)
    return (red >> 3 << 11 | green >> 2 << 5 | blue >> 3).astype(">u2").tobytes()


@pytest.mark.parametrize("language", languages())
def test_presses_at_random_give_the_same_pixels_with_framebuf(tmp_path, language):
    width = 320 if language in ("de", "it") else 240
    chance, player = random.Random(language), Player(tmp_path, width, language=language)
    steps = [f"app = wake({width}, {language!r})"]
    steps.append(f"frame = bytearray({2 * width * 240})")
    expected = []
    for number in range(390):
        button = chance.choice(
            ["a", "a", "a", "down", "down", "down", "up", "b", "x", "y", "y", "hold"]
        )
        player.table.next_seed = number
        player.press(button)
        steps.append(f"app.table.next_seed = {number}; app.press({button!r})")
        if number % 13 == 12:
            expected.append(str(zlib.crc32(as_sent(player.image()))))
            steps.append("app.paint.canvas.render(frame, 0, 240); print(binascii.crc32(frame))")
    assert with_app(*steps) == expected


WHOLE_GAME = """
class Blind(StripCanvas):  # the Pico's canvas allocates nothing for a shape, and neither does this
    def bitmap(self, *_):
        pass
    def text(self, font, text, x, *_):
        return x + 8 * len(text)

def choose(name):
    app.page.selected = [row.label for row in app.page.rows].index(app.table.say("item", name))
    app.press("a")

def play():
    app.press("a")
    while len(app.table.game.answers) < 55:
        plays_on = "a" if app.page.onward == "done" else "b"
        app.press(random.choice("aaabx") if app.table.view.stage == "place" else plays_on)
    app.press("y")
    choose("crossed")
    while app.table.game:
        app.press("a" if "a" in app.page.live else "b")

app = wake(320, kind=Blind)
"""


def test_memory_stays_level_over_200_games_without_a_reset():
    steps = [WHOLE_GAME, *["play()", "gc.collect()", "print(gc.mem_alloc())"] * 200]
    *used, tally = with_app(
        *steps,
        "tally = app.storage.history.tally()",
        "print(tally.levels['medium'][:2], tally.run)",
    )
    assert tally == "(200, 200) 200"
    # Medians, since the painter's caches fill and empty.
    assert median(map(int, used[150:])) <= median(map(int, used[:50])) + 1500
