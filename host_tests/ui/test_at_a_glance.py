"""A game's screen gives its order large, and in words that a newcomer can follow."""

import re
import tomllib

import pytest

from rajas_automa.displays import DISPLAYS
from rajas_automa.rules.cards import BALCONIES, MARKETS, ROOMS, TERRACES
from rajas_automa.ui.draw.pack import languages
from rajas_automa.ui.flow.play import GamePage
from rajas_automa_tools.play.canvas import RgbCanvas
from workshop.assets import TEXTS
from workshop.assets.fonts import FONTS
from workshop.player import WatchedPainter
from workshop.scenes import scenes

ORDER_CAPITALS, LEAST_TYPE = 24, 20  # in pixels


def texts_of(language):
    return tomllib.loads((TEXTS / f"{language}.toml").read_text(encoding="utf-8"))


def order_of(view, texts, in_brief, result):
    """What the hand must do, worked out from the game and not from the screen."""
    headline, word = texts["headline"], texts["order"]
    markers = [f"★{min(view.fame, 999)}", f"◉{min(view.money, 999)}"]
    if view.stage == "start":
        return [headline[view.first], *markers]
    if view.stage == "score":
        given = [bonus.gives for bonus in view.bonuses]
        return markers + [f"+{given.count(kind)}" for kind in set(given)]
    if view.stage == "end":
        return [headline[result]]
    if view.both_crossed:
        return [headline["compare"]]
    if view.stage == "over":
        return markers if view.you_crossed else [headline["over"]]

    space, tile, boat = view.placement
    if space in ROOMS:
        place = [f"{headline['palace']} {ROOMS.index(space) + 1}"]
    elif space in MARKETS:
        place = [headline["market"], word[space]]
    elif space in BALCONIES:
        place = [headline["balcony"], word[space.partition("-to-")[0]]]
    elif space in TERRACES:
        place = [headline["terrace"], word[space.removeprefix("take-")]]
    else:
        place = [headline[space or "pass"]]
    if in_brief:  # what an undo or a correction changes on the table is then the order
        return place[:1] + markers
    return place + [str(number) for number in tile or ()] + [f"+{boat}"] * bool(boat)


def game_screens(language):
    for name, player in scenes(240, language=language):
        if isinstance(player.app.page, GamePage) and name not in ("error", "stopped"):
            yield name, player


@pytest.mark.parametrize("language", languages())
def test_the_order_and_only_the_order_is_large_and_nothing_is_small(language):
    painters = [WatchedPainter(RgbCanvas(d.width, d.height), d) for d in DISPLAYS.values()]
    large = {name for name, font in FONTS.items() if font.capitals >= ORDER_CAPITALS}
    texts, stages, spaces = texts_of(language), set(), set()
    for name, player in game_screens(language):
        view = player.view
        stages.add(view.stage)
        spaces.add(view.placement.space)
        briefs = ("undone scoring", "undone finale", "with both", "out of workers")
        in_brief = any(words in name for words in briefs)
        result = {"changed": "lost", "withdrawn on the screen": "withdrawn"}.get(name, view.result)
        for paint in painters:
            paint.begin(language, False)
            player.app.page.draw(paint)
            drawn = zip(paint.texts, paint.fonts, strict=True)
            order = [text for (text, _), font in drawn if font in large]
            assert sorted(order) == sorted(order_of(view, texts, in_brief, result)), name
            assert min(FONTS[font].size for font in paint.fonts) >= LEAST_TYPE, name
    assert stages == {"start", "place", "score", "over", "end"}
    assert spaces == {"quarry", "harbour", None, *MARKETS, *ROOMS, *BALCONIES, *TERRACES}


def test_no_screen_says_it_before_it_has_named_the_automa():
    """These few say "it" of something that they have just named: a game, a result or a file."""
    of_something_else = ("abandon", "help end 1", "newer")
    for name, player in scenes(240):
        before = player.says().partition("Automa")[0]
        assert not re.search(r"(?i)\bits?\b", before) or name in of_something_else, name


@pytest.mark.parametrize("language", languages())
def test_a_space_is_refused_under_the_name_that_offered_it(language):
    texts = texts_of(language)
    offered = {space: texts["order"][space] for space in MARKETS}
    offered |= {space: texts["headline"][space] for space in ("quarry", "harbour")}
    offered["room"] = texts["headline"]["palace"] + " {n}"
    for space, name in offered.items():
        assert name.lower() in texts["taken"][space].lower()


@pytest.mark.parametrize("language", languages())
def test_one_word_stands_for_one_thing(language):
    texts = texts_of(language)
    taken = texts["tab"]["taken"].lower()
    for text in (texts["step"]["taken"], texts["key"]["taken"], texts["taken"]["silk"]):
        assert taken in text.lower()
    assert texts["headline"]["over"] == texts["step"]["crossed"]


@pytest.mark.parametrize("language", languages())
def test_a_text_about_the_automas_markers_says_whose_they_are(language):
    texts = texts_of(language)
    for place in (
        "subtitle.markers-to",
        "subtitle.automa-first",
        "foot.corrected",
        "foot.past",
        "key.crossed",
        "help.score",
    ):
        section, name = place.split(".")
        assert "Autom" in texts[section][name], place  # Polish declines the name


@pytest.mark.parametrize("language", languages())
def test_no_symbol_stands_for_fame_or_money_in_a_sentence(language):
    """Spelt out by a screen reader, it would not fit the grammar around it."""
    for section, texts in texts_of(language).items():
        for name, text in texts.items():
            is_the_button = name in ("last-worker", "score-now")
            assert is_the_button or not re.search(r"[★◉](?!\{)", text), f"{section}.{name}"
