"""Every screen on every display in every language, and the builder that makes their assets."""

import random
import shutil
from itertools import chain, combinations, product
from pathlib import Path

import pytest

from rajas_automa.displays import DISPLAYS
from rajas_automa.rules.automa import Placement
from rajas_automa.rules.cards import BALCONIES, LEVELS, MARKETS, ROOMS, TERRACES
from rajas_automa.rules.game import RESULTS
from rajas_automa.ui.draw.pack import FOLDER, languages
from rajas_automa.ui.draw.painter import BODY, SMALL
from rajas_automa_tools.play.canvas import RgbCanvas
from storage.saves import finished
from workshop import assets
from workshop.assets.texts import AssetError, language_parts
from workshop.player import OF_WIDTH, Player, WatchedPainter
from workshop.scenes import scenes

MOST_SHAPES = 300  # that the Pico's canvas lists


def overlap(one, other):
    """Glyph boxes may share an edge pixel, as accents and descenders do."""
    return (
        min(one[2], other[2]) - max(one[0], other[0]) > 1
        and min(one[3], other[3]) - max(one[1], other[1]) > 1
    )


def around(boxes):
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def faults_of(paint):
    """The canvas itself refuses whatever would leave the display."""
    assert len(paint.canvas.shapes) <= MOST_SHAPES
    if small := paint._loaded.get(SMALL.encode()):  # the builder leaves only this much beside it
        used = len(paint._after_fonts) - len(paint._free) - len(small)
        assert used <= assets.SCREEN_MEMORY
    texts = [(text, around(boxes), boxes) for text, at in paint.texts if (boxes := paint.boxes(at))]
    for (text, box, boxes), (other, other_box, others) in combinations(texts, 2):
        if overlap(box, other_box) and any(overlap(*pair) for pair in product(boxes, others)):
            yield text, other
    for x, y, width, height in paint.layout.tabs.values():
        for text, box, _ in texts:
            tab = (x, y, x + width, y + height)
            if overlap(box, tab) and around([box, tab]) != tab:
                yield text, "a tab"


def random_play(folder, language):
    """States that no scene has together, such as an undo to a quarry with empty stacks."""
    player, chance = Player(folder, language=language).press("a"), random.Random(1)
    for step in range(150):
        yield f"step {step}", player.press(chance.choice(["a", "a", "a", "b", "x", "x", "hold"]))


@pytest.mark.parametrize("language", languages())
def test_every_screen_fits_in_every_state_on_any_display_either_way_up(language, tmp_path):
    painters = [WatchedPainter(RgbCanvas(d.width, d.height), d) for d in OF_WIDTH.values()]
    faults = []
    for name, player in chain(scenes(240, language=language), random_play(tmp_path, language)):
        table, page = player.table, player.app.page
        as_it_was = table.charge, table.unsaved
        states = product(painters, (False, True), (None, 0, 3), (False, True))
        for paint, upside_down, table.charge, table.unsaved in states:
            paint.begin(language, upside_down)
            page.draw(paint)
            faults += [(name, paint.layout.width, *fault) for fault in faults_of(paint)]
            warnings = [text for text, _ in paint.texts].count(paint.say("foot", "unsaved"))
            assert warnings == table.unsaved or name == "test screen", name
        table.charge, table.unsaved = as_it_was
    assert faults == []


@pytest.mark.parametrize("language", languages())
def test_texts_that_are_joined_on_the_device_fit_too(language, tmp_path):
    player = Player(tmp_path, language=language).press("a a a a a hold")
    left, right = player.paint.layout.bar
    for space in (*MARKETS, *ROOMS, *BALCONIES, *TERRACES, "quarry", None):
        player.app.page.view.placement = Placement(space, None, 0)  # in brief, after that undo
        assert list(faults_of(player.redraw().paint)) == []
        assert player.paint.measure(player.paint.lines()[2], BODY) <= right - left, space

    for number, level in enumerate(LEVELS):
        player.storage.history.record(number, finished(level=level, handicap=(-3, -3)))
    player.press("y").choose("history").press("a")
    mends = [*({"result": result} for result in reversed(RESULTS)), {"withdrawn": True}]
    for played, mend in product(player.storage.history.last_games(), mends):
        player.storage.history.mend(played, **mend, yours=[199, 199])
        player.press("y a" + " down" * (2 - played.id))
        assert list(faults_of(player.paint)) + list(faults_of(player.press("a").paint)) == []
        player.press("y")


