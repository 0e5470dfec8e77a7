"""The screen that a game is on, and the answer that each button gives."""

from ..draw.game import draw_game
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
            keys["a"] = ("result", self._ask_result)
        elif view.stage == "end":
            keys["a"] = ("new", table.leave_game)
        if "taken" in offered:
            keys["b"] = ("taken", lambda: table.answer("taken"))
        elif "automa-crossed" in offered:
            keys["b"] = ("crossed", self._ask_crossed)
        if "empty" in offered:
            keys["x"] = ("empty", lambda: table.answer("empty"))
        elif "bridge" in offered:
            keys["x"] = ("bridge", lambda: table.answer("bridge"))
        return keys

    def _ask_result(self) -> None:
        from .game_menus import result

        self.table.open(result(self.table))

    def _ask_crossed(self) -> None:
        from .game_menus import automa_crossed

        self.table.open(automa_crossed(self.table))

    def body(self, paint: "Painter") -> None:
        table = self.table
        draw_game(paint, self.view, table.undone, table.charge == 0, table.unsaved)


def open_menu(table: Table, view: "View") -> None:
    from .game_menus import game_menu

    table.open(game_menu(table, view, GamePage(table, view).keys))
