"""The page by touch and by keys, beside the firmware on CPython."""

import pytest

from rajas_automa.ui.draw.pack import languages
from workshop.player import Player


@pytest.fixture
def in_game(phone):
    """With its clock stopped, or a slow computer could turn a tap into a hold."""
    phone.context.clock.install()
    tab = phone.play().stop_the_clock().tap("a")
    return tab, tab.saved()


@pytest.mark.parametrize(("width", "height"), [(320, 568), (568, 320), (820, 1180)])
def test_an_evening_by_touch_is_that_of_the_gadget(new_phone, tmp_path, width, height):
    """A whole game with a correction by typing; then another language, a backup and its restore."""
    size = dict(viewport=dict(width=width, height=height))
    tab = new_phone(**size).play()
    tab.look().get_by_role("radio", name="Hard").tap()
    seed = tab.tap("a").saved().game.setup.seed
    player = Player(tmp_path / "same", seed=seed, level="hard").press("a")
    places = [tab.middle_of(button) for button in ("a", "b", "x", "y", "hold")]
    for button in player.usual_game():
        assert tab.tap(button).shows(player)
        live = tab.page.locator("#buttons > :not(#hold)[aria-disabled=false]")
        assert live.evaluate_all("all => all.map(one => one.id)") == sorted(player.paint.keys)
    player.table.answer("correct money 12")
    assert tab.tap("y").choose("Correct", "Money").type("12").shows(player.redraw())
    list(player.usual_ending())
    assert tab.win().shows(player) and tab.saved().game.answers == player.game.answers
    assert [tab.middle_of(button) for button in ("a", "b", "x", "y", "hold")] == places

    tab.tap("y").choose("Settings", "Language", "Deutsch").tap("y")
    with tab.page.expect_download() as download:
        tab.choose("Sichern")
    other = new_phone(**size).play()
    with other.tap("y").choose("Settings").page.expect_file_chooser() as chooser:
        other.choose("Restore")
    chooser.value.set_files(download.value.path())
    other.tap("a").choose("Yes").tap("a")
    assert other.lines()[1] == "Sieg" and other.saved().game.answers == player.game.answers
    assert [game.result for game in other.saved().storage.history.last_games()] == ["won"]
    assert other.tap("a a").saved().game.setup.seed != seed


def test_holding_y_undoes_once_and_a_long_touch_on_a_is_one_press(in_game):
    tab, player = in_game
    x, y = tab.tap("a a").middle_of("a")
    with tab.fingers() as at:
        at((x, y), wait=900)
        at((x + 4, y - 5))  # no finger is quite still
    assert tab.shows(player.press("a a a"))
    with tab.fingers() as at:
        at(tab.middle_of("y"), wait=1400)
    assert tab.shows(player.press("hold"))
    assert tab.tap("hold").shows(player.press("hold"))


@pytest.mark.parametrize("button", ["a", "y", "hold"])
def test_a_swipe_or_a_pinch_from_a_button_is_no_press(in_game, button):
    tab, player = in_game
    x, y = tab.tap("a").middle_of(button)
    player.press("a")
    with tab.fingers() as at:
        for step in (0, 20, 40, 20, 0):  # and back again
            at((x + step, y))
        at((x, y), wait=700)
    with tab.fingers() as at:
        at((x, y))
        at((x, y), (x + 10, y + 10), wait=700)
    tab.look().mouse.move(x, y)
    tab.page.mouse.down()
    tab.page.mouse.move(x + 20, y)
    tab.page.mouse.move(x, y)
    tab.page.mouse.up()
    assert tab.shows(player)
    assert tab.page.locator(".down").count() == 0


def test_enter_held_on_a_button_is_one_press(in_game):
    tab, player = in_game
    tab.page.focus("#a")
    for key in ("Enter", "Space"):
        for _ in range(4):
            tab.look().keyboard.down(key)  # from the second on, as the keyboard's own repeat
        tab.look().keyboard.up(key)
        assert tab.shows(player.press("a")), key


