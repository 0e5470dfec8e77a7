"""The built site: offline, upgraded, on a home screen, and when it cannot start."""

import shutil
import threading
import tomllib
from functools import partial

import pytest

from rajas_automa.ui.draw.pack import languages
from workshop import web
from workshop.browser import Host

SENTENCES = web.sentences()


@pytest.fixture
def built_with(site, tmp_path, monkeypatch):
    def build(python):
        source = shutil.copytree(web.SOURCE, tmp_path / "changed")
        with (source / "gadget.py").open("a") as file:
            file.write(python)
        monkeypatch.setattr(web, "SOURCE", source)
        return web.site()

    return build


@pytest.fixture
def newer(built_with):
    """A build that differs only inside its firmware, which says so in the tab's title."""
    return built_with("import js; js.document.title = 'newer'")


def look_for_an_upgrade(tab):
    """Return what became of the newer build's worker."""
    tab.page.evaluate("""async () => {
        const registration = await navigator.serviceWorker.ready;
        registration.onupdatefound = () => { window.worker = registration.installing; };
        window.worker = registration.installing ?? registration.waiting;
        registration.update();
    }""")
    tab.page.wait_for_function("['activated', 'redundant'].includes(window.worker?.state)")
    return tab.page.evaluate("worker.state")


def caches(tab):
    return tab.page.evaluate("caches.keys()")


def test_it_is_small_and_the_same_at_each_build(site):
    assert web.compressed_size(site) < 450_000
    assert web.site() == site


def test_each_language_has_each_sentence():
    def names(table):
        return {name: isinstance(text, dict) and names(text) for name, text in table.items()}

    tables = tomllib.loads((web.SOURCE / "sentences.toml").read_text(encoding="utf-8"))
    assert set(languages()) <= tables.keys()
    for sentences in tables.values():
        assert names(sentences) == names(tables["en"])
        assert "Markus Brand" in sentences["credit"] and "Mauro Gibertoni" in sentences["credit"]


def test_after_one_visit_it_works_offline_licences_and_all(phone, in_game):
    tab, player = in_game
    tab.cached().page.close()
    shutil.rmtree(phone.folder)
    phone.context.set_offline(True)
    tab = phone.visit(path="index.html?from=a-link").ready()
    assert tab.tap("a").reload().shows(player.press("a"))
    text = tab.tap("y").choose("Settings", "Licences").says()
    for notice in ("Rajas Automa contributors", "Open Font License", "Damien P. George"):
        assert notice in text
    assert tab.page.evaluate("sheet.scrollWidth") == 390
    tab.page.mouse.wheel(0, 5000)
    tab.look().touchscreen.tap(25, 25)  # the way back is still at the top
    assert tab.tap("y y").shows(player)


def test_a_newer_build_replaces_the_cached_one_and_keeps_the_saves(phone, in_game, newer):
    tab, player = in_game
    (old,) = caches(tab.tap("a").cached())
    tab.page.evaluate("caches.open('another site').then(() => {})")
    web.write(newer, phone.folder)
    tab.page.reload(wait_until="commit")
    tab.page.wait_for_function("document.title === 'newer'")
    assert tab.ready().shows(player.press("a"))
    assert len(caches(tab)) == 2 and "another site" in caches(tab) and old not in caches(tab)
    shutil.rmtree(phone.folder)
    assert tab.reload().page.title() == "newer"


def test_an_upgrade_does_not_interrupt_play(phone, in_game, newer):
    tab, player = in_game
    tab.cached().reload().tap("y")
    web.write(newer, phone.folder)
    assert look_for_an_upgrade(tab) == "activated"
    assert tab.page.title() != "newer" and tab.shows(player.press("y"))
    assert tab.reload().page.title() == "newer"


@pytest.mark.parametrize("late", ["micropython.wasm", "index.html"])
def test_half_an_upload_leaves_the_old_build_working(phone, in_game, site, newer, late):
    tab, player = in_game
    tab.cached()
    arrived = {name: content for name, content in newer.items() if not name.endswith(late)}
    web.write({"index.html": site["index.html"]} | arrived, phone.folder)
    assert look_for_an_upgrade(tab) == "redundant"
    assert tab.reload().shows(player) and tab.page.title() != "newer"


