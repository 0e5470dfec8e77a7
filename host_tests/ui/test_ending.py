"""From a crossing to the result."""

import shutil

import pytest

from support import SAMPLES, stored, to_score
from workshop.player import Player

CROSSED = 36  # the answer with which seed 5 scores 34 fame and 60 money: 3 past


def at(folder, answers):
    player = Player(folder, seed=5, level="hard", navaratnas=True).press("a")
    player.table.answer(*["done"] * answers)
    return player.redraw()


def follow(player, way):
    """`mine` chooses "My markers crossed"."""
    for step in way.split():
        player.press("y").choose("crossed") if step == "mine" else player.press(step)
    return player


AUTOMA_WON = "Defeat Automa crossed first, and stayed ahead."
OVERTAKEN = "Victory Automa crossed first, but you got further."
AS_FAR = "Victory You crossed first, and at least as far."
NOT_AS_FAR = "Defeat You crossed first, but Automa got further."
# From an answer of that game, by a way, through a question if there is one, to the result.
PATHS = {
    "only its markers": (CROSSED, "a a", "", AUTOMA_WON),
    "only its markers, overruled": (30, "b a", "", AUTOMA_WON),
    "only yours": (26, "mine a", "", "Victory You crossed first. The Automa had 5 to go."),
    "before its last worker": (23, "mine x a", "", "The Automa had 14 to go."),
    "after its last worker": (23, "mine b a", "", "The Automa had 6 to go."),
    "on its score": (24, "mine x a", "", "The Automa had 6 to go."),
    "in a new round": (24, "mine b a", "", "The Automa had 6 to go."),
    "the closing card is overruled": (33, "mine b a", "", "You crossed, and the Automa did not."),
    "yours too, further": (CROSSED, "a b b", "is 3 past Are your markers 4 or more", OVERTAKEN),
    "yours too, not further": (CROSSED, "a b x", "markers 4 or more", AUTOMA_WON),
    "yours on its crossed score": (CROSSED, "mine a b", "markers 4 or more", OVERTAKEN),
    "yours with that scoring due": (35, "mine b a x", "markers 4 or more", AUTOMA_WON),
    "the closing card, as far": (33, "mine a b", "is 2 past Are your markers 2 or more", AS_FAR),
    "the closing card, not as far": (35, "mine x a x", "markers 2 or more", NOT_AS_FAR),
    "both, it by an overruling": (30, "b b b", "Compare Are your markers further", OVERTAKEN),
    "both, the closing card so": (26, "mine b b", "Compare Are your markers at least", AS_FAR),
    "its score is overruled": (CROSSED, "b mine x a x", "Compare Are your markers at", NOT_AS_FAR),
    "its due scoring is overruled": (35, "mine b b a b", "Compare Are your markers at", AS_FAR),
    "it crosses a round after that": (CROSSED, "b" + " a" * 7 + " b x", "further", AUTOMA_WON),
}


@pytest.mark.parametrize(("answers", "way", "question", "why"), PATHS.values(), ids=PATHS)
def test_every_path_names_the_winner_and_why_and_survives_a_power_cut(
    tmp_path, answers, way, question, why
):
    player, asked = at(tmp_path, answers), ""
    for step in way.split():
        asked = player.says()
        assert "tie" not in asked.lower()
        if not follow(player, step).in_menu:
            assert Player(tmp_path).image() == player.image()
    assert question in asked and ("Compare" in asked) == bool(question)
    assert why in player.says()
    [played] = stored(tmp_path)[2]
    assert played.result == ("won" if "Victory" in player.says() else "lost")
    assert played.crossed == ("automa" if "Automa crossed" in why else "you")
    assert question or len(way.split()) <= 3

    while player.game.answers != ["done"] * answers:
        player.press("hold")
    assert stored(tmp_path)[2] == []


def test_met_markers_are_the_scores_news_though_the_bridge_is_in_question(tmp_path):
    player = at(tmp_path, CROSSED)
    assert "bridge" in player.view.offered and "bridge" not in player.says()
    assert player.paint.lines()[-3:] == [
        "Markers crossed  ◉★",
        "Not on your board? ✗",
        "On to the ending: ⚑",
    ]
    player.app.draw_ahead()
    assert "If you went second in this round and have a worker" in player.press("a").says()


def test_not_on_my_board_plays_on_and_the_next_score_says_it_again(tmp_path):
    player = at(tmp_path, CROSSED).press("b")
    assert "Not yet" in player.says() and "Past the bridge?" in player.says()
    assert player.press("a").view.round == 8
    assert "Markers crossed" in to_score(player).says()


def test_an_automa_that_crossed_first_draws_no_closing_card(tmp_path):
    says = follow(at(tmp_path, CROSSED), "mine").says()
    assert "Automa crossed first Automa's markers to ★34 ◉60" in says and "Last card" not in says


