"""Games of release 1.0.0 replay to the same cards and totals, prompt for prompt."""

import hashlib
import json
import random

from rajas_automa.rules import PUBLISHED_DECK, Game

CORRECTIONS = ["forget", "set fame 14", "set money 43", "set workers 2"]


def prompts_of(seed):
    chance = random.Random(seed)

    def pick(choices):
        return choices[int(chance.random() * len(choices))]  # only random() is stable for ever

    game = Game(
        seed * 21_474_836,
        level=pick(["easy", "medium", "hard"]),
        first=pick(["random", "you", "automa"]),
        navaratnas=pick([False, True]),
        handicap=pick([(0, 0), (-3, 5)]),
        board=pick([None, {"workers": 1, "river_fame": [3, 15]}]),
        deck=PUBLISHED_DECK[: pick([12, 12, 5])],
    )
    for turn in range(999):
        prompt = game.prompt()
        yield {key: prompt[key] for key in prompt.keys() - {"lead"}}  # which came later
        choices = sorted(prompt["answers"])
        if turn < 70:
            choices = [answer for answer in choices if "crossed" not in answer] * 5
            choices += ["done"] * 9 + [pick(CORRECTIONS)] + ["undo"] * bool(game.answers)
        if not choices:
            return
        game.answer(pick(choices))


def digest():
    games = [list(prompts_of(seed)) for seed in range(100)]
    return hashlib.sha256(json.dumps(games, sort_keys=True).encode()).hexdigest()[:16]


def test_100_games_give_the_prompts_that_the_release_gave():
    assert digest() == "3cd2de3ffddac51f"  # from commit 9069fc9