def test_a_dead_button_does_nothing(in_game):
    tab, player = in_game
    tab.tap("b x hold").look().locator("#b").dispatch_event("click")
    tab.look().locator("#x").press("Enter")
    assert tab.shows(player)


def test_a_menu_that_a_focused_button_opens_takes_the_keys_and_gives_them_back(in_game):
    tab, player = in_game
    tab.page.focus("#x")
    for key in ("Tab", "Enter", "Enter"):
        tab.look().keyboard.press(key)
    assert tab.shows(player.press("y centre"))
    for key in ("Escape", "Escape"):
        tab.look().keyboard.press(key)
    assert tab.page.evaluate("document.activeElement.id") == "y"


def test_enter_turns_the_page_of_help_whichever_button_had_the_focus(in_game):
    tab, player = in_game
    tab.tap("a").page.focus("#b")
    for key in ("y", "Enter", "Enter"):
        tab.look().keyboard.press(key)
    assert tab.shows(player.press("a y a a")) and player.app.page.leaf == 1


def test_back_closes_a_menu_at_a_time_and_only_then_leaves(in_game):
    tab, player = in_game

    def back():
        before = tab.page.evaluate("history.back(), sheet.innerHTML")
        tab.page.wait_for_function("before => sheet.innerHTML !== before", arg=before)
        return tab

    tab.tap("y").choose("About").tap("a")
    assert back().shows(player.press("y").choose("about").press("y"))
    assert back().shows(player.press("y"))
    tab.tap("y").choose("Settings", "Language").tap("y y")
    assert back().shows(player)
    tab.page.evaluate("history.back()")
    tab.page.wait_for_url("about:blank")


def test_settings_has_only_what_does_something_here(in_game):
    tab, _ = in_game
    lines = ["Language, English", "Back up", "Restore", "Licences"]
    assert tab.tap("y").choose("Settings").menu() == lines


def test_a_double_tap_is_one_step(in_game):
    tab, player = in_game
    # Both are made before either is sent, so that a slow computer cannot part their times.
    tab.look().evaluate("""() => {
        const taps = [0, 1].map(() => new KeyboardEvent("keydown", {key: "a", bubbles: true}));
        taps.forEach((tap) => document.body.dispatchEvent(tap));
    }""")
    assert tab.shows(player.press("a"))


@pytest.mark.parametrize("in_a_menu", [False, True])
def test_a_lingering_second_tap_counts_from_the_first_ones_lift(in_game, in_a_menu):
    """Their lifts are 650 ms apart, but the second touch follows the first lift by 250."""
    tab, player = in_game
    if in_a_menu:  # its first line opens the languages, and theirs is German
        tab.tap("y").choose("Settings")
        player.press("y").choose("settings")
    tab.look().evaluate(
        """target => {
        const start = performance.now(), send = (kind, Event, after) => {
            const event = new Event(kind, {bubbles: true, isPrimary: true, pointerId: 7});
            Object.defineProperty(event, "timeStamp", {value: start + after});
            document.querySelector(target).dispatchEvent(event);
        };
        for (const [touch, lift] of [[0, 400], [650, 1050]]) {
            send("pointerdown", PointerEvent, touch);
            send("pointerup", PointerEvent, lift);
            send("click", MouseEvent, lift);
        }
    }""",
        "#sheet li button" if in_a_menu else "#a",
    )
    assert tab.shows(player.press("a"))


def test_a_button_that_is_held_as_the_page_loses_the_focus_is_let_go_unpressed(in_game):
    tab, player = in_game
    tab.tap("a a")
    # In one step, or a slow computer could hold Y for long enough before the focus goes.
    was_down = tab.page.evaluate("""() => {
        document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "y", bubbles: true}));
        const wasDown = document.getElementById("y").matches(".down");
        window.dispatchEvent(new Event("blur"));
        return wasDown;
    }""")
    assert was_down
    tab.wait(900)  # long enough for a hold, which would undo
    assert tab.shows(player.press("a a"))
    assert tab.page.locator(".down").count() == 0


