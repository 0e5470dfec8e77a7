"""What a window, a terminal or a web page gets from the firmware."""

import pytest

from rajas_automa.displays import DISPLAYS
from rajas_automa.ui.draw.layout import Layout
from rajas_automa_tools.play.computer_app import click


def middle_of(player, text):
    boxes = player.paint.boxes(dict(player.paint.texts)[text])
    return boxes[0][0], (boxes[0][1] + boxes[0][3]) // 2


def test_a_screen_is_told_as_text_with_its_pictures_and_buttons(player):
    paint = player.press("a a").paint
    assert paint.lines()[0] == "R1  ◆  ○  ○  ★0  ◉4"
    assert "[#]  [ ]  [ ]  [ ]  Row 1, column 1" in paint.lines()
    assert (paint.keys["y"], paint.keys["x"]) == ("≡ Menu", "Stack is empty")
    player.press("y down")
    assert [line[0] for line in paint.lines()].count(">") == 1


def test_a_click_chooses_the_line_that_it_is_on(player):
    click(player.app, player.paint.line_at(*middle_of(player, "Level")))
    assert "> Level  Hard" in player.paint.lines()
    assert player.paint.line_at(100, 10) is None
    assert player.paint.line_at(230, middle_of(player, "Level")[1]) is None
    click(player.app, player.paint.line_at(*middle_of(player, "Start")))
    assert player.paint.line_at(100, 100) is None
    click(player.app, 0)
    assert player.game.answers == []


def test_a_scrolled_menu_stays_where_it_is_when_a_line_in_sight_is_chosen(player):
    player.press("a y up")
    place = middle_of(player, "Settings")
    click(player.app, player.paint.line_at(*place))
    assert middle_of(player.press("y"), "Settings") == place


@pytest.mark.parametrize(
    ("draw", "cause"),
    [
        (lambda paint: paint.text("宮", 9, 99), "lacks a letter"),
        (lambda paint: paint.measure("a宮"), "lacks a letter"),
        (lambda paint: paint.text("Palace", 230, 99), "leaves the screen"),
        (lambda paint: paint.picture("lotus", -1, 0), "leaves the screen"),
        (lambda paint: paint.canvas.rect(0, 239, 1, 2, 0), "leaves the screen"),
    ],
)
def test_nothing_is_left_out_in_silence(player, draw, cause):
    with pytest.raises(ValueError, match=cause):
        draw(player.paint)


def test_the_layout_follows_the_displays_own_description():
    mirrored = DISPLAYS["waveshare-1.3"]._replace(width=280, left="xbay", right="")
    layout = Layout(mirrored, upside_down=False)
    assert sorted(layout.tabs, key=layout.tabs.get) == list("xbay")
    assert (layout.tabs["a"][0], layout.bar, layout.button_for["up"]) == (0, (40, 280), "x")
