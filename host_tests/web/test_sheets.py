"""Menus, questions, numbers and help, which the page shows as HTML."""

import pytest

from rajas_automa.ui.draw.pack import languages
from rajas_automa.ui.flow.play import GamePage
from workshop.player import NARROW
from workshop.scenes import scenes

SMALL, ON_ITS_SIDE, TABLET = (320, 568), (568, 320), (820, 1180)
IN_SIGHT = """parts => parts.filter((part) => {
    const { left, top, right, bottom } = part.getBoundingClientRect(), x = (left + right) / 2;
    return ![top + 2, bottom - 2].every((y) => part.contains(document.elementFromPoint(x, y)));
}).map((part) => part.outerHTML)"""


def out_of_sight(tab, parts):
    assert tab.page.locator(parts).count()
    return tab.page.locator(parts).evaluate_all(IN_SIGHT)


def in_focus(tab):
    return tab.page.evaluate("document.activeElement.name || document.activeElement.innerText")


# The first screen


@pytest.mark.parametrize("language", languages())
def test_the_first_screen_says_what_this_is_and_shows_every_choice_at_once(new_phone, language):
    tab = new_phone(locale=language).play()
    assert "Rajas of the Ganges" in tab.page.inner_text(".intro")
    assert tab.page.locator("#buttons:visible").count() == 0
    assert tab.page.locator("#sheet :is(input, select)").count() == 3 + 3 + 1 + 2
    for size in (SMALL, ON_ITS_SIDE, (390, 664), (390, 750), (844, 340), TABLET, (1180, 820)):
        assert (
            out_of_sight(tab.resized(size), ".intro p, .line input, select, .notes, .main") == []
        ), size
        assert tab.cut_off() == [], size
        assert tab.grow_type(2).cut_off() == [], size
        tab.grow_type(1)


def test_each_choice_takes_one_tap_and_the_pace_follows(phone):
    tab = phone.play()
    tab.look().get_by_role("radio", name="Easy").tap()
    tab.look().get_by_role("radio", name="Automa").tap()
    tab.look().get_by_role("switch", name="Navaratnas").tap()
    assert "The Automa crosses in about round 8" in tab.lines()
    tab.page.get_by_role("combobox", name="Automa's fame").select_option(label="+5")
    tab.page.get_by_role("combobox", name="Automa's money").select_option(label="-1")
    assert tab.lines()[-3:] == [
        "The Automa crosses in about round 5",
        "Such games set no Best",
        "Start",
    ]
    assert tab.reload().page.get_by_role("radio", name="Easy").is_checked()
    setup = tab.tap("a").saved().game.setup
    assert (setup.level, setup.first, setup.navaratnas) == ("easy", "automa", True)
    assert setup.handicap == (5, -1)


def test_the_keys_work_each_control_and_tab_moves_the_lit_line(phone):
    tab = phone.play()

    def keys(names):
        for name in names.split():
            tab.look().keyboard.press(name)
        return in_focus(tab)

    assert keys("ArrowDown") == "level"  # round from Start, as on the gadget
    for _ in range(2):  # in a hurry, since these keys cannot be a double tap
        tab.page.keyboard.press("ArrowLeft")
    assert keys("Tab a") == "first"
    assert keys("ArrowDown Space") == "navaratnas"
    assert keys("x x a") == "handicap_fame"
    assert keys("Tab Tab Tab") == "Start"
    keys("Enter")
    setup = tab.saved().game.setup
    assert (setup.level, setup.first, setup.navaratnas) == ("hard", "you", True)
    assert setup.handicap == (1, 0)


def test_the_first_screen_changes_its_language_and_each_language_has_its_lang(phone):
    tab = phone.play().tap("y").choose("Settings", "Language")
    spoken = tab.page.locator("#sheet li [lang]").evaluate_all("all => all.map(one => one.lang)")
    assert spoken == languages()
    assert tab.choose("Polski").page.get_by_role("button", pressed=True).inner_text() == "Polski"
    assert tab.tap("y y y").lines()[0] == "Nowa gra" and tab.menu()[0].startswith("Poziom")


# Lists


