"""An undo and a correction each name all that changes on the table."""

import pytest

from rajas_automa.ui.draw.pack import languages
from support import like, stored, to_score
from workshop.player import Player


def correct(player, total, value):
    steps = value - getattr(player.view, total)
    player.press("y").choose("correct", f"number.{total}")
    return player.press(("up " * steps + "down " * -steps) + "a")


def foot(player, lines):
    return player.paint.lines()[-lines:]


def test_b_a_on_the_score_can_be_undone_and_y_a_anywhere_changes_nothing(player):
    answers = to_score(player.press("a")).game.answers[:]
    assert "Defeat" in player.press("b a").says()
    assert (player.press("hold hold").game.answers, stored(player.folder)[2]) == (answers, [])
    assert "Move the Automa's markers for fame" in player.press("y a").says()  # the help
    assert player.press("a a a a").game.answers == answers


# Undo


@pytest.mark.parametrize(
    ("buttons", "step"),
    [("a", "Quarry"), ("a b", "Taken"), ("a x", "Empty"), ("a a a a a", "Palace")],
)
def test_after_an_undo_the_screen_says_what_was_taken_back(player, buttons, step):
    says = player.press(f"a {buttons} hold").says()
    assert f"Undone: {step}" in says and "Automa: " not in says
    assert "Undone" not in player.press("a").says()


@pytest.mark.parametrize("width", [240, 320])
def test_an_undone_scoring_names_all_that_goes_back_and_says_when_to_press(tmp_path, width):
    player = Player(tmp_path, width, worker_fame=1, river_fame=[2], river_money=[5]).press("a")
    assert to_score(player).press("hold").paint.lines()[1:] == [
        "Quarry",
        "Row 2, column 3",
        "Automa's markers to",
        "★0  ◉4",
        "Undone: Scoring",
        "Automa: worker -1",
        "Automa: boat -2",
        "Last worker! Press ★",
    ]
    assert player.press("a").view.stage == "score"


def test_an_undone_scoring_without_a_bonus_names_only_the_markers(player):
    to_score(player.press("a")).press("hold")
    assert foot(player, 3) == ["★0  ◉4", "Undone: Scoring", "Last worker! Press ★"]


def test_an_undone_bridge_takes_its_worker_back(player):
    player.storage.deck = like(1, {}, {}, {})
    player.press("a a x hold")
    assert foot(player, 3) == ["Undone: Bridge", "Automa: worker -1", "Automa's next turn ▶"]


# Correct


def test_a_worker_that_a_correction_gave_does_not_come_again(player):
    player.press("a a").table.answer("set fame 12")
    assert foot(correct(player.redraw(), "fame", 16), 2)[0] == "Automa: worker +1"
    assert to_score(player).view.workers == 4 and "bonus-worker" not in player.shows()


def test_a_worker_that_a_correction_took_back_comes_when_it_is_due(player):
    player.press("a a").table.answer("set fame 12")
    assert to_score(player.redraw()).view.workers == 4
    assert "Automa: worker -1" in correct(player, "fame", 12).says()
    assert "bonus-worker" not in player.shows()
    assert "Workers +1" in " ".join(to_score(player).paint.lines())


def test_the_workers_cannot_be_corrected_by_themselves(player):
    rows = player.press("a y").choose("correct").app.page.rows
    labels = ["Fame", "Money", "Boat passed bridge", "Clear taken/empty"]
    assert [row.label for row in rows] == labels


def test_a_worker_that_a_correction_takes_away_is_not_placed(player):
    ordered = correct(player.press("a"), "fame", 15).press("a a a a").paint.lines()[1]
    assert correct(player, "fame", 14).paint.lines()[1:] == [
        "Pass",
        "No worker left",
        "Automa's markers to",
        "★14  ◉4",
        "Automa: worker -1",
        "For the score, press ★",
    ]
    assert sorted(player.paint.keys) == ["a", "y"]
    assert len(player.press("y").choose("round").app.page.rows) == 3
    assert correct(player.press("y y"), "money", 20).paint.lines()[1] == ordered
    assert player.press("hold a").view.stage == "score" and len(player.view.placed) == 3


def test_crossing_when_it_has_no_worker_left_counts_its_scoring_without_a_question(player):
    correct(correct(player.press("a"), "fame", 15).press("a a a a"), "fame", 14)
    says = player.press("y").choose("crossed").says()
    assert "You crossed first" in says and "Round" in says and "Last card" in says


def test_a_correction_is_saved_with_its_order_and_one_undo_restores_all_of_it(player):
    before = player.press("a a").game.prompt()
    order = ["Automa: worker +1", "Automa: boat +1", "Automa's next turn ▶"]
    assert foot(correct(player, "money", 20), 3) == foot(Player(player.folder), 3) == order
    assert foot(player.press("hold"), 5)[:4] == [
        "★0  ◉4",
        "Undone: Correction",
        "Automa: worker -1",
        "Automa: boat -1",
    ]
    assert player.game.prompt() == before


def test_a_correction_without_a_bonus_names_the_markers_and_keeps_the_picture(player):
    assert foot(correct(player.press("a a"), "money", 6), 2)[0] == "Automa: ★0 ◉6"
    assert "stack-lit" in player.shows()


@pytest.mark.parametrize("language", languages())
def test_no_change_to_the_table_is_crowded_out_of_a_full_score(tmp_path, language):
    player = to_score(Player(tmp_path, language=language, worker_fame=1).press("a"))
    player.table.charge = 0
    lines = [player.table.say("foot", kind, "-1") for kind in ("worker", "river")]
    assert foot(correct(player, "money", 20).press("hold"), 3)[:2] == lines
