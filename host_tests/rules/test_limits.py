"""The edges of what the rules allow, and the corners that no usual game reaches."""

import pytest

from rajas_automa.rules import PUBLISHED_DECK, Game, RuleError
from rajas_automa.rules.deck import Chance
from support import after, has, like, next_score, stacked


def deck_of(size):
    return like(1, *[{}] * size)


def with_card(**values):
    return {"deck": [PUBLISHED_DECK[0]._replace(**values), PUBLISHED_DECK[2]]}


# How to set each, and its lowest and highest value.
LIMITS = {
    "seed": (lambda n: {"seed": n}, 0, 2**32 - 1),
    "handicap": (lambda n: {"handicap": (n, n)}, -3, 5),
    "cards": (lambda n: {"deck": deck_of(n)}, 2, 60),
    "workers": (lambda n: {"board": {"workers": n, "worker_limit": 8}}, 1, 8),
    "worker_limit": (lambda n: {"board": {"workers": 1, "worker_limit": n}}, 1, 8),
    "money_first": (lambda n: {"board": {"money_first": n}}, 0, 199),
    "worker_fame": (lambda n: {"board": {"worker_fame": n}}, 1, 199),
    "worker_money": (lambda n: {"board": {"worker_money": n}}, 1, 199),
    "river_fame": (lambda n: {"board": {"river_fame": [n]}}, 1, 199),
    "river_money": (lambda n: {"board": {"river_money": [5, 6, n]}}, 1, 199),
    "card": (lambda n: with_card(card=n), 1, 99),
    "hard_money": (lambda n: with_card(hard_money=n), 0, 20),
    "tile_row": (lambda n: with_card(tile_row=n), 1, 3),
    "tile_column": (lambda n: with_card(tile_column=n), 1, 4),
    "river": (lambda n: with_card(river=n), 1, 6),
    "room": (lambda n: with_card(room=n), 1, 6),
}


@pytest.mark.parametrize("name", LIMITS)
def test_each_limit_is_allowed_and_one_beyond_it_is_not(name):
    options, lowest, highest = LIMITS[name]
    for value in (lowest, highest):
        assert Game(**{"seed": 1, **options(value)}).prompt()["prompt"] == "start"
    for value in (lowest - 1, highest + 1):
        with pytest.raises(RuleError, match=f"is {value}, .* {lowest} to {highest}$"):
            Game(**{"seed": 1, **options(value)})


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"first": "nobody"}, "first"),
        ({"navaratnas": 1}, "navaratnas"),
        ({"board": {"river_fame": [1, 2, 3, 4]}}, "0-3 spaces"),
    ],
)
def test_a_wrong_option_is_named(options, cause):
    with pytest.raises(RuleError, match=cause):
        Game(1, **options)


def test_a_game_with_no_options_has_no_handicap_and_the_base_game():
    setup = Game(1).setup
    assert (setup.handicap, setup.navaratnas) == ((0, 0), False)


def test_a_deck_that_is_in_memory_already_is_not_held_twice():
    assert Game(1, deck=[list(card) for card in PUBLISHED_DECK]).setup.deck is PUBLISHED_DECK
    assert Game(1, deck=PUBLISHED_DECK[:5]).setup.deck[4] is PUBLISHED_DECK[4]


@pytest.mark.parametrize(("navaratnas", "limit"), [(False, 5), (True, 6)])
def test_a_correction_names_what_it_may_be(navaratnas, limit):
    game = Game(1, navaratnas=navaratnas)
    with pytest.raises(RuleError, match=f"^workers is '7', .* from 1 to {limit}$"):
        game.answer("set workers 7")
    with pytest.raises(RuleError, match="no answer here"):
        game.answer("get fame 7")


def test_a_limit_of_one_worker_leaves_one_choice():
    assert after(Game(1, board={"workers": 1, "worker_limit": 1}), "done")["workers"] == 1


def test_a_handicap_takes_no_money_gain_below_0():
    game = stacked(deck=like(1, {"medium_money": 2}, {"medium_money": 2}), handicap=(0, -3))
    assert has(next_score(game), gain=[4, 0], money=3)


def test_forgetting_brings_back_an_empty_stack():
    cards = like(2, *[{"tile_row": 3, "tile_column": 1}] * 3)
    game = stacked(deck=cards)
    assert has(after(game, "done", "empty"), space="quarry", tile=None)
    assert has(after(game, "forget"), space="quarry", tile=[3, 1], cards=[])
    assert has(after(game, "done"), space="quarry", tile=[3, 1])


def test_forgetting_at_the_scoring_finds_no_tile():
    game = stacked(deck=like(2, {}, {}, {}), board={"workers": 1})
    after(game, "done", "empty", "done", "forget")
    assert game.view().placement.tile is None


def test_a_river_bonus_moves_the_boat_one_space():
    game = stacked(2, 3, board={"workers": 1, "river_fame": [1, 2], "river_money": []})
    assert next_score(game)["bonuses"] == ["river", "river"]
    assert game.view().placement.boat == 2


def test_chance_draws_again_rather_than_favour_low_numbers():
    chance, third = Chance(1), 1 << 22
    low = sum(chance.below(3 * third) < third for _ in range(600))
    assert 170 < low < 230  # a plain remainder would give 300
    seed = next(seed for seed in range(99) if Chance(seed).below(1 << 24) > 1 << 23)
    first = Chance(seed).below(1 << 24)
    assert Chance(seed).below(first) != 0  # which the first number's remainder would be


def test_forgetting_leaves_the_worker_in_room_5_though_the_cards_have_moved_on():
    cards = like(4, {}, {"room": 5, "tile_row": 1}, {"room": 2, "tile_row": 2}, {})
    assert has(after(stacked(deck=cards), "done", "empty", "forget"), space="room-5", tile=[2, 3])
