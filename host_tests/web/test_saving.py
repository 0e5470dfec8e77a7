"""Nothing is lost to a reload, a killed tab, a second tab or a storage that fails."""

import pytest
from playwright.sync_api import Error

from workshop.player import Player

FILL = """
for (let size = 1 << 23, number = 0; size; ) {
    try { localStorage.setItem(number++, "x".repeat(size)); } catch { size >>= 1; }
}"""
REFUSED = "Object.defineProperty(window, 'localStorage', {get() { throw Error('denied'); }});"
PLAIN_HTTP = "for (const name of ['locks', 'serviceWorker']) delete Navigator.prototype[name];"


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


def test_a_second_tab_is_told_writes_nothing_and_takes_over_later(phone, in_game):
    first, player = in_game
    second, before = phone.visit(), first.stored()
    assert second.only_says("tab")
    second.page.keyboard.press("a")
    assert second.stored() == before
    assert first.tap("a a").shows(player.press("a a"))
    first.page.close()
    assert second.ready().shows(player)
    assert second.tap("a").saved().game.answers == player.press("a").game.answers


def test_on_plain_http_a_tab_stops_when_another_saves(phone):
    first = phone.play(PLAIN_HTTP).tap("a")
    second = phone.play(PLAIN_HTTP).tap("a")
    assert first.only_says("tab")
    before = second.stored()
    first.page.keyboard.press("a")
    assert first.stored() == second.stored() == before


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
        screens.add(tab.tap("a").pixels())
    assert len(screens) == 3


def test_an_item_that_cannot_be_read_is_left_as_it_is(phone, tmp_path):
    tab = phone.play("localStorage.setItem('rajas-automa', 'half {')").tap("a a")
    assert warns(tab, Player(tmp_path / "new"))
    assert tab.stored() == "half {"
