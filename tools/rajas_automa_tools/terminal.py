"""The device's screens as text. The firmware draws them as ever, and its narrator tells them."""

import os
import re
import sys
from collections.abc import Callable, Iterator

from rajas_automa.device.displays import Display
from rajas_automa.ui.app import App
from rajas_automa.ui.draw.narrator import Narrator
from rajas_automa.ui.draw.painter import Painter

from .canvas import RgbCanvas
from .play_json import input_lines

BUTTONS = {"a": "a", "b": "b", "x": "x", "y": "y", "u": "hold", "undo": "hold"}
KEYS = "a, b, x, y, u to undo or q to quit"


def _screen(paint: Narrator) -> str:
    keys = "   ".join(f"[{button}] {paint.keys[button]}" for button in sorted(paint.keys))
    return "\n".join(["-" * 40, *paint.lines(), "", keys])


def _typed_keys() -> Iterator[str]:
    """One for each key, without waiting for Enter."""
    if sys.platform == "win32":
        import msvcrt

        while True:
            yield msvcrt.getwch()
    else:
        import termios
        import tty

        before = termios.tcgetattr(sys.stdin)
        tty.setcbreak(sys.stdin)
        try:
            while typed := os.read(sys.stdin.fileno(), 32).decode(errors="replace"):
                yield from re.findall(r"\x1b[\[O][0-9;]*.|.", typed)  # an arrow ends in A or B
        finally:
            termios.tcsetattr(sys.stdin, termios.TCSADRAIN, before)


def play(display: Display, start: Callable[[Painter, Callable[[], object]], App]) -> None:
    paint, screens = Narrator(RgbCanvas(display.width, display.height), display), []

    def show() -> None:
        # Not printed here: the app would take a closed pipe for an error of its own.
        screens.append(_screen(paint))

    app = start(paint, show)
    print(f"[u] {paint.say('item', 'undo')}   [q] {paint.say('key', 'quit')}")
    print(screens[-1], flush=True)
    for typed in _typed_keys() if sys.stdin.isatty() else input_lines():
        key = typed.strip().lower()
        if key in ("q", "\x03", "\x04", "\x1a"):
            return
        screens.clear()
        if key in BUTTONS:
            app.press(BUTTONS[key])
        elif key:
            print(f"rajas-automa: {key!r} is no key here; use {KEYS}", file=sys.stderr)
        if screens:
            print(screens[-1], flush=True)
