"""What screens share: the top bar, the tabs, the heading, the foot and a notice's text."""

from .colours import BAND, CORAL, CREAM, GOLD, GROUND, MUTED, PANEL, SILVER
from .layout import BAR_HEIGHT, BAR_TEXT, BELOW_BAR, FOOT, HEADLINE, SUBTITLE
from .painter import BODY, CENTRE, GRAND, LEFT, LINE, RIGHT, SMALL, TITLE, Painter
from .words import markers

if False:  # for the type checker
    from collections.abc import Sequence

    from ...rules.view import View

    Note = tuple[int, str, int]  # how much it matters, its text and its colour
    Foot = tuple[list[Note], int]  # a screen's notes, and the lines that it has left for them

MUST, SHOULD, MAY = 0, 1, 2  # when notes are short of room, the least needed go first
FOOT_LINE = {SMALL: 18, BODY: 20}  # from one line of the foot to the next
_WORKER_PITCH = 11
# One report of a game puts the bridge about twenty spaces along the river. That is known well
# enough to keep quiet for the first ten, but not to count on: its button works from the start.
_BRIDGE_IS_NEAR = 10


def _bar(paint: Painter) -> None:
    left, right = paint.layout.bar
    paint.canvas.rect(left, 0, right - left, BAR_HEIGHT, BAND)
    paint.picture("fringe", left, BAR_HEIGHT)
    if paint.layout.wide:
        paint.picture("fringe", right, BAR_HEIGHT, RIGHT)


def title_bar(paint: Painter, title: str) -> None:
    _bar(paint)
    paint.text(title, paint.layout.centre, BAR_TEXT, CREAM, BAND, BODY, CENTRE)


def unsaved_bar(paint: Painter) -> None:
    """The warning, for a screen that has no foot to hold it."""
    _bar(paint)
    left, right = paint.layout.bar
    paint.canvas.rect(left, 0, right - left, BAR_HEIGHT, CORAL)
    warning = paint.say("foot", "unsaved")
    paint.text(warning, paint.layout.centre, BAR_TEXT, GROUND, CORAL, BODY, CENTRE)


def status_bar(paint: Painter, view: "View", charge: int | None, is_score: bool = False) -> None:
    _bar(paint)
    left, right = paint.layout.left, paint.layout.right
    if charge is not None:
        paint.picture("charge-%d" % charge, right - 7, 3)
        right -= 11
    left = (
        paint.text(paint.say("label", "round", view.round), left, BAR_TEXT, CREAM, BAND, BODY) + 5
    )
    fame, money = markers(view.fame, view.money)
    totals = [(money, SILVER), (fame, GOLD)]
    if is_score:  # which shows them large, and has no other room to say whose they are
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


def key(paint: Painter, button: str, icon: str, x: int, y: int, size: int) -> None:
    """A button's icon by itself, in a legend."""
    paint.box(x, y, size, size, GOLD if button == "a" else PANEL)
    paint.picture(icon, x + size // 2, y + size // 2 - 14, CENTRE)


def tab(paint: Painter, button: str, icon: str) -> None:
    x, y, width, height = paint.layout.tabs[button]
    ink, on = (GROUND, GOLD) if button == "a" else (CREAM, PANEL)
    paint.box(x, y, width, height, on)
    x, y = x + width // 2, y + height // 2
    if paint.layout.wide:
        paint.text(paint.say("tab", icon), x, y + 21, ink, on, BODY, CENTRE, told=False)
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


def game_foot(paint: Painter, notes: "list[Note]", press: str, lines: int, unsaved: bool) -> None:
    """The notes that fit into that many lines, and below them when to press."""
    notes = notes + [(MUST, paint.say("foot", press), GOLD)]
    foot(paint, fitted(notes, lines - unsaved), unsaved, BODY)


def foot(paint: Painter, notes: "Sequence[Note]", unsaved: bool, font: str) -> None:
    """If saving has failed, the warning takes the last line."""
    layout, pitch = paint.layout, FOOT_LINE[font]
    x, align = (layout.left, LEFT) if font == SMALL else (layout.centre, CENTRE)
    baseline = FOOT - pitch * (lines_in(notes) + unsaved - 1)
    for _, text, colour in notes:
        paint.tell(text, x, baseline)
        for line in text.split("\n"):
            paint.text(line, x, baseline, colour, GROUND, font, align, False)
            baseline += pitch
    if unsaved:
        width, warning = layout.right - layout.left + 6, paint.say("foot", "unsaved")
        paint.canvas.rect(layout.left - 3, layout.height - 19, width, 19, CORAL)
        paint.text(warning, layout.centre, FOOT + 1, GROUND, CORAL, font, CENTRE)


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
