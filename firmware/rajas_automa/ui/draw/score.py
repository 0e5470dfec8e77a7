"""Where the Automa's markers go: at the start, after a round, and after its closing card."""

from ...rules.cards import LEVELS, Points
from .colours import CREAM, GOLD, GROUND, MUTED, OF_LEVEL, PANEL, SILVER, TEAL
from .frame import MAY, SHOULD, bridge_question, centred, order_font
from .layout import BELOW_BAR, SUBTITLE
from .painter import BODY, GRAND, RIGHT, Painter
from .words import handicap, markers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...rules.view import View
    from .frame import Foot

# One fame space is as long as two of money, and the whole track about 120. That is known well
# enough to remind the player in good time, but not to declare a crossing.
_CROSSING_IS_NEAR = 100
_BETWEEN = 8  # the two markers' numbers
_ROW = 20  # the height of a line of gains


def marker_spaces(paint: Painter, view: "View", baseline: int, font: str) -> int:
    """A line that says whose they are, and below it the two numbers. Return their baseline."""
    centred(paint, paint.say("subtitle", "markers-to"), baseline)
    fame, money = markers(view.fame, view.money)
    baseline += 37 if font == GRAND else 32
    x = paint.layout.centre - (paint.measure(fame + money, font) + _BETWEEN) // 2
    x = paint.text(fame, x, baseline, GOLD, GROUND, font)
    paint.text(money, x + _BETWEEN, baseline, SILVER, GROUND, font)
    return baseline


def _gain(
    paint: Painter, label: str, gain: Points, left: int, top: int, colour: int = MUTED
) -> None:
    """A line of the table. Unless its colour is muted, it stands out on a band."""
    fame, money, on = (MUTED, MUTED, GROUND) if colour == MUTED else (GOLD, SILVER, PANEL)
    paint.canvas.rect(left - 3, top, 192, _ROW + 1, on)
    paint.text(label, left, top + 16, colour, on, BODY)
    paint.text("★+%d" % gain.fame, left + 133, top + 16, fame, on, BODY, RIGHT)
    paint.text("◉+%d" % gain.money, left + 186, top + 16, money, on, BODY, RIGHT)


def closing_card(paint: Painter, view: "View") -> None:
    """The player may have crossed before seeing this round's scoring, so that is shown too."""
    top = marker_spaces(paint, view, SUBTITLE + 8, order_font(paint)) + 12
    for name, gain in (("round-gain", view.gain), ("closing-gain", view.closing_gain)):
        if gain:
            _gain(paint, paint.say("value", name), gain, paint.layout.left, top)
            top += _ROW + 1


def score(paint: Painter, view: "View") -> "Foot":
    layout, say, setup = paint.layout, paint.say, view.setup
    top = marker_spaces(paint, view, BELOW_BAR + 16, order_font(paint)) + 9
    left, lines = layout.left, 4
    if view.bonuses and layout.wide:
        left = 12
        _bonuses(paint, view, 264, top + 29, 0, 35)
    elif view.bonuses:
        _bonuses(paint, view, layout.centre, top + 11, 96, 0)
        top, lines = top + 27, 3
    for index, level in enumerate(LEVELS):
        colour = OF_LEVEL[level] if level == setup.level else MUTED
        gain = setup.gain(view.hand[0], level)
        _gain(paint, say("value", level), gain, left, top + index * _ROW, colour)

    notes = []
    if any(setup.handicap):
        notes.append((MAY, say("label", "handicap") + " " + handicap(*setup.handicap), MUTED))
    notes += bridge_question(paint, view)
    if 2 * view.fame + view.money >= _CROSSING_IS_NEAR:
        notes.append((SHOULD, say("notes", "ask-crossed"), CREAM))
    notes.append((MAY, say("notes", "clear-board"), MUTED))
    return notes, lines


def _bonuses(paint: Painter, view: "View", x: int, y: int, across: int, down: int) -> None:
    """Its new workers and its boat's move, each as one sum. They are centred on x and y."""
    given = [bonus.gives for bonus in view.bonuses]
    kinds = [kind for kind in ("worker", "river") if kind in given]
    x, y = x - across * (len(kinds) - 1) // 2, y - down * (len(kinds) - 1) // 2
    for kind in kinds:
        paint.picture("bonus-" + kind, x - 2, y - 16, RIGHT)
        paint.tell(paint.say("bonus", kind), x, y + 13)
        paint.text("+%d" % given.count(kind), x + 1, y + 13, TEAL, GROUND, order_font(paint))
        x, y = x + across, y + down
