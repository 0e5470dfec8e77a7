"""The screens of a game. Each shows what to do now, and its foot says when to press."""

from .colours import CORAL, CREAM, GOLD, GROUND, MUTED, TEAL
from .frame import MAY, MUST, SHOULD, centred, fitted, foot, headline
from .layout import PICTURE, SUBTITLE
from .painter import BODY, CENTRE, TITLE, Painter
from .placement import placement
from .score import closing_card, marker_spaces, score
from .words import acknowledgement, last_step, markers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...rules.view import View
    from .frame import Foot, Note


def draw_game(
    paint: Painter, view: "View", undone: "View | None", low_battery: bool, unsaved: bool
) -> None:
    """`undone` is the game as it was, if the last press was an undo."""
    news = _news(paint, view, undone)
    if low_battery:
        news.append((MAY, paint.say("foot", "battery"), CORAL))
    notes, lines = _SCREENS[view.stage](paint, view)
    if view.stage in ("start", "place", "score") and "done" not in view.offered:
        notes[-1] = (MUST, paint.say("foot", "too-long"), GOLD)  # in place of when to press
    foot(paint, fitted(news + notes, lines - unsaved), unsaved, BODY)


def _news(paint: Painter, view: "View", undone: "View | None") -> "list[Note]":
    say = paint.say
    if not undone:
        told = acknowledgement(say, view)
        return [(MUST, told, TEAL)] if told else []
    news = [(MUST, say("foot", "undone", last_step(say, undone)), TEAL)]
    if (undone.fame, undone.money) != (view.fame, view.money):
        news.append((MUST, say("foot", "back-to", *markers(view.fame, view.money)), TEAL))
    return news


# Each screen draws its order, and returns its notes and how many lines it has left for them.


def _start(paint: Painter, view: "View") -> "Foot":
    say = paint.say
    headline(paint, say("headline", view.first))
    centred(paint, say("subtitle", view.first), SUBTITLE - 1, GOLD)
    paint.picture("small-elephant", paint.layout.centre, SUBTITLE + 3, CENTRE)
    marker_spaces(paint, view, 157, TITLE)
    hint = (MAY, say("foot", "menu-hint"), MUTED)
    return [hint, (MUST, say("foot", "start-" + view.first), GOLD)], 2


def _finale(paint: Painter, view: "View") -> "Foot":
    say, x = paint.say, paint.layout.centre
    headline(paint, say("headline", "over"))
    if view.crossed == "you":
        closing_card(paint, view)
    else:
        centred(paint, say("subtitle", "automa-crossed"), SUBTITLE, GOLD)
        paint.picture("markers", x, PICTURE - 2, CENTRE)
        centred(paint, say("subtitle", "went-second"), 133)
        centred(paint, say("subtitle", "worker-left"), 153)
        paint.text(say("order", "last-move"), x, 188, GOLD, GROUND, TITLE, CENTRE)
    return [(MAY, say("foot", "compare"), MUTED), (SHOULD, say("foot", "give-result"), GOLD)], 2


def _end(paint: Painter, view: "View") -> "Foot":
    say = paint.say
    headline(paint, say("headline", view.result))
    centred(paint, say("value", view.setup.level), SUBTITLE + 3, GOLD)
    paint.picture("end-" + view.result, paint.layout.centre, PICTURE, CENTRE)
    rounds = (MAY, say("foot", "rounds", view.round), CREAM)
    return [rounds, (SHOULD, say("foot", "new-game"), GOLD)], 2


_SCREENS = {"start": _start, "place": placement, "score": score, "over": _finale, "end": _end}
