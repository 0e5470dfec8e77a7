"""The firmware's App on a computer, as the window and the terminal both use it."""

import traceback
from functools import partial

from rajas_automa.displays import Display
from rajas_automa.storage import Storage
from rajas_automa.ui.app import App
from rajas_automa.ui.draw.narrator import Narrator
from rajas_automa.ui.flow.menu import Menu

from ..errors import UserError
from .canvas import RgbCanvas

# The button for each key of a keyboard, by the key's name.
KEYS = {key: key for key in ("a", "b", "x", "y", "up", "down", "left", "right")}
KEYS |= {"space": "a", "return": "centre", "enter": "centre", "u": "hold", "undo": "hold"}


class ComputerApp(App):
    """It is awake once made. Its screen is on `canvas` as pixels, and in `paint` as words."""

    paint: Narrator

    def __init__(self, storage: Storage, display: Display, seed: int | None = None) -> None:
        self.canvas = RgbCanvas(display.width, display.height)
        self.screens_shown = 0
        super().__init__(storage, Narrator(self.canvas, display), self._count_screen, _trace_of)
        self.table.next_seed = seed
        storage.history.tally()  # to find any damage, as a Pico does between presses
        self.wake()

    def _count_screen(self) -> None:
        self.screens_shown += 1


def click(app: App, line: int, at: int | None = None) -> None:
    """On a line of a menu, as `Narrator.line_at` numbers them."""
    if isinstance(app.page, Menu):
        app.take(partial(app.page.choose, line), "line", True, at)


def escape(app: App, at: int | None = None) -> bool:
    """Unlike Y, it opens no menu. Return whether there was a way back."""
    action = app.page.way_back()
    app.take(action, "back", False, at)
    return action is not None


def _trace_of(error: Exception) -> str:
    if isinstance(error, UserError):  # it ends the command; the error screen is for our own faults
        raise error
    return "".join(traceback.format_exception(error))
