"""Nothing is lost to a reload, a killed tab, a second tab or a storage that fails."""

import json

import pytest
from playwright.sync_api import Error

from support import SAMPLES
from workshop.player import Player

FILL = """
for (let size = 1 << 23, number = 0; size; ) {
    try { localStorage.setItem(number++, "x".repeat(size)); } catch { size >>= 1; }
}"""
REFUSED = "Object.defineProperty(window, 'localStorage', {get() { throw Error('denied'); }});"
PLAIN_HTTP = "for (const name of ['storage', 'serviceWorker']) delete Navigator.prototype[name];"
RELEASED = (SAMPLES / "format-2/page-item.json").read_text()


def warns(tab, player):
    return player.table.say("foot", "unsaved") in tab.lines()


def test_a_reload_returns_to_the_same_screen(in_game):
    tab, player = in_game
    for number, button in enumerate(player.usual_game(20)):
        tab.tap(button)
        if number % 8 == 0:
            assert tab.reload().shows(player)


def test_a_killed_tab_has_saved_its_last_press(phone, in_game):
    tab, player = in_game
    tab.tap("a a b")
    with tab.page.expect_event("crash"), pytest.raises(Error):
        tab.page.goto("chrome://crash")
    phone.asked = [url for url in phone.asked if not url.startswith("chrome:")]
    assert phone.play().shows(player.press("a a b"))


def test_a_press_is_one_write_of_all_the_files(phone):
    tab = phone.play("""
        window.writes = [];
        const write = Storage.prototype.setItem;
        Storage.prototype.setItem = function (key, text) {
            writes.push(key);
            write.call(this, key, text);
        };
    """).tap("a")
    tab.page.evaluate("writes.length = 0")
    assert tab.tap("a a y y").page.evaluate("writes") == ["rajas-automa"] * 2


@pytest.mark.parametrize("script", ["", PLAIN_HTTP], ids=["https", "plain http"])
def test_whichever_tab_is_in_front_plays_on_from_the_other(phone, script):
    first = phone.play(script).tap("a")
    player, second = first.saved(), phone.play(script)
    for tab in (second, first, second):
        tab.page.bring_to_front()
        assert tab.tap("a a").shows(player.press("a a"))
    assert first.reload().tap("a").shows(player.press("a"))
    assert second.saved().game.answers == player.game.answers


def test_a_press_on_a_screen_that_another_tab_has_outdated_only_brings_it_up_to_date(phone):
    deaf = phone.play("addEventListener('storage', (event) => event.stopImmediatePropagation())")
    player = deaf.tap("a").saved()
    stored = phone.play().tap("a a").stored()
    assert deaf.shows(player)
    assert deaf.tap("a").shows(player.press("a a")) and deaf.stored() == stored


def test_back_from_another_site_it_plays_on_from_what_another_tab_did_meanwhile(phone):
    tab = phone.play("addEventListener('pageshow', (event) => { window.kept = event.persisted; })")
    player = tab.tap("a").saved()
    (phone.folder / "elsewhere.html").write_text('<link rel="icon" href="icon-192.png">')
    for _ in range(8):  # until it is the back/forward cache's copy, which a browser may drop
        tab.cached().page.goto(phone.url + "elsewhere.html")
        phone.play().tap("a").page.close()
        tab.page.evaluate("history.back()")
        tab.page.wait_for_function("'kept' in window && document.body.className === 'playing'")
        assert tab.tap("a").shows(player.press("a a"))
        if tab.page.evaluate("kept"):
            break
    assert tab.page.evaluate("kept")


@pytest.mark.parametrize("locale", ["en-GB", "de-DE"])  # the second is stored at once
def test_lasting_storage_is_asked_for_once_the_player_has_saved_something(new_phone, locale):
    counting = "window.asked = 0; navigator.storage.persist = async () => { asked++; }"
    tab = new_phone(locale=locale).play(counting)
    assert tab.tap("y y").page.evaluate("asked") == 0
    assert tab.tap("a").page.evaluate("asked") == 1
    assert tab.tap("a a").page.evaluate("asked") == 1


def test_the_note_of_an_undo_is_there_after_a_reload(in_game):
    tab, _ = in_game
    lines = tab.tap("a a a a hold").lines()
    assert "Undone: Scoring" in lines and tab.reload().lines() == lines


def test_what_release_1_1_0_stored_opens_whole(phone):
    tab = phone.holding(RELEASED)
    assert tab.lines()[:2] == ["R4  Ruhm 15  Geld 27  Arbeiter 5/5", "Steinbruch"]
    saved = tab.tap("hold").saved()
    assert (len(saved.game.answers), saved.game.undos, saved.game.setup.level) == (17, 2, "hard")
    (played,) = saved.storage.history.last_games()
    assert (played.result, played.fame, played.money) == ("won", 13, 26)


def test_with_storage_full_play_goes_on_and_is_saved_once_there_is_room(in_game):
    tab, player = in_game
    before = tab.stored()
    tab.page.evaluate(FILL)
    assert not warns(tab, player)
    assert warns(tab.tap("a a"), player)
    assert tab.stored() == before
    tab.page.evaluate("localStorage.clear()")
    assert tab.tap("a").shows(player.press("a a a"))
    assert tab.reload().shows(player)


def test_with_storage_refused_play_goes_on(phone, tmp_path):
    tab, player = phone.play(REFUSED), Player(tmp_path / "new")
    screens = set()
    for _ in range(3):
        assert warns(tab, player)
        screens.add(tab.tap("a").says())
    assert len(screens) == 3


@pytest.mark.parametrize(
    ("item", "kept"),
    [
        (RELEASED[:-40], {"game.dat", "history.dat", "settings.dat", "steps.dat"}),
        (RELEASED[: RELEASED.index("settings.dat")], {"game.dat", "history.dat"}),
        *[(junk, set()) for junk in ("half {", "", "null", "[]", '{"/lib/gadget.py": "0"}')],
    ],
    ids=range(7),
)
def test_an_item_that_is_damaged_is_set_aside_and_saving_goes_on(phone, item, kept):
    tab = phone.holding(item)
    assert "rajas-automa.bad1" in tab.lines()
    assert tab.page.evaluate("localStorage['rajas-automa.bad1']") == item
    assert {path.removeprefix("/saves/") for path in json.loads(tab.stored())} == kept
    player = tab.tap("a a a").saved()
    assert player.game.answers and tab.reload().shows(player)


def test_a_damaged_item_stays_until_there_is_room_for_its_copy(phone, tmp_path):
    tab = phone.play(f"localStorage['rajas-automa'] = 'half {{'; {FILL}").tap("a a")
    assert warns(tab, Player(tmp_path / "new")) and tab.stored() == "half {"
    tab.page.evaluate(
        "Object.keys(localStorage).forEach((key) => key < 'a' && delete localStorage[key])"
    )
    assert tab.tap("a").saved().game.answers == ["done"]
    assert tab.page.evaluate("localStorage['rajas-automa.bad1']") == "half {"
