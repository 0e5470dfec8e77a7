"""The orders between the finale and the result."""

from .colours import CREAM, GOLD, GROUND
from .frame import MUST, SHOULD, fitted, foot, headline
from .layout import HEADLINE
from .painter import BODY, CENTRE, TITLE, Painter


def _foot(paint: Painter, reminder: str, press: str, unsaved: bool) -> None:
    notes = [(MUST, paint.say("notes", reminder), CREAM), (SHOULD, paint.say("foot", press), GOLD)]
    foot(paint, fitted(notes, 3 - unsaved), unsaved, BODY)


def last_move(paint: Painter, unsaved: bool) -> None:
    x, baseline = paint.layout.centre, HEADLINE
    for line in paint.say("long-order", "last-move").split("\n"):
        paint.text(line, x, baseline, CREAM, GROUND, TITLE, CENTRE)
        baseline += 36
    paint.picture("your-worker", x, baseline // 2 + 42, CENTRE)
    _foot(paint, "last-move", "ready", unsaved)


def compare(paint: Painter, unsaved: bool) -> None:
    """The picture is an example, and names no side: only the player can see who has won."""
    headline(paint, paint.say("headline", "compare"))
    paint.picture("compare", paint.layout.centre, HEADLINE + 12, CENTRE)
    paint.tell("◉<-------->★  ♛", paint.layout.left, HEADLINE + 30)
    paint.tell("◉<-->★", paint.layout.left, HEADLINE + 80)
    _foot(paint, "compare", "give-result", unsaved)
