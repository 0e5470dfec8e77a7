"""This screen, that button."""

import pytest

from rajas_automa.ui.draw import placement
from rajas_automa.ui.draw.pack import languages
from support import stored
from workshop.player import Player
from workshop.scenes import scenes


def until(player, wanted):
    while not wanted(player.game.prompt()):
        player.press("a")
    return player


def test_from_first_power_up_a_alone_gets_through_the_rounds(player):
    assert "Medium" in player.says() and "Random" in player.says() and "Off" in player.says()
    assert "go first" in player.press("a").says()
    assert "Quarry First free space Discard this tile Row" in player.press("a").says()
    assert "Last worker! Press ★" in player.press("a a").says()
    assert "score" in player.shows()
    assert "Pass the elephant. Got the Mogul? It is yours." in player.press("a").says()
    assert player.press("a").says().startswith("R2")


def test_the_score_shows_all_three_levels_and_its_help_names_each_bonus(tmp_path):
    player = Player(tmp_path, handicap_fame=2).press("a")
    says = until(player, lambda prompt: prompt.get("bonuses")).says()
    prompt = player.game.prompt()
    assert "Fame and money to ★{fame} ◉{money}".format(**prompt) in says
    assert "Medium ★+{} ◉+{}".format(*prompt["gain"]) in says
    for level, (fame, money) in prompt["points"].items():
        assert f"{level.title()} ★+{fame + 2} ◉+{money}" in says
    assert "With handicap +2/+0" in says
    assert "Boat +1" in player.paint.lines()
    assert "Money 12: boat +1" in player.press("y").choose("help").press("a").says()


def test_b_and_x_are_acknowledged_by_name(player):
    assert "Empty: row 1, col. 1" in player.press("a a x").says()
    assert "Full: quarry" in player.press("b").says()
    assert "Undo Full: quarry My markers crossed" in player.press("y").says()
    until(player.press("y"), lambda prompt: "bridge" in prompt["answers"])
    assert "Bridge: worker +1" in player.press("x").says()


def test_a_shuffle_is_not_mentioned(player):
    until(player.press("a"), lambda prompt: ["shuffle"] in prompt["cards"])
    assert player.paint.lines()[1:] == ["Palace 4", "Raja Man Singh", "Automa's next turn ▶"]


def test_undo_to_the_start_and_the_same_presses_give_the_same_screens(player):
    screens, buttons = [player.press("a").image()], []
    for button in player.usual_game():
        assert player.image() != screens[-1]  # even two like placements differ
        screens.append(player.image())
        buttons.append(button)
    for screen in screens[-2::-1]:
        assert "Undone" in player.press("hold").says()
        player.app.page.undone = None
        assert player.redraw().image() == screen
    assert player.press("hold").image() == screens[0]
    assert [player.press(button).image() for button in buttons] == screens[1:]
    assert stored(player.folder)[0][2] == len(buttons)


def test_a_marker_that_is_2_off_is_corrected_directly(player):
    player.press("a a y").choose("correct", "number.money").press("b b a")
    assert player.says().startswith("R1 ◉6")
    player.press("b y").choose("correct", "forget")
    assert player.game.answers[-1] == "forget"


def test_this_round_lists_the_placements(player):
    assert "1  Quarry Row 1, column 1 2  Quarry Row 3, column 2" in (
        player.press("a a a y").choose("round").says()
    )


def test_abandoning_takes_more_than_a_double_press_and_leaves_no_trace(player):
    assert player.press("a a y").choose("abandon").press("a").game
    assert "New game" in player.press("y").choose("abandon", "yes").says()
    assert stored(player.folder)[0::2] == (None, [])


@pytest.mark.parametrize(("arrows", "lit"), [("up", "Yes"), ("down", "No"), ("down down", "No")])
def test_the_arrow_that_points_at_an_answer_never_lights_the_other(player, arrows, lit):
    assert f"> {lit}" in player.press("a y").choose("abandon").press(arrows).paint.lines()


def test_every_question_opens_on_no_answer():
    questions = ("abandon", "a game of the list", "a withdrawn game")
    asked = [
        sorted(seen.app.page.live) for name, seen in scenes(240) if name in questions or "?" in name
    ]
    assert asked == [["down", "up", "y"]] * 6


def test_the_joystick_moves_through_menus_and_plays_no_turn(player):
    player.press("centre centre right up down left")
    assert player.game.answers == []
    assert "Fame" in player.press("y down down right").says()
    assert "Help" in player.press("left").says()


@pytest.mark.parametrize(
    ("width", "turned", "up"), [(240, 0, "b"), (240, 1, "x"), (320, 0, "x"), (320, 1, "b")]
)
def test_the_upper_button_moves_up(tmp_path, width, turned, up):
    player = Player(tmp_path, width, upside_down=bool(turned))
    assert "Set up for two" in player.press(f"{up} a").says()


def test_the_languages_are_listed_by_their_own_names_and_a_wrong_one_is_easy_to_take_back(player):
    player.press("y").choose("settings", "choice.language")
    names = [
        "Deutsch",
        "English",
        "Español",
        "Français",
        "Italiano",
        "Nederlands",
        "Polski",
        "Português",
    ]
    assert "English ✓" in player.says()
    for code, name in zip(languages(), names, strict=True):
        player.choose(f"language.{code}")
        assert [row.label for row in player.app.page.rows] == names
        assert name + " ✓" in player.says() and player.says().count("✓") == 1
        assert stored(player.folder)[1]["language"] == code
    assert "Idioma Português" in player.press("y").says()
    assert "Language English" in player.press("a").choose("language.en").press("y").says()


def test_help_explains_each_live_button_of_each_game_screen(player):
    for _ in player.press("a").usual_game(30):
        icons = [icon for icon, _ in player.app.page.keys().values()]
        assert len(player.press("y").choose("help").says()) > 60
        if player.view.stage == "score":  # the elephant, the race, and the bonuses' spaces
            player.press("a a" + " a" * bool(player.view.bonuses))
        legend = player.press("a").says()
        assert all(
            player.table.say("key", icon).replace("\n", " ") in legend for icon in [*icons, "hold"]
        )
        assert not player.press("a").in_menu


def test_the_test_screen_counts_presses_until_y_is_held(player):
    player.press("y").choose("settings", "test")
    assert "Y: 2" in player.press("a y y").says()
    assert "Brightness" in player.press("hold").says()


def test_an_error_is_shown_and_saved_and_one_press_returns_to_the_game(player, monkeypatch):
    before = player.press("a a").image()
    player.expects_errors = True
    with monkeypatch.context() as patch:
        patch.setattr(placement, "_small_place", lambda *_: 1 // 0)
        assert "ZeroDivisionError" in player.press("a").says().replace(" ", "")
        assert "in placement" in (player.folder / "error.txt").read_text()
        assert "Sorry" in player.press("a").says()  # again, but only on a press
        assert "Undo" in player.press("y").says()  # the way out
        player.press("y")
    assert player.press("b").image() == before
