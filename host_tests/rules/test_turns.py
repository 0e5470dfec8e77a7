import csv

import pytest

from rajas_automa.rules import PUBLISHED_DECK, Card, Game, RuleError
from support import after, has, like, stacked
from workshop import ROOT


def test_the_published_deck_has_the_printed_actions_and_point_totals():
    actions = sorted(card.action for card in PUBLISHED_DECK)
    assert actions == ["balcony"] + ["build"] * 4 + ["market"] * 3 + ["palace"] * 2 + ["river"] * 2
    assert [sum(column) for column in list(zip(*PUBLISHED_DECK, strict=True))[2:8]] == [
        50,
        85,
        53,
        88,
        57,
        94,
    ]
    assert len({(card.tile_row, card.tile_column) for card in PUBLISHED_DECK}) == 12


def test_the_deck_offered_as_a_file_is_the_published_deck():
    header, *rows = csv.reader((ROOT / "docs/published-deck.csv").read_text().splitlines())
    assert tuple(header) == Card._fields
    assert rows == [[str(value) for value in card] for card in PUBLISHED_DECK]


def test_the_authors_example_card_6_over_card_3_is_the_silk_market():
    assert has(after(stacked(6, 3), "done"), red=6, blue=3, action="market", space="silk")


@pytest.mark.parametrize(
    ("red", "blue", "space", "tile", "boat"),
    [
        pytest.param(2, 5, "quarry", [2, 4], 0, id="building discards the blue face's tile"),
        pytest.param(1, 2, "harbour", None, 3, id="the river moves the boat by the blue face"),
        pytest.param(4, 7, "room-3", None, 0, id="the palace takes the blue face's room"),
        pytest.param(4, 10, "room-5", [1, 4], 0, id="the Master Builder also discards a tile"),
        pytest.param(8, 3, "room-6", None, 6, id="the Portuguese moves the boat 6"),
        pytest.param(5, 2, "orange-to-purple", None, 0, id="a balcony swaps dice"),
        pytest.param(5, 1, "take-green", None, 0, id="the terrace gives a die"),
    ],
)
def test_actions(red, blue, space, tile, boat):
    prompt = after(stacked(red, blue), "done")
    assert has(prompt, space=space, tile=tile, boat=boat, cards=[["draw", red]], worker=1)
    assert ("empty" in prompt["answers"], "bridge" in prompt["answers"]) == (bool(tile), bool(boat))


def test_a_taken_space_discards_until_a_blue_face_fits():
    prompt = after(stacked(6, 3, 4, 2), "done", "taken")
    assert has(prompt, red=6, blue=2, space="tea", cards=[["discard", 3], ["discard", 4]])


def test_a_full_quarry_draws_until_another_action_comes():
    prompt = after(stacked(2, 3, 6, 7), "done", "taken")
    assert has(prompt, red=6, space="spices", cards=[["draw", 3], ["draw", 6]], worker=1)


def test_it_never_asks_about_a_room_that_holds_its_own_worker():
    prompt = after(stacked(4, 8, 6, 5, 7), "done", "done")
    assert has(prompt, red=8, space="room-2")
    game = stacked(1, 2, 3, deck=like(4, {}, {"room": 2}, {"room": 2}, {"room": 3}))
    assert has(after(game, "done", "done"), space="room-3", cards=[["draw", 2], ["discard", 3]])


def test_its_own_worker_does_not_fill_a_market():
    game = stacked(deck=like(6, {}, {}, {}, {}))
    assert [after(game, "done")["space"] for _ in range(2)] == ["mixed", "mixed"]


def test_taken_lasts_the_round_and_empty_the_game():
    deck = like(2, {}, {"tile_row": 1}, {"tile_row": 3}, {"action": "river"})
    game = stacked(deck=deck, board={"workers": 1})
    assert after(game, "done")["tile"] == [1, 2]
    after(game, "empty", "taken")
    later = [prompt for _ in range(60) if (prompt := after(game, "done")).get("space") == "quarry"]
    assert later
    assert [1, 2] not in [prompt["tile"] for prompt in later]


