"""The page by touch, by keys and by screen reader, beside the firmware on CPython."""

import pytest

from rajas_automa.ui.draw.pack import languages
from workshop.player import Player

SIZES = [(320, 480), (390, 664), (430, 932), (568, 320), (844, 390), (820, 1180), (1440, 800)]


def test_a_whole_game_by_touch_has_the_pixels_of_the_window(phone, tmp_path):
    tab = phone.play()
    assert tab.shows(Player(tmp_path / "new"))
    seed = tab.tap("a").saved().game.setup.seed
    player = Player(tmp_path / "same", seed=seed).press("a")
    for part in (player.usual_game(), player.usual_ending()):
        for button in part:
            assert tab.tap(button).shows(player)
    saved = tab.saved()
    assert saved.game.answers == player.game.answers
    assert [game.result for game in saved.storage.history.last_games()] == ["won"]
    assert tab.tap("a a").saved().game.setup.seed != seed


def test_a_tap_chooses_the_menu_line_under_it(in_game):
    tab, player = in_game
    tab.tap("y")
    line = player.press("y").paint.line_at(100, 110)
    assert line not in (None, player.app.page.selected)
    box = tab.page.locator("canvas").bounding_box()
    for x, y in ((100, 10), (100, 110)):  # the top bar is no line
        assert tab.shows(player)
        scale = box["width"] / 240
        tab.look().touchscreen.tap(box["x"] + x * scale, box["y"] + y * scale)
    player.app.choose(line)
    assert tab.shows(player)


def test_holding_y_undoes_once_and_a_long_touch_on_a_is_one_press(phone, in_game):
    tab, player = in_game
    fingers = phone.context.new_cdp_session(tab.page)

    def touch(button, milliseconds, end="touchEnd"):
        tab.look()
        x, y = tab.middle_of(button)
        down = dict(type="touchStart", touchPoints=[dict(x=x, y=y)])
        fingers.send("Input.dispatchTouchEvent", down)
        tab.page.wait_for_timeout(milliseconds)
        fingers.send("Input.dispatchTouchEvent", dict(type=end, touchPoints=[]))

    tab.tap("a a")
    touch("a", 900)
    assert tab.shows(player.press("a a a"))
    touch("y", 1400)
    assert tab.shows(player.press("hold"))
    touch("y", 0, "touchCancel")
    assert tab.tap("hold").shows(player.press("hold"))


def test_a_double_tap_is_one_step(in_game):
    tab, player = in_game
    # Both are made before either is sent, so that a slow computer cannot part their times.
    tab.look().evaluate("""() => {
        const taps = [0, 1].map(() => new KeyboardEvent("keydown", {key: "a", bubbles: true}));
        taps.forEach((tap) => document.body.dispatchEvent(tap));
    }""")
    assert tab.shows(player.press("a"))


def test_a_held_button_steps_a_number_until_it_is_let_go(in_game):
    tab, _ = in_game
    tab.tap("y x x a a").page.mouse.move(*tab.middle_of("b"))
    tab.page.mouse.down()
    tab.page.wait_for_function("document.querySelectorAll('[role=status] p')[2].textContent >= 5")
    tab.page.mouse.up()
    lines = tab.lines()
    tab.look()
    assert tab.lines() == lines and lines[1] == "Fame"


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
    tab.page.wait_for_timeout(900)  # long enough for a hold, which would undo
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
    tab.page.keyboard.down("y")
    tab.page.keyboard.press("x")  # before Y is up
    tab.page.keyboard.up("y")
    assert tab.shows(player.press("y x"))


def test_a_screen_reader_gets_named_buttons_that_it_can_click(in_game):
    tab, player = in_game
    for _ in range(2):
        for button in "abxy":
            does = player.paint.keys.get(button)
            name = f"{button.upper()}: {does}" if does else button.upper()
            found = tab.page.get_by_role("button", name=name, exact=True, disabled=not does)
            assert found.get_attribute("id") == button
        assert player.paint.lines()[-1] in tab.page.get_by_role("status").aria_snapshot()
        tab.look().locator("#a").dispatch_event("click")
        assert tab.shows(player.press("a"))
    tab.look().get_by_role("button", name=player.table.say("item", "undo"), exact=True).press(
        "Enter"
    )
    assert tab.shows(player.press("hold"))


def check_the_buttons(tab, player):
    size, screen = tab.page.viewport_size, tab.page.locator("canvas").bounding_box()
    scale = screen["width"] / 240
    for button, (x, y, width, height) in player.paint.layout.tabs.items():
        cap = tab.page.locator(f"#{button} span").bounding_box()
        assert min(cap["width"], cap["height"]) >= 48
        assert 0 <= cap["x"] <= size["width"] - cap["width"]
        label = [screen["x"] + (x + width / 2) * scale, screen["y"] + (y + height / 2) * scale]
        across, down = tab.middle_of(button)
        assert down == pytest.approx(label[1], abs=1)
        assert cap["width"] < (across - label[0]) * (1 if x else -1) < 2 * cap["width"]
        assert tab.page.evaluate("at => document.elementFromPoint(...at).id", label) == button


def test_it_fits_and_fills_each_size_with_a_button_beside_each_label(new_phone):
    tab = new_phone(device_scale_factor=2, locale="de").play().tap("a")
    player, canvas = tab.saved(), tab.page.query_selector("canvas")
    for width, height in SIZES:
        tab.page.set_viewport_size(dict(width=width, height=height))
        tab.page.wait_for_function("canvas => canvas.width >= 2 * canvas.clientWidth", arg=canvas)
        check_the_buttons(tab, player)
        assert canvas.bounding_box()["width"] > 0.65 * min(width, height)
        assert tab.page.locator("#hold").bounding_box()["height"] >= 48
        extent = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
        assert tab.page.evaluate(extent) == [width, height]
        assert tab.shows(player)


def test_upside_down_the_buttons_follow_their_labels(phone, tmp_path):
    player = Player(tmp_path / "turned", upside_down=True)
    files = {f"/saves/{path.name}": path.read_text() for path in player.folder.iterdir()}
    tab = phone.play()
    tab.page.evaluate("files => localStorage.setItem('rajas-automa', JSON.stringify(files))", files)
    assert tab.reload().shows(player)
    check_the_buttons(tab, player)


def test_no_part_lets_a_double_tap_zoom(in_game):
    tab, _ = in_game
    allowed = tab.page.evaluate(
        "[...document.querySelectorAll('*')].map(part => getComputedStyle(part).touchAction)"
    )
    assert set(allowed) == {"manipulation", "none"}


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
    player = tab.tap("a a a").saved()
    assert held() == 1
    tab.page.evaluate("locks[0].release(), document.dispatchEvent(new Event('visibilitychange'))")
    assert held() == 1
    tab.tap(" ".join(player.usual_ending()))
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
