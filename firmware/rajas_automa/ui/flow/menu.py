"""The pages on which the player chooses: a menu, a question and numbers."""

from ..draw import menus
from ..draw.menus import Row
from .table import Page, Table

if False:  # for the type checker
    from collections.abc import Callable, Sequence

    from ..draw.frame import Note
    from ..draw.painter import Painter
    from .table import Action, Keys

    Accept = Callable[..., object]  # is given each number

NOTHING, LAST = -1, 99  # for `selected`: no row, or the last of however many


class Link(Row):
    """A line that opens another page."""


class Menu(Page):
    """`rows` is called again after each choice, so that they show the present values."""

    def __init__(
        self,
        table: Table,
        title: str,
        rows: "Callable[[], list[Row]]",
        selected: int = 0,
        text: "Sequence[str]" = (),
    ) -> None:
        """`text` is the paragraphs above the rows."""
        super().__init__(table)
        self.title, self.make_rows, self.selected, self.text = title, rows, selected, text
        self.top_row = 0  # the uppermost row in sight
        self.rows: list[Row] = []
        self.notes: list[Note] = []

    def refresh(self) -> None:
        self.rows = self.rows or self.make_rows()
        self.selected = min(self.selected, len(self.rows) - 1)
        super().refresh()

    def keys(self) -> "Keys":
        keys: Keys = {
            "up": ("up", lambda: self._move(-1)),
            "down": ("down", lambda: self._move(1)),
            "y": ("back", self.table.back),
        }
        if self.selected != NOTHING and self.rows[self.selected].action:
            keys["a"] = ("choose", lambda: self.choose(self.selected))
        return keys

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

    def choose(self, line: int, *choice: int) -> None:
        """A tap may also say which of that line's choices it means."""
        action, self.selected = self.rows[line].action, line
        self.rows = []  # a choice may change what they say
        if action:
            action(*choice)

    def body(self, paint: "Painter") -> None:
        self.top_row = menus.menu(
            paint, self.text, self.rows, self.selected, self.top_row, self.notes
        )


def link(table: Table, name: str, page: "Callable[..., Page]", *details: object) -> Row:
    return Link(table.say("item", name), lambda: table.open(page(table, *details)))


def question(table: Table, title: str, answers: "list[tuple[str, Action]]", *text: str) -> Menu:
    """Every question opens on no answer, so that pressing A once too often does no harm."""
    rows = [Row(table.say("item", name), action) for name, action in answers]
    return Menu(table, title, lambda: rows, NOTHING, text)


def ask(table: Table, name: str, yes: "Action", no: "Action", title: str = "") -> Menu:
    return question(table, title or name, [("yes", yes), ("no", no)], table.say("question", name))


class Numbers(Page):
    """The gadget steps through them, a leaf each. A phone has them typed, all on one form."""

    typed: "Sequence[str]" = ()  # while one of them is refused, which is then the leaf

    def __init__(
        self,
        table: Table,
        title: str,
        names: "Sequence[str]",
        values: list[int],
        allowed: range,
        accept: "Accept",
    ) -> None:
        super().__init__(table)
        self.title, self.names, self.allowed, self.accept = title, names, allowed, accept
        self.values = [min(value, allowed[-1]) for value in values]

    def range_of(self, leaf: int) -> range:
        return self.allowed

    def keys(self) -> "Keys":
        return {
            "a": ("choose", lambda: self._turn(1)),
            "up": ("more", lambda: self._move(1)),
            "down": ("less", lambda: self._move(-1)),
            "y": ("back", lambda: self._turn(-1)),
        }

    def repeated(self, key: str) -> "Action | None":
        allowed, value = self.range_of(self.leaf), self.values[self.leaf]
        ends = {"up": allowed[-1], "down": allowed[0]}
        return self.action(key) if ends.get(key, value) != value else None

    def _move(self, step: int) -> None:
        allowed = self.range_of(self.leaf)
        self.values[self.leaf] = max(allowed[0], min(allowed[-1], self.values[self.leaf] + step))

    def _turn(self, way: int) -> None:
        if self.leaf + way == len(self.values):
            self.accept(*self.values)
        elif self.leaf + way < 0:
            self.table.back()
        else:
            self.leaf += way
            self._move(0)  # its range may depend on the numbers before it

    def enter(self, typed: "Sequence[str]") -> None:
        for leaf, text in enumerate(typed):
            if not (text.isdigit() and int(text) in self.range_of(leaf)):
                self.typed, self.leaf = typed, leaf
                return
            self.values[leaf] = int(text)
        self.accept(*self.values)

    def body(self, paint: "Painter") -> None:
        menus.number(paint, self.names[self.leaf], self.values[self.leaf])


def number_row(table: Table, name: str, value: int, allowed: range, accept: "Accept") -> Row:
    def close(value: int) -> None:
        table.back()
        accept(value)

    def open_it() -> None:
        table.open(Numbers(table, table.pages[-1].title, [name], [value], allowed, close))

    return Link(table.say("number", name), open_it, str(value))
