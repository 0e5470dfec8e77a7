"""From a crossing to the result, and the history that keeps it."""

import pytest

from rajas_automa.rules import PUBLISHED_DECK
from rajas_automa.ui.flow.menu import Menu
from storage.saves import rewrite
from support import stored, to_score
from workshop.player import Player
from workshop.scenes import scenes

QUESTIONS = {"abandon", "result", "a game of the list", "a withdrawn game"}


def test_every_question_opens_on_nothing_and_either_arrow_leads_to_its_first_line():
    asked = set()
    for name, player in scenes(240):
        if name in QUESTIONS or name.endswith("?"):
            asked.add(name)
            page = player.app.page
            assert player.says().count("?") <= 1 and "a" not in page.live, name
            for way in ("up", "down"):
                assert player.press("a").app.page is page
                assert f"> {page.rows[0].label}" in player.press(way).paint.lines(), name
                page.selected = -1
                player.redraw()
    assert len(asked) == len(QUESTIONS) + 6


@pytest.mark.parametrize(
    ("on_board", "lines"),
    [
        ("yes", ["★9  ◉19", "Round  ★+5  ◉+7", "Last card  ★+4  ◉+8"]),
        ("no", ["★4  ◉12", "Last card  ★+4  ◉+8"]),
    ],
)
def test_the_finale_shows_each_scoring_that_is_in_its_totals(player, on_board, lines):
    player.press("a a a a y").choose("crossed", "yes")
    assert "last worker on the board?" in player.says()
    assert player.choose(on_board).paint.lines()[3:] == [*lines, "Ready? Press ♛"]


def test_the_finale_leaves_out_an_earlier_rounds_scoring(player):
    to_score(player.press("a")).press("a y").choose("crossed", "yes")
    assert "Last card" in player.says() and "Round" not in player.says()


def test_one_undo_leads_from_the_finale_to_the_screen_before_it(tmp_path):
    player = Player(tmp_path, worker_fame=1)
    before = player.press("a a a a").game.prompt()
    player.press("y").choose("crossed", "yes", "yes").press("hold")
    assert player.game.prompt() == before
    assert player.paint.lines()[1] == "Quarry"
    assert player.says().endswith("★0 ◉4 Undone: Finale Last worker! Press ★")


@pytest.mark.parametrize(("new_round", "rounds"), [("yes", 2), ("no", 1)])
def test_a_round_counts_if_its_first_move_crosses(player, new_round, rounds):
    to_score(player.press("a")).press("y").choose("crossed", "yes")
    assert "first move of a new round?" in player.says()
    assert "★9 ◉19" in player.choose(new_round).says()  # the same last card either way
    assert f"Rounds played: {rounds}" in player.press("a a").choose("won").says()
    assert f"Best: won in round {rounds}" in player.press("y").choose("history").says()


@pytest.mark.parametrize("answers", [["no"], ["yes", "no"], ["yes", "yes"]])
def test_the_last_move_is_for_a_player_who_went_second_and_has_a_worker(player, answers):
    assert "Round over?" in to_score(player.press("a")).press("b").choose("no").says()
    assert "Did the Automa go first" in player.press("b").choose("yes").press("a").says()
    assert ("Last move" in player.choose(*answers).says()) == (answers == ["yes", "yes"])
    while "compare" not in player.shows():
        player.press("a")
    assert "passed each other by more?" in player.press("a").says()
    assert player.view.stage == "over"


def test_y_leads_back_through_the_ending_one_screen_at_a_time(player):
    screens = [to_score(player.press("a")).press("b").choose("yes").paint.lines()[1]]
    for step in ("a", "down a", "down a", "a"):
        screens.append(player.press(step).paint.lines()[1])
    player.press("a")
    assert [player.press("y").paint.lines()[1] for _ in screens] == screens[::-1]


def test_the_picture_that_compares_is_the_same_whoever_is_ahead(player):
    def picture(fame):
        player.table.answer(f"set fame {fame}", "you-crossed")
        shown = player.redraw().press("a").image().crop((0, 34, 240, 240))
        assert "compare" in player.shows()
        player.press("y hold")
        return shown

    player.press("a")
    assert picture(0) == picture(150)


