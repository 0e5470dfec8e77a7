"""The screens of a game in play. Each shows what to do now, and its foot says when to press."""

from .colours import DIM, GOLD, MUTED, TEAL
from .frame import ALARM, MAY, MUST, SHOULD, centred, game_foot, headline
from .layout import PICTURE, SUBTITLE
from .painter import CENTRE, TITLE, Painter
from .placement import lines_below, placement
from .score import marker_spaces, score
from .words import acknowledgement, detail_of, headline_of, last_step

if False:  # for the type checker
    from ...rules.view import View
    from .frame import Foot, Note


def draw_game(paint: Painter, view: "View", undone: "View | None", news: "list[Note]") -> None:
    """`undone` is the game as it was, if the last press was an undo."""
    needs = [note[0] for note in news]
    told = needs.count(MUST) + needs.count(SHOULD)
    markers_return = undone and (undone.fame, undone.money) != (view.fame, view.money)
    if view.stage == "score":
        notes, lines = score(paint, view, told + 1 + (ALARM in needs))
    elif told >= lines_below(view) or view.is_out_of_workers:
        notes, lines = _in_brief(paint, view)
    elif view.stage == "start":
        notes, lines = _start(paint, view)
    else:
        notes, lines = (_in_brief if markers_return else placement)(paint, view)
    game_foot(paint, news + notes, _when_to_press(view), lines)


def news_of(paint: Painter, view: "View", undone: "View | None") -> "list[Note]":
    """What the last press did, and what that changes on the table besides the markers."""
    say, changes = paint.say, (0, 0)
    if undone:
        told = say("foot", "undone", last_step(say, undone))
        if undone.stage != "over":  # the finale shows no bonus, so none was given
            changes = (-undone.rewards[0], -undone.rewards[1])
    else:
        told = acknowledgement(say, view)
        if view.last_answer.startswith("correct"):
            changes = view.rewards
    news = [(SHOULD if any(changes) else MUST, told, TEAL)] if told else []
    for kind, change in zip(("worker", "river"), changes):
        if change:
            news.append((MUST, say("foot", kind, "%+d" % change), TEAL))
    return news


def _when_to_press(view: "View") -> str:
    if view.stage == "score" and view.has_crossed:
        return "ending"
    if "done" not in view.offered:
        return "too-long"
    if view.stage == "start":
        return "start-" + view.first
    if view.is_out_of_workers:
        return "score-now"
    return "last-worker" if view.on_last_worker else "next"


# Each screen draws its order, and returns its notes and how many lines it has left for them.


def _who_starts(paint: Painter, view: "View") -> None:
    headline(paint, paint.say("headline", view.first))
    centred(paint, paint.say("subtitle", view.first), SUBTITLE - 1, GOLD)


def _start(paint: Painter, view: "View") -> "Foot":
    _who_starts(paint, view)
    paint.picture("small-elephant", paint.layout.centre, SUBTITLE + 3, CENTRE)
    marker_spaces(paint, view, 157, TITLE)
    return [(MAY, paint.say("foot", "undo-hint"), MUTED)], 2


def _in_brief(paint: Painter, view: "View") -> "Foot":
    """The picture gives way to all that an undo or a correction changes on the table."""
    say, layout = paint.say, paint.layout
    if view.stage == "start":
        _who_starts(paint, view)
    else:
        headline(paint, headline_of(say, view.placement.space))
        why = view.is_out_of_workers and say("subtitle", "no-worker")
        centred(paint, why or detail_of(say, view.placement), SUBTITLE, GOLD)
    paint.canvas.rect(layout.left, PICTURE + 2, layout.right - layout.left, 2, DIM)
    marker_spaces(paint, view, PICTURE + 24, TITLE)
    return [], 4
