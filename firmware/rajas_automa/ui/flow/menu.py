"""The pages on which the player chooses: a menu, a question and a number."""

from ..draw import menus
from ..draw.menus import Row
from .page import Page
from .table import Table

if False:  # for the type checker
    from collections.abc import Callable

    from ..draw.frame import Note
    from ..draw.painter import Painter
    from .page import Keys
    from .table import Action

    Accept = Callable[[int], object]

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
        text: str = "",
    ) -> None:
        """`text` stands above the rows."""
        super().__init__(table)
        self.title, self.make_rows, self.selected, self.text = title, rows, selected, text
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

    def repeated(self, key: str) -> "Action | None":
        """It stops at either end, where a press would go round."""
        ends = {"up": 0, "down": len(self.rows) - 1}
        return self.action(key) if ends.get(key, self.selected) != self.selected else None

    def _move(self, step: int) -> None:
        if len(self.rows) == 2:  # such as Yes and No: each arrow lights the one that it points at
            self.selected = max(0, step)
        elif self.selected == NOTHING:
            self.selected = 0
        else:
            self.selected = (self.selected + step) % len(self.rows)

    def _choose(self, line: int) -> None:
        action, self.selected = self.rows[line].action, line
        self.rows = []  # a choice may change what they say
        if action:
            action()

    def body(self, paint: "Painter") -> None:
        self.first = menus.menu(
            paint, self.text, self.rows, self.selected, self.first, self.notes, self.table.unsaved
        )


def link(table: Table, name: str, page: "Callable[[Table], Page]") -> Row:
    return Row(table.say("item", name), lambda: table.open(page(table)))


def question(table: Table, text: str, answers: "list[tuple[str, Action]]", title: str = "") -> Menu:
    """Every question opens on no answer, so that pressing A once too often does no harm."""
    rows = [Row(table.say("item", name), action) for name, action in answers]
    return Menu(table, title, lambda: rows, NOTHING, text)


def ask(table: Table, name: str, yes: "Action", no: "Action", title: str = "") -> Menu:
    return question(table, table.say("question", name), [("yes", yes), ("no", no)], title)


class Number(Page):
    has_foot = True

    def __init__(
        self, table: Table, name: str, value: int, allowed: range, accept: "Accept"
    ) -> None:
        super().__init__(table)
        self.title = table.pages[-1].title
        self.name, self.allowed, self.accept = name, allowed, accept
        self.value = min(value, allowed[-1])

    def keys(self) -> "Keys":
        return {
            "a": ("choose", lambda: self.accept(self.value)),
            "up": ("more", lambda: self._move(1)),
            "down": ("less", lambda: self._move(-1)),
            "y": ("back", self.table.back),
        }

    def repeated(self, key: str) -> "Action | None":
        ends = {"up": self.allowed[-1], "down": self.allowed[0]}
        return self.action(key) if ends.get(key, self.value) != self.value else None

    def _move(self, step: int) -> None:
        self.value = max(self.allowed[0], min(self.allowed[-1], self.value + step))

    def body(self, paint: "Painter") -> None:
        menus.number(paint, self.name, self.value, self.table.unsaved)


def number_row(table: Table, name: str, value: int, allowed: range, accept: "Accept") -> Row:
    def close(value: int) -> None:
        table.back()
        accept(value)

    def open_it() -> None:
        table.open(Number(table, name, value, allowed, close))

    return Row(table.say("number", name), open_it, str(value))
