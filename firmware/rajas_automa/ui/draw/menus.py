"""Menus, questions and numbers."""

from .colours import CREAM, GOLD, GROUND, MUTED, PANEL
from .frame import FOOT_LINE, MUST, fitted, foot, lines_in
from .layout import BELOW_BAR
from .painter import BODY, CENTRE, RIGHT, SMALL, TITLE, Painter

if False:  # for the type checker
    from collections.abc import Callable, Sequence

    from .frame import Note


class Row:
    is_ticked: bool | None = None  # in a list of which one is chosen

    def __init__(
        self,
        label: str,
        action: "Callable[..., object] | None",
        value: str = "",
        details: "Sequence[str]" = (),
    ) -> None:
        self.label, self.action, self.value, self.details = label, action, value, details


def menu(
    paint: Painter,
    text: "Sequence[str]",
    rows: list[Row],
    selected: int,
    first: int,
    notes: "list[Note]",
) -> int:
    """Scroll as little as possible from the row that was `first`. Return the one that now is."""
    layout, top = paint.layout, BELOW_BAR
    if text:
        top = paint.paragraph("\n".join(text), layout.left, top + 4) + 6
    if selected < 0:
        notes = [(MUST, paint.say("note", "pick"), MUTED)]
    notes = fitted(notes, 3)
    bottom = layout.height - FOOT_LINE[SMALL] * lines_in(notes) - 2
    first = _rows(paint, rows, selected, first, top + 1, bottom)
    foot(paint, notes)
    return first


def _rows(paint: Painter, rows: list[Row], selected: int, first: int, top: int, bottom: int) -> int:
    layout = paint.layout
    heights = [(27 if row.value else 29) + 19 * len(row.details) for row in rows]
    first = max(0, min(first, selected))
    while sum(heights[first : selected + 1]) > bottom - top:
        first += 1
    y, last = top, first
    while last < len(rows) and y + heights[last] <= bottom:
        _row(paint, rows[last], y, heights[last], last == selected)
        paint.tell_menu_line(last, y, y + heights[last])
        y += heights[last]
        last += 1
    if last - first < len(rows):
        room = bottom - top - 4
        start, end = room * first // len(rows), room * last // len(rows)
        paint.canvas.rect(layout.right + 2, top + 2, 3, room, PANEL)
        paint.canvas.rect(layout.right + 2, top + 2 + start, 3, end - start, MUTED)
    return first


def _row(paint: Painter, row: Row, y: int, height: int, selected: bool) -> None:
    left, right = paint.layout.left, paint.layout.right
    colour, other, on = (GROUND, GROUND, GOLD) if selected else (CREAM, GOLD, GROUND)
    if selected:
        paint.box(left - 4, y, right - left + 5, height - 1, GOLD)
        paint.tell(">", left, y + (19 if row.value else 21))
    if row.value:
        paint.text(row.label, left + 2, y + 19, colour, on)
        paint.text(row.value, right - 4, y + 19, other, on, align=RIGHT)
    else:
        paint.text(row.label + " ✓" * bool(row.is_ticked), left + 2, y + 21, colour, on, BODY)
    for index, detail in enumerate(row.details):
        paint.text(detail, left + 2, y + 39 + 19 * index, GROUND if selected else MUTED, on)


def riverside(paint: Painter) -> None:
    paint.picture("riverside", paint.layout.centre, paint.layout.height - 77, CENTRE)


def number(paint: Painter, name: str, value: int) -> None:
    x = paint.layout.centre
    paint.text(paint.say("number", name), x, BELOW_BAR + 34, CREAM, align=CENTRE)
    paint.box(x - 55, BELOW_BAR + 52, 110, 64, PANEL)
    paint.text(str(value), x, BELOW_BAR + 96, GOLD, PANEL, TITLE, CENTRE)
    foot(paint, [(MUST, paint.say("note", "hold-to-repeat"), MUTED)])
