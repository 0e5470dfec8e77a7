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
    pitch = 42 if paint.layout.wide else 27
    left = x - 2 * pitch + 12
    size = "wide-" if paint.layout.wide else ""
    paint.picture(size + "stack-grid", left, _TOP)
    paint.tell_stacks(view, left, _TOP)
    for row, column in view.empty_stacks:
        x, y = left + (column - 1) * pitch, _TOP + (row - 1) * _ROW
        paint.canvas.rect(x, y, pitch, _ROW, GROUND)
        paint.picture(size + "stack-empty", x, y)
    if chosen:
        row, column = chosen
        x, y = left + (column - 1) * pitch, _TOP + (row - 1) * _ROW
        paint.picture(size + "stack-lit", x, y)
        x, tall = x + pitch // 2 - 1, 29 if font == GRAND else 24
        y = max(y + 8 + tall // 2, _TOP + tall - 2)  # the first row's keeps clear of the caption
        paint.text(str(row), left - 4, y, GOLD, GROUND, font, RIGHT, told=False)
        paint.text(str(column), x, _TOP + 3 * _ROW + tall, GOLD, GROUND, font, CENTRE, told=False)


def boat(paint: Painter, view: "View", x: int) -> None:
    _caption(paint, "boat", x)
    paint.picture("ship", x - 1, _TOP + 4, RIGHT)
    paint.text("+%d" % view.placement.boat, x + 5, _TOP + 48, GOLD, GROUND, GRAND)
