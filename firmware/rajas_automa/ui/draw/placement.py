"""A placement: the Automa's worker going to its place, and then what else happens there."""

from ...rules.automa import MASTER_BUILDER, PORTUGUESE
from .colours import BRICK, CREAM, GOLD, GROUND, OF_DIE, SAND, TEAL
from .frame import MAY, bridge_question, centred, headline, order_font
from .layout import PICTURE, PICTURE_BOTTOM, SUBTITLE
from .painter import BODY, CENTRE, GRAND, RIGHT, TITLE, Painter
from .words import area_of, goods_or_colour, headline_of

if False:  # for the type checker
    from ...rules.view import View
    from .frame import Foot

_WORKER_WIDTH, _WORKER_HEIGHT = 46, 48
_PLACE_WIDTH, _PALACE_WIDTH = 138, 88
_SECOND_LINE = 101  # of the order, which names the goods or the colour
_ROOF, _FLOOR = 112, PICTURE_BOTTOM - 18  # of a picture below that
_CAPTION, _TOP = PICTURE + 12, PICTURE + 18  # of the stacks or the boat
_ROW = 19  # from one row of stacks to the next
_STACKS = (27, "stack-grid", "stack-empty", "stack-lit")  # a column's width, and the pictures
_WIDE_STACKS = (42, "wide-stack-grid", "wide-stack-empty", "wide-stack-lit")
_LARGE_DIGIT = 19  # its width


def placement(paint: Painter, view: "View") -> "Foot":
    say, space = paint.say, view.placement.space
    area, centre = area_of(space), paint.layout.centre
    from_right = _from_right(view, area)
    headline(paint, headline_of(say, space))
    if not space:
        centred(paint, say("subtitle", "pass"), SUBTITLE, GOLD)
        paint.picture("resting", centre, PICTURE + 2, CENTRE)
    elif area in _PLACES:
        which = goods_or_colour(space)
        word, colour = say("order", which), OF_DIE.get(which, GOLD)
        paint.text(word, centre, _SECOND_LINE, colour, GROUND, order_font(paint), CENTRE)
        _PLACES[area](paint, space, _worker(paint, from_right, _PLACE_WIDTH))
    else:
        centred(paint, say("subtitle", space if area == "palace" else "first-free"), SUBTITLE, GOLD)
        if space in _EFFECTS:
            _EFFECTS[space](paint, view, _small_place(paint, space, from_right))
        else:
            paint.picture(space, _worker(paint, from_right, _PALACE_WIDTH), PICTURE - 1)

    notes = bridge_question(paint, view)
    if view.placed and space and view.placed[-1].space == space:
        notes.append((MAY, say("foot", "again"), TEAL))
    return notes, lines_below(view)


def lines_below(view: "View") -> int:
    return 3 if view.stage == "place" and view.placement.boat else 2


def _from_right(view: "View", area: str) -> bool:
    """The worker changes sides when it goes to the same area again, so that the press shows."""
    repeats = 0
    for earlier in reversed(view.placed):
        if area_of(earlier.space) != area:
            break
        repeats += 1
    return repeats % 2 == 1


def _worker(paint: Painter, from_right: bool, width: int) -> int:
    """Draw it beside a place of that width, and return where the place starts."""
    left, y = paint.layout.centre - (width + _WORKER_WIDTH) // 2, PICTURE_BOTTOM - _WORKER_HEIGHT
    if from_right:
        paint.picture("worker-from-right", left + width + 2, y)
        return left
    paint.picture("worker-from-left", left, y)
    return left + _WORKER_WIDTH


def _small_place(paint: Painter, space: str, from_right: bool) -> int:
    """Draw it at one side, with the worker above. Return the middle of the room that is left."""
    side, centre = 1 if from_right else -1, paint.layout.centre
    x = centre + side * (125 if paint.layout.wide else 67)
    paint.picture(space, x - side * 7, PICTURE + 29, CENTRE)
    name = "worker-from-right" if from_right else "worker-from-left"
    paint.picture(name, x + side * 7, PICTURE - 8, CENTRE)
    return centre - side * (8 if paint.layout.wide else 32)