def test_r1_the_empty_pile_is_shuffled_at_once_without_the_card_in_hand():
    game = stacked(deck=like(2, {}, {}, {}))
    assert after(game, "done", "done")["cards"] == [["draw", 2]]
    assert after(game, "done")["cards"] == [["draw", 3], ["shuffle"]]
    assert sorted(card.card for card in game._automa.deck.pile) == [1, 2]


def test_r2_an_action_is_full_when_only_its_own_back_names_a_free_space():
    game = stacked(8, 1, 3, 5, 7, 10, 6)
    after(game, "done", "taken", "taken", "taken", "taken")
    assert has(after(game, "taken"), cards=[["draw", 10]], action="river")  # room 1 is still free


def test_r2_with_every_action_full_it_passes_and_draws_only_its_first_card():
    game = stacked(deck=like(2, {}, {}, {}, {}))
    prompt = after(game, "done", "taken")
    assert has(prompt, action="pass", space=None, tile=None, boat=0, cards=[])
    assert prompt["answers"] == ["done", "you-crossed"]
    assert has(after(game, "done"), action="pass", worker=2, cards=[["draw", 2]])
    assert has(after(game, "done", "done"), prompt="score", red=3)


def test_r3_an_empty_stack_leaves_the_worker_in_room_5():
    prompt = after(stacked(4, 10, 7), "done", "empty")
    assert has(prompt, space="room-5", blue=7, tile=[2, 1], cards=[["discard", 10]])


def test_r3_with_no_stack_left_no_tile_is_discarded():
    game = stacked(deck=like(2, {"tile_row": 1}, {}, {}))
    assert has(after(game, "done", "empty"), space="quarry", tile=None, cards=[])


def test_r4_the_quarry_the_harbour_and_the_great_mogul_change_no_marker():
    game = stacked(2, 1, 4, 8)
    prompts = [after(game, "done") for _ in range(3)]
    assert [prompt["space"] for prompt in prompts] == ["quarry", "harbour", "room-1"]
    assert {(prompt["fame"], prompt["money"]) for prompt in prompts} == {(0, 3)}


def test_r5_the_boat_is_the_players_to_move_so_the_river_never_ends_here():
    game = stacked(deck=like(1, {}, {}))
    moves = [after(game, "done").get("boat") for _ in range(200)]
    assert set(moves) == {2, None}


def test_r7_a_worker_from_the_bridge_is_placed_this_round():
    game = stacked(2, 3, 1)
    last = after(game, "done", "done", "done")
    answers = ["done", "you-crossed"]
    assert after(game, "bridge") == {**last, "workers": 4, "cards": [], "answers": answers}
    assert has(after(game, "done"), prompt="place", worker=4)


def test_after_the_bridge_only_that_turns_space_cannot_be_called_taken():
    game = stacked(1, 2)
    assert "taken" not in after(game, "done", "bridge")["answers"]
    assert "taken" in after(game, "done")["answers"]


def test_the_bridge_is_offered_once_and_only_below_the_limit():
    assert "bridge" not in after(stacked(1, 10), "done", "bridge", "done")["answers"]
    assert "bridge" not in after(stacked(1, board={"workers": 5}), "done")["answers"]


def test_a_missed_bridge_gives_one_worker_once_and_is_not_asked_about_again():
    game = stacked(2, 3, 9, 1, 10)
    last = after(game, "done", "done", "done")
    assert after(game, "passed-bridge") == {**last, "workers": 4, "cards": []}
    with pytest.raises(RuleError, match="already"):
        game.answer("passed-bridge")
    boat = after(game, "done")
    assert has(boat, space="harbour", worker=4, answers=["done", "you-crossed", "taken"])


def test_a_missed_bridge_keeps_to_the_limit_and_cannot_follow_the_bridge_or_the_end():
    game = stacked(1, board={"workers": 5})
    assert has(after(game, "done", "passed-bridge"), workers=5)
    assert "bridge" not in after(game, "set workers 4")["answers"]
    for answers in (["done", "bridge"], ["you-crossed"]):
        after(game := stacked(1), *answers)
        with pytest.raises(RuleError):
            game.answer("passed-bridge")


@pytest.mark.parametrize(("first", "money"), [("automa", 3), ("you", 4)])
def test_set_up(first, money):
    prompt = Game(1, first=first).prompt()
    assert has(
        prompt, prompt="start", first=first, round=1, workers=3, fame=0, money=money, cards=[]
    )
