"""The firmware's front end in a browser. It runs on MicroPython, and gadget.js calls it."""

# mypy: disable-error-code="import-not-found, attr-defined"
import io
import json
import os
import sys
from functools import partial

import backups
import bg_stats
import browser  # from gadget.js
from listed_history import ListedHistory
from log import Entry, Log
from log_sheets import EntrySheet, LogSheet
from sheets import Document, Sheet
from vector import VectorPainter

from rajas_automa.rules import Game
from rajas_automa.storage import Storage
from rajas_automa.ui.app import App
from rajas_automa.ui.draw.menus import Row
from rajas_automa.ui.draw.pack import languages
from rajas_automa.ui.flow.dates import ask_date
from rajas_automa.ui.flow.menu import NOTHING, Link, Menu, Numbers
from rajas_automa.ui.flow.play import GamePage
from rajas_automa.ui.flow.table import Page

app: "PhoneApp"
_SHEETS: dict[type, type[Sheet]] = {Log: LogSheet, Entry: EntrySheet}


class BrowserStorage(Storage):
    """The files are only in memory until the browser has taken a copy."""

    def __init__(self) -> None:
        super().__init__(browser.saves)
        self._history = ListedHistory(self.folder, lambda: browser.now())

    def save(self, game: Game | None) -> bool:
        return super().save(game) & bool(browser.keep())


class PhoneApp(App):
    html = ""  # of the latest page that was not a game's screen

    def lay_out(self, page: Page) -> None:
        if isinstance(page, GamePage):
            return super().lay_out(page)
        paint.begin(self.storage.settings["language"], False)
        page.refresh()
        self.html = _SHEETS.get(type(page), Sheet)(page, paint).html()


def _urandom(count: int) -> bytes:
    with open("/dev/urandom", "rb") as file:
        return file.read(count)


def _trace_of(error: Exception) -> str:
    trace = io.StringIO()
    sys.print_exception(error, trace)
    print(trace.getvalue())  # to the console too, which is quicker than a backup and a sync
    return trace.getvalue()


os.urandom = _urandom  # this build has none
paint = VectorPainter()


def _own_settings() -> list[Row]:
    def licences() -> None:
        app.table.open(Document(app.table, "licences", browser.licences()))

    rows = backups.rows(app.table)
    rows.append(Link(paint.say("item", "licences"), licences))
    return rows


def wake(notice: str, detail: str, at: float) -> None:
    """Start from the saved files, as the gadget does at power-up."""
    global app
    is_new = not os.listdir(browser.saves) or notice == "damaged"
    app = PhoneApp(BrowserStorage(), paint, lambda: None, _trace_of)
    app.table.on_phone = True
    app.table.lacks = ("brightness", "sleep_minutes", "upside_down", "test")
    app.table.own_settings, app.table.own_history = _own_settings, Log
    if is_new and not app.storage.settings.file.exists():
        spoken = [code for code in browser.languages.split() if code in languages()]
        app.storage.settings["language"] = spoken[0] if spoken else "en"
    if notice:
        app.storage.folder.notices.append((notice, detail))
        app.shown_at = int(at)
    app.wake()


def press(button: str, at: float, lasted: float | None, focused_line: int) -> None:
    """`lasted` is None while the button is still down."""
    if focused_line != NOTHING and isinstance(app.page, Menu):
        app.page.selected = focused_line
        app.page.refresh()
    if button == "back":
        tap("close", at, lasted or 0, "")
    elif lasted is None:
        app.push(button, int(at))
    else:
        app.press(button, int(at), int(lasted))


def stillDown(at: float) -> bool:
    return app.still_down(int(at))


def letGo(at: float | None) -> None:
    app.let_go(None if at is None else int(at))


def tap(what: str, at: float | None, lasted: float, given: str) -> None:
    """On a sheet: a line's number and any choice, `enter` and what is typed, `close`, or a key."""
    page, action = app.page, app.page.action(what)
    if isinstance(page, Menu) and what.isdigit():
        action = partial(page.choose, int(what), *map(int, given.split()))
    elif isinstance(page, Numbers) and what == "enter":
        action = partial(page.enter, given.split("\n"))
    elif what == "date":  # in place of a link to BG Stats
        played = page.played if isinstance(page, Entry) else app.table.played()
        action = partial(ask_date, app.table, played, len(app.table.pages))
    elif what == "close" and page.way_back():  # unlike Y, from any of its leaves
        action = app.table.back
    # It counts as Y. Otherwise a second tap could open the menu, if Y has come up under the finger.
    app.take(action, "y", True, None if at is None else int(at), int(lasted))


def isTooSoon(at: float) -> bool:
    """For a tap on a link, which the browser follows by itself."""
    return app.is_too_soon(int(at))


def logBlock(first: int) -> str:
    return LogSheet(app.page, paint).block(first) if isinstance(app.page, Log) else ""


def handedOver(notice: str, name: str) -> None:
    app.storage.folder.notices.append((notice, name))
    app.redraw()


def offer(backup: str | None, name: str) -> None:
    backups.offer(app.table, backup, name)
    app.redraw()


def idle() -> bool:
    """Many games at a time, since each call ends with a collection of all the garbage."""
    return all(app.idle() for _ in range(200))


def screen() -> str:
    """What is shown, as JSON."""
    page, table = app.page, app.table
    shown: dict[str, object] = dict(
        page=f"{id(page)} {0 if isinstance(page, Numbers) else page.leaf}",
        depth=max(0, len(table.pages) - 1),
        language=paint.language,
        inGame=bool(table.view and not table.view.result),
    )
    if isinstance(page, GamePage):
        buttons = {key: dict(icon=icon, words=paint.keys[key]) for key, icon in paint.icons.items()}
        if page.view.last_answer:
            buttons["hold"] = {}
        svg, undo = "".join(paint.canvas.parts), paint.say("item", "undo")
        shown.update(svg=svg, lines=paint.lines(), buttons=buttons, undo=undo)
        shown["link"] = bg_stats.link(paint.say, table.played()) if page.view.result else ""
    else:
        shown.update(html=app.html, selected=page.selected if isinstance(page, Menu) else NOTHING)
    return json.dumps(shown)
