"""The screen that a game is on, and the answer that each button gives."""

from ..draw.frame import status_bar
from ..draw.game import draw_game
from .page import Page
from .table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType

    from ...rules.view import View
    from ..draw.painter import Painter
    from .page import Keys
    from .table import Action


def menus() -> "ModuleType":
    """A late import: a Pico shows a resumed game 270 ms sooner without the menus."""
    from . import game_menus

    return game_menus


class GamePage(Page):
    stand_ins: dict[str, str] = {}  # a nudge of the joystick must not play a turn
    has_foot = True

    def __init__(self, table: Table, view: "View", undone: "View | None" = None) -> None:
        """It shows `view` and not the table's, since it may be drawn ahead of the game."""
        super().__init__(table)
        self.view, self.undone = view, undone

    def keys(self) -> "Keys":
        table, view, offered = self.table, self.view, self.view.offered
        keys: Keys = {"y": ("menu", self.open_menu)}
        if "done" in offered:
            keys["a"] = ("score" if view.on_last_worker else "turn", lambda: table.answer("done"))
        elif view.stage == "over":
            keys["a"] = ("result", lambda: table.open(menus().ending.after_finale(table, view)))
        elif view.stage == "end":
            keys["a"] = ("new", table.leave_game)
            keys["b"] = ("yours", lambda: menus().ending.your_totals(table, table.played()))
        if "taken" in offered:
            keys["b"] = ("taken", lambda: table.answer("taken"))
        elif "automa-crossed" in offered:
            keys["b"] = ("crossed", lambda: table.open(menus().ending.automa_crossed(table)))
        if "empty" in offered:
            keys["x"] = ("empty", lambda: table.answer("empty"))
        elif "bridge" in offered:
            keys["x"] = ("bridge", lambda: table.answer("bridge"))
        return keys

    def action(self, key: str) -> "Action | None":
        return self.table.undo if key == "hold" else super().action(key)

    def open_menu(self) -> None:
        self.table.open(menus().game_menu(self.table, self.view, self.keys))

    def bar(self, paint: "Painter") -> None:
        status_bar(paint, self.view, self.table.charge)

    def body(self, paint: "Painter") -> None:
        table, view = self.table, self.view
        played = table.played() if view.stage == "end" else None
        draw_game(paint, view, self.undone, played, table.charge == 0, table.unsaved)
