import base64
import io
import json

import pytest
from PIL import Image

from rajas_automa.ui.app import UNSEEN_MS
from workshop import web
from workshop.browser import CHROMIUM, chromium, serving, steady_chance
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

    def middle_of(self, button):
        box = self.page.locator(f"#{button} span").bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def look(self):
        """Wait, as a player does, so that the next press is not too soon."""
        self.page.wait_for_timeout(UNSEEN_MS + 10)
        return self.page

    def tap(self, buttons):
        for button in buttons.split():
            self.look().touchscreen.tap(*self.middle_of(button))
        return self

    def pixels(self):
        url = self.page.evaluate("document.querySelector('canvas').toDataURL()")
        image = Image.open(io.BytesIO(base64.b64decode(url.split(",")[1])))
        return image.convert("RGB").resize((240, 240), Image.Resampling.NEAREST).tobytes()

    def lines(self):
        return self.page.locator("[role=status] p").all_text_contents()

    def shows(self, player):
        assert self.lines() == player.paint.lines()
        return self.pixels() == player.image().tobytes()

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
        return not self.page.locator("button:visible, canvas:visible").count()


class Phone:
    """One browser's storage and tabs, and a host that has the site in a sub-folder."""

    def __init__(self, context, url, folder, scratch):
        self.context, self.url, self.folder, self.scratch = context, url, folder, scratch
        self.asked, self.errors = [], []
        context.on("request", lambda request: self.asked.append(request.url))
        context.on("weberror", lambda error: self.errors.append(error.error))

    def visit(self, script="", path=""):
        page = self.context.new_page()
        page.add_init_script(steady_chance(len(self.context.pages)) + script)
        page.goto(self.url + path)
        return Tab(page, self.scratch)

    def play(self, script=""):
        return self.visit(script).ready()


@pytest.fixture
def new_phone(site, browser, tmp_path, tmp_path_factory):
    folder, phones = tmp_path / "host/games/rajas", []
    web.write(site, folder)

    def new_phone(**options):
        context = browser.new_context(**PHONE | options)
        phones.append(Phone(context, host + "games/rajas/", folder, tmp_path_factory))
        return phones[-1]

    with serving(tmp_path / "host") as host:
        yield new_phone
        for phone in phones:
            phone.context.close()
    for phone in phones:
        elsewhere = {url for url in phone.asked if not url.startswith(phone.url)}
        assert elsewhere <= {host + "favicon.ico"}  # Chromium's own wish, on licences.txt
        assert not phone.errors


@pytest.fixture
def phone(new_phone):
    return new_phone()


@pytest.fixture
def in_game(phone):
    """A tab on a game's first screen, and the same game on CPython."""
    tab = phone.play().tap("a")
    return tab, tab.saved()
