import importlib
import io
import json
import re
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

import pytest
from PIL import Image, ImageOps

from rajas_automa.ui.app import UNSEEN_MS
from rajas_automa.ui.draw import pack
from rajas_automa.ui.flow.menu import Menu
from rajas_automa.ui.flow.play import GamePage
from workshop import web
from workshop.browser import CHROMIUM, Host, chromium, serving, steady_chance
from workshop.player import Player

PHONE = dict(viewport=dict(width=390, height=664), has_touch=True, is_mobile=True, locale="en-GB")
AXE = web.MICROPYTHON.parents[1] / "axe-core/axe.min.js"
# No test follows a link to another site. This notes whether the page would have allowed it.
STAY_HERE = """window.followed = [], addEventListener("click", (event) => {
    const link = event.target.closest("a");
    if (!link || link.origin === location.origin) return;
    followed.push(!event.defaultPrevented), event.preventDefault();
});"""
CUT_OFF = """() => {
    const shown = sheet.hidden ? link : sheet, found = [];
    const texts = document.createTreeWalker(shown, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const text = texts.currentNode, range = new Range();
        if (getComputedStyle(text.parentNode).clipPath !== "none") continue; // for a screen reader
        const rooms = ".games button > span, button, a, label, li, h2, form";
        const room = text.parentNode.closest(rooms).getBoundingClientRect();
        for (const word of text.data.matchAll(/[^\\s_/-]+/g)) {
            range.setStart(text, word.index), range.setEnd(text, word.index + word[0].length);
            const [box, more] = range.getClientRects();
            const juts = box && (box.left < room.left - 1 || box.right > room.right + 1);
            if (juts || (more && !text.parentNode.matches(".detail"))) found.push(word[0]);
        }
    }
    const boxes = [sheet, ...sheet.querySelectorAll("[inputmode]")];
    const narrow = boxes.filter((box) => box.scrollWidth > box.clientWidth);
    return [...found, ...narrow.map((box) => box.value ?? "the sheet")];
}"""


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


@pytest.fixture(scope="module")
def on_cpython(site, tmp_path_factory):
    """Returns the page's painter in a language, with its `Sheet` as `sheet_of`."""
    folder = tmp_path_factory.mktemp("packs")
    for path, content in web.firmware().items():
        if "/packs/" in path:
            (folder / path.rpartition("/")[2]).write_bytes(content)

    def painter(language):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(pack, "FOLDER", f"{folder}/")
            patch.syspath_prepend(web.SOURCE)
            sheets = importlib.import_module("sheets")
            paint = sheets.VectorPainter()
            paint.begin(language, False)
        paint.sheet_of = lambda page: sheets.Sheet(page, paint).html()
        return paint

    return painter


def letters(texts):
    """Without the symbols, which the page draws as pictures."""
    return re.sub(r"[\s★◉▶≡⌒⚑♛↻✎✓✗]", "", "".join(texts))


class Tab:
    def __init__(self, page, scratch):
        self.page, self.scratch = page, scratch
        self.is_clock_stopped = False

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

    def stop_the_clock(self):
        """From now on the page's time passes only in `wait`, however slow the computer is."""
        self.page.clock.pause_at(datetime.now(UTC) + timedelta(hours=1))
        self.is_clock_stopped = True
        return self

    def wait(self, ms):
        self.page.wait_for_timeout(ms)  # for the browser's own gestures, such as a long touch
        if self.is_clock_stopped:
            self.page.clock.run_for(ms)

    def look(self):
        """Wait, as a player does, so that the next press is not too soon."""
        self.wait(UNSEEN_MS + 10)
        return self.page

    def button(self, name):
        """A game's button, or what does its job on a sheet."""
        on_a_sheet = {"a": ".main", "y": "header button"}.get(name, f"[data-tap={name}]")
        return self.page.locator(f"#{name}:visible, #sheet {on_a_sheet}")

    def tap(self, buttons):
        for button in buttons.split():
            self.look()
            self.button(button).tap(force=True)  # also one that is dead
        return self

    def choose(self, *lines):
        for line in lines:
            named = re.compile(f"^{line}( |$)")
            self.look().locator("#sheet ul").get_by_role("button", name=named).first.tap()
        return self

    def type(self, *numbers):
        """Into a form that has just opened, and so has the focus."""
        for at, number in enumerate(numbers):
            self.look().keyboard.press("Tab" if at else "Control+a")
            self.page.keyboard.press("Backspace")
            self.page.keyboard.type(number)
        return self.tap("a")

    def win(self):
        """From any screen of a game to its result."""
        self.tap("y").choose(self.saved().table.say("item", "crossed"))
        while self.saved().view.stage != "end":
            is_live = self.button("a").count() and self.button("a").is_enabled()
            self.tap("a" if is_live else "b")  # B is Yes
        return self

    def resized(self, size):
        self.page.set_viewport_size(dict(width=size[0], height=size[1]))
        return self

    def grow_type(self, times):
        """As the system's setting does."""
        tools = self.page.context.new_cdp_session(self.page)
        tools.send("Page.setFontSizes", dict(fontSizes=dict(standard=round(16 * times))))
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
            self.wait(wait)

        yield at
        send("touchEnd", [])

    def picture(self):
        shot = Image.open(io.BytesIO(self.page.locator("#screen").screenshot())).convert("RGB")
        return ImageOps.fit(shot, (200, 240))  # the middle, where the picture is

    def lines(self):
        """What a screen reader is told of a game's screen, or else the sheet's text."""
        told = self.page.locator("[role=status] p").all_text_contents()
        return told or re.split(r"\n+", self.page.inner_text("#sheet").strip())

    def says(self):
        return " ".join(self.lines())

    def menu(self):
        lines = self.page.locator("#sheet li").all_inner_texts()
        return [re.sub(r"\n+", ", ", line.strip()) for line in lines]

    def shows(self, player):
        """The same words as the gadget. A menu has all of its lines, and the lit one in focus."""
        page, words = player.app.page, letters(text for text, _ in player.paint.texts)
        if isinstance(page, GamePage):
            return letters(self.page.locator("#picture:visible text").all_text_contents()) == words
        if not isinstance(page, Menu):
            return letters(self.page.locator("#title, #sheet .text").all_text_contents()) == words
        if page.title in ("new-game", "settings"):  # these have other lines on a phone
            return self.lines()[0] == page.heading() and page.rows[0].value in self.menu()[0]
        focus = self.page.evaluate("({...document.activeElement.dataset})")
        assert int(focus.get("tap", focus.get("line", -1))) == page.selected
        rows = [text for row in page.rows for text in (row.label, *row.details, row.value)]
        return letters(self.lines()).startswith(letters([page.heading(), *page.text, *rows]))

    def cut_off(self):
        """Each word of the sheet or the link that is broken in two, or juts out of its room."""
        return self.page.evaluate(CUT_OFF)

    def faults(self):
        """As axe-core finds them."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text(encoding="utf-8"))
        found = self.page.evaluate("axe.run({rules: {'target-size': {enabled: true}}})")
        assert len(found["passes"]) > 10
        return [(f["id"], [node["html"] for node in f["nodes"]]) for f in found["violations"]]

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
        return not self.page.locator("#buttons:visible, #screen:visible, #sheet:visible").count()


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
        page.add_init_script(steady_chance(len(self.context.pages)) + STAY_HERE + script)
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
