"""The tally, the list of games, and mending one."""

import pytest

from rajas_automa.rules import PUBLISHED_DECK
from rajas_automa.ui.flow.menu import Menu
from storage.saves import rewrite
from support import stored
from workshop.player import Player


def finish(player, rounds, result):
    """From the new-game screen to the result's."""
    player.choose("start")
    while (player.view.round, player.view.stage) != (rounds, "score"):
        player.game.answer("done")
    player.table.answer("automa-crossed", result)
    return player.redraw()


def to_list(player):
    return player.press("y").choose("history").press("a")


def results(player):
    return [played.result for played in stored(player.folder)[2]]


def test_the_players_totals_start_from_the_automas_and_show_beside_them(player):
    assert "Add your totals? ✎" in finish(player, 1, "won").says()
    assert player.press("b").paint.lines()[1:3] == ["Your fame", "5"]
    assert player.press("up up a").paint.lines()[1:3] == ["Your money", "11"]
    assert "You ★7 ◉10" in player.press("down a").says()
    assert Player(player.folder).image() == player.image()
    assert player.press("b").choose("change-totals").paint.lines()[2] == "7"
    assert "Automa ★5 ◉11 You ★7 ◉10" in to_list(player.press("y y a")).says()


def test_leaving_them_out_costs_no_press_and_they_can_be_given_later(player):
    finish(player, 1, "won").press("b up a y y")  # half entered, and then left
    assert "New game" in player.press("a").paint.lines()[0]
    assert "You" not in to_list(player).says()
    assert "You ★6 ◉11" in player.press("a").choose("yours").press("up a a").says()
    assert stored(player.folder)[2][0][-2:] == (6, 11)
    assert "You" not in player.press("a").choose("yours", "clear-totals").says()
    assert stored(player.folder)[2][0][-2:] == (None, None)


def test_any_game_can_be_mended_withdrawn_and_brought_back(player):
    for rounds, result in ((2, "lost"), (3, "won"), (4, "won")):
        finish(player, rounds, result).press("a")
    to_list(player).press("up a").choose("mend", "won")
    assert results(player) == ["won"] * 3
    assert (
        "Medium 3 of 3 Best: won in round 2 Hard 0 of 0 Wins in a row: 3"
        in player.press("y").says()
    )
    assert "> Withdrawn  Medium" in player.press("a up a").choose("withdraw").paint.lines()
    assert "Medium 2 of 2 Best: won in round 3" in player.press("y").says()
    assert "> Victory  Medium" in player.press("a up a").choose("bring-back").paint.lines()
    assert [played.rounds for played in stored(player.folder)[2]] == [4, 3, 2]
    assert results(player) == ["won"] * 3


def test_a_game_whose_result_is_lost_to_damage_asks_for_it_when_it_is_brought_back(player):
    line = [7, "withdrawn", "easy", "you", False, False, 0, 0, 8, 40, 60, 0, 1]
    rewrite(player.folder / "history.dat", [{"format": 3}, line])
    assert "Withdrawn" in to_list(player).says()
    assert "> Defeat  Easy" in player.press("a").choose("bring-back", "lost").paint.lines()
    assert results(player) == ["lost"]


def test_the_results_screen_follows_a_mend(player):
    to_list(finish(player, 1, "won")).press("a").choose("mend", "lost")
    assert "Defeat You gave this result" in player.press("y y y").says()
    assert "Defeat You gave this result" in Player(player.folder).says()
    to_list(player).press("a").choose("mend", "won").press("a").choose("withdraw").press("y y y")
    assert "Withdrawn This game does not count." in player.says()
    assert "Victory" not in player.says() and "end-won" not in player.shows()


def test_a_withdrawn_game_counts_once_it_gets_its_result_again(player):
    to_list(finish(player, 1, "won")).press("a").choose("withdraw").press("y y y hold")
    assert "Victory" in player.press("b b").says()
    assert results(player) == ["won"]


@pytest.mark.parametrize("mark", ["* Handicap ★-3 ◉+0", "* Own deck"])
def test_a_game_that_is_not_plain_is_marked_and_sets_no_best(tmp_path, mark):
    player = Player(tmp_path, level="hard", handicap_fame=-3 * ("Handicap" in mark))
    player.storage.deck = PUBLISHED_DECK[: 9 if "deck" in mark else 12]
    says = finish(player, 1, "won").press("y").choose("history").says()
    assert "Hard 1 of 1 Wins with a handicap or own deck: 1" in says and "Best" not in says
    assert "Victory Hard*" in player.press("a").says() and mark in player.paint.lines()


def test_the_list_stays_full_and_leads_to_every_game(player):
    def listed():
        assert isinstance(player.app.page, Menu)
        return [row.details[0].split()[-1] for row in player.app.page.rows if row.details]

    for rounds in range(1, 10):
        finish(player, rounds, "won").press("a")
    to_list(player)
    for _ in range(7):
        player.press("a").choose("withdraw").press("down")
    assert listed() == list("9876543")
    player.choose("older")
    assert listed() == list("21")
    assert "> Defeat  Medium" in player.press("a").choose("mend", "lost").paint.lines()
    player.choose("newer")
    assert listed() == list("9876543")


def test_where_there_is_a_clock_a_game_can_be_given_another_day(player):
    def date_after(buttons):
        player.choose("date").press(buttons + " a")
        return stored(player.folder)[2][0].date

    assert "Set the date" not in to_list(finish(player, 1, "won")).press("a").says()
    player.storage.history.clock = lambda: "2028-03-31T22:30:00-03:00"
    player.press("y a")
    assert date_after("a down a a") == "2028-02-29" and "2028-02-29" in player.says()
    assert date_after("down a a a") == "2027-02-28"

    to_list(finish(player.press("y y y y a"), 1, "won")).press("a")
    assert date_after("a a a") == "2028-03-31T22:30:00-03:00"
