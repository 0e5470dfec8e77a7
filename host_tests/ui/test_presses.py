"""A press answers the screen that the player saw, and a held button repeats."""

import random

import pytest

from rajas_automa.ui.flow.menu import NOTHING
from rajas_automa_tools.play.computer_app import click, escape
from support import stored, to_score
from workshop.player import Player


class Timed(Player):
    """It gives each press its time, as a front end does. By default it looks for a second."""

    now = 0

    def press(self, buttons, after=1000):
        for button in buttons.split():
            self.now += after
            self.app.press(button, self.now)
        return self

    def hold(self, button, ms):
        self.press(button)
        for _ in range(ms // 10):
            self.now += 10
            self.app.still_down(self.now)
        return self

    def light(self, name):
        return self.press(" ".join(self.way_to("item", name)[:-1]))

    def taps_twice(self, button):
        """Whether the screen is then the one that the first tap brought up."""
        before, first = self.image(), self.press(button).image()
        return self.press(button, after=120).image() == first != before


@pytest.fixture
def player(tmp_path):
    return Timed(tmp_path)


def test_two_quick_taps_on_a_are_one_step_from_start_to_the_next_game(player):
    for _ in range(6):  # Start, the placements, the score and the next round
        assert player.taps_twice("a")
    assert player.game.answers == ["done"] * 5
    player.press("y").light("crossed")
    assert player.taps_twice("a") and player.taps_twice("a") and "Victory" in player.says()
    assert player.taps_twice("a") and player.table.game is None


@pytest.mark.parametrize(
    ("button", "answers"), [("b", ["done", "taken"]), ("x", ["done", "empty"]), ("hold", [])]
)
def test_two_quick_taps_on_any_other_answer_are_one_step(player, button, answers):
    assert player.press("a a" + " a" * (button == "hold")).taps_twice(button)
    assert player.game.answers == (answers or ["done"])


@pytest.mark.parametrize("start", [0, 2**30 - 1100, 2**40], ids=["", "a Pico's wrap", "years"])
def test_the_wait_is_300_ms_from_the_press_that_brought_the_screen_up(player, start):
    player.now = start
    player.press("a").press("a", after=200).press("a", after=99)
    assert player.game.answers == []
    assert player.press("a", after=1).game.answers == ["done"]


def test_a_dead_button_starts_no_wait(player):
    assert player.press("a x").press("a", after=1).game.answers == ["done"]


def test_a_press_with_no_time_is_never_lost(player):
    player.press("a")
    for _ in range(3):
        player.app.press("a")
    assert player.game.answers == ["done"] * 3


def test_a_double_tap_on_a_line_leaves_its_page_up(player):
    player.press("a a x y").choose("correct")
    assert player.light("forget").taps_twice("a")
    assert player.game.answers[-1] == "forget"
    assert player.press("y").light("crossed").taps_twice("a")
    assert player.view.stage == "over"
    assert player.press("a y").light("history").taps_twice("a")
    assert player.taps_twice("a") and player.taps_twice("a")
    assert "Withdraw" in player.says()


def test_a_double_click_chooses_no_line_of_the_next_menu(player):
    player.press("a a y")
    abandon = len(player.app.page.rows) - 1
    click(player.app, abandon, 9000)
    click(player.app, 0, 9299)
    assert "Abandon this game?" in player.says()
    click(player.app, 0, 9300)
    assert player.table.game is None


def test_on_a_phone_the_wait_runs_from_the_fingers_lift_to_its_next_touch(player):
    player.app.press("a", 9000, lasted=500)
    player.app.press("a", 9799, lasted=500)
    assert player.game.answers == []
    player.app.press("a", 9800, lasted=1)
    assert player.game.answers == ["done"]


def test_moving_and_stepping_are_never_ignored_and_start_no_wait(player):
    player.press("a a y").press("down down down down", after=70)
    assert "Fame" in player.press("a", after=20).says()
    assert "3" in player.press("a").press("up up up up down", after=59).paint.lines()
    assert player.press("a", after=5).view.fame == 3


def test_a_button_that_brings_up_another_screen_or_page_is_deaf_there(player):
    player.choose("guide")
    for _ in range(len(player.app.page.leaves) - 1):
        assert player.taps_twice("a")
    assert player.taps_twice("y") and player.taps_twice("a") and player.taps_twice("a")
    assert player.table.game is None
    assert player.press("a").taps_twice("y") and player.choose("settings").taps_twice("y")
    to_score(player.press("y"))
    assert player.taps_twice("b") and player.press("a").taps_twice("b")  # the second would be +
    assert player.press("y").taps_twice("x") and player.app.page.selected == NOTHING


def test_a_double_escape_is_one_step_back(player):
    player.press("a y").choose("settings")
    for after in (500, 799):
        escape(player.app, player.now + after)
    assert len(player.table.pages) == 2


def test_y_is_heard_at_once_after_another_button_but_its_screen_must_be_seen(player):
    player.press("a y a").press("y", after=1).press("y").press("a", after=100)
    assert (player.in_menu, player.game.answers) == (False, [])
    assert escape(player.press("y").app, player.now + 500)
    assert player.press("a", after=700).game.answers == []


def test_a_double_tap_skips_no_notice(player):
    player.press("a").storage.folder.notices.append(("damaged", "history.dat.bad1"))
    assert player.taps_twice("a") and "damaged" in player.says()


def test_the_test_screen_counts_every_press(player):
    player.press("y").choose("settings", "test")
    assert "A: 3" in player.press("a").press("a a", after=10).says()


# A held button


def test_a_held_button_steps_a_number_by_20_in_a_few_seconds(player):
    player.press("a y").choose("correct", "number.fame")
    assert "1" in player.hold("b", 390).paint.lines()
    assert "21" in player.hold("b", 2200).paint.lines()
    assert "0" in player.hold("down", 9000).paint.lines()
    assert not player.app.still_down(player.now)


def test_a_held_button_stops_at_the_end_of_a_menu(player):
    assert "> Abandon game" in player.press("a y").hold("x", 5000).paint.lines()
    assert "> Help" in player.hold("up", 5000).paint.lines()


def test_a_held_button_repeats_nowhere_else(player):
    assert player.hold("a", 2000).hold("a", 2000).hold("b", 2000).game.answers == ["done", "taken"]
    assert to_score(player).hold("b", 2000).game.answers[-2:] == ["done", "automa-crossed"]
    assert "Set-up 2/" in player.press("y").choose("abandon", "yes", "guide").hold("a", 999).says()


@pytest.mark.parametrize("way", [(), ("correct",), ("correct", "number.fame"), ("help",)])
def test_y_held_in_a_menu_goes_back_and_leaves_the_game_alone(player, way):
    pages = len(player.press("a a a y").choose(*way).table.pages)
    assert len(player.press("hold").table.pages) == pages - 1
    assert (player.game.answers, player.game.undos) == (["done", "done"], 0)


@pytest.mark.parametrize(
    ("looks", "lifts", "answers", "in_menu"),
    [
        ([599], 599, 2, True),
        ([599, 600, 5000], 5000, 1, False),
        ([], 600, 1, False),  # the front end was busy all the while
        ([599], None, 2, False),  # as when the finger slides off
    ],
)
def test_y_is_a_hold_from_600_ms_on_and_acts_once(player, looks, lifts, answers, in_menu):
    app, start = player.press("a a a").app, 2**30 - 300  # across a Pico's wrap
    app.push("y", start)
    for after in looks:
        assert app.still_down((start + after) % 2**30) == (after < 600)
    app.let_go(lifts and (start + lifts) % 2**30)
    app.push("down", 9000)  # a later button finds nothing left of it
    assert (len(player.game.answers), player.in_menu) == (answers, in_menu)


# Whole games


def whole_game(folder, seed, doubles):
    """A player who reads each screen. `doubles` is the share of its presses that come twice."""
    player, mind, finger = Timed(folder, seed=seed), random.Random(seed), random.Random(-seed - 1)
    doubled = 0

    def tap(button):
        nonlocal doubled
        player.press(button, after=finger.randint(300, 900))
        if finger.random() < doubles:
            player.press(button, after=finger.randint(20, 299))
            doubled += 1

    def choose(name, section="item"):
        while (button := player.way_to(section, name)[0]) != "a":
            tap(button)
        tap("a")

    def open_menu():
        while not player.in_menu:
            tap("y")

    def step_to(value):
        page = player.app.page
        while (shown := page.values[page.leaf]) != value:
            tap("up" if shown < value else "down")
        tap("a")

    choose("level", "choice")
    choose("start")
    for _ in range(70):
        if mind.random() < 0.05:
            open_menu()
            choose("correct")
            choose("fame", "number")
            step_to(player.view.fame + mind.randint(1, 6))
        plays_on = "a" if player.app.page.onward == "done" else "b"
        tap(mind.choice([*plays_on * 4, *"bx" * (player.view.stage == "place"), "hold"]))
    open_menu()
    choose("crossed")
    while player.view.stage != "end":
        tap(mind.choice(sorted(player.paint.keys.keys() - {"y"})))
    tap("b")
    step_to(player.view.fame + 3)
    step_to(player.view.money - 2)
    record, settings, [played], _ = stored(folder)
    return doubled, (record, settings, played[1:], player.image())


@pytest.mark.parametrize("seed", range(12))
def test_a_player_who_double_taps_one_press_in_five_ends_in_the_same_game(tmp_path, seed):
    doubled, game = whole_game(tmp_path / "clumsy", seed, 0.2)
    assert doubled >= 10
    assert (0, game) == whole_game(tmp_path / "steady", seed, 0)
