"""A placement: the Automa's worker going to its place, and then what else happens there."""

from ...rules.automa import MASTER_BUILDER, PORTUGUESE
from .colours import BRICK, CREAM, GOLD, MUTED, PANEL, SAND, TEAL
from .frame import MAY, SHOULD, headline, subtitle
from .layout import EFFECT, EFFECT_PICTURE, PICTURE, PICTURE_HEIGHT, PLACE, SUBTITLE
from .painter import BODY, CENTRE, LINE, Painter
from .words import area_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...rules.view import View
    from .frame import Note

_WORKER_WIDTH, _WORKER_HEIGHT = 46, 48
_STACK_PITCH = (33, 21)


def placement(paint: Painter, view: "View") -> "list[Note]":
    space = view.placement.space
    area = area_of(space)
    from_right = _from_right(view, area)
    headline(paint, area)
    if not space:
        subtitle(paint, paint.say("subtitle", "pass"))
        paint.picture("resting", paint.layout.centre, PICTURE + 2, CENTRE)
    elif space in ("quarry", MASTER_BUILDER):
        _small_place(paint, space, from_right)
        _tile(paint, view)
    elif space in ("harbour", PORTUGUESE):
        _small_place(paint, space, from_right)
        _boat(paint, view)
    else:
        subtitle(paint, paint.say("subtitle", space))
        paint.tell("♟ →", 0, SUBTITLE)
        width, draw = _PLACES[area]
        draw(
            paint,
            space,
            _worker(paint, from_right, width, PICTURE + PICTURE_HEIGHT - _WORKER_HEIGHT),
        )
    return _notes(paint, view)


def _from_right(view: "View", area: str) -> bool:
    """The worker changes sides when it goes to the same area again, so that the press shows."""
    repeats = 0
    for earlier in reversed(view.placed):
        if area_of(earlier.space) != area:
            break
        repeats += 1
    return repeats % 2 == 1


def _worker(paint: Painter, from_right: bool, width: int, y: int) -> int:
    """Draw it beside a place of that width, and return where the place starts."""
    left = paint.layout.centre - (width + _WORKER_WIDTH) // 2
    if from_right:
        paint.picture("worker-from-right", left + width + 2, y)
        return left
    paint.picture("worker-from-left", left, y)
    return left + _WORKER_WIDTH


def _notes(paint: Painter, view: "View") -> "list[Note]":
    say, notes = paint.say, []
    if view.placed and view.placement.space and view.placed[-1].space == view.placement.space:
        notes.append((MAY, say("note", "again"), TEAL))
    skipped = view.cards_moved - (view.last_answer != "forget")  # one card moves anyway
    mark = "⇄" if view.shuffles else ""
    if skipped > 0:
        count = say("note", "skipped", skipped) if skipped > 1 else say("note", "skipped-one")
        notes.append((MAY, mark + count, MUTED))
    elif view.shuffles:
        notes.append((MAY, mark + say("note", "shuffled"), MUTED))
    return notes + [(SHOULD, say("note", "last-worker" if view.on_last_worker else "next"), GOLD)]


# Places with a side effect


def _small_place(paint: Painter, space: str, from_right: bool) -> None:
    x, name = _worker(paint, from_right, 142, PLACE), paint.say("place", space)
    top = PLACE + 6 + (0 if "\n" in name else LINE // 2)
    paint.tell("♟ →", 0, top + 15)
    if from_right:
        paint.picture(space, x + 98, PLACE)
        paint.paragraph(name, x + 2, top, GOLD)
    else:
        paint.picture(space, x, PLACE)
        paint.paragraph(name, x + 48, top, GOLD)


def _effect(paint: Painter, name: str) -> None:
    paint.text(paint.say("subtitle", name), paint.layout.centre, EFFECT, font=BODY, align=CENTRE)


def _tile(paint: Painter, view: "View") -> None:
    tile, left = view.placement.tile, paint.layout.centre - 2 * _STACK_PITCH[0] + 1
    _effect(paint, "tile" if tile else "no-tile")
    for row in (1, 2, 3):
        x, y = left, EFFECT_PICTURE + (row - 1) * _STACK_PITCH[1]
        for column in (1, 2, 3, 4):
            if (row, column) == tile:
                name, mark = "stack-lit", "[X]"
            elif (row, column) in view.empty_stacks:
                name, mark = "stack-empty", " . "
            else:
                name, mark = "stack-plain", "[ ]"
            paint.picture(name, x, y)
            paint.tell(mark, x, y)
            x += _STACK_PITCH[0]
        if tile and tile[0] == row:
            paint.tell(paint.say("note", "tile", *tile), x, y)


def _boat(paint: Painter, view: "View") -> None:
    layout, asks = paint.layout, "bridge" in view.offered
    _effect(paint, "boat")
    x = layout.centre - 48
    if asks:  # on the side of its button
        on_right = layout.tabs["x"][0] > 0
        x, left = (
            (layout.left - 3, layout.right - 89)
            if on_right
            else (layout.right - 91, layout.left - 3)
        )
        paint.box(left, EFFECT_PICTURE + 4, 92, 50, PANEL)
        for index, line in enumerate(paint.say("place", "bridge").split("\n")):
            paint.text(
                line, left + 46, EFFECT_PICTURE + 24 + index * LINE, CREAM, PANEL, align=CENTRE
            )
    paint.picture("ship", x, EFFECT_PICTURE + 2)
    paint.picture("number-%d" % view.placement.boat, x + 77, EFFECT_PICTURE + 9, CENTRE)
    paint.tell(paint.say("note", "boat", view.placement.boat), x, EFFECT_PICTURE)


# Places without one. Each is drawn from its left edge.


def _market(paint: Painter, space: str, x: int) -> None:
    rect = paint.canvas.rect
    rect(x + 3, PICTURE + 20, 4, 74, SAND)
    rect(x + 131, PICTURE + 20, 4, 74, SAND)
    rect(x, PICTURE + 93, 138, 4, SAND)
    rect(x + 3, PICTURE + 97, 132, 7, BRICK)
    paint.picture("awning", x, PICTURE)
    paint.picture("goods-" + space, x + 69, PICTURE + 37, CENTRE)


def _palace(paint: Painter, space: str, x: int) -> None:
    paint.picture(space, x, PICTURE - 2)
    paint.tell(paint.say("note", "room", space[-1]), x + 99, SUBTITLE)


def _balcony(paint: Painter, space: str, x: int) -> None:
    paid, _, gained = space.split("-")
    paint.picture("railing", x, PICTURE + 86)
    paint.picture("small-die-" + paid, x, PICTURE + 26)
    paint.picture("arrow", x + 44, PICTURE + 41)
    paint.picture("small-die-" + gained, x + 60, PICTURE + 3)
    paint.picture("small-die-" + gained, x + 92, PICTURE + 39)


def _terrace(paint: Painter, space: str, x: int) -> None:
    paint.picture("railing", x, PICTURE + 86)
    paint.canvas.rect(x + 25, PICTURE + 24, 5, 62, SAND)
    paint.canvas.rect(x + 108, PICTURE + 24, 5, 62, SAND)
    paint.picture("canopy", x + 69, PICTURE - 3, CENTRE)
    paint.picture("die-" + space.split("-")[1], x + 69, PICTURE + 26, CENTRE)


_PLACES = {
    "market": (138, _market),
    "palace": (88, _palace),
    "balcony": (138, _balcony),
    "terrace": (138, _terrace),
}
