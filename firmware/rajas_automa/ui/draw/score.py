"""Where the Automa's markers go, what they have gained, and how far they are from crossing."""

from ...rules.cards import LEVELS, Points, gain
from ...rules.race import LEEWAY, WHOLE_WAY
from .colours import CREAM, DIM, GOLD, GROUND, MUTED, OF_LEVEL, PANEL, SILVER, TEAL
from .frame import MAY, SHOULD, bridge_question, centred, order_font
from .layout import BELOW_BAR, FOOT
from .painter import BODY, GRAND, LINE, RIGHT, TITLE, Painter
from .words import markers

if False:  # for the type checker
    from ...rules.view import View
    from .frame import Foot

    Gain = tuple[str, Points, int]  # a line of the table: its label, its points and its colour

_BETWEEN = 8  # the two markers' numbers
_TIGHT_LINE = 18
_MARKER = 19  # its width on the small track


def marker_spaces(
    paint: Painter, view: "View", baseline: int, font: str, words: str = "markers-to"
) -> int:
    """A line that says what they are, and below it the two numbers. Return their baseline."""
    centred(paint, paint.say("subtitle", words), baseline)
    fame, money = markers(view.fame, view.money)
    baseline += 40 if font == GRAND else 31
    x = paint.layout.centre - (paint.measure(fame + money, font) + _BETWEEN) // 2
    x = paint.text(fame, x, baseline, GOLD, GROUND, font)
    paint.text(money, x + _BETWEEN, baseline, SILVER, GROUND, font)
    return baseline


def score(paint: Painter, view: "View", needed: int) -> "Foot":
    """`needed` is how many lines of the foot must show."""
    say, setup = paint.say, view.setup
    given = [bonus.gives for bonus in view.bonuses]
    font = TITLE if given else order_font(paint)
    top = marker_spaces(paint, view, BELOW_BAR + 13, font, "totals-to")
    top = _bonuses(paint, given, top) if given else top

    paint.tell_level(view, 0, top + 1)  # which the table shows only by lighting its line
    gains = []
    for level in LEVELS:
        colour = OF_LEVEL[level] if level == setup.level else MUTED
        gains.append((say("value", level), gain(view.hand[0], level, setup.handicap), colour))
    questions = bridge_question(paint, view)
    if view.has_crossed:
        questions = [(SHOULD, say("foot", "deny"), CREAM)]
    elif view.lead >= -LEEWAY:
        questions.append((SHOULD, say("foot", "ask-crossed"), CREAM))
    lines = gains_and_race(paint, view, gains, top, needed, bool(questions))
    return questions or [(MAY, say("notes", "elephant"), MUTED)], lines


def _bonuses(paint: Painter, given: list[str], top: int) -> int:
    """Its new workers and its boat's move, each as one sum. Return the last baseline.

    One stands in a line with its word. Two stand side by side, each above its word.
    """
    kinds, baseline = [kind for kind in ("worker", "river") if kind in given], top + 26
    for place, kind in enumerate(kinds):
        word, number = paint.say("bonus", kind), "+%d" % given.count(kind)
        x, width = paint.layout.centre - 6, paint.measure(word, BODY)
        if len(kinds) == 1:
            x += width // 2 + 4
            word_at = x - width - 34, baseline - 4
        else:
            x += 100 * place - 40
            word_at = x + 8 - width // 2, baseline + 17
        paint.picture("bonus-" + kind, x - 2, baseline - 23, RIGHT)
        paint.tell(word + " " + number, x, baseline)
        paint.text(number, x, baseline, TEAL, GROUND, TITLE, told=False)
        paint.text(word, word_at[0], word_at[1], TEAL, GROUND, BODY, told=False)
    return max(baseline, word_at[1])


def gains_and_race(
    paint: Painter, view: "View", gains: "list[Gain]", top: int, needed: int, asks: bool
) -> int:
    """The gains, any handicap and the race, between `top` and the foot. Return the foot's lines.

    They close up if it `asks` a question. The muted gains give way only to lines that are `needed`.
    """
    extra, left = view.setup.handicap, paint.layout.left
    has_handicap = bool(gains) and any(extra)
    others = 1 + has_handicap  # the lines below the gains

    def room(rows: int) -> int:
        return (FOOT - top - _TIGHT_LINE * (rows + others)) // LINE

    if room(len(gains)) < needed:
        gains = [row for row in gains if row[2] != MUTED]
    lines = min(needed + asks, room(len(gains)))
    pitch = min(LINE + 1, (FOOT - LINE * lines - top) // (len(gains) + others))
    for label, points, colour in gains:
        top += pitch
        fame, money, on = (MUTED, MUTED, GROUND) if colour == MUTED else (GOLD, SILVER, PANEL)
        if on == PANEL:
            paint.canvas.rect(left - 3, top - 15, 192, 19, on)
        paint.text(label, left, top, colour, on, BODY)
        paint.text("★+%d" % points.fame, left + 133, top, fame, on, BODY, RIGHT)
        paint.text("◉+%d" % points.money, left + 186, top, money, on, BODY, RIGHT)
    if has_handicap:
        top += pitch
        included = paint.say("foot", "handicap", "%+d" % extra.fame, "%+d" % extra.money)
        centred(paint, included, top, MUTED)
    _race(paint, view, top + pitch)
    return (FOOT - top - pitch) // LINE


def _race(paint: Painter, view: "View", baseline: int) -> None:
    """In words, and as the two markers on their track."""
    left, right, rect = paint.layout.left, paint.layout.right, paint.canvas.rect
    paint.tell_race(view, right, baseline)
    if view.has_crossed:
        paint.box(left - 3, baseline - 16, 192, 19, GOLD)
        paint.text(paint.say("race", "crossed"), left + 1, baseline, GROUND, GOLD, BODY)
        paint.text("◉★", right, baseline, GROUND, GOLD, BODY, RIGHT, told=False)
        return
    words = ("to-go", -view.lead) if view.lead < 0 else ("denied",)
    left = paint.text(paint.say("race", *words), left, baseline, CREAM, GROUND, BODY) + 7
    way, whole = right - left - 2 * _MARKER, max(WHOLE_WAY, 2 * view.fame + view.money)
    star, coin = left + way * 2 * view.fame // whole, right - way * view.money // whole - _MARKER
    rect(left, baseline - 8, star - left, 4, GOLD)
    rect(star + _MARKER, baseline - 7, coin - star - _MARKER, 2, DIM)
    rect(coin + _MARKER, baseline - 8, right - coin - _MARKER, 4, SILVER)
    paint.text("★", star, baseline, GOLD, GROUND, BODY, told=False)
    paint.text("◉", coin, baseline, SILVER, GROUND, BODY, told=False)
