"""The built site: offline, upgraded, on a home screen, and when it cannot start."""

import shutil
from functools import partial

import pytest

from rajas_automa.ui.draw.pack import languages
from workshop import web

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
    assert web.compressed_size(site) <= 600_000
    assert web.site() == site


def test_each_language_has_each_sentence():
    assert set(languages()) <= SENTENCES.keys()
    for sentences in SENTENCES.values():
        assert sentences.keys() == SENTENCES["en"].keys()
        assert "Markus Brand" in sentences["credit"] and "Mauro Gibertoni" in sentences["credit"]


def test_after_one_visit_it_works_offline_licences_and_all(phone, in_game):
    tab, player = in_game
    tab.cached().page.close()
    shutil.rmtree(phone.folder)
    phone.context.set_offline(True)
    tab = phone.visit(path="index.html?from=a-link").ready()
    assert tab.tap("a").reload().shows(player.press("a"))
    tab.page.get_by_role("link").tap()
    tab.page.wait_for_url("**/licences.txt")
    for notice in ("Rajas Automa contributors", "Open Font License", "Damien P. George"):
        assert notice in tab.page.content()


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
        for damage in (path.unlink, partial(path.write_bytes, whole[:-30])):
            damage()
            tab.page.reload()
            assert tab.only_says("load"), path.name
        path.write_bytes(whole)
    tab.reload()
    assert phone.errors  # the causes go to the console
    phone.errors.clear()


def test_a_fault_in_the_firmware_gets_its_own_error_screen(phone, built_with):
    web.write(built_with("app.table.undo = lambda: {}[7]"), phone.folder)
    tab = phone.play().tap("a a")
    with tab.page.expect_console_message(lambda message: "Traceback" in message.text):
        tab.tap("hold")
    assert "KeyError" in " ".join(tab.lines())
    assert tab.tap("a").shows(tab.saved())
