"""`correct` keeps the track bonuses in step with the markers, and `you-crossed-after`."""

import random

import pytest

from rajas_automa.rules import Game, RuleError
from support import after, has, like, next_score

NOTHING = {"worker": 0, "river": 0}


def test_going_forward_gives_each_bonus_on_the_way_at_once_and_only_once():
    game = Game(1)
    assert has(after(game, "done", "correct money 11"), settled=NOTHING, workers=3)
    assert has(after(game, "correct money 44"), money=44, settled={"worker": 1, "river": 2})
    assert has(after(game, "correct money 44"), settled=NOTHING, workers=4)
    assert "settled" not in after(game, "done")
    assert has(next_score(game), bonuses=[], workers=4)


def test_going_back_takes_them_back_and_makes_them_due_again_in_their_order():
    game = Game(1, board={"river_fame": [15]})
    after(game, "correct money 12", "correct fame 15")
    assert has(after(game, "correct money 12"), settled=NOTHING)
    assert has(after(game, "correct money 11"), settled={"worker": 0, "river": -1})
    assert has(after(game, "correct fame 14"), settled={"worker": -1, "river": -1}, workers=3)
    assert has(next_score(game), bonuses=["worker", "river", "river"], workers=4)


def test_set_settles_nothing_and_correct_only_what_lies_between():
    game = Game(1)
    assert has(after(game, "set fame 15", "correct fame 17"), settled=NOTHING)
    assert has(after(game, "correct fame 12"), settled=NOTHING, workers=3)
    assert has(after(game, "correct fame 15", "set fame 0", "correct fame 15"), workers=4)


def test_a_worker_over_the_limit_is_neither_given_nor_taken_back():
    game = Game(1, board={"worker_limit": 4})
    assert has(after(game, "correct fame 15", "correct money 20"), workers=4)
    assert after(game, "correct fame 14")["settled"] == NOTHING  # the one for money remains
    assert has(after(game, "correct money 19"), workers=3)
    assert has(after(game, "correct fame 15", "set workers 1", "correct fame 0"), workers=1)


def test_on_the_score_a_bonus_leaves_the_list_and_a_boats_move_may_pass_the_bridge():
    game = Game(1, board={"river_money": [5, 30]})
    assert has(next_score(game), bonuses=["river"], money=11)
    prompt = after(game, "correct money 4")
    assert prompt["bonuses"] == [] and "bridge" not in prompt["answers"]
    assert "bridge" in after(game, "correct money 5")["answers"]


def test_a_space_that_a_released_game_lists_twice_counts_twice():
    game = Game(1, board={"river_money": [12, 12]})
    moves = [after(game, f"correct money {money}")["settled"]["river"] for money in (12, 4, 13)]
    assert moves == [2, -2, 2]


@pytest.mark.parametrize("seed", range(20))
def test_after_any_corrections_and_undos_the_automa_has_what_its_markers_have_earned(seed):
    chance, game, prompts = random.Random(seed), Game(seed, board={"worker_limit": 4}), []
    for _ in range(80):
        if prompts and chance.random() < 0.2:
            assert after(game, "undo") == prompts.pop()
            continue
        prompts.append(game.prompt())
        track = chance.choice(["fame", "money"])
        now = after(game, chance.choice(["done", f"correct {track} {chance.randrange(50)}"]))
        assert now["workers"] == 3 + (now["fame"] >= 15 or now["money"] >= 20)
        moves = (now["fame"] >= 31) + (now["money"] >= 12) + (now["money"] >= 44)
        assert game._automa.bonus_moves == moves


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ("correct fame 200", "from 0 to 199"),
        ("correct money -1", "from 0 to 199"),
        ("correct fame ten", "fame is 'ten'"),
        ("correct workers 4", "no answer here"),
        ("correct fame", "no answer here"),
        ("you-crossed-after", "no answer here"),
    ],
)
def test_a_bad_one_is_named_and_changes_nothing(answer, cause):
    before = after(game := Game(1), "done")
    with pytest.raises(RuleError, match=cause):
        game.answer(answer)
    assert game.prompt() == before


@pytest.mark.parametrize("answer", ["correct fame 3", "you-crossed-after"])
def test_neither_is_taken_once_the_game_is_over(answer):
    after(game := Game(1), "done", "done", "done", "you-crossed")
    with pytest.raises(RuleError, match="no answer here"):
        game.answer(answer)


def test_crossing_after_the_last_worker_is_its_scoring_and_the_closing_card_in_one_step():
    before, apart = after(game := Game(1), *["done"] * 3), Game(1)
    assert after(game, "you-crossed-after") == after(apart, *["done"] * 4, "you-crossed")
    assert after(game, "undo") == before


def test_crossing_after_the_score_counts_a_new_round_and_draws_the_same_closing_card():
    game, same_round = Game(1), Game(1)
    next_score(game), next_score(same_round)
    assert after(game, "you-crossed-after") == after(same_round, "you-crossed") | {"round": 2}


@pytest.mark.parametrize(
    ("gives", "takes"), [("correct fame 15", "correct fame 14"), ("passed-bridge", "before-bridge")]
)
def test_a_worker_that_it_loses_is_not_placed_and_the_scoring_comes_next(gives, takes):
    game = Game(1)
    ordered = after(game, gives, *["done"] * 4)
    assert has(after(game, takes), workers=3, action="pass", space=None, tile=None, boat=0)
    assert game.prompt()["answers"] == ["done", "you-crossed"]
    assert ordered["space"] and has(after(game, gives), space=ordered["space"])
    assert has(after(game, "undo", "done"), prompt="score", red=ordered["red"])
    assert after(game, "done", "done", "set workers 1")["space"]  # `set` changes only the number


def test_the_bridge_is_taken_back_only_once_it_is_passed_and_can_be_passed_again():
    game = Game(1, deck=like(1, {}, {}), board={"worker_limit": 4})
    with pytest.raises(RuleError, match="has not passed the bridge"):
        game.answer("before-bridge")
    before = after(game, "done")
    assert after(game, "bridge", "before-bridge") == before | {"cards": []}
    assert has(after(game, "bridge", "correct fame 15", "before-bridge"), workers=4)
    assert has(after(game, "correct fame 0"), workers=3)
