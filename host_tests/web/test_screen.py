"""How a game's screen looks at each size, and what a screen reader gets."""

import io

import pytest
from PIL import Image, ImageChops

from rajas_automa.ui.draw import pack
from rajas_automa.ui.flow.play import GamePage
from workshop.player import NARROW
from workshop.scenes import scenes

PHONES = [(320, 568), (360, 640), (375, 553), (390, 664), (390, 844), (430, 932)]
SIZES = [*PHONES, (568, 320), (844, 390), (844, 340), (820, 1180), (1440, 800)]
BUTTONS = ("a", "b", "x", "y", "hold")


def difference(one, other):
    """The most in any patch of 8 x 8 pixels, which is too coarse to see how edges are smoothed."""
    patches = [
        image.convert("RGB").resize((25, 30), Image.Resampling.BILINEAR) for image in (one, other)
    ]
    return max(most for _, most in ImageChops.difference(*patches).getextrema())


@pytest.mark.parametrize("language", pack.languages())
def test_each_screen_looks_as_on_the_gadget_and_is_told_in_words(new_phone, on_cpython, language):
    drawn, vector = [], on_cpython(language)
    for name, player in scenes(NARROW, language=language):
        page, image = player.app.page, player.image().crop((0, 0, 200, 240))
        if isinstance(page, GamePage):
            vector.begin(language, False)
            page.draw(vector)
            lines = vector.lines()
            assert not set(" ".join([*lines, *vector.keys.values()])) & set("★◉▶≡⌒⚑♛↻✎✗●◆○#<"), name
            assert lines and not [line for line in lines if line[0].islower() or line[0] == "+"]
            drawn.append((name, image, "".join(vector.canvas.parts)))

    viewport = dict(width=2000, height=(len(drawn) // 10 + 1) * 240)
    page = new_phone(viewport=viewport, is_mobile=False).play().page
    cells = "".join(f'<svg width="200" height="240">{svg}</svg>' for *_, svg in drawn)
    page.evaluate(
        """cells => {
            const all = document.body.appendChild(document.createElement("div"));
            all.style = "position: fixed; inset: 0; z-index: 2; line-height: 0; text-align: left";
            all.style.background = "var(--ground)";
            all.innerHTML = cells;
        }""",
        cells,
    )
    page.add_style_tag(content="text { font-kerning: none !important; }")  # the gadget has none
    shot = Image.open(io.BytesIO(page.screenshot()))
    assert len(drawn) > 80
    for number, (name, image, _) in enumerate(drawn):
        x, y = number % 10 * 200, number // 10 * 240
        assert difference(image, shot.crop((x, y, x + 200, y + 240))) < 40, name


def test_the_screen_fills_each_size_and_the_buttons_fit_a_thumb(new_phone):
    tab = new_phone().play().tap("a a")
    gadget = tab.saved().image().crop((0, 0, 200, 240))
    for width, height in SIZES:
        tab.page.set_viewport_size(dict(width=width, height=height))
        screen = tab.page.locator("#screen").bounding_box()
        if width > height:
            assert (
                screen["height"] == pytest.approx(height, abs=1) and screen["width"] > height / 1.2
            )
        else:
            below = max(176, 0.26 * height)
            assert screen["width"] == width
            assert screen["height"] == pytest.approx(min(1.2 * width, height - below), abs=1)
        boxes = [tab.page.locator(f"#{button}").bounding_box() for button in BUTTONS]
        main, *others = (box["width"] * box["height"] for box in boxes)
        assert main > 2 * max(others), (width, height)
        assert min(min(box["width"], box["height"]) for box in boxes) >= 44
        assert height - boxes[0]["y"] - boxes[0]["height"] < 150
        extent = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
        assert tab.page.evaluate(extent) == [width, height]
        assert difference(tab.picture(), gadget) < 40


def size_of(tab, part):
    return tab.page.locator(part).evaluate("part => parseFloat(getComputedStyle(part).fontSize)")


def test_the_buttons_grow_on_a_tablet_and_with_the_systems_font(in_game):
    tab, _ = in_game
    usual = size_of(tab.tap("a"), "#b"), tab.page.locator("#b").bounding_box()["height"]
    for width, height in ((820, 1180), (1180, 820)):
        tab.page.set_viewport_size(dict(width=width, height=height))
        assert size_of(tab, "#b") > 1.5 * usual[0]
        assert tab.page.locator("#b").bounding_box()["height"] > 1.5 * usual[1]
    tab.page.set_viewport_size(dict(width=390, height=664))
    assert size_of(tab.grow_type(1.3), "#b") > 1.2 * usual[0]
    assert size_of(tab.grow_type(2), "#b") > 1.8 * usual[0]


@pytest.mark.parametrize("times", [1, 1.3, 2])
def test_every_buttons_words_fit_it_in_every_language(phone, on_cpython, times):
    tab, icons = phone.play().tap("a").grow_type(times), {"a": "turn score ending result new"}
    icons |= {"b": "taken crossed deny too yes yours", "x": "empty bridge no change", "y": "menu"}
    words = []
    for language in pack.languages():
        vector = on_cpython(language)
        words.append(("hold", vector.say("item", "undo")))
        for button, names in icons.items():
            words += [(button, vector.spoken(vector.say("key", name))) for name in names.split()]
    for width, height in SIZES:
        tab.page.set_viewport_size(dict(width=width, height=height))
        too_long = """words => words.filter(([id, text]) => {
            const button = document.getElementById(id);
            button.querySelector("span").textContent = text;
            const room = button.getBoundingClientRect();
            return [...button.querySelectorAll("span, svg")].some((part) => {
                const { left, top, right, bottom } = part.getBoundingClientRect();
                return left < room.left || right > room.right
                    || top < room.top || bottom > room.bottom;
            });
        })"""
        assert tab.page.evaluate(too_long, words) == [], (width, height)


def test_a_screen_reader_gets_the_screen_in_words_and_buttons_that_it_can_click(in_game):
    tab, player = in_game
    tab.look().get_by_role("button", name="Show Automa's next turn", exact=True).dispatch_event(
        "click"
    )
    assert tab.shows(player.press("a"))
    assert tab.lines() == [
        "R1  Fame 0  Money 4  Workers 1/3",
        "Quarry",
        "First free space",
        "Discard this tile",
        "Row 3, column 3",
        "Automa's next turn \"Show Automa's next turn\"",
    ]
    names = ["Show Automa's next turn", "Taken, or full", "Stack is empty", "Menu", "Undo"]
    for name, key in zip(names, "ABXYU", strict=True):
        button = tab.page.get_by_role("button", name=name, exact=True, disabled=False)
        assert button.get_attribute("aria-keyshortcuts").split()[0] == key
    tab.look().get_by_role("button", name="Menu").dispatch_event("click")
    assert tab.page.get_by_role("form", name="Level: Medium").is_visible()
    tab.look().get_by_role("button", name="Undo Quarry").dispatch_event("click")
    assert tab.shows(player.press("hold"))
    assert tab.page.get_by_role("button", disabled=True).count() == 3


def test_a_screen_reader_gets_whole_sentences_and_the_level_in_play(in_game):
    tab, _ = in_game
    said = [" ".join(line.split()) for line in tab.lines()]
    assert said[1:3] == ["You go first", "Automa's markers to Fame 0 Money 4"]
    said = [" ".join(line.split()) for line in tab.tap("a a a a").lines()]
    assert said[1].startswith("Fame and money to Fame ") and said[2] == "Level: Medium"
    assert "Pass the elephant. Got the Mogul? It is yours." in said


def test_in_light_forced_colours_a_games_screen_keeps_its_own(new_phone):
    tab = new_phone(forced_colors="active", color_scheme="light").play().tap("a a")
    assert difference(tab.picture(), tab.saved().image().crop((0, 0, 200, 240))) < 40
    for button in ("a", "b"):  # the one icon is dark and the other light
        icon = Image.open(io.BytesIO(tab.page.locator(f"#{button} svg").screenshot())).convert("L")
        darkest, lightest = icon.crop(
            [side // 4 * n for n in (1, 3) for side in icon.size]
        ).getextrema()
        assert lightest - darkest > 120
