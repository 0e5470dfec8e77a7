import io
import json
import re
from contextlib import contextmanager

import pytest
from PIL import Image

from rajas_automa.ui.app import UNSEEN_MS
from rajas_automa.ui.flow.menu import Menu
from workshop import web
from workshop.browser import CHROMIUM, Host, chromium, serving, steady_chance
from workshop.player import Player

PHONE = dict(viewport=dict(width=390, height=664), has_touch=True, is_mobile=True, locale="en-GB")


@pytest.fixture(scope="session")
def site():
    if not web.MICROPYTHON.exists():
        pytest.skip("the page needs MicroPython's WebAssembly build: install Node.js, `make web`")
    return web.site()


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("the page's tests need Chromium on the PATH")
    with chromium() as browser:
        yield browser


def letters(texts):
    """Without the symbols, which the page draws as pictures."""
    return re.sub(r"[\s★◉▶≡⌒⚑♛↻✎✓✗]", "", "".join(texts))


class Tab:
    def __init__(self, page, scratch):
        self.page, self.scratch = page, scratch

    def ready(self):
        self.page.wait_for_selector("body.playing")
        return self

    def reload(self):
        self.page.reload()
        return self.ready()

    def cached(self):
        self.page.wait_for_function("navigator.serviceWorker.controller?.state === 'activated'")
        return self

    def middle_of(self, part):
        box = self.page.locator(f"#{part}").bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def look(self):
        """Wait, as a player does, so that the next press is not too soon."""
        self.page.wait_for_timeout(UNSEEN_MS + 10)
        return self.page

    def tap(self, buttons):
        for button in buttons.split():
            self.look().touchscreen.tap(*self.middle_of(button))
        return self

    def choose(self, *lines):
        for line in lines:
            self.look().get_by_role("menuitem", name=re.compile(f"^{line}(,|$)")).first.tap()
        return self

    @contextmanager
    def fingers(self):
        """Yield a function that puts them at those points. They are lifted at the end."""
        tools, touched = self.look().context.new_cdp_session(self.page), []

        def send(kind, points):
            points = [dict(x=x, y=y, id=number) for number, (x, y) in enumerate(points)]
            tools.send("Input.dispatchTouchEvent", dict(type=kind, touchPoints=points))

        def at(*points, wait=20):
            send("touchMove" if len(points) in touched else "touchStart", points)
            touched.append(len(points))
            self.page.wait_for_timeout(wait)

        yield at
        send("touchEnd", [])

    def picture(self):
        return Image.open(io.BytesIO(self.page.locator("#face").screenshot())).convert("RGB")

    def lines(self):
        """What a screen reader is told."""
        return self.page.locator("[role=status] p").all_text_contents()

    def says(self):
        return " ".join(self.lines())

    def menu(self):
        return self.page.locator("[role=menuitem] span").all_text_contents()

    def shows(self, player):
        """The same words as the gadget. A menu has the same line lit, but all of its lines."""
        drawn, page = letters(self.page.locator("#face text").all_text_contents()), player.app.page
        if isinstance(page, Menu):
            lit = self.page.get_attribute("#lines", "aria-activedescendant") or "line--1"
            assert int(lit.removeprefix("line-")) == page.selected
            rows = [text for row in page.rows for text in (row.label, row.value, *row.details)]
            return drawn.startswith(letters(player.paint.texts[0][:1])) and letters(rows) in drawn
        return drawn == letters(text for text, _ in player.paint.texts)

    def stored(self):
        return self.page.evaluate("localStorage.getItem('rajas-automa')")

    def saved(self):
        """The firmware on CPython, woken on a copy of the browser's files."""
        folder = self.scratch.mktemp("saves")
        for path, content in json.loads(self.stored()).items():
            (folder / path.removeprefix("/saves/")).write_bytes(content.encode("latin-1"))
        return Player(folder)

    def only_says(self, name, language="en"):
        self.page.get_by_role("alert").filter(has_text=web.sentences()[language][name]).wait_for()
        return not self.page.locator("#buttons:visible, #screen:visible").count()


class Phone:
    """One browser's storage and tabs, and a host that has the site in a sub-folder."""

    def __init__(self, context, url, folder, scratch, mishaps):
        self.context, self.url, self.folder, self.scratch = context, url, folder, scratch
        self.mishaps = mishaps  # by the end of an address, what the host does in place of its job
        self.asked, self.errors = [], []
        context.on("request", lambda request: self.asked.append(request.url))
        context.on("weberror", lambda error: self.errors.append(error.error))

    def visit(self, script="", path="", until="load"):
        page = self.context.new_page()
        page.add_init_script(steady_chance(len(self.context.pages)) + script)
        page.goto(self.url + path, wait_until=until)
        return Tab(page, self.scratch)

    def play(self, script=""):
        return self.visit(script).ready()

    def holding(self, item):
        """A tab that has found this in the browser."""
        return self.play(f"localStorage['rajas-automa'] ??= {json.dumps(item)};")


@pytest.fixture
def new_phone(site, browser, tmp_path, tmp_path_factory):
    folder, phones, mishaps = tmp_path / "host/games/rajas", [], {}
    web.write(site, folder)

    class Unlucky(Host):
        def do_GET(self):
            found = [mishap for end, mishap in list(mishaps.items()) if self.path.endswith(end)]
            (found[0] if found else Host.do_GET)(self)

    def new_phone(**options):
        context = browser.new_context(**PHONE | options)
        phones.append(Phone(context, host + "games/rajas/", folder, tmp_path_factory, mishaps))
        return phones[-1]

    with serving(tmp_path / "host", Unlucky) as host:
        yield new_phone
        for phone in phones:
            phone.context.close()
    for phone in phones:
        assert [url for url in phone.asked if not url.startswith((phone.url, f"blob:{host}"))] == []
        assert not phone.errors


@pytest.fixture
def phone(new_phone):
    return new_phone()


@pytest.fixture
def in_game(phone):
    """A tab on a game's first screen, and the same game on CPython."""
    tab = phone.play().tap("a")
    return tab, tab.saved()
