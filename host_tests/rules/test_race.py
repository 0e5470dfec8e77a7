"""The lead, who crossed first, and the player's overruling."""

import pytest

from rajas_automa.rules import Game, RuleError
from rajas_automa.rules.race import disagrees, lead
from support import after, has, like, next_score


def crossed_game(*answers):
    """Its 36th answer scores 34 fame and 60 money, which is 3 past."""
    game = Game(5, level="hard", navaratnas=True)
    after(game, *answers)
    return game


def test_both_sides_of_the_rulebooks_example_are_2_past():
    assert lead(30, 65) == lead(37, 52) == 2
    for fame, money in ((30, 65), (37, 52)):
        game = Game(1)
        next_score(game)
        assert after(game, f"set fame {fame}", f"set money {money}")["lead"] == 2
        assert after(game, "automa-crossed")["lead"] == 2


def test_markers_that_meet_have_crossed():
    assert [lead(30, money) for money in range(58, 64)] == [-2, -1, -1, 0, 0, 1]
    game = Game(1)
    next_score(game), after(game, "set fame 30", "set money 60")
    assert not game.view().has_crossed
    after(game, "set money 61")
    assert game.view().has_crossed


def test_a_program_still_says_when_markers_cross():
    game = crossed_game(*["done"] * 36)
    assert has(game.prompt(), prompt="score", fame=34, money=60, lead=3)
    assert has(after(game, "done"), prompt="place", round=8)
    assert has(after(game, "undo", "you-crossed"), crossed="you", fame=39, money=68, lead=12)
    assert game.prompt()["answers"] == ["won", "lost", "tied"]


@pytest.mark.parametrize(
    ("turns", "answer"),
    [(36, "yours-crossed"), (35, "yours-crossed-after"), (37, "yours-crossed")],
    ids=["on its score", "with the scoring due", "a round later"],
)
def test_once_its_scoring_has_crossed_it_was_first_and_draws_no_closing_card(turns, answer):
    game = crossed_game(*["done"] * turns)
    before = game.prompt()
    assert has(after(game, answer), prompt="over", crossed="automa", fame=34, money=60, cards=[])
    assert has(after(game, "not-crossed"), crossed="you", lead=game.view().lead)
    assert game.view().closing_gain and after(game, "undo", "undo") == before


@pytest.mark.parametrize("answers", [["done"] * 35, ["done"] * 36 + ["not-crossed"]])
def test_before_that_or_after_an_overruling_the_player_was_first(answers):
    game, released = crossed_game(*answers), crossed_game(*answers)
    assert after(game, "yours-crossed") == after(released, "you-crossed")


def test_an_overruling_holds_until_the_markers_move():
    game = crossed_game(*["done"] * 36, "not-crossed")
    assert has(game.prompt(), prompt="score", lead=3) and not game.view().has_crossed
    after(game, "correct money 59")
    assert game.view().has_crossed
    after(game, "not-crossed"), next_score(game)
    assert game.view().has_crossed


@pytest.mark.parametrize(
    ("money", "answers", "result"),
    [
        (120, ["you-crossed"], "won"),
        (122, ["you-crossed"], "won"),  # the player is at least as far past, and was first
        (123, ["you-crossed"], ""),
        (123, ["you-crossed", "not-crossed"], "won"),
        (120, ["you-crossed", "both-crossed"], ""),
        (121, ["automa-crossed"], "lost"),
        (50, ["automa-crossed"], "lost"),
        (121, ["automa-crossed", "both-crossed"], ""),
        (121, ["yours-crossed"], ""),
    ],
)
def test_the_result_is_evident_unless_the_player_has_to_count(money, answers, result):
    pointless = {"medium_fame": 0, "medium_money": 0}
    next_score(game := Game(1, deck=like(1, pointless, pointless)))
    after(game, f"set money {money}", *answers)
    assert game.view().evident_result == result


@pytest.mark.parametrize(
    ("answers", "refused"),
    [
        (["done"] * 4, "not-crossed"),
        (["done"] * 37, "not-crossed"),
        (["done"] * 36 + ["not-crossed"], "not-crossed"),
        (["done"] * 36 + ["automa-crossed"], "not-crossed"),
        (["done"] * 36, "both-crossed"),
        (["you-crossed", "both-crossed"], "both-crossed"),
        (["you-crossed", "won"], "both-crossed"),
        (["you-crossed"], "yours-crossed"),
        (["done"], "yours-crossed-after"),
    ],
)
def test_an_answer_that_makes_no_sense_there_changes_nothing(answers, refused):
    before = (game := crossed_game(*answers)).prompt()
    with pytest.raises(RuleError, match="no answer here"):
        game.answer(refused)
    assert game.prompt() == before


@pytest.mark.parametrize(
    ("result", "automas", "allowed"),
    [
        ("won", 5, range(2, 20)),
        ("won", -9, range(-3, 20)),  # a winner has crossed, however far behind the Automa is
        ("lost", 5, range(-20, 9)),
        ("tied", 5, range(2, 9)),
    ],
)
def test_totals_disagree_only_if_they_miss_by_more_than_three_spaces(result, automas, allowed):
    agreeing = [yours for yours in range(-20, 20) if not disagrees(result, yours, automas)]
    assert agreeing == list(allowed)
