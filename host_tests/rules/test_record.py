from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rajas_automa.rules
from rajas_automa.rules import PUBLISHED_DECK, Card, Game, RuleError
from rajas_automa.rules.answers import Answers
from rajas_automa.rules.cards import ALLOWED, BALCONIES, ROOMS, TERRACES
from rajas_automa.rules.deck import Chance, Deck
from support import after, has, like, stacked

cards = st.tuples(*(st.sampled_from(allowed) for allowed in ALLOWED))
decks = st.just(PUBLISHED_DECK) | st.lists(cards, min_size=2, max_size=9, unique_by=lambda c: c[0])
steps = st.sampled_from(["done"] * 3 + ["taken"] * 4 + ["empty"] * 2 + ["bridge", "forget"])


def all_cards(deck):
    return sorted(deck.pile + deck.discards + deck.hand)


@settings(max_examples=300)
@given(st.integers(0, 2**32 - 1), decks, st.lists(steps, min_size=30, max_size=90))
def test_any_game_keeps_its_cards_names_only_free_spaces_and_can_be_undone(seed, deck, answers):
    game = Game(seed, deck=deck)
    prompts, given_answers, taken, empty = [game.prompt()], [], set(), set()
    for answer in answers:
        before = prompts[-1]
        if answer not in [*before["answers"], "forget"]:
            continue
        own = before.get("space") in ROOMS + BALCONIES + TERRACES and answer == "done"
        if answer == "taken" or own:
            taken.add((before["space"], own))
        elif answer == "empty":
            empty.add(tuple(before["tile"]))
        elif answer == "forget":
            taken, empty = {(space, own) for space, own in taken if own}, set()
        prompt = after(game, answer)  # which returns only if every search ends
        if prompt["prompt"] == "score":
            taken = set()
        assert prompt.get("space") not in {space for space, _ in taken}
        assert tuple(prompt.get("tile") or ()) not in empty
        assert all_cards(game._automa.deck) == sorted(Card(*card) for card in deck)
        prompts.append(prompt)
        given_answers.append(answer)

    for prompt in reversed(prompts[:-1]):
        assert after(game, "undo") == prompt
    assert [after(game, answer) for answer in given_answers] == prompts[1:]
    assert game.undos == len(given_answers)


def test_10000_draws_and_discards_leave_the_same_12_cards():
    deck = Deck(PUBLISHED_DECK, Chance(1))
    for move in range(10_000):
        deck.discard() if move % 3 == 1 else deck.draw()
        assert all_cards(deck) == list(PUBLISHED_DECK)


def chi_square(counts, cells):
    expected = sum(counts.values()) / cells
    return (
        sum((n - expected) ** 2 / expected for n in counts.values())
        + (cells - len(counts)) * expected
    )


def test_neighbouring_seeds_shuffle_without_bias():
    piles = [
        [card.card for card in Deck(PUBLISHED_DECK, Chance(seed)).pile] for seed in range(12_000)
    ]
    # Each bound is the 99.9th percentile for its degrees of freedom.
    assert chi_square(Counter(place for pile in piles for place in enumerate(pile)), 144) < 191
    tops = [pile[-1] for pile in piles]
    assert chi_square(Counter(zip(tops[::2], tops[1::2], strict=True)), 144) < 201
    assert chi_square(Counter(Game(seed).prompt()["first"] for seed in range(2000)), 2) < 10.9


def test_a_seed_deals_the_same_cards_for_ever():
    game = Game(1)
    drawn = [after(game, "done")["cards"] for _ in range(4)]
    assert drawn == [[["draw", 12]], [["draw", 3]], [["draw", 9]], []]


def test_the_answers_behave_as_one_list_across_their_pieces():
    answers, plain = Answers(), []
    for number, step in enumerate("+" * 70 + "-" * 40 + "+" * 5 + "-" * 35 + "+"):
        for record in (answers, plain):
            record.append(str(number)) if step == "+" else record.pop()
        assert (list(answers), len(answers), answers.last()) == (
            plain,
            len(plain),
            "".join(plain[-1:]),
        )
        assert answers.between(30, 66) == plain[30:66]
        assert max(map(len, answers._pieces)) <= 32


def test_the_corrections():
    game = stacked(6, 3, 2)
    before = after(game, "done", "taken")
    corrected = after(game, "set fame 199", "set money 0", "set workers 1")
    assert corrected == {**before, "fame": 199, "money": 0, "workers": 1, "cards": []}
    assert after(game, "done")["prompt"] == "score"