def test_a_closing_card_that_only_just_crosses_needs_no_question(player):
    player.press("a a").table.answer("set fame 26", "set money 54")  # it will gain 4 and 7
    assert follow(player.redraw(), "mine").view.lead == 0
    assert AS_FAR in player.press("a").says()


@pytest.mark.parametrize(
    ("on_board", "lines"),
    [
        ("b", ["★9  ◉19", "Round  ★+5  ◉+7", "Last card  ★+4  ◉+8"]),
        ("x", ["★4  ◉12", "Last card  ★+4  ◉+8"]),
    ],
)
def test_the_finale_shows_each_scoring_that_is_in_its_totals(player, on_board, lines):
    assert "last worker on the board?" in follow(player, "a a a a mine").says()
    assert player.press(on_board).paint.lines()[3:-3] == lines


def test_the_finale_leaves_out_an_earlier_rounds_scoring(player):
    follow(to_score(player.press("a")), "a mine")
    assert "Last card" in player.says() and "Round" not in player.says()


def test_one_undo_leads_from_the_finale_to_the_screen_before_it(tmp_path):
    player = Player(tmp_path, worker_fame=1)
    before = player.press("a a a a").game.prompt()
    assert follow(player, "mine b hold").game.prompt() == before
    assert player.paint.lines()[1] == "Quarry"
    assert player.says().endswith("★0 ◉4 Undone: Finale Last worker! Press ★")


@pytest.mark.parametrize(("new_round", "rounds"), [("b", 2), ("x", 1)])
def test_a_round_counts_if_its_first_move_crosses(player, new_round, rounds):
    assert "move of a new round?" in follow(to_score(player.press("a")), "mine").says()
    assert "★9 ◉19" in player.press(new_round).says()  # the same last card either way
    assert f"Best: won in round {rounds}" in player.press("a y").choose("history").says()


@pytest.mark.parametrize(("answers", "way"), [(29, "mine"), (CROSSED, "a b")])
def test_neither_a_nor_the_joystick_answers_a_question(tmp_path, answers, way):
    player = follow(at(tmp_path, answers), way)
    asked = player.image()
    assert player.press("a centre right up down").image() == asked


# The result


def test_it_can_be_changed_on_its_screen_to_anything_but_a_tie(tmp_path):
    player = at(tmp_path, CROSSED).press("a a x")
    assert [row.label for row in player.app.page.rows] == ["I won", "The Automa won"]
    assert "Victory You gave this result" in player.choose("won").says()
    assert Player(tmp_path).image() == player.image()
    assert AUTOMA_WON in player.press("x").choose("lost").says()


@pytest.mark.parametrize(
    ("result", "more_fame", "margin", "disagrees"),
    [
        ("b", 2, "About 2 ahead", False),
        ("b", 0, "About level", False),
        ("b", -3, "About 3 behind", False),
        ("b", -4, "About 4 behind", True),
        ("x", 3, "About 3 ahead", False),
        ("x", 4, "About 4 ahead", True),
    ],
)
def test_own_totals_add_the_margin_and_question_only_a_wide_miss(
    tmp_path, result, more_fame, margin, disagrees
):
    player = at(tmp_path, CROSSED).press(f"a b {result} b")
    says = player.press("up " * more_fame + "down " * -more_fame + "a a").says()
    assert f"You ★{34 + more_fame} ◉60 {margin}" in says
    assert ("Your totals disagree" in says) == disagrees and (not disagrees or "Wrong res" in says)
    listed = player.press("y").choose("history").press("a").says()
    assert ("Your totals disagree" if disagrees else margin) in listed


def test_totals_that_were_entered_by_mistake_can_be_cleared(tmp_path):
    player = at(tmp_path, CROSSED).press("a a")
    before = player.image()
    assert player.press("b a a b").choose("clear-totals").image() == before
    assert Player(tmp_path).image() == before


# Games that a release saved in mid-ending


@pytest.mark.parametrize("release", ["format-1", "format-2", "format-3"])
@pytest.mark.parametrize(
    ("name", "screen", "way", "ending"),
    [
        ("automa-crossed", "make one last move", "a", ("lost", 34, 60, "automa")),
        ("automa-crossed", "make one last move", "b b", ("won", 34, 60, "automa")),
        ("you-crossed", "★39 ◉68", "a b", ("won", 39, 68, "you")),
        ("you-crossed", "★39 ◉68", "hold mine a x", ("lost", 34, 60, "automa")),
    ],
)
def test_a_released_game_plays_on_from_its_ending(tmp_path, release, name, screen, way, ending):
    player = Player(shutil.copytree(SAMPLES / release / name, tmp_path / "saves"))
    assert screen in player.says() and not player.in_menu
    _, _, [played], notices = stored(follow(player, way).folder)
    assert ((played.result, played.fame, played.money, played.crossed), notices) == (ending, [])


def test_a_stored_tie_stays_one(player):
    player.press("a").table.answer("you-crossed", "tied")
    assert "Tie You gave this result" in Player(player.redraw().folder).says()