def test_the_keys_are_those_of_the_window(in_game):
    tab, player = in_game
    tab.look().click("#a")  # which must not take the focus, and with it Space and Enter
    player.press("a")
    keys = "Space=a Shift+A=a b=b u=hold Control+z=hold Meta+z=hold a=a Enter= Escape= y=y"
    keys += " ArrowDown=down ArrowDown=down ArrowUp=up x=x Escape=y y=y ArrowLeft=left"
    keys += " Control+a= Meta+b= Alt+a= Control+Shift+z= z= y=y Enter=centre ArrowRight=right"
    for key, button in (pair.split("=") for pair in keys.split()):
        tab.look().keyboard.press(key)
        assert tab.shows(player.press(button) if button else player), key


def test_keys_go_by_letter_or_else_by_place_and_do_not_repeat(in_game):
    tab, player = in_game
    for event, button in (
        (dict(key="a", code="KeyQ"), "a"),  # French
        (dict(key="q", code="KeyA"), ""),
        (dict(key="ф", code="KeyA"), "a"),  # Russian
        (dict(key="я", code="KeyZ", ctrlKey=True), "hold"),
        (dict(key="a", code="KeyA", repeat=True), ""),
    ):
        tab.look().dispatch_event("body", "keydown", event)
        assert tab.shows(player.press(button) if button else player), event
    tab.look().keyboard.down("y")
    tab.page.keyboard.press("x")  # before Y is up
    tab.page.keyboard.up("y")
    assert tab.shows(player.press("y x"))


def test_no_part_lets_a_double_tap_zoom(in_game):
    tab, _ = in_game
    allowed = tab.page.evaluate(
        "[...document.querySelectorAll('*')].map(part => getComputedStyle(part).touchAction)"
    )
    assert set(allowed) == {"manipulation"}


def test_the_screen_stays_awake_only_during_a_game(phone):
    tab = phone.play("""
        window.locks = [];
        navigator.wakeLock.request = async () => locks[locks.push({
            released: false, release() { this.released = true; },
        }) - 1];
    """)

    def held():
        return tab.page.evaluate("locks.filter(lock => !lock.released).length")

    assert held() == 0
    tab.tap("a a a")
    assert held() == 1
    tab.page.evaluate("locks[0].release(), document.dispatchEvent(new Event('visibilitychange'))")
    assert held() == 1
    tab.win()
    assert held() == 0


def test_it_starts_in_the_first_of_the_browsers_languages_that_it_has(phone, tmp_path):
    tab = phone.play("""Object.defineProperty(navigator, "languages", {
        value: ["ja", ...location.hash.slice(1).split(",")],
    })""")
    assert tab.shows(Player(tmp_path / "unknown"))
    for language in languages():
        tab.page.evaluate(f"localStorage.clear(), location.hash = '{language}-XX,de'")
        assert tab.reload().shows(Player(tmp_path / language, language=language))
        assert tab.page.get_attribute("html", "lang") == language
        assert tab.page.get_attribute("#credit", "lang") == language
    tab.page.evaluate("location.hash = 'de'")  # a saved choice comes first
    assert tab.reload().page.get_attribute("html", "lang") == languages()[-1] != "de"


def test_memory_stays_level(phone):
    tab = phone.play("""
        const instantiate = WebAssembly.instantiateStreaming;
        WebAssembly.instantiateStreaming = (...given) => instantiate(...given).then(
            (made) => (window.memory = made.instance.exports.memory, made));
    """).tap("a")

    def megabytes_after(presses):
        return tab.page.evaluate(f"""() => {{
            for (let count = 0; count < {presses}; count++) {{
                const press = new KeyboardEvent("keydown", {{key: "au"[count % 2], bubbles: true}});
                Object.defineProperty(press, "timeStamp", {{value: 1e6 + 1000 * count}});
                document.body.dispatchEvent(press);
            }}
            return memory.buffer.byteLength >> 20;
        }}""")

    assert megabytes_after(50) == megabytes_after(150) <= 32
    assert tab.saved().game.undos == 100