def test_forgetting_frees_a_passing_worker_but_not_its_own_room():
    game = stacked(deck=like(4, {"room": 3}, {"room": 1}, {"room": 2}, {"room": 1}))
    assert after(game, "done", "done", "taken", "taken")["action"] == "pass"
    assert after(game, "forget")["space"] in ("room-2", "room-3")


@pytest.mark.parametrize(
    "answer",
    ["", "taken", "won", "undo", "set fame 200", "set fame -1", "set workers 0", "set workers 6",
     "set round 2", "set fame ²", "set fame 1 2", None],
)  # fmt: skip
def test_a_bad_answer_changes_nothing(answer):
    game = Game(1)
    with pytest.raises(RuleError):
        game.answer(answer)
    assert (game.prompt(), game.answers) == (Game(1).prompt(), [])


def test_once_over_only_the_result_and_undo_remain():
    game = Game(1)
    over = after(game, "you-crossed")
    for answer in ("set fame 1", "forget", "done"):
        with pytest.raises(RuleError):
            game.answer(answer)
    assert after(game, "tied", "undo") == over


def test_past_1000_answers_only_undo_and_the_endings_remain():
    game = Game(1)
    assert after(game, *["done"] * 1000)["answers"][0] == "you-crossed"
    for answer in ("done", "forget"):
        with pytest.raises(RuleError):
            game.answer(answer)
    assert "done" in after(game, "undo")["answers"]
    assert has(after(game, "done", "you-crossed", "won"), result="won")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"seed": -1}, "seed"),
        ({"level": "brutal"}, "brutal"),
        ({"handicap": (6, 0)}, "-3 to 5"),
        ({"board": {"wokers": 3}}, "wokers"),
        ({"board": {"workers": 6}}, "worker_limit"),
        ({"board": {"river_fame": 31}}, "river_fame"),
        ({"handicap": None}, "handicap is None"),
        ({"handicap": (1, 2, 3)}, "a pair"),
        ({"handicap": (1.0, 2)}, "handicap is 1.0"),
        ({"board": [1]}, r"board is \[1\]"),
        ({"board": {1: 2, "workers": 3}}, "name is 1"),
        ({"deck": None}, "list of cards"),
        ({"deck": [1, 2]}, "list of cards"),
        ({"deck": [card[:13] for card in PUBLISHED_DECK]}, "14 values"),
        ({"deck": [card._replace(room=float(card.room)) for card in PUBLISHED_DECK]}, "is 4.0"),
        ({"deck": PUBLISHED_DECK[:1]}, "number of cards"),
        ({"deck": PUBLISHED_DECK[:1] * 2}, "same number"),
        ({"deck": like(1, {"room": 7}, {})}, "is 7, .* 1 to 6"),
    ],
)
def test_a_bad_set_up_names_its_cause(options, cause):
    with pytest.raises(RuleError, match=cause):
        Game(**{"seed": 1, **options})


anything = st.recursive(
    st.none() | st.booleans() | st.integers(-9, 9) | st.floats() | st.sampled_from(["", "workers"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.just("workers"), inner),
    max_leaves=4,
)


@given(
    st.sampled_from(["seed", "level", "first", "navaratnas", "handicap", "board", "deck"]), anything
)
def test_any_option_is_refused_by_a_rule_error_or_can_be_played(name, value):
    try:
        game = Game(**{"seed": 1, name: value})
    except RuleError:
        return
    assert after(game, "done")["prompt"] == "place"


def test_the_lists_that_a_game_was_given_are_the_callers_to_change():
    handicap, rivers, deck = [1, 1], [1], [list(card) for card in PUBLISHED_DECK[:4]]
    game = Game(1, handicap=handicap, board={"river_fame": rivers}, deck=deck)
    score = after(game, *["done"] * 4)
    for given_list in (handicap, rivers, *deck, deck):
        given_list.clear()
    assert after(game, "undo", "done") == score
    assert "river" in score["bonuses"]


def test_a_prompt_is_the_callers_to_change():
    game = Game(1)
    after(game, "done")["cards"][0].clear()
    assert game.prompt()["cards"] == [["draw", 12]]


def test_the_public_names():
    assert rajas_automa.rules.__all__ == ["PUBLISHED_DECK", "Card", "Game", "RuleError"]


def test_the_totals_and_the_empty_stacks_are_there_for_the_storage_and_the_screens():
    game = Game(1)
    after(game, "done", "empty")
    assert (game.totals(), game.view().empty_stacks) == ([1, 0, 4, 3], {(1, 1)})