def test_a_menu_shows_all_its_lines_and_none_of_the_four_buttons(in_game):
    tab, player = in_game
    assert tab.tap("a y").shows(player.press("a y")) and len(tab.menu()) == 10
    assert out_of_sight(tab, "#sheet li") == []
    assert tab.page.locator("#buttons:visible, #screen:visible").count() == 0
    usual = tab.page.locator("#sheet li").first.bounding_box()["height"]
    assert tab.grow_type(2).page.locator("#sheet li").first.bounding_box()["height"] > 1.9 * usual


def test_a_long_menu_scrolls_by_finger_and_keys_and_keeps_its_place(in_game):
    tab = in_game[0].resized((320, 420)).tap("y")

    def scrolled():
        return tab.look().evaluate("sheet.scrollTop")

    with tab.fingers() as at:
        for step in range(0, 80, 10):
            at((160, 300 - step))
        at((160, 230), wait=300)
    place = scrolled()
    assert place > 30 and tab.lines()[0] == "Level: Medium"
    assert tab.choose("Settings").tap("y") and scrolled() == place
    tab.page.mouse.wheel(0, -900)
    for _ in range(3):
        tab.look().keyboard.press("ArrowDown")
    assert in_focus(tab) == "Abandon game" and out_of_sight(tab, ":focus") == []


def test_the_licences_add_nothing_to_the_browsers_history(in_game):
    tab, player = in_game
    length = tab.tap("y").choose("Settings", "Licences").page.evaluate("history.length")
    for _ in range(3):
        assert tab.tap("y").choose("Licences").page.evaluate("history.length") == length
    assert tab.tap("y y y").shows(player)


def double_tap(tab, first, second):
    """Both are made before either is sent, so that a slow computer cannot part their times."""
    tab.look().evaluate(
        """targets => targets.map((target) => [target, new MouseEvent("click", {bubbles: true})])
            .forEach(([target, click]) => document.querySelector(target).dispatchEvent(click))""",
        [first, second],
    )
    return tab


def test_a_second_tap_does_nothing_to_whatever_has_come_up_under_the_finger(phone):
    tab = phone.play().choose("Set-up guide").tap("a a a a")
    assert double_tap(tab, ".main", ".main").lines()[0] == "Set-up 6/7"
    assert double_tap(tab, "header button", "header button").lines()[0] == "New game"
    player = double_tap(tab, ".main", "#y").saved()
    assert tab.shows(player) and not player.game.answers
    assert double_tap(tab, "#y", "#sheet li button").shows(player.press("y"))


def test_a_switch_that_a_stray_tap_has_hit_shows_what_it_is(phone):
    tab = phone.play().tap("y")
    tab.look().evaluate("""() => {
        const now = performance.now(), send = (target, event) => {
            Object.defineProperty(event, "timeStamp", {value: now});
            document.querySelector(target).dispatchEvent(event);
        };
        for (const target of ["header button", "[role=switch]"]) {
            send(target, new PointerEvent("pointerdown", {bubbles: true}));
            send(target, new MouseEvent("click", {bubbles: true}));
        }
    }""")
    assert not tab.page.get_by_role("switch").is_checked()
    assert not tab.tap("a").saved().game.setup.navaratnas


# Numbers


def test_a_typed_number_is_taken_or_gets_its_range_and_changes_nothing(in_game):
    tab, _ = in_game
    tab.tap("y").choose("Correct", "Money")
    field = tab.page.get_by_role("textbox", name="Money")
    assert (field.input_value(), field.get_attribute("inputmode")) == ("4", "numeric")
    tab.page.keyboard.type("062")  # over what is shown, with no tap on the field
    assert tab.tap("a").saved().view.money == 62
    for typed, money in (("0", 0), (" 199 ", 199), ("\uff11\uff12", 12)):  # a Japanese keyboard's
        assert tab.tap("y").choose("Correct", "Money").type(typed).saved().view.money == money
    stored = tab.tap("y").choose("Correct", "Money").stored()
    for typed in ("", "200", "-1", "6.5", "6,5", "1e2", "1 2", "abxyu", '"><b>', "9" * 40, "٣x"):
        tab.type(typed)
        assert tab.page.locator("#fault").inner_text() == "Money: enter 0 to 199.", typed
        assert (field.input_value(), field.get_attribute("aria-invalid")) == (typed, "true")
        assert tab.stored() == stored
    tab.page.keyboard.type("7")
    tab.look().keyboard.press("Enter")
    assert tab.saved().game.answers[-2:] == ["correct money 12", "correct money 7"]


