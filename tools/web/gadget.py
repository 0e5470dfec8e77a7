"""The firmware's front end in a browser. It runs on MicroPython, and gadget.js calls it."""

# mypy: disable-error-code="import-not-found, attr-defined"
import io
import json
import os
import sys

import backups
import browser  # from gadget.js
from vector import VectorPainter

from rajas_automa.rules import Game
from rajas_automa.storage import Storage
from rajas_automa.ui.app import App
from rajas_automa.ui.draw.menus import Row
from rajas_automa.ui.draw.pack import languages
from rajas_automa.ui.flow.menu import Menu
from rajas_automa.ui.flow.play import GamePage

app: App


class BrowserStorage(Storage):
    """The files are only in memory until the browser has taken a copy."""

    def save(self, game: Game | None) -> bool:
        return super().save(game) & bool(browser.keep())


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
    rows = backups.rows(app.table)
    rows.append(Row(paint.say("item", "licences"), lambda: browser.showLicences()))
    return rows


def wake(notice: str, detail: str, at: float) -> None:
    """Start from the saved files, as the gadget does at power-up."""
    global app
    is_new = not os.listdir(browser.saves) or notice == "damaged"
    storage = BrowserStorage(browser.saves, clock=lambda: browser.now())
    app = App(storage, paint, lambda: None, _trace_of)
    app.table.lacks = ("brightness", "sleep_minutes", "upside_down", "test")
    app.table.own_settings = _own_settings
    if is_new and not app.storage.settings.file.exists():
        spoken = [code for code in browser.languages.split() if code in languages()]
        app.storage.settings["language"] = spoken[0] if spoken else "en"
    if notice:
        app.storage.folder.notices.append((notice, detail))
        app.shown_at = int(at)
    app.wake()


def press(button: str, at: float, lasted: float) -> None:
    if button == "back":
        app.go_back(int(at))
    else:
        app.press(button, int(at), int(lasted))


def stillDown(at: float) -> bool:
    return app.still_down(int(at))


def choose(line: int, at: float, lasted: float) -> None:
    app.choose(line, int(at), int(lasted))


def closePage(at: float) -> None:
    """Unlike Y, this leaves a leaflet from any of its leaves."""
    app.page.leaf = 0
    app.go_back(int(at))


def offer(backup: str | None, name: str) -> None:
    backups.offer(app.table, backup, name)
    app.redraw()


def idle() -> bool:
    """Many games at a time, since each call ends with a collection of all the garbage."""
    return all(app.idle() for _ in range(200))


def screen() -> str:
    """What is shown, as JSON."""
    page, table = app.page, app.table
    buttons = {
        button: dict(icon=icon, words=paint.keys[button], repeats=_repeats(button))
        for button, icon in paint.icons.items()
    }
    if isinstance(page, GamePage) and page.view.last_answer:
        buttons["hold"] = {}
    shown = dict(
        svg="".join(paint.canvas.parts),
        lines=paint.lines(),
        buttons=buttons,
        undo=paint.say("item", "undo"),
        language=paint.language,
        depth=max(0, len(table.pages) - 1),
        inGame=bool(table.view and not table.view.result),
    )
    if isinstance(page, Menu):
        lines = [
            dict(top=top, height=height, svg=svg, words=words, live=bool(page.rows[at].action))
            for at, (top, height, svg, words) in enumerate(paint.menu_lines)
        ]
        shown["menu"] = dict(between=paint.menu_between, lines=lines, selected=page.selected)
        if paint.icons.get("a") == "choose":  # the lit line may have been scrolled out of sight
            buttons["a"]["words"] = paint.spoken(page.rows[page.selected].label)
    return json.dumps(shown)


def _repeats(button: str) -> bool:
    return app.page.repeated(app.page.key(button, paint.layout)) is not None
