"""The screen that a game is on, and the answer that each button gives."""

from ..draw.colours import CORAL
from ..draw.frame import ALARM, MAY, status_bar
from ..draw.game import draw_game, news_of
from .table import Page, Table

if False:  # for the type checker
    from types import ModuleType

    from ...rules.view import View
    from ..draw.painter import Painter
    from .table import Action, Keys


def later_pages() -> "ModuleType":
    """A late import: a Pico shows a resumed game sooner without the menus and the ending."""
    from . import game_menus

    return game_menus


def _onward(view: "View") -> tuple[str, str]:
    """A's icon, and the answer that it gives. That is empty if it gives none."""
    if view.stage == "over":
        return "result", "" if view.both_crossed else view.evident_result or "both-crossed"
    if view.stage == "score" and view.has_crossed:
        return "ending", "automa-crossed"
    return "score" if view.on_last_worker else "turn", "done" if "done" in view.offered else ""


class GamePage(Page):
    stand_ins: dict[str, str] = {}  # a nudge of the joystick must not play a turn

    def __init__(self, table: Table, view: "View", undone: "View | None" = None) -> None:
        """It shows `view` and not the table's, since it may be drawn ahead of the game."""
        super().__init__(table)
        self.view, self.undone = view, undone
        self.icon, self.onward = _onward(view)

    def keys(self) -> "Keys":
        view, offered, giving = self.view, self.view.offered, self.table.giving
        keys: Keys = later_pages().ending.keys(self.table, view) if view.crossed else {}
        keys["y"] = ("menu", self.open_menu)
        if self.onward:
            keys["a"] = (self.icon, giving(self.onward))
        if self.onward == "automa-crossed":
            keys["b"] = ("deny", giving("not-crossed"))
        elif "automa-crossed" in offered:
            keys["b"] = ("crossed", giving("automa-crossed"))
        elif "taken" in offered:
            keys["b"] = ("taken", giving("taken"))
        if "empty" in offered:
            keys["x"] = ("empty", giving("empty"))
        elif "bridge" in offered:
            keys["x"] = ("bridge", giving("bridge"))
        return keys

    def action(self, key: str) -> "Action | None":
        return self.table.undo if key == "hold" else super().action(key)

    def open_menu(self) -> None:
        self.table.open(later_pages().GameMenu(self.table, self.view, self.keys()))

    def bar(self, paint: "Painter") -> None:
        status_bar(paint, self.view, self.table.charge)

    def body(self, paint: "Painter") -> None:
        table, view = self.table, self.view
        news = news_of(paint, view, self.undone)
        if table.unsaved:  # in the foot, since this top bar is needed for play
            news.insert(0, (ALARM, paint.say("foot", "unsaved"), CORAL))
        if table.charge == 0:
            news.append((MAY, paint.say("foot", "battery"), CORAL))
        if view.crossed:
            later_pages().ending.draw(paint, table, view, news)
        else:
            draw_game(paint, view, self.undone, news)