def test_your_totals_are_on_one_form_and_so_is_a_date(in_game):
    tab, _ = in_game

    def played():
        return tab.saved().storage.history.last_games()[0]

    assert "Your money: enter 0 to 199." in tab.win().tap("b").type("31", "620").lines()
    assert played().your_fame is None
    tab.page.keyboard.type("62")  # the focus is on the one that was refused
    assert tab.tap("a") and (played().your_fame, played().your_money) == (31, 62)
    tab.tap("b").choose("Change them").type("1", "").look().keyboard.press("Escape")
    assert tab.menu() == ["Change them", "Clear them"] and played().your_fame == 31
    tab.tap("y y").choose("History", "Victory", "Set the date")
    assert "Day: enter 1 to 28." in tab.type("2027", "2", "29").lines()
    tab.look().get_by_role("textbox", name="Month").fill("13")
    assert "Month: enter 1 to 12." in tab.tap("a").lines()
    tab.look().get_by_role("textbox", name="Month").fill("3")
    assert tab.tap("a") and played().date == "2027-03-29"


@pytest.mark.parametrize(
    ("size", "left", "times"),
    [(SMALL, 250, 1), (ON_ITS_SIDE, 110, 1), ((390, 664), 330, 2), (TABLET, 780, 1)],
)
def test_the_number_pad_covers_neither_a_field_nor_its_button(new_phone, size, left, times):
    """The pad leaves that much of the height."""
    tab = new_phone(locale="pl").play().resized(size).grow_type(times).tap("a").win().tap("b")
    tab.page.keyboard.type("200")
    for _ in range(2):  # and with the range
        tab.resized((size[0], left)).look()
        assert out_of_sight(tab, "[inputmode], .main") == []
        tab.resized(size).tap("a")
    assert "od 0 do 199" in tab.says()


# Every kind of page


def every_sheet(on_cpython, language):
    paint, sheets = on_cpython(language), {}
    for name, player in scenes(NARROW, language=language):
        page = player.app.page
        # A phone has no test screen, and other lines on those pages.
        is_a_sheet = not isinstance(page, GamePage) and name != "test screen"
        if is_a_sheet and page.title not in ("new-game", "settings", "history", "last-games"):
            sheets.setdefault(paint.sheet_of(page), name)
    assert len(sheets) >= 59
    return sheets


def showing(tab, html):
    tab.page.evaluate("html => { sheet.innerHTML = html, sheet.scrollTop = 0; }", html)
    return tab


@pytest.mark.parametrize("language", languages())
def test_no_word_of_any_sheet_is_cut_off(new_phone, on_cpython, language):
    tab, sheets = new_phone(locale=language).play(), every_sheet(on_cpython, language)
    for html, name in sheets.items():
        assert not set(showing(tab, html).says()) & set("★◉▶≡⌒⚑♛↻✎✓✗"), name  # its font has none
    for size, times in ((SMALL, 1), (ON_ITS_SIDE, 1), ((390, 664), 2), (ON_ITS_SIDE, 2)):
        tab.resized(size).grow_type(times)
        cut = {
            name: words for html, name in sheets.items() if (words := showing(tab, html).cut_off())
        }
        assert cut == {}, (size, times)


@pytest.mark.parametrize(
    ("size", "times", "colours"),
    [
        (SMALL, 1, {}),
        (ON_ITS_SIDE, 1, {}),
        (TABLET, 1, {}),
        (SMALL, 2, {}),
        (ON_ITS_SIDE, 2, {}),
        ((390, 844), 1, dict(forced_colors="active", color_scheme="light")),
        ((390, 844), 1, dict(forced_colors="active", color_scheme="dark")),
    ],
)
def test_axe_finds_no_fault_on_any_kind_of_page(new_phone, size, times, colours):
    phone = new_phone(**colours)
    tab = phone.play().resized(size).grow_type(times)
    way = "Set-up guide|a a a a a a|y|a|a|y|This round|y|Correct|Fame|200|y y|Settings|Language|y"
    way += "|Licences|y|Back up|a y|History|y|Abandon game|No|win|b|a"
    assert tab.faults() == []
    for step in way.split("|"):
        if step == "win":
            tab.win()
        elif step.isdigit():
            tab.type(step)
        else:
            (tab.tap if step.islower() else tab.choose)(step)
        assert tab.faults() == [], tab.says()
    assert phone.visit("delete window.WebAssembly").faults() == []
