"""The screen that a game is on, and the answer that each button gives."""

from ..draw.game import draw_game
from . import game_menus
from .page import Page
from .table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...rules.view import View
    from ..draw.painter import Painter
    from .page import Keys


class GamePage(Page):
    joystick: dict[str, str] = {}  # a nudge must not play a turn

    def __init__(self, table: Table, view: "View") -> None:
        super().__init__(table)
        self.view = view

    def keys(self) -> "Keys":
        table, view, offered = self.table, self.view, self.view.offered
        keys: Keys = {"y": ("menu", lambda: open_menu(table, view))}
        if "done" in offered:
            keys["a"] = ("score" if view.on_last_worker else "turn", lambda: table.answer("done"))
        elif view.stage == "over":
            keys["a"] = ("result", lambda: table.open(game_menus.result(table)))
        elif view.stage == "end":
            keys["a"] = ("new", table.leave_game)
        if "taken" in offered:
            keys["b"] = ("taken", lambda: table.answer("taken"))
        elif "automa-crossed" in offered:
            keys["b"] = ("crossed", lambda: table.open(game_menus.automa_crossed(table)))
        if "empty" in offered:
            keys["x"] = ("empty", lambda: table.answer("empty"))
        elif "bridge" in offered:
            keys["x"] = ("bridge", lambda: table.answer("bridge"))
        return keys

    def body(self, paint: "Painter") -> None:
        table = self.table
        draw_game(paint, self.view, table.undone, table.charge == 0, table.unsaved)


def open_menu(table: Table, view: "View") -> None:
    table.open(game_menus.game_menu(table, view, GamePage(table, view).keys))
