import json
import random

import pytest

from rajas_automa.storage.lines import seal
from storage.saves import NAMES, lay_out
from support import contents, stored
from workshop.player import Player

TRIALS = 30  # of each kind, for each file of each format
VALUES = [None, True, False, -1, 0, 1, 7, 2**30, -(2**70), 1.5, float("nan"), float("inf"), "", "é"]
VALUES += ["done", "undo", "set fame x", "set workers 0", "set round 7", "hard", "answers", "deck"]


def any_json(chance):
    roll, size = chance.random(), chance.randrange(4)
    if roll < 0.15:
        return [any_json(chance) for _ in range(size)]
    if roll < 0.3:
        return {str(chance.choice(VALUES)): any_json(chance) for _ in range(size)}
    return chance.choice(VALUES)


def mutated(value, chance):
    """The same JSON, with one part of it replaced."""
    if isinstance(value, list | dict) and value and chance.randrange(6):
        key = chance.choice(range(len(value)) if isinstance(value, list) else sorted(value))
        value[key] = mutated(value[key], chance)
        return value
    return any_json(chance)


def play_goes_on(folder):
    player = Player(folder).press("a a a a a a hold y")  # which raises any error
    return player.press("y y y").says()


@pytest.mark.parametrize("name", NAMES)
def test_noise_gives_a_notice_or_a_right_game_and_play_goes_on(saves, sample, name):
    chance, sound, right = random.Random(name), contents(sample), stored(saves)
    for _ in range(TRIALS):
        at, noise = chance.randrange(len(sound[name])), chance.randbytes(chance.randint(1, 9))
        files = {**sound, name: sound[name][:at] + noise + sound[name][at + len(noise) :]}
        kept = stored(lay_out(saves, files))
        assert kept[3] or kept == right
        assert play_goes_on(lay_out(saves, files))


@pytest.mark.parametrize("name", NAMES)
def test_play_goes_on_after_a_wrong_value_under_a_right_checksum(saves, sample, name):
    chance, sound = random.Random(name), contents(sample)
    for _ in range(TRIALS):
        lines = [json.loads(line[9:]) for line in sound[name].splitlines()]
        at = chance.randrange(len(lines))
        lines[at] = mutated(lines[at], chance)
        assert play_goes_on(lay_out(saves, {**sound, name: b"".join(map(seal, lines))}))
