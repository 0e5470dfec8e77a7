import json
import random
import zlib
from statistics import median

import pytest

from rajas_automa.rules import Game
from rajas_automa.rules.cards import LEVELS
from rajas_automa.ui.draw.pack import languages
from rajas_automa_tools.canvas import rgb_of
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
from rajas_automa.device.displays import DISPLAYS
from rajas_automa.storage import Storage
from rajas_automa.ui import DRAWING_MEMORY
from rajas_automa.ui.app import App
from rajas_automa.ui.draw.painter import Painter

def fail(error):
    raise error

def wake(width, language="en"):
    canvas = StripCanvas(width, 240, bytearray(DRAWING_MEMORY))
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


WORDS = {bytes(rgb_of(word)): word.to_bytes(2) for word in range(1 << 16)}


def as_sent(pixels):
    return b"".join(WORDS[pixels[at : at + 3]] for at in range(0, len(pixels), 3))


@pytest.mark.parametrize("language", languages())
def test_presses_at_random_give_the_same_pixels_with_framebuf(tmp_path, language):
    width = 320 if language in ("de", "it") else 240
    chance, player = random.Random(language), Player(tmp_path, width, language=language)
    steps = [f"app = wake({width}, {language!r})"]
    steps.append(f"frame = bytearray({2 * width * 240})")
    expected = []
    for number in range(600):
        button = chance.choice(
            ["a", "a", "a", "down", "down", "down", "up", "b", "x", "y", "y", "hold"]
        )
        player.table.next_seed = number
        player.press(button)
        steps.append(f"app.table.next_seed = {number}; app.press({button!r})")
        if number % 20 == 19:
            expected.append(str(zlib.crc32(as_sent(player.image().tobytes()))))
            steps.append("app.paint.canvas.render(frame, 0, 240); print(binascii.crc32(frame))")
    assert with_app(*steps) == expected


def test_memory_stays_level_over_200_games_without_a_reset(tmp_path):
    player, steps = Player(tmp_path, 320), ["app = wake(320)"]
    for seed in range(200):
        player.table.next_seed = seed
        buttons = ["a", *player.press("a").usual_game(), *player.usual_ending(), "a"]
        player.press("a")
        steps += [f"app.table.next_seed = {seed}", f"for press in {buttons}: app.press(press)"]
        steps += ["gc.collect()", "print(gc.mem_alloc())"]
    *used, tally = with_app(
        *steps,
        "tally = app.storage.history.tally()",
        "print(tally.levels['medium'][:2], tally.run)",
    )
    assert tally == "(200, 200) 200"
    # Medians, since the painter's caches fill and empty.
    assert median(map(int, used[150:])) <= median(map(int, used[:50])) + 1500
