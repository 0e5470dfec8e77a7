"""The screens from a crossing to the result: who has won and why, and by about how much."""

from ...rules.race import disagrees, lead
from .colours import CORAL, CREAM, GOLD, MUTED, TEAL
from .frame import MAY, MUST, SHOULD, centred, game_foot, headline, order_font, paragraph
from .layout import HEADLINE, SUBTITLE
from .painter import CENTRE, LINE, Painter
from .score import gains_and_race, marker_spaces
from .words import markers

if False:  # for the type checker
    from collections.abc import Callable

    from ...rules.view import View
    from ...storage.changes import Played
    from .frame import Foot, Note
    from .leaflets import Leaf


def step_ahead(paint: Painter, asked: "Leaf") -> None:
    paint.picture(asked.picture, paint.layout.centre, HEADLINE - 19, CENTRE)
    paragraph(paint, asked.text[0], 118)
    game_foot(paint, [], "yes-no", 2)


def draw_finale(paint: Painter, view: "View", news: "list[Note]") -> None:
    if view.both_crossed:
        (notes, lines), press = _compare(paint, view), "yes-no"
    elif view.you_crossed:
        (notes, lines), press = _last_scoring(paint, view, len(news) + 1), "ready"
    else:
        (notes, lines), press = _last_move(paint), "if-not"
    game_foot(paint, news + notes, press, lines)


def _last_scoring(paint: Painter, view: "View", needed: int) -> "Foot":
    """The player may have crossed before seeing this round's scoring, so that is shown too."""
    say = paint.say
    centred(paint, say("subtitle", view.crossed + "-first"), HEADLINE - 9, GOLD)
    top = marker_spaces(paint, view, HEADLINE + 13, order_font(paint))
    scorings = (("round-gain", view.gain), ("closing-gain", view.closing_gain))
    gains = [(say("value", name), points, CREAM) for name, points in scorings if points]
    overrule = say("foot", "deny" if view.has_crossed else "ask-crossed")
    return [(SHOULD, overrule, MUTED)], gains_and_race(paint, view, gains, top + 2, needed, True)


def _last_move(paint: Painter) -> "Foot":
    """R9."""
    headline(paint, paint.say("headline", "over"))
    centred(paint, paint.say("subtitle", "automa-first"), SUBTITLE, GOLD)
    paragraph(paint, paint.say("sentence", "last-move"), SUBTITLE + 28)
    return [(SHOULD, paint.say("foot", "ask-too"), GOLD)], 3


def _compare(paint: Painter, view: "View") -> "Foot":
    """Equal counts go to the side that crossed first."""
    say, baseline = paint.say, 132
    headline(paint, say("headline", "compare"))
    paint.picture("compare", paint.layout.centre, HEADLINE + 12, CENTRE)
    if view.is_overruled:
        asked = say("sentence", "as-far" if view.crossed == "you" else "further")
    else:
        past = min(view.lead, 998)  # there is room for three digits
        centred(paint, say("foot", "past", past), baseline, GOLD)
        asked = say("short-sentence", "at-least", past + (view.crossed == "automa"))
        baseline += LINE + 1
    paragraph(paint, asked, baseline)
    return [], 2


def draw_result(paint: Painter, view: "View", played: "Played", news: "list[Note]") -> None:
    say = paint.say
    headline(paint, say("headline", played.verdict))
    picture = "end-" + ("tied" if played.withdrawn else played.result)
    paint.picture(picture, paint.layout.centre, HEADLINE + 10, CENTRE)
    notes = [(MUST, _why(say, view, played), CREAM)]
    change = MAY
    if played.your_fame is None:
        notes.append((SHOULD, say("foot", "ask-yours"), MUTED))
    else:
        if is_doubtful(played):
            notes, change = [(MUST, say("foot", "disagree"), CORAL)], SHOULD
        notes += [(SHOULD, your_totals(say, played), TEAL), (MUST, margin(say, played), TEAL)]
    notes.append((change, say("foot", "ask-change"), MUTED))
    game_foot(paint, news + notes, "new-game", 5)


def _why(say: "Callable[..., str]", view: "View", played: "Played") -> str:
    if played.withdrawn:
        return say("short-sentence", "withdrawn")
    if played.result != view.result or played.result == "tied":
        return say("short-sentence", "given")
    if view.crossed == "you" and view.result == "won" and not view.both_crossed:
        if view.lead < 0:
            return say("short-sentence", "to-go", -view.lead)
        if not view.has_crossed:
            return say("short-sentence", "only-you")
    return say("short-sentence", view.crossed + "-first-" + view.result)


def your_totals(say: "Callable[..., str]", played: "Played") -> str:
    return say("foot", "yours", *markers(played.your_fame, played.your_money))


def leads(played: "Played") -> tuple[int, int]:
    return lead(played.your_fame, played.your_money), lead(played.fame, played.money)


def margin(say: "Callable[..., str]", played: "Played") -> str:
    yours, automas = leads(played)
    if yours == automas:
        return say("foot", "level")
    return say("foot", "ahead" if yours > automas else "behind", abs(yours - automas))


def is_doubtful(played: "Played") -> bool:
    return not played.withdrawn and disagrees(played.result, *leads(played))