@pytest.mark.parametrize("upside_down", [False, True])
@pytest.mark.parametrize("name", DISPLAYS)
def test_each_icon_stands_beside_its_own_button(tmp_path, name, upside_down):
    display, player = DISPLAYS[name], Player(tmp_path).press("a a")
    paint = WatchedPainter(RgbCanvas(display.width, display.height), display)
    paint.begin("en", upside_down)
    player.app.page.draw(paint)
    # Whether it is on the right, and in which quarter of the height.
    places = (
        [(1, 0), (1, 1), (1, 2), (1, 3)]
        if display.width == 240
        else [(0, 0), (0, 3), (1, 0), (1, 3)]
    )
    for (right, quarter), icon in zip(places, ("turn", "taken", "empty", "menu"), strict=True):
        [(left, top, end, bottom)] = paint.boxes(dict(paint.pictures)[icon])
        wanted = (1 - right, 3 - quarter) if upside_down else (right, quarter)
        assert (left > display.width / 2, (top + bottom) // 120) == wanted
        assert min(left, display.width - end) < 20


def test_the_pico_lcd_2s_keys_have_the_tabs_of_their_corners():
    """Top left, bottom left, top right and bottom right, as in the drawing in tiacsys/bridle."""
    display = DISPLAYS["waveshare-2.0"]
    assert [display.buttons[key] for key in display.left + display.right] == [15, 3, 17, 2]


def test_in_greyscale_dice_and_levels_are_still_told_apart_by_name():
    seen = {name: player.says().lower() for name, player in scenes(240)}
    for space in BALCONIES + TERRACES:
        assert all(word in seen[space] for word in space.split("-") if word not in ("to", "take"))
    for name in ("score", "history"):
        assert all(level in seen[name] for level in ("easy", "medium", "hard"))


def test_the_packs_in_the_firmware_are_what_the_builder_makes():
    packs = {path.name: path.read_bytes() for path in Path(FOLDER).iterdir()}
    assert packs == assets.build(), "run `make assets`"
    assert set(languages()) >= {"de", "en", "es", "fr", "it", "nl", "pl", "pt"}


def test_adding_a_language_is_adding_one_file(tmp_path, monkeypatch):
    english = (assets.TEXTS / "en.toml").read_text(encoding="utf-8")
    shutil.copy(assets.TEXTS / "en.toml", tmp_path)
    (tmp_path / "xx.toml").write_text(english.replace('"Palace"', '"Pałac"'), encoding="utf-8")
    monkeypatch.setattr(assets, "TEXTS", tmp_path)
    assert "Pałac".encode() in assets.build()["xx.pack"]


@pytest.mark.parametrize(
    ("text", "changed", "cause"),
    [
        ('"Palace"', '"Palace of the Mogul"', "headline.palace: .* pixels wide"),
        ('"Palace"', '"宮殿"', "has no '宮'"),
        ("It sells nothing", "Itsellsnothingwhatsoeveratall", "a word is too long"),
        ("It sells nothing", "It sells nothing" + ", and so on" * 20, "lines"),
        ('palace = "Palace"\n', "", "headline.palace"),
        ('"R{}"', '"R"', "label.round"),
    ],
)
def test_the_build_fails_on_a_text_that_would_not_show(tmp_path, text, changed, cause):
    english = assets.TEXTS / "en.toml"
    table = tmp_path / "xx.toml"
    table.write_text(english.read_text(encoding="utf-8").replace(text, changed), encoding="utf-8")
    with pytest.raises(AssetError, match=cause):
        language_parts(table, english)
