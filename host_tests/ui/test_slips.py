"""An undo and a correction each name all that changes on the table."""

import pytest

from rajas_automa.ui.draw.pack import languages
from support import like, to_score
from workshop.player import Player


def correct(player, total, value):
    steps = value - getattr(player.view, total)
    player.press("y").choose("correct", f"number.{total}")
    return player.press(("up " * steps + "down " * -steps) + "a")


def foot(player, lines):
    return player.paint.lines()[-lines:]


def test_b_a_on_the_score_and_y_a_anywhere_change_nothing(player):
    answers = to_score(player.press("a")).game.answers[:]
    assert "Pick with the arrows" in player.press("b a a").says()
    assert "Automa's markers to" in player.press("y").says()
    assert "Move the Automa's markers and give" in player.press("y a").says()  # the help
    assert (player.press("a a").game.answers, player.game.undos) == (answers, 0)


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
    assert foot(player, 3) == ["Undone: Bridge", "Automa: worker -1", "Automa's turn? ▶"]


# Correct


def test_a_worker_that_a_correction_gave_does_not_come_again(player):
    player.press("a a").table.answer("set fame 12")
    assert foot(correct(player.redraw(), "fame", 16), 2)[0] == "Automa: worker +1"
    correct(player, "workers", 4)
    assert to_score(player).view.workers == 4 and "bonus-worker" not in player.shows()


def test_a_worker_that_a_correction_took_back_comes_when_it_is_due(player):
    player.press("a a").table.answer("set fame 12")
    assert to_score(player.redraw()).view.workers == 4
    assert "Automa: worker -1" in correct(player, "fame", 12).says()
    assert "bonus-worker" not in player.shows()
    correct(player, "workers", 3)
    assert "Workers  +1" in " ".join(to_score(player).paint.lines())


def test_a_correction_is_saved_with_its_order_and_one_undo_restores_all_of_it(player):
    before = player.press("a a").game.prompt()
    order = ["Automa: worker +1", "Automa: boat +1", "Automa's turn? ▶"]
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


def test_a_river_bonus_cannot_be_given_the_same_space_twice(player):
    player.press("y").choose("settings", "board").press("up a" + " up" * 12)
    assert "Already in the list" in player.press("a").says()
    assert player.storage.settings["river_money"] == [12, 44]
    assert player.press("up a").storage.settings["river_money"] == [12, 13, 44]
    player.choose("number.river_money").press("a")  # its own space is no repeat
    assert "Board values" in player.says() and "Already" not in player.says()
