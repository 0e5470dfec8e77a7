"""The pages on which the player chooses: a menu, a question and a number."""

from ..draw import menus
from ..draw.menus import Row
from .page import Page
from .table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..draw.frame import Note
    from ..draw.painter import Painter
    from .page import Keys
    from .table import Action

NOTHING = -1  # for `selected`, while no row is


class Menu(Page):
    """`rows` is called again after each choice, so that they show the present values."""

    has_foot = True

    def __init__(
        self,
        table: Table,
        title: str,
        rows: "Callable[[], list[Row]]",
        selected: int = 0,
        question: str = "",
    ) -> None:
        super().__init__(table)
        self.title, self.make_rows, self.selected, self.question = title, rows, selected, question
        self.first = 0  # the uppermost row in sight
        self.rows: list[Row] = []
        self.notes: list[Note] = []

    def draw(self, paint: "Painter") -> None:
        self.rows = self.rows or self.make_rows()
        super().draw(paint)

    def keys(self) -> "Keys":
        keys: Keys = {
            "up": ("up", lambda: self._move(-1)),
            "down": ("down", lambda: self._move(1)),
            "y": ("back", self.table.back),
        }
        if self.selected != NOTHING and self.rows[self.selected].action:
            keys["a"] = ("choose", lambda: self._choose(self.selected))
        return keys

    def action_of_line(self, line: int) -> "Action":
        return lambda: self._choose(line)

    def _move(self, step: int) -> None:
        self.selected = max(self.selected + step, -1) % len(self.rows)

    def _choose(self, line: int) -> None:
        action, self.selected = self.rows[line].action, line
        self.rows = []  # a choice may change what they say
        if action:
            action()

    def body(self, paint: "Painter") -> None:
        self.first = menus.menu(
            paint,
            self.question,
            self.rows,
            self.selected,
            self.first,
            self.notes,
            self.table.unsaved,
        )


def link(table: Table, name: str, page: "Callable[[Table], Page]") -> Row:
    return Row(table.say("item", name), lambda: table.open(page(table)))


def ask(table: Table, question: str, yes: "Action", no: "Action", selected: int = 1) -> Menu:
    """It opens on No, so that pressing A once too often does no harm."""
    rows = [Row(table.say("item", "yes"), yes), Row(table.say("item", "no"), no)]
    return Menu(table, "", lambda: rows, selected, question)


class Number(Page):
    title = "settings"

    def __init__(
        self, table: Table, label: str, value: int, allowed: range, accept: "Callable[[int], None]"
    ) -> None:
        super().__init__(table)
        self.label, self.allowed, self.accept = label, allowed, accept
        self.value = min(value, allowed[-1])

    def keys(self) -> "Keys":
        return {
            "a": ("choose", self._choose),
            "up": ("more", lambda: self._move(1)),
            "down": ("less", lambda: self._move(-1)),
            "y": ("back", self.table.back),
        }

    def _move(self, step: int) -> None:
        self.value = max(self.allowed[0], min(self.allowed[-1], self.value + step))

    def _choose(self) -> None:
        self.table.back()
        self.accept(self.value)

    def body(self, paint: "Painter") -> None:
        menus.number(paint, self.label, self.value)


def number_row(
    table: Table, name: str, value: int, allowed: range, accept: "Callable[[int], None]"
) -> Row:
    label = table.say("number", name)
    return Row(label, lambda: table.open(Number(table, label, value, allowed, accept)), str(value))
