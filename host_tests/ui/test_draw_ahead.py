"""While the player thinks, the gadget draws the screen that A leads to."""

import random

import pytest

from rajas_automa.ui.draw import placement
from support import contents
from workshop.player import NARROW, WIDE, Player


class Watched(Player):
    """It keeps each picture that goes to the display."""

    def __init__(self, folder, width=NARROW):
        super().__init__(folder, width)
        self.pictures = []
        self.app.show = lambda: self.pictures.append(self.image())


def fail_to_save(player):
    player.storage.save = lambda _: False
    player.redraw()


def save_again(player):
    vars(player.storage).pop("save", None)


def run_low(player):
    player.table.charge = 0 if player.table.charge is None else None
    player.redraw()


def find_damage(player):
    player.storage.folder.notices.append(("damaged", "history.dat.bad1"))


def wake_from_sleep(player):
    player.redraw()


EVENTS = (fail_to_save, save_again, run_low, find_damage, wake_from_sleep)


@pytest.mark.parametrize("width", [NARROW, WIDE])
def test_over_whole_games_each_picture_is_the_one_that_plain_drawing_gives(tmp_path, width):
    ahead, plain = Watched(tmp_path / "ahead", width), Watched(tmp_path / "plain", width)
    chance, shown_ahead = random.Random(width), 0

    def both(button):
        nonlocal shown_ahead
        ahead.app.draw_ahead()
        shown_ahead += bool(ahead.app.ahead) and button == "a"
        ahead.press(button)

    for seed in range(2):
        ahead.table.next_seed = plain.table.next_seed = seed
        for button in ["a", *chance.choices([*"aaaaaabx", "hold", "left"], k=90)]:
            if chance.random() < 0.15:
                ahead.app.draw_ahead()
                event = chance.choice(EVENTS)
                event(ahead)
                event(plain)
            plain.press(button)
            both(button)
            while plain.in_menu or plain.view.crossed:
                plain.press(back := "y" if plain.in_menu else "hold")
                both(back)
        for button in plain.usual_ending():
            both(button)
        plain.press("a")
        both("a")
    assert shown_ahead > 80
    assert ahead.pictures == plain.pictures


def test_it_changes_nothing_until_the_press_which_then_draws_nothing(tmp_path, monkeypatch):
    player = Watched(tmp_path).press("a a")
    before = contents(tmp_path), player.game.prompt(), len(player.pictures)
    player.app.draw_ahead()
    assert (contents(tmp_path), player.game.prompt(), len(player.pictures)) == before
    monkeypatch.setattr(player.paint, "begin", None)
    assert player.press("a").game.answers == ["done", "done"]
    assert player.pictures[-1] == Player(tmp_path).image()


def test_the_ending_is_drawn_ahead_up_to_the_result(tmp_path):
    player = Watched(tmp_path).press("a a")
    player.table.answer("set fame 40", "set money 60", "done", "done", "done")
    for way, screen in (("", "Finale"), ("hold y", "Compare")):
        player.redraw()
        if way:
            player.press(way).choose("crossed")
        player.app.draw_ahead()
        assert player.app.ahead and screen in player.press("a").says()
        assert player.pictures[-1] == Player(tmp_path).image()
    player.press("hold hold a").app.draw_ahead()
    assert not player.app.ahead and "Defeat" in player.press("a").says()


def test_an_error_in_the_next_screen_waits_for_the_press(player, monkeypatch):
    player.press("a").expects_errors = True
    before = contents(player.folder)
    monkeypatch.setattr(placement, "_small_place", lambda *_: 1 // 0)
    player.app.draw_ahead()
    assert contents(player.folder) == before
    assert "ZeroDivisionError" in player.press("a").says().replace(" ", "")
    assert contents(player.folder).items() > before.items()
