"""What a placement does besides: a tile is discarded, or the boat moves. `x` is its middle."""

from .colours import CREAM, GOLD, GROUND
from .frame import order_font
from .layout import PICTURE
from .painter import BODY, CENTRE, GRAND, RIGHT, Painter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...rules.view import View

_CAPTION, _TOP = PICTURE + 12, PICTURE + 18
_ROW = 19  # from one row of stacks to the next


def _caption(paint: Painter, name: str, x: int) -> None:
    paint.text(paint.say("effect", name), x, _CAPTION, CREAM, GROUND, BODY, CENTRE)


def tile(paint: Painter, view: "View", x: int) -> None:
    """The stacks as they lie, with the chosen row's number beside and the column's below."""
    chosen, font = view.placement.tile, order_font(paint)
    _caption(paint, "tile" if chosen else "no-tile", x)
    size, pitch = ("wide-", 42) if paint.layout.wide else ("", 27)
    left = x - 2 * pitch + 12
    for row in (1, 2, 3):
        y = _TOP + (row - 1) * _ROW
        marks = []
        for column in (1, 2, 3, 4):
            if (row, column) == chosen:
                name, mark = "stack-lit", "[#]"
            elif (row, column) in view.empty_stacks:
                name, mark = "stack-empty", " . "
            else:
                name, mark = "stack-plain", "[ ]"
            paint.picture(size + name, left + (column - 1) * pitch, y)
            marks.append(mark)
        paint.tell("  ".join(marks), left, y)
    if chosen:
        row, column = chosen
        y, x = _TOP + (row - 1) * _ROW, left + (column - 1) * pitch + pitch // 2 - 1
        tall = 29 if font == GRAND else 24
        paint.text(str(row), left - 4, y + 8 + tall // 2, GOLD, GROUND, font, RIGHT, told=False)
        paint.text(str(column), x, _TOP + 3 * _ROW + tall, GOLD, GROUND, font, CENTRE, told=False)
        paint.tell(paint.say("note", "tile", row, column), 999, y)


def boat(paint: Painter, view: "View", x: int) -> None:
    _caption(paint, "boat", x)
    paint.picture("ship", x - 1, _TOP + 4, RIGHT)
    paint.text("+%d" % view.placement.boat, x + 5, _TOP + 48, GOLD, GROUND, GRAND)
