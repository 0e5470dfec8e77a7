"""The screens of a game. Each shows what to do now, and its foot says when to press."""

from .colours import CORAL, CREAM, DIM, GOLD, MUTED, TEAL
from .frame import MAY, MUST, SHOULD, centred, fitted, foot, headline
from .layout import PICTURE, SUBTITLE
from .painter import BODY, CENTRE, TITLE, Painter
from .placement import lines_below, placement
from .score import closing_card, marker_spaces, score
from .words import acknowledgement, detail_of, headline_of, last_step, markers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...rules.view import View
    from ...storage.changes import Played
    from .frame import Foot, Note


def draw_game(
    paint: Painter,
    view: "View",
    undone: "View | None",
    played: "Played | None",
    low_battery: bool,
    unsaved: bool,
) -> None:
    """`undone` is the game as it was, if the last press was an undo. `played` is a finished one."""
    news = _news(paint, view, undone)
    markers_return = undone and (undone.fame, undone.money) != (view.fame, view.money)
    if played:
        notes, lines = _end(paint, view, played)
    elif view.stage in ("start", "place") and (
        len(news) >= lines_below(view) or (markers_return and view.stage == "place")
    ):
        notes, lines = _in_brief(paint, view)
    else:
        notes, lines = _SCREENS[view.stage](paint, view)
    if low_battery:
        news.append((MAY, paint.say("foot", "battery"), CORAL))
    when = (MUST, paint.say("foot", _when_to_press(view)), GOLD)
    foot(paint, fitted(news + notes + [when], lines - unsaved), unsaved, BODY)


def _news(paint: Painter, view: "View", undone: "View | None") -> "list[Note]":
    """What the last press did, and what that changes on the table besides the markers."""
    say, changes = paint.say, (0, 0)
    if undone:
        told = say("foot", "undone", last_step(say, undone))
        if undone.stage != "over":  # the finale shows no bonus, so none was given
            changes = (-undone.gave[0], -undone.gave[1])
    else:
        told = acknowledgement(say, view)
        if view.last_answer.startswith("correct"):
            changes = view.gave
    news = [(SHOULD if any(changes) else MUST, told, TEAL)] if told else []
    for kind, change in zip(("worker", "river"), changes):
        if change:
            news.append((MUST, say("foot", kind, "%+d" % change), TEAL))
    return news


def _when_to_press(view: "View") -> str:
    if view.stage in ("over", "end"):
        return "ready" if view.stage == "over" else "new-game"
    if "done" not in view.offered:
        return "too-long"
    if view.stage == "start":
        return "start-" + view.first
    return "last-worker" if view.on_last_worker else "next"


# Each screen draws its order, and returns its notes and how many lines it has left for them.


def _who_starts(paint: Painter, view: "View") -> None:
    headline(paint, paint.say("headline", view.first))
    centred(paint, paint.say("subtitle", view.first), SUBTITLE - 1, GOLD)


def _start(paint: Painter, view: "View") -> "Foot":
    _who_starts(paint, view)
    paint.picture("small-elephant", paint.layout.centre, SUBTITLE + 3, CENTRE)
    marker_spaces(paint, view, 157, TITLE)
    return [(MAY, paint.say("foot", "menu-hint"), MUTED)], 2


def _in_brief(paint: Painter, view: "View") -> "Foot":
    """The picture gives way to all that an undo or a correction changes on the table."""
    if view.stage == "start":
        _who_starts(paint, view)
    else:
        headline(paint, headline_of(paint.say, view.placement.space))
        centred(paint, detail_of(paint.say, view.placement), SUBTITLE, GOLD)
    paint.canvas.rect(
        paint.layout.left, PICTURE + 2, paint.layout.right - paint.layout.left, 2, DIM
    )
    marker_spaces(paint, view, PICTURE + 24, TITLE)
    return [], 4


def _finale(paint: Painter, view: "View") -> "Foot":
    headline(paint, paint.say("headline", "over"))
    if view.crossed == "you":
        closing_card(paint, view)
    else:
        centred(paint, paint.say("subtitle", "automa-crossed"), SUBTITLE, GOLD)
        paint.picture("finish", paint.layout.centre, PICTURE + 4, CENTRE)
    return [], 2


def _end(paint: Painter, view: "View", played: "Played") -> "Foot":
    say, counts = paint.say, not played.withdrawn
    result = played.result if counts else view.result
    level = say("value", played.level) + ("" if played.is_plain else "*")
    headline(paint, say("headline", result))
    centred(paint, level if counts else say("label", "withdrawn"), SUBTITLE + 3, GOLD)
    paint.picture("end-" + result, paint.layout.centre, PICTURE + 1, CENTRE)
    yours = (SHOULD, say("foot", "ask-yours"), MUTED)
    if played.your_fame is not None:
        yours = (SHOULD, say("foot", "yours", *markers(played.your_fame, played.your_money)), TEAL)
    return [(MAY, say("foot", "rounds", played.rounds), CREAM), yours], 3


_SCREENS = {"start": _start, "place": placement, "score": score, "over": _finale}
