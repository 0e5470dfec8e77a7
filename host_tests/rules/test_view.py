"""What the screens and the storage are told of a game."""

import copy
import random

from rajas_automa.rules import Game
from support import after, stacked


def test_at_the_start():
    game = stacked(board={"workers": 1})
    view = game.view()
    assert (view.setup, view.stage, view.first) == (game.setup, "start", "automa")
    assert (view.round, view.fame, view.money, view.workers) == (1, 0, 3, 1)
    assert (view.offered, view.last_answer) == (["done", "you-crossed"], "")
    assert (view.on_last_worker, view.past_bridge, game.undos) == (False, False, 0)


def test_a_placement_and_the_one_before_it():
    game = stacked(6, 3, 2, 1, 5)
    after(game, "done", "taken")
    view = game.view()
    assert (view.last_answer, view.answered.space, view.placement.space) == ("taken", "silk", "tea")
    assert (view.hand[0].card, view.placed) == (6, [])
    after(game, "done", "done")
    view = game.view()
    assert [placement.space for placement in view.placed] == ["tea", "quarry"]
    assert view.on_last_worker


def test_the_boats_moves_add_up_over_a_game_but_not_those_that_were_refused():
    chance, game, sailed, sources = random.Random(1), Game(1), 0, set()
    while (prompt := game.prompt())["round"] < 9:
        rivers = sum(bonus.gives == "river" for bonus in game.view().bonuses)
        now = rivers if prompt["prompt"] == "score" else prompt.get("boat") or 0
        assert game.view().sailed == sailed + now
        answer = "taken" if "taken" in prompt["answers"] and chance.random() < 0.3 else "done"
        sailed += now * (answer == "done")
        sources.add((prompt["prompt"], answer, bool(now)))
        game.answer(answer)
    assert sources >= {("place", "done", True), ("place", "taken", True), ("score", "done", True)}


def test_a_scoring_and_the_end():
    game = stacked(2, 3, board={"workers": 1, "worker_fame": 2})
    after(game, "done", "done")
    view = game.view()
    assert (view.gain, [bonus.gives for bonus in view.bonuses]) == ((4, 7), ["worker"])
    after(game, "you-crossed", "tied")
    view = game.view()
    assert (view.closing_gain, view.crossed, view.result) == ((4, 7), "you", "tied")


def test_each_undo_is_counted():
    game = stacked()
    after(game, "done", "undo", "done", "done", "undo")
    assert game.undos == 2


def fields(view):
    return copy.deepcopy({name: value for name, value in vars(view).items() if name != "setup"})


def test_a_view_stays_as_it_was_and_the_next_can_be_foreseen_without_changing_the_game():
    chance, game, untouched, views = random.Random(1), Game(1), Game(1), []
    for _ in range(200):
        views.append((view := game.view(), fields(view)))
        foreseen = {answer: game.view_after(answer) for answer in view.offered}
        answer = chance.choice([answer for answer in view.offered if "crossed" not in answer])
        assert after(game, answer) == after(untouched, answer)
        assert fields(foreseen[answer]) == fields(game.view())
    assert any(view.bonuses for view, _ in views)
    assert all(fields(view) == then for view, then in views)
