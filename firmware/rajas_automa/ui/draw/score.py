"""Where the Automa's markers go: after a round, and after its closing card."""

from ...rules.cards import LEVELS, Points, points
from .colours import CREAM, GOLD, MUTED, OF_LEVEL, PANEL, SILVER, TEAL
from .frame import MAY, MUST, SHOULD, fitted, write
from .layout import BELOW_BAR, FOOT_LINE, PLACE
from .painter import CENTRE, RIGHT, TITLE, Painter
from .words import handicap, markers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...rules.view import View
    from .frame import Note

# One fame space is as long as two of money, and the whole track about 120. That is known well
# enough to remind the player in good time, but not to declare a crossing.
_CROSSING_IS_NEAR = 100


def _spaces(paint: Painter, view: "View", top: int, gains: "list[tuple[str, int, Points]]") -> int:
    """The markers' spaces in large type, over each labelled gain. Return where the box ends."""
    layout, height = paint.layout, 54 + FOOT_LINE * len(gains)
    left, right = layout.left + 4, layout.right - 4
    paint.box(layout.left - 3, top, layout.right - layout.left + 6, height, PANEL)
    paint.text(paint.say("note", "markers-to"), layout.centre, top + 17, CREAM, PANEL, align=CENTRE)
    fame, money = markers(view.fame, view.money)
    paint.text(fame, layout.centre - 48, top + 47, GOLD, PANEL, TITLE, CENTRE)
    paint.text(money, layout.centre + 46, top + 47, SILVER, PANEL, TITLE, CENTRE)
    for index, (label, colour, gain) in enumerate(gains):
        baseline, money = top + 67 + index * FOOT_LINE, "◉+%d" % gain.money
        paint.text(label, left, baseline, colour, PANEL)
        paint.text(money, right, baseline, SILVER, PANEL, align=RIGHT)
        x = right - paint.measure(money) - 5
        paint.text("★+%d" % gain.fame, x, baseline, GOLD, PANEL, align=RIGHT)
    return top + height


def closing_card(paint: Painter, view: "View") -> None:
    """The player may have crossed before seeing this round's scoring, so that is shown too."""
    named = (("round-gain", view.gain), ("closing-gain", view.closing_gain))
    gains = [(paint.say("value", name), MUTED, gain) for name, gain in named if gain]
    _spaces(paint, view, PLACE + 12 * (3 - len(gains)), gains)


def score(paint: Painter, view: "View", news: "list[Note]", room: int) -> "list[Note]":
    """Return the notes for the foot, which get what the bonuses leave of `room` lines."""
    say, level = paint.say, view.setup.level
    assert view.gain
    bottom = _spaces(
        paint, view, BELOW_BAR + 2, [(say("value", level), OF_LEVEL[level], view.gain)]
    )

    upper = [(MAY, _other_levels(paint, view), MUTED)]
    if any(view.setup.handicap):
        upper.append((MAY, say("label", "handicap") + " " + handicap(*view.setup.handicap), MUTED))
    upper += [(MUST, line, TEAL) for line in _bonuses(paint, view)]
    if "bridge" in view.offered:
        upper.append((MUST, say("note", "ask-bridge"), CREAM))
    if 2 * view.fame + view.money >= _CROSSING_IS_NEAR:
        upper.append((MUST, say("note", "ask-crossed"), CREAM))
    lower = [(SHOULD, say("notes", "clear-board"), MUTED), (MUST, say("note", "first-turn"), GOLD)]

    kept = fitted(news + upper + lower, room)
    write(paint, [note for note in upper if note in kept], bottom + 16)
    return [note for note in news + lower if note in kept]


def _other_levels(paint: Painter, view: "View") -> str:
    def printed(level: str) -> str:
        fame, money = points(view.hand[0], level)
        return "%s %d/%d" % (paint.say("value", level), fame, money)

    one, other = [printed(level) for level in LEVELS if level != view.setup.level]
    fits = paint.measure(one) + paint.measure(other) + 10 <= paint.layout.right - paint.layout.left
    return ("  " if fits else "\n").join((one, other))


def _bonuses(paint: Painter, view: "View") -> list[str]:
    if len(view.bonuses) <= 3:
        return [
            paint.say("note", track + "-" + gives, space) for track, space, gives in view.bonuses
        ]
    # Only the owner's board values bring so many at once.
    workers = len([bonus for bonus in view.bonuses if bonus.gives == "worker"])
    counts = (("workers", workers), ("boat", len(view.bonuses) - workers))
    return [paint.say("note", name, count) for name, count in counts if count]
