"""The device's screens as text. The firmware draws them as ever, and its narrator tells them."""

import os
import shutil
import sys
import textwrap
from contextlib import closing

from rajas_automa.ui.draw.narrator import Narrator

from . import keyboard
from .gadget import Gadget
from .play_json import input_lines

BUTTONS = {"a": "a", "b": "b", "x": "x", "y": "y", "u": "hold", "undo": "hold"}
MORE_KEYS = {" ": "a", "enter": "centre"} | {way: way for way in ("up", "down", "left", "right")}
QUIT = ("q", "\x03", "\x04", "\x1a")  # Windows hands us Ctrl+C and Ctrl+Z as characters
# A terminal tells the letter and not the key. These are our keys on a Russian and a Greek layout.
LATIN = str.maketrans("фичнгйαβχυθ", "abxyuqabxyu")

RULE = 40  # columns
SCREEN_LINES = 11  # most screens have fewer, and are padded so that the keys stay where they are
INDENT = "  "  # as wide as the mark before a menu's chosen line
BOLD, FAINT, INVERSE = "\x1b[1m", "\x1b[2m", "\x1b[7m"
PLAIN, CLEAR_LINE_END, CLEAR_BELOW = "\x1b[m", "\x1b[K", "\x1b[J"


def play(gadget: Gadget) -> None:
    in_place = sys.stdin.isatty() and sys.stdout.isatty() and _can_move_the_cursor()
    page = InPlace(gadget.paint) if in_place else Scrolling(gadget.paint)
    if not sys.stdin.isatty():
        page.begin()
        for line in input_lines():
            if not _take(line.lower(), BUTTONS, gadget, page):
                return
        return
    with closing(keyboard.keys()) as keys:
        for key in keys:
            if key == keyboard.READY:
                page.begin()
            elif key == "escape":
                if gadget.go_back():
                    page.show()
            elif not _take(key.lower().translate(LATIN), BUTTONS | MORE_KEYS, gadget, page):
                return


def _take(key: str, buttons: dict[str, str], gadget: Gadget, page: "Scrolling | InPlace") -> bool:
    """Return whether to go on."""
    if key in buttons:
        before = gadget.screens_shown
        gadget.press(buttons[key])
        if gadget.screens_shown > before:
            page.show()
    elif key and key not in QUIT:
        page.complain(f"{key!r} is no key here; use a, b, x, y, u to undo or q to quit")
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
        print("-" * RULE, *self.paint.lines(), "", buttons, sep="\n", flush=True)

    def complain(self, message: str) -> None:
        print("rajas-automa:", message, file=sys.stderr)


class InPlace:
    """Each screen over the one before, below whatever the terminal already shows."""

    def __init__(self, paint: Narrator) -> None:
        self.paint = paint
        self.height = 0  # of what was drawn last

    def begin(self) -> None:
        self.height = 0
        self.show()

    def show(self) -> None:
        self._draw([])

    def complain(self, message: str) -> None:
        self._draw([(BOLD, message)])

    def _draw(self, foot: list[tuple[str, str]]) -> None:
        room = shutil.get_terminal_size()
        width = max(room.columns - 2, 10)  # a boat takes two columns
        lines = [
            style + part + PLAIN + CLEAR_LINE_END
            for style, line in self._lines(min(RULE, width), room.lines) + foot
            for part in textwrap.wrap(line, width, drop_whitespace=False) or [""]
        ]
        up = f"\x1b[{self.height}A" if self.height else ""
        print(up + "\r" + "\n".join(lines), end="\n" + CLEAR_BELOW, flush=True)
        self.height = len(lines)

    def _lines(self, width: int, height: int) -> list[tuple[str, str]]:
        """Each with its style."""
        bar, *body = self.paint.lines()
        screen = [(BOLD, INDENT + bar)] + [
            (INVERSE, line.ljust(width)) if line.startswith(">") else ("", INDENT + line)
            for line in body
        ]
        keys = [("", line) for line in _buttons(self.paint)] + [(FAINT, _other_keys(self.paint))]
        padding = min(SCREEN_LINES, height - len(keys) - 4) - len(screen)
        rule = [(FAINT, "─" * width)]
        return rule + screen + [("", "")] * padding + rule + keys


def _can_move_the_cursor() -> bool:
    if sys.platform == "win32":  # its console obeys escape sequences only when asked to
        import ctypes

        console, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        output, obey_sequences = console.GetStdHandle(-11), 0x4
        known = console.GetConsoleMode(output, ctypes.byref(mode))
        return bool(known and console.SetConsoleMode(output, mode.value | obey_sequences))
    return os.environ.get("TERM") != "dumb"
