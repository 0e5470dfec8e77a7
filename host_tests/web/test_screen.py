"""How the page looks at each size and on each screen, and what a screen reader gets."""

import importlib.util
import io

import pytest
from PIL import Image, ImageChops

from rajas_automa.ui.draw import pack
from rajas_automa.ui.flow import test_screen
from rajas_automa.ui.flow.menu import Menu
from workshop import web
from workshop.player import NARROW
from workshop.scenes import scenes

AXE = web.MICROPYTHON.parents[1] / "axe-core/axe.min.js"
PHONES = [(320, 568), (360, 640), (375, 553), (390, 664), (390, 844), (430, 932)]
SIZES = [*PHONES, (568, 320), (844, 390), (844, 340), (820, 1180), (1440, 800)]
BUTTONS = ("a", "b", "x", "y", "hold")


@pytest.fixture(scope="module")
def vector(site, tmp_path_factory):
    """The page's painter, on CPython."""
    folder = tmp_path_factory.mktemp("packs")
    (folder / "sizes.json").write_bytes(web.firmware()["/lib/rajas_automa/ui/packs/sizes.json"])
    found = importlib.util.spec_from_file_location("vector", web.SOURCE / "vector.py")
    module = importlib.util.module_from_spec(found)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pack, "FOLDER", f"{folder}/")
        found.loader.exec_module(module)
    return module.VectorPainter()


def difference(one, other):
    """The most in any patch of 8 x 8 pixels, which is too coarse to see how edges are smoothed."""
    patches = [
        image.convert("RGB").resize((25, 30), Image.Resampling.BILINEAR) for image in (one, other)
    ]
    return max(most for _, most in ImageChops.difference(*patches).getextrema())


@pytest.mark.parametrize("language", pack.languages())
def test_each_screen_looks_as_on_the_gadget_and_is_told_in_words(new_phone, vector, language):
    drawn = []
    for name, player in scenes(NARROW, language=language):
        page, image = player.app.page, player.image().crop((0, 0, 200, 240))
        if isinstance(page, test_screen.TestScreen):
            continue
        first, page.first = getattr(page, "first", 0), 0  # the gadget's own scrolling
        vector.begin(language, False)
        page.draw(vector)
        lines, page.first = vector.menu_lines, first
        told = " ".join([*vector.lines(), *(words for *_, words in lines), *vector.keys.values()])
        assert not set(told) & set("★◉▶≡⌒⚑♛↻✎✗●◆○#<") and len(vector.lines()) > 0, name
        if not isinstance(page, Menu) or sum(lines[-1][:2]) <= vector.menu_between[1]:
            drawn.append((name, image, "".join(vector.canvas.parts + [line[2] for line in lines])))

    viewport = dict(width=2000, height=(len(drawn) // 10 + 1) * 240)
    page = new_phone(viewport=viewport, is_mobile=False).play().page
    cells = "".join(f'<svg width="200" height="240">{svg}</svg>' for *_, svg in drawn)
    page.evaluate(
        """cells => {
            const all = document.body.appendChild(document.createElement("div"));
            all.style = "position: fixed; inset: 0; line-height: 0; text-align: left";
            all.style.background = "var(--ground)";
            all.innerHTML = cells;
        }""",
        cells,
    )
    page.add_style_tag(content="text { font-kerning: none !important; }")  # the gadget has none
    shot = Image.open(io.BytesIO(page.screenshot()))
    assert len(drawn) > 130
    for number, (name, image, _) in enumerate(drawn):
        x, y = number % 10 * 200, number // 10 * 240
        assert difference(image, shot.crop((x, y, x + 200, y + 240))) < 40, name


def test_the_screen_fills_each_size_and_the_buttons_fit_a_thumb(new_phone):
    tab = new_phone().play().tap("a a")
    gadget = tab.saved().image().crop((0, 0, 200, 240))
    for width, height in SIZES:
        tab.page.set_viewport_size(dict(width=width, height=height))
        screen, face = (tab.page.locator(part).bounding_box() for part in ("#screen", "#face"))
        if width > height:
            assert face["height"] == pytest.approx(height, abs=1)
        else:
            assert screen["width"] == width
            assert face["width"] == pytest.approx(min(width, (height - 176) / 1.2), abs=1)
        boxes = [tab.page.locator(f"#{button}").bounding_box() for button in BUTTONS]
        main, *others = (box["width"] * box["height"] for box in boxes)
        assert main > 2 * max(others), (width, height)
        assert min(min(box["width"], box["height"]) for box in boxes) >= 44
        assert height - boxes[0]["y"] - boxes[0]["height"] < 150
        extent = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
        assert tab.page.evaluate(extent) == [width, height]
        assert difference(tab.picture(), gadget) < 40


def test_every_buttons_words_fit_it_in_every_language(phone, vector):
    tab, icons = phone.play(), {"a": "turn score ending result new choose next", "y": "menu back"}
    icons |= {
        "b": "taken crossed deny too yes yours up more",
        "x": "empty bridge no change down less",
    }
    words = []
    for language in pack.languages():
        vector.begin(language, False)
        words.append(("hold", vector.say("item", "undo")))
        words += [("a", vector.spoken(vector.say("item", line))) for line in ("crossed", "mend")]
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
    tab.tap("y x")
    assert tab.lines()[-1] == "Undo, Quarry" and tab.page.inner_text("#a span") == "Undo"
    tab.look().get_by_role("menuitem", name="Undo").dispatch_event("click")
    assert tab.shows(player.press("hold"))
    assert tab.page.get_by_role("button", disabled=True).count() == 3


def test_axe_finds_no_fault(new_phone):
    phone = new_phone(viewport=dict(width=390, height=844))

    def faults(tab):
        tab.page.evaluate(AXE.read_text(encoding="utf-8"))
        found = tab.page.evaluate("axe.run({rules: {'target-size': {enabled: true}}})")
        assert len(found["passes"]) > 10
        return [(f["id"], [node["html"] for node in f["nodes"]]) for f in found["violations"]]

    tab = phone.play()
    assert faults(tab) == []
    for buttons in ("a", "a", "y", "a", "y b a", "y b b b a", "x a", "a"):
        assert faults(tab.tap(buttons)) == [], tab.says()
    tab.page.set_viewport_size(dict(width=568, height=320))
    assert faults(tab.tap("y")) == []
    assert faults(phone.visit(path="licences.html")) == []
    assert faults(phone.visit("delete window.WebAssembly")) == []
