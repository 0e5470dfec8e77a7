"""The device's screens as text. The firmware draws them as ever, and its narrator tells them."""

import os
import shutil
import sys
import textwrap
import time

from rajas_automa.ui.draw.narrator import Narrator

from ..errors import flush_output, warn
from .computer_app import ComputerApp, escape
from .play_json import input_lines

BUTTONS = {"a": "a", "b": "b", "x": "x", "y": "y", "u": "hold", "undo": "hold"}
ARROWS = {way: way for way in ("up", "down", "left", "right")}
KEYS = BUTTONS | ARROWS | {" ": "a", "\r": "centre", "\n": "centre", "escape": "back"}
QUIT = ("q", "\x04")  # the second is Ctrl+D
# A terminal sends the letter and not the key. These are our keys on a Russian and a Greek layout.
LATIN = str.maketrans("фичнгйαβχυθ", "abxyuqabxyu")

RULE = 40  # columns
SCREEN_LINES = 11  # most screens have fewer, and are padded so that the keys stay where they are
INDENT = "  "  # as wide as the mark before a menu's chosen line


def play(app: ComputerApp) -> None:
    if not (sys.stdin and sys.stdin.isatty()):
        _play_from_pipe(app)
        return
    from . import keyboard  # only now, since prompt_toolkit is slow to load

    can_redraw = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    page = InPlace(app.paint) if can_redraw else Scrolling(app.paint)
    page.begin()
    keyboard.listen(
        take=lambda key: _take(key.lower().translate(LATIN), KEYS, app, page, _now_ms()),
        resume=page.begin,
        text=page.text if isinstance(page, InPlace) else None,
    )


def _now_ms() -> int:
    return int(time.monotonic() * 1000)


def _play_from_pipe(app: ComputerApp) -> None:
    page = Scrolling(app.paint)
    page.begin()
    for line in input_lines():
        if not _take(line.lower(), BUTTONS, app, page, at=None):
            return


def _take(
    key: str, buttons: dict[str, str], app: ComputerApp, page: "Scrolling | InPlace", at: int | None
) -> bool:
    """Return whether to go on."""
    before = app.screens_shown
    if buttons.get(key) == "back":
        escape(app, at)
    elif key in buttons:
        app.press(buttons[key], at)
    elif key and key not in QUIT:
        page.complain(f"{key!r} is no key here; use a, b, x, y, u to undo or q to quit")
    if app.screens_shown > before:
        page.show()
    return key not in QUIT


def _buttons(paint: Narrator) -> list[str]:
    return [f"[{button}] {paint.keys[button]}" for button in sorted(paint.keys)]


def _other_keys(paint: Narrator) -> str:
    return f"[u] {paint.say('item', 'undo')}   [q] {paint.say('key', 'quit')}"


class Scrolling:
    """One screen after another. Programs read this from a pipe, so its form must not change."""

    def __init__(self, paint: Narrator) -> None:
        self.paint = paint

    def begin(self) -> None:
        print(_other_keys(self.paint))
        self.show()

    def show(self) -> None:
        buttons = ("\n" if sys.stdout.isatty() else "   ").join(_buttons(self.paint))
        print("-" * RULE, *self.paint.lines(), "", buttons, sep="\n")
        flush_output()

    def complain(self, message: str) -> None:
        warn(message)


class InPlace:
    """Each screen over the one before. It prints nothing: `keyboard.listen` draws its `text`."""

    def __init__(self, paint: Narrator) -> None:
        self.paint = paint
        self.complaint = ""

    def show(self) -> None:
        self.complaint = ""

    begin = show

    def complain(self, message: str) -> None:
        self.complaint = message

    def text(self) -> list[tuple[str, str]]:
        """Each line with its style, wrapped to the terminal's width."""
        room = shutil.get_terminal_size()
        width = max(room.columns - 2, 10)  # the symbol for a boat is two columns wide
        lines = self._lines(min(RULE, width), room.lines)
        if self.complaint:
            lines.append(("bold", self.complaint))
        return [
            (style, part + "\n")
            for style, line in lines
            for part in textwrap.wrap(line, width, drop_whitespace=False) or [""]
        ]

    def _lines(self, width: int, height: int) -> list[tuple[str, str]]:
        bar, *body = self.paint.lines()
        screen = [("bold", INDENT + bar)] + [
            ("reverse", line.ljust(width)) if line.startswith(">") else ("", INDENT + line)
            for line in body
        ]
        keys = [("", line) for line in _buttons(self.paint)] + [("dim", _other_keys(self.paint))]
        padding = min(SCREEN_LINES, height - len(keys) - 4) - len(screen)
        rule = [("dim", "─" * width)]
        return rule + screen + [("", "")] * padding + rule + keys
