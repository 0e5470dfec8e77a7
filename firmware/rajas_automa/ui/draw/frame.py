"""What screens share: the top bar, the tabs, the heading, the foot and a notice's text."""

from .colours import BAND, CREAM, GOLD, GROUND, MUTED, PANEL, SILVER
from .layout import BAR_HEIGHT, BAR_TEXT, BELOW_BAR, FOOT, HEADLINE, SUBTITLE
from .painter import BODY, CENTRE, GRAND, LEFT, LINE, RIGHT, SMALL, TITLE, Painter
from .words import markers

if False:  # for the type checker
    from collections.abc import Sequence

    from ...rules.view import View

    Note = tuple[int, str, int]  # how much it matters, its text and its colour
    Foot = tuple[list[Note], int]  # a screen's notes, and the lines that it has left for them

ALARM, MUST, SHOULD, MAY = 0, 1, 2, 3  # when notes are short of room, the least needed go first
FOOT_LINE = {SMALL: 18, BODY: 20}  # from one line of the foot to the next
_WORKER_PITCH = 11
# One report of a game puts the bridge about twenty spaces along the river. That is known well
# enough to keep quiet for the first ten, but not to count on: its button works from the start.
_BRIDGE_IS_NEAR = 10


def _bar(paint: Painter, colour: int = BAND) -> None:
    left, right = paint.layout.bar
    paint.canvas.rect(left, 0, right - left, BAR_HEIGHT, colour)
    paint.picture("fringe", left, BAR_HEIGHT)
    if paint.layout.wide:
        paint.picture("fringe", right, BAR_HEIGHT, RIGHT)


def title_bar(paint: Painter, title: str, ink: int = CREAM, colour: int = BAND) -> None:
    _bar(paint, colour)
    paint.text(title, paint.layout.centre, BAR_TEXT, ink, colour, BODY, CENTRE)


def status_bar(paint: Painter, view: "View", charge: int | None) -> None:
    _bar(paint)
    left, right = paint.layout.left, paint.layout.right
    if charge is not None:
        paint.picture("charge-%d" % charge, right - 7, 3)
        right -= 11
    label = paint.say("label", "round", view.round)
    left = paint.text(label, left, BAR_TEXT, CREAM, BAND, BODY) + 5
    fame, money = markers(view.fame, view.money)
    totals = [(money, SILVER), (fame, GOLD)]
    if view.stage == "score":  # which shows them large, and has no other room to say whose they are
        totals = [(paint.say("value", "automa"), CREAM)]
    for text, colour in totals:
        right -= paint.measure(text, BODY)
        paint.text(text, right, BAR_TEXT, colour, BAND, BODY)
        right -= 5

    placed = len(view.placed)
    now = placed if view.stage == "place" else -1
    if left + view.workers * _WORKER_PITCH > right + 2:
        if left + 28 <= right:
            count = "%d/%d" % (placed + (now >= 0), view.workers)
            paint.text(count, left, BAR_TEXT, MUTED, BAND, BODY)
        return
    for worker in range(view.workers):
        name, mark = ("worker-placed", "●") if worker < placed else ("worker-waiting", "○")
        if worker == now:
            name, mark = "worker-now", "◆"
        paint.picture(name, left, 2)
        paint.tell(mark, left, BAR_TEXT)
        left += _WORKER_PITCH


def tab(paint: Painter, button: str, icon: str) -> None:
    x, y, width, height = paint.layout.tabs[button]
    ink, on = (GROUND, GOLD) if button == "a" else (CREAM, PANEL)
    paint.box(x, y, width, height, on)
    x, y = x + width // 2, y + height // 2
    if paint.layout.wide:
        paint.text(paint.tab_word(icon), x, y + 21, ink, on, BODY, CENTRE, told=False)
        y -= 11
    paint.picture(icon, x, y - 14, CENTRE)
    paint.tell_key(button, icon)


def order_font(paint: Painter) -> str:
    """The largest type that this display has room for below the headline."""
    return GRAND if paint.layout.wide else TITLE


def headline(paint: Painter, text: str) -> None:
    paint.text(text, paint.layout.centre, HEADLINE, CREAM, GROUND, TITLE, CENTRE)


def centred(paint: Painter, text: str, baseline: int = SUBTITLE, colour: int = CREAM) -> None:
    paint.text(text, paint.layout.centre, baseline, colour, GROUND, BODY, CENTRE)


def paragraph(paint: Painter, text: str, baseline: int) -> None:
    paint.tell(text, 0, baseline)
    for line in text.split("\n"):
        paint.text(line, paint.layout.centre, baseline, CREAM, GROUND, BODY, CENTRE, False)
        baseline += LINE


def bridge_question(paint: Painter, view: "View") -> "list[Note]":
    asks = "bridge" in view.offered and view.sailed >= _BRIDGE_IS_NEAR
    return [(SHOULD, paint.say("foot", "ask-bridge"), CREAM)] if asks else []


def lines_in(notes: "Sequence[Note]") -> int:
    return sum([1 + text.count("\n") for _, text, _ in notes])


def fitted(notes: "list[Note]", room: int) -> "list[Note]":
    """As many as fit into that many lines. Among equals, the later ones go."""
    while lines_in(notes) > room:
        notes = notes[:]
        notes.remove(max(reversed(notes), key=lambda note: note[0]))
    return notes


def game_foot(paint: Painter, notes: "list[Note]", press: str, lines: int) -> None:
    """The notes that fit into that many lines, and below them when to press."""
    foot(paint, fitted(notes + [(MUST, paint.say("foot", press), GOLD)], lines), BODY)


def foot(paint: Painter, notes: "Sequence[Note]", font: str = SMALL) -> None:
    layout, pitch = paint.layout, FOOT_LINE[font]
    x, align = (layout.left, LEFT) if font == SMALL else (layout.centre, CENTRE)
    baseline = FOOT - pitch * (lines_in(notes) - 1)
    for need, text, colour in notes:
        ink, on = (GROUND, colour) if need == ALARM else (colour, GROUND)
        if need == ALARM:
            paint.canvas.rect(layout.left - 3, baseline - 15, 192, 19, on)
        paint.tell(text, x, baseline)
        for line in text.split("\n"):
            paint.text(line, x, baseline, ink, on, font, align, False)
            baseline += pitch


def message(paint: Painter, what: str, detail: str) -> None:
    """`detail` is a file's name or an error, so the asset builder could not wrap it."""
    layout = paint.layout
    top = paint.paragraph(paint.say("notice", what), layout.left, BELOW_BAR + 4) + 8
    lines = [""]
    for letter in detail[:150]:
        letter = letter if " " <= letter <= "~" else "?"
        if paint.measure(lines[-1] + letter) > layout.right - layout.left:
            lines.append("")
        lines[-1] += letter
    paint.paragraph("\n".join(lines[: (layout.height - top) // LINE]), layout.left, top, GOLD)
