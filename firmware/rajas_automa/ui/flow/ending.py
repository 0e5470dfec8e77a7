"""From a crossing to the result, and the player's own totals. Each page asks one thing."""

from ...rules.board_values import TRACK
from ...rules.game import RESULTS
from ..draw import ending
from .menu import Menu, Number, ask, question
from .page import Page
from .table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ...rules.view import View
    from ...storage.changes import Played
    from ..draw.painter import Painter
    from .page import Keys
    from .table import Action


class _Order(Page):
    """Something to do on the table, before the next page."""

    has_foot = True

    def __init__(
        self, table: Table, drawing: "Callable[[Painter, bool], None]", then: "Action"
    ) -> None:
        super().__init__(table)
        self.drawing, self.then = drawing, then

    def keys(self) -> "Keys":
        return {"a": ("result", self.then), "y": ("back", self.table.back)}

    def body(self, paint: "Painter") -> None:
        self.drawing(paint, self.table.unsaved)


def you_crossed(table: Table, view: "View") -> Menu:
    """The table may be a step ahead of the screen, with a scoring due or a new round begun."""

    def now() -> None:
        table.answer("you-crossed")

    def when() -> None:
        step = "new-round" if view.stage == "score" else "on-board"
        table.open(ask(table, step, lambda: table.answer("you-crossed-after"), now))

    in_doubt = view.stage == "score" or view.on_last_worker
    return ask(table, "crossed", when if in_doubt else now, table.close_menus)


def automa_crossed(table: Table) -> Menu:
    return ask(table, "automa-crossed", lambda: table.answer("automa-crossed"), table.close_menus)


def after_finale(table: Table, view: "View") -> Page:
    """R9: if the Automa crossed, a player who went second and has a worker gets a last move."""

    def compare() -> None:
        table.open(comparison)

    def last_move() -> None:
        table.open(_Order(table, ending.last_move, compare))

    def went_second() -> None:
        table.open(ask(table, "worker-left", last_move, compare))

    comparison = _Order(table, ending.compare, lambda: table.open(result(table, table.answer)))
    return comparison if view.crossed == "you" else ask(table, "went-second", went_second, compare)


def result(table: Table, give: "Callable[[str], None]", title: str = "") -> Menu:
    def answer(name: str) -> "tuple[str, Action]":
        return name, lambda: give(name)

    answers = [answer(name) for name in RESULTS]
    return question(table, table.say("question", "result"), answers, title)


def your_totals(table: Table, played: "Played", close_to: int = 1) -> None:
    """Ask for fame and then money. They start from the Automa's, which are seldom far off."""

    def ask_for(total: str, accept: "Callable[[int], None]") -> None:
        yours = getattr(played, "your_" + total)
        start = getattr(played, total) if yours is None else yours
        table.open(Number(table, "your_" + total, start, TRACK, accept))

    def keep(*totals: int) -> None:
        table.storage.history.mend(played, yours=list(totals))
        del table.pages[close_to:]

    ask_for("fame", lambda fame: ask_for("money", lambda money: keep(fame, money)))
