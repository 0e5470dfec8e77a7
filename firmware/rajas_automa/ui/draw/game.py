"""The screens of a game. Each shows what to do now, and its foot says when to press."""

from .colours import CORAL, CREAM, GOLD, MUTED, TEAL
from .frame import MAY, MUST, SHOULD, fitted, foot, headline, subtitle
from .layout import PICTURE
from .painter import CENTRE, Painter
from .placement import placement
from .score import closing_card, score
from .words import acknowledgement, last_step, markers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...rules.view import View
    from .frame import Note

_ROOM = {"start": 3, "place": 2, "score": 7, "over": 2, "end": 2}  # lines for notes


def draw_game(
    paint: Painter, view: "View", undone: "View | None", low_battery: bool, unsaved: bool
) -> None:
    """`undone` is the game as it was, if the last press was an undo."""
    room, notes = _ROOM[view.stage] - unsaved, _news(paint, view, undone)
    if low_battery:
        notes.append((MAY, paint.say("note", "battery"), CORAL))
    if view.stage == "score":
        notes = score(paint, view, notes, room)
    else:
        notes += _SCREENS[view.stage](paint, view)
    if view.stage in ("start", "place", "score") and "done" not in view.offered:
        notes[-1] = (MUST, paint.say("note", "too-long"), GOLD)  # in place of when to press
    foot(paint, fitted(notes, room), unsaved)


def _news(paint: Painter, view: "View", undone: "View | None") -> "list[Note]":
    say = paint.say
    if not undone:
        told = acknowledgement(say, view)
        return [(MUST, told, TEAL)] if told else []
    news = [(MUST, say("note", "undone", last_step(say, undone)), TEAL)]
    if (undone.fame, undone.money) != (view.fame, view.money):
        news.append((MUST, say("note", "back-to", *markers(view.fame, view.money)), TEAL))
    return news


def _start(paint: Painter, view: "View") -> "list[Note]":
    headline(paint, view.first)
    subtitle(paint, paint.say("subtitle", view.first))
    paint.picture("elephant", paint.layout.centre, PICTURE - 2, CENTRE)
    return [
        (SHOULD, paint.say("note", "markers-at", *markers(view.fame, view.money)), CREAM),
        (MAY, paint.say("note", "menu-hint"), MUTED),
        (MUST, paint.say("note", "start-" + view.first), GOLD),
    ]


def _finale(paint: Painter, view: "View") -> "list[Note]":
    headline(paint, "over")
    if view.crossed == "you":
        closing_card(paint, view)
    else:
        subtitle(paint, paint.say("subtitle", "automa-crossed"))
        paint.picture("markers", paint.layout.centre, PICTURE - 2, CENTRE)
        paint.paragraph(paint.say("question", "last-move"), paint.layout.left, PICTURE + 26)
    return [
        (MAY, paint.say("note", "compare"), MUTED),
        (SHOULD, paint.say("note", "give-result"), GOLD),
    ]


def _end(paint: Painter, view: "View") -> "list[Note]":
    headline(paint, view.result)
    subtitle(paint, paint.say("value", view.setup.level))
    paint.picture("end-" + view.result, paint.layout.centre, PICTURE, CENTRE)
    return [
        (MAY, paint.say("note", "rounds", view.round), CREAM),
        (SHOULD, paint.say("note", "new-game"), GOLD),
    ]


_SCREENS = {"start": _start, "place": placement, "over": _finale, "end": _end}
