"""The device's screens as text. The firmware draws them as ever, and its narrator tells them."""

import os
import shutil
import sys
import textwrap
import time

from rajas_automa.ui.draw.narrator import Narrator

from ..errors import flush_output, warn
from .computer_app import KEYS, ComputerApp, escape
from .play_json import input_lines

NAMES = {" ": "space", "\r": "enter", "\n": "enter", "\x04": "q"}  # the last is Ctrl+D
# A terminal sends the letter and not the key. These are our keys on a Russian and a Greek layout.
LATIN = str.maketrans("фичнгйαβχυθ", "abxyuqabxyu")

RULE = 40  # columns
SCREEN_LINES = 11  # most screens have fewer, and are padded so that the keys stay where they are
INDENT = "  "  # as wide as the mark before a menu's chosen line


def play(app: ComputerApp) -> None:
    if not (sys.stdin and sys.stdin.isatty()):
        terminal = Terminal(app, in_place=False)
        for line in input_lines():
            if not terminal.take(line, at=None):
                break
        return
    from . import keyboard  # only now, since prompt_toolkit is slow to load

    terminal = Terminal(app, in_place=sys.stdout.isatty() and os.environ.get("TERM") != "dumb")
    keyboard.listen(
        take=lambda key: terminal.take(key, at=int(time.monotonic() * 1000)),
        resume=terminal.begin,
        text=(lambda: styled(app.paint, terminal.complaint)) if terminal.in_place else None,
    )


class Terminal:
    """It prints one screen after another, unless `keyboard.listen` draws them in place."""

    def __init__(self, app: ComputerApp, in_place: bool) -> None:
        self.app, self.in_place, self.complaint = app, in_place, ""
        self.begin()

    def begin(self) -> None:
        if not self.in_place:
            print(_other_keys(self.app.paint))
            _print_screen(self.app.paint)

    def take(self, typed: str, at: int | None) -> bool:
        """Return whether to go on."""
        key = NAMES.get(typed) or typed.lower().translate(LATIN)
        before, self.complaint = self.app.screens_shown, ""
        if key == "escape":
            escape(self.app, at)
        elif key in KEYS:
            self.app.press(KEYS[key], at)
        elif key not in ("", "q"):
            self.complaint = f"{key!r} is no key here; use a, b, x, y, u to undo or q to quit"
        if not self.in_place:
            if self.complaint:
                warn(self.complaint)
            elif self.app.screens_shown > before:
                _print_screen(self.app.paint)
        return key != "q"


def _buttons(paint: Narrator) -> list[str]:
    return [f"[{button}] {paint.keys[button]}" for button in sorted(paint.keys)]


def _other_keys(paint: Narrator) -> str:
    return f"[u] {paint.say('item', 'undo')}   [q] {paint.say('key', 'quit')}"


def _print_screen(paint: Narrator) -> None:
    """Programs read this from a pipe, so its form must not change."""
    buttons = ("\n" if sys.stdout.isatty() else "   ").join(_buttons(paint))
    print("-" * RULE, *paint.lines(), "", buttons, sep="\n")
    flush_output()


def styled(paint: Narrator, complaint: str = "") -> list[tuple[str, str]]:
    """Each line of the screen with its style, wrapped to the terminal's width."""
    room = shutil.get_terminal_size()
    width = max(room.columns - 2, 10)  # the symbol for a boat is two columns wide
    rule = "─" * min(RULE, width)
    bar, *body = paint.lines()
    screen = [("bold", INDENT + bar)] + [
        ("reverse", line.ljust(len(rule))) if line.startswith(">") else ("", INDENT + line)
        for line in body
    ]
    keys = [("", line) for line in _buttons(paint)] + [("dim", _other_keys(paint))]
    screen += [("", "")] * (min(SCREEN_LINES, room.lines - len(keys) - 4) - len(screen))
    lines = [("dim", rule), *screen, ("dim", rule), *keys]
    if complaint:
        lines.append(("bold", complaint))
    return [
        (style, part + "\n")
        for style, line in lines
        for part in textwrap.wrap(line, width, drop_whitespace=False) or [""]
    ]