# What a placement does besides. `x` is the middle of its room.


def _caption(paint: Painter, name: str, x: int) -> None:
    paint.text(paint.say("effect", name), x, _CAPTION, CREAM, GROUND, BODY, CENTRE)


def _tile(paint: Painter, view: "View", x: int) -> None:
    """The stacks as they lie, and below them the chosen one's row and column."""
    chosen = view.placement.tile
    _caption(paint, "tile" if chosen else "no-tile", x)
    pitch, grid, empty, lit = _WIDE_STACKS if paint.layout.wide else _STACKS
    left = x - 2 * pitch + 2
    paint.picture(grid, left, _TOP)
    paint.tell_stacks(view, left, _TOP)
    for row, column in view.empty_stacks:
        x, y = left + (column - 1) * pitch, _TOP + (row - 1) * _ROW
        paint.canvas.rect(x, y, pitch, _ROW, GROUND)
        paint.picture(empty, x, y)
    if chosen:
        row, column = chosen
        x, y = left + (column - 1) * pitch, _TOP + (row - 1) * _ROW
        paint.picture(lit, x, y)
        _row_and_column(paint, str(row), str(column))


def _row_and_column(paint: Painter, row: str, column: str) -> None:
    words = paint.say("detail", "tile").split("%s")
    width = paint.measure(words[0], BODY) + paint.measure(words[1], BODY) + 2 * _LARGE_DIGIT
    x, baseline = paint.layout.centre - width // 2, _TOP + 3 * _ROW + 27
    for word, number in zip(words, (row, column)):
        x = paint.text(word, x, baseline, CREAM, GROUND, BODY, told=False)
        x = paint.text(number, x, baseline, GOLD, GROUND, TITLE, told=False)


def _boat(paint: Painter, view: "View", x: int) -> None:
    _caption(paint, "boat", x)
    paint.picture("ship", x - 1, _TOP + 4, RIGHT)
    paint.text("+%d" % view.placement.boat, x + 5, _TOP + 48, GOLD, GROUND, GRAND)


_EFFECTS = {"quarry": _tile, MASTER_BUILDER: _tile, "harbour": _boat, PORTUGUESE: _boat}


# The places that have no side effect. Each is drawn from its left edge.


def _market(paint: Painter, space: str, x: int) -> None:
    rect = paint.canvas.rect
    rect(x + 3, _ROOF + 16, 4, 62, SAND)
    rect(x + 131, _ROOF + 16, 4, 62, SAND)
    rect(x, _FLOOR + 10, _PLACE_WIDTH, 3, SAND)
    rect(x + 3, _FLOOR + 13, 132, 5, BRICK)
    paint.picture("awning", x, _ROOF)
    paint.picture("goods-" + space, x + 69, _FLOOR - 46, CENTRE)


def _balcony(paint: Painter, space: str, x: int) -> None:
    paid, gained = ["die-" + colour for colour in space.split("-to-")]
    centred(paint, paint.say("subtitle", space), _SECOND_LINE + 24)
    paint.picture("railing", x, _FLOOR)
    paint.picture(paid, x, _FLOOR - 46)
    paint.picture("arrow", x + 43, _FLOOR - 31)
    paint.picture(gained, x + 96, _FLOOR - 48)
    paint.picture(gained, x + 62, _FLOOR - 44)


def _terrace(paint: Painter, space: str, x: int) -> None:
    paint.picture("railing", x, _FLOOR)
    paint.canvas.rect(x + 25, _ROOF + 20, 5, 47, SAND)
    paint.canvas.rect(x + 108, _ROOF + 20, 5, 47, SAND)
    paint.picture("canopy", x + 69, _ROOF - 1, CENTRE)
    paint.picture("die-" + goods_or_colour(space), x + 69, _FLOOR - 46, CENTRE)


_PLACES = {"market": _market, "balcony": _balcony, "terrace": _terrace}