def half_once(phone, name):
    """The host sends half of that file as if it were all, and lets the browser keep it."""

    def send(host):
        phone.mishaps.pop(name, None)
        content = next(phone.folder.rglob("index.html" if name == "/" else name)).read_bytes()
        host.send_response(200)
        host.send_header("Content-Type", host.guess_type("a.html" if name == "/" else name))
        host.send_header("Last-Modified", "Fri, 01 Jan 2100 00:00:00 GMT")  # so it never changes
        host.send_header("Cache-Control", "max-age=600")
        host.end_headers()
        host.wfile.write(content[: len(content) // 2])

    phone.mishaps[name] = send


def keeps_whole(tab, site):
    lengths = tab.page.evaluate("""async () => {
        const cache = await caches.open((await caches.keys()).at(-1));
        const files = await cache.matchAll();
        return Promise.all(files.map(async (file) => (await file.blob()).size));
    }""")
    return sorted(lengths) == sorted(len(site[name]) for name in site if name != "offline.js")


@pytest.mark.parametrize("name", ["page.js", "micropython.wasm", "firmware.bin"])
def test_half_a_file_at_a_first_visit_is_not_kept(phone, site, name):
    half_once(phone, name)
    tab = phone.visit(until="commit")
    # It mends itself, or else at that button.
    tab.page.wait_for_function("""() => {
        if (document.body?.className === "trouble" && navigator.serviceWorker.controller) {
            window.clicked ??= (document.getElementById("again").click(), true);
        }
        return document.body?.className === "playing";
    }""")
    assert keeps_whole(tab.cached(), site)
    shutil.rmtree(phone.folder)
    assert tab.reload().tap("a").saved().game
    phone.errors.clear()


@pytest.mark.parametrize("name", ["/", "firmware.bin"])
def test_half_a_file_in_an_upgrade_is_not_kept(phone, in_game, newer, name):
    tab, player = in_game
    tab.cached()
    web.write(newer, phone.folder)
    half_once(phone, name)
    assert look_for_an_upgrade(tab) == "activated"
    assert keeps_whole(tab, newer) and not phone.mishaps
    assert tab.reload().shows(player) and tab.page.title() == "newer"


def test_a_cache_that_was_dropped_is_filled_at_the_next_visit(phone, in_game, site):
    tab, player = in_game
    tab.page.evaluate("name => caches.delete(name)", *caches(tab.cached()))
    tab.reload()
    assert any(tab.look() and caches(tab) and keeps_whole(tab, site) for _ in range(50))
    shutil.rmtree(phone.folder)
    assert tab.reload().shows(player)


def test_a_host_may_redirect_the_folder_to_its_index(phone):
    def redirect(host):
        host.send_response(302)
        host.send_header("Location", "index.html")
        host.end_headers()

    phone.mishaps["/"] = redirect
    player = phone.play().tap("a").cached().saved()
    assert phone.play().shows(player)


def test_a_load_that_stalls_shows_how_far_it_is_then_says_so_and_may_yet_end(phone):
    goes_on = threading.Event()
    phone.mishaps["firmware.bin"] = lambda host: (goes_on.wait(60), Host.do_GET(host))
    tab = phone.visit("delete Navigator.prototype.serviceWorker", until="commit")
    tab.page.wait_for_function("document.querySelector('progress')?.position > 0.5")
    assert tab.page.get_by_role("progressbar").is_visible()
    assert tab.page.get_by_role("alert").inner_text() == ""
    assert tab.only_says("stalled") and tab.page.get_by_role("button", name="again").is_visible()
    goes_on.set()
    assert tab.ready().tap("a").saved().game


def test_chromium_would_add_it_to_a_home_screen(phone):
    tab = phone.play().cached()
    tools = phone.context.new_cdp_session(tab.page)
    faults = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
    manifest = tools.send("Page.getAppManifest")
    assert not manifest["errors"] and manifest["manifest"]["startUrl"] == phone.url


def test_without_webassembly_it_says_so_in_the_language_of_the_browser(new_phone):
    tab = new_phone(locale="pl-PL").visit("delete window.WebAssembly")
    assert tab.only_says("browser", "pl")


def test_without_javascript_it_says_so(new_phone):
    page = new_phone(java_script_enabled=False).visit().page
    assert SENTENCES["en"]["browser"] in page.locator("#cover").inner_text()


def test_a_file_that_is_missing_or_cut_short_gets_a_sentence(phone):
    tab, paths = phone.play("delete Navigator.prototype.serviceWorker"), phone.folder.glob("*/*")
    phone.context.route("**", lambda route: route.continue_())  # which turns the cache off
    for path in sorted(paths):
        whole = path.read_bytes()
        # A script is cut between two functions, where what is left is still sound.
        cut = whole[: whole.rfind(b"\nexport ")] if b"\nexport " in whole else whole[:-30]
        for damage in (path.unlink, partial(path.write_bytes, cut)):
            damage()
            tab.page.reload()
            assert tab.only_says("load"), path.name
        path.write_bytes(whole)
    tab.reload()
    assert phone.errors  # the causes go to the console
    phone.errors.clear()


def test_a_fault_in_the_firmware_gets_its_own_error_screen(phone, built_with):
    web.write(
        built_with("from rajas_automa.ui.flow.table import Table\nTable.undo = lambda _: {}[7]"),
        phone.folder,
    )
    tab = phone.play().tap("a a")
    with tab.page.expect_console_message(lambda message: "Traceback" in message.text):
        tab.tap("hold")
    assert "KeyError" in " ".join(tab.lines())
    assert tab.tap("a").shows(tab.saved())