# The history


def finish(player, rounds, result):
    """From the new-game screen to the result's."""
    player.choose("start")
    for _ in range(rounds):
        to_score(player)
    return player.press("b").choose("yes").press("a").choose("no").press("a").choose(result)


def to_list(player):
    return player.press("y").choose("history").press("a")


def results(player):
    return [played.result for played in stored(player.folder)[2]]


def test_the_players_totals_start_from_the_automas_and_show_beside_them(player):
    assert "Your ★ ◉? Press ✎" in finish(player, 1, "won").says()
    assert player.press("b").paint.lines()[1:3] == ["Your fame", "5"]
    assert player.press("up up a").paint.lines()[1:3] == ["Your money", "11"]
    assert "You ★7 ◉10" in player.press("down a").says()
    assert Player(player.folder).image() == player.image()
    assert player.press("b").paint.lines()[2] == "7"
    assert "Automa ★5 ◉11 You ★7 ◉10" in to_list(player.press("y a")).says()


def test_leaving_them_out_costs_no_press_and_they_can_be_given_later(player):
    finish(player, 1, "won").press("b up a y y")  # half entered, and then left
    assert "New game" in player.press("a").paint.lines()[0]
    assert "You" not in to_list(player).says()
    assert "You ★6 ◉11" in player.press("a").choose("yours").press("up a a").says()
    assert stored(player.folder)[2][0][-2:] == (6, 11)


def test_any_game_can_be_mended_withdrawn_and_brought_back(player):
    for rounds, result in ((2, "lost"), (3, "won"), (4, "won")):
        finish(player, rounds, result).press("a")
    to_list(player).press("up a").choose("mend", "won")
    assert results(player) == ["won"] * 3
    assert (
        "Medium 3 / 3 Best: won in round 2 Hard 0 / 0 Wins in a row: 3" in player.press("y").says()
    )
    assert "> Withdrawn  Medium" in player.press("a up a").choose("withdraw").paint.lines()
    assert "Medium 2 / 2 Best: won in round 3" in player.press("y").says()
    assert "> Victory  Medium" in player.press("a up a").choose("bring-back").paint.lines()
    assert [played.rounds for played in stored(player.folder)[2]] == [4, 3, 2]
    assert results(player) == ["won"] * 3


def test_a_game_whose_result_is_lost_to_damage_asks_for_it_when_it_is_brought_back(player):
    line = [7, "withdrawn", "easy", "you", False, False, 0, 0, 8, 40, 60, 0, 1]
    rewrite(player.folder / "history.dat", [{"format": 3}, line])
    assert "Withdrawn" in to_list(player).says()
    assert "> Tie  Easy" in player.press("a").choose("bring-back", "tied").paint.lines()
    assert results(player) == ["tied"]


def test_the_results_screen_follows_a_mend(player):
    to_list(finish(player, 1, "won")).press("a").choose("mend", "lost")
    assert "Defeat Medium" in player.press("y y y").says()
    assert "Defeat Medium" in Player(player.folder).says()
    assert "Withdrawn" in to_list(player).press("a").choose("withdraw").press("y y y").says()


def test_a_withdrawn_game_counts_once_it_gets_its_result_again(player):
    to_list(finish(player, 1, "won")).press("a").choose("withdraw").press("y y y hold a")
    assert "Withdrawn" not in player.choose("no").press("a").choose("won").says()
    assert results(player) == ["won"]


@pytest.mark.parametrize("mark", ["* Handicap ★-3 ◉+0", "* Own deck"])
def test_a_game_that_is_not_plain_is_marked_and_sets_no_best(tmp_path, mark):
    player = Player(tmp_path, level="hard", handicap_fame=-3 * ("Handicap" in mark))
    player.storage.deck = PUBLISHED_DECK[: 9 if "deck" in mark else 12]
    assert "Victory Hard*" in finish(player, 1, "won").says()
    says = player.press("y").choose("history").says()
    assert "Hard 1 (1*) / 1 * Handicap or own deck" in says and "Best" not in says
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
