"""The new-game screen: the choices, the pace that they give, the board values and the guide."""

from collections import Counter

import pytest

from rajas_automa.rules import PUBLISHED_DECK, Game
from rajas_automa.rules.board_values import checked_board
from rajas_automa.storage.files import DataFile
from support import like, next_score, stored
from workshop.player import Player
from workshop.scenes import scenes


def with_deck(folder, deck, **settings):
    DataFile(Player(folder).storage.folder, "deck.dat").write([deck])
    return Player(folder, **settings)


def test_it_keeps_the_last_choices_and_opens_on_start(player):
    player.choose("choice.level", "choice.first", "choice.navaratnas")
    setup = Player(player.folder).press("a").game.setup
    assert (setup.level, setup.first, setup.navaratnas) == ("hard", "you", True)


def test_it_says_when_another_deck_is_in_use(player):
    assert "Own deck" not in player.says()
    assert "Start Own deck" in with_deck(player.folder, PUBLISHED_DECK[:4]).says()


def round_of_crossing(game):
    while (prompt := next_score(game))["lead"] < 0:
        pass
    return prompt["round"]


@pytest.mark.parametrize(
    ("level", "fame", "money", "usual"),
    [
        ("easy", -1, -1, 10),
        ("easy", 0, 0, 8),
        ("medium", 0, 0, 8),
        ("hard", 0, 0, 7),
        ("hard", 1, 1, 6),
        ("hard", 2, 3, 5),
    ],
)
def test_it_names_the_commonest_round_of_crossing(tmp_path, level, fame, money, usual):
    games = (Game(seed, level=level, handicap=(fame, money)) for seed in range(1000))
    [(commonest, _)] = Counter(map(round_of_crossing, games)).most_common(1)
    player = Player(tmp_path, level=level, handicap_fame=fame, handicap_money=money)
    assert commonest == usual and player.says().endswith(f"crosses in about round {usual}")


@pytest.mark.parametrize(
    ("points", "settings", "pace"),
    [
        ((20, 19), {}, "round 2"),  # 118 to go, at 59 a round
        ((0, 1), {"first": "you"}, "round 117"),
        ((0, 0), {}, "never crosses"),
        ((2, 3), {"handicap_fame": -3, "handicap_money": -3}, "never crosses"),
        ((0, 9), {"handicap_fame": -3}, "round 14"),  # a gain is never below 0
        ((0, 0), {"money_first": 150}, "round 1"),
    ],
)
def test_the_pace_follows_from_the_deck(tmp_path, points, settings, pace):
    card = dict(zip(("medium_fame", "medium_money"), points, strict=True))
    assert with_deck(tmp_path, like(1, card, card), **settings).says().endswith(pace)


def test_the_pace_follows_each_choice_at_once(player):
    assert "about round 7" in player.choose("choice.level").says()
    assert "for the Automa, added at every" in player.choose("handicap").says()
    assert "about round 6" in player.choose("number.handicap_money").press("up up up a").says()
    assert "Handicap ★+0 ◉+3" in player.press("y").says() and "about round 6" in player.says()
    assert player.choose("start").game.setup.handicap == (0, 3)


@pytest.mark.parametrize("own", [{"river_fame": [24]}, {"workers": 4, "river_money": []}])
def test_other_board_values_hold_until_the_printed_ones_are_asked_for(tmp_path, own):
    player = Player(tmp_path, **own)
    assert "Use printed values Board values differ" in player.says()
    assert player.choose("printed", "no", "start").game.setup.board == checked_board(own)
    player.press("y").choose("abandon", "yes", "printed", "yes")
    assert "printed" not in player.says() and "> Start" in player.paint.lines()
    assert checked_board({}).items() <= stored(tmp_path)[1].items()


def test_the_printed_values_in_another_order_are_no_others(tmp_path):
    assert "printed" not in Player(tmp_path, river_money=[44, 12]).says()


def read_through(player):
    read, shown, leaves = "", set(), len(player.app.page.leaves)
    for number in range(1, leaves + 1):
        assert player.says().startswith(f"Set-up {number}/{leaves}")
        read, shown = read + player.says(), shown | set(player.shows())
        player.press("a")
    assert not player.in_menu
    return read, shown


def test_the_guide_shows_every_icon_and_ends_on_start(player):
    icons = {icon for _, seen in scenes(240) for icon, _ in seen.app.page.live.values()}
    read, shown = read_through(player.choose("guide"))
    assert icons <= shown
    assert "say so in the menu ≡" in read and "Hold: undo" in read
    assert "Automa's markers to ★0 ◉4" in player.press("a").says()


@pytest.mark.parametrize(("navaratnas", "workers"), [(False, 3), (True, 4)])
def test_the_guide_sets_up_this_game_also_during_play(tmp_path, navaratnas, workers):
    player = Player(tmp_path, navaratnas=navaratnas, workers=workers)
    read, _ = read_through(player.choose("guide"))
    assert f"with {workers} workers" in read and "Its boat starts where yours does" in read
    assert ("Navaratnas" in read) == ("choose one brown" in read) == navaratnas
    player.press("a a").storage.settings.values.update(navaratnas=not navaratnas, workers=1)
    assert read_through(player.press("y").choose("guide"))[0] == read
    assert player.game.answers == ["done"]


def test_the_new_game_screen_speaks_a_language_that_was_chosen_in_its_menu(player, tmp_path):
    player.press("y").choose("settings", "choice.language", "language.de").press("y y y")
    assert "Stufe" in player.says()
    assert player.says() == Player(tmp_path / "german", language="de").says()
