"""What surrounds a screen: the top bar, the buttons' tabs, the heading and the foot's notes."""

from .colours import BAND, CORAL, CREAM, GOLD, GROUND, MUTED, PANEL, SILVER
from .layout import BAR_HEIGHT, BAR_TEXT, FOOT_LINE, HEADLINE, MARGIN, SUBTITLE
from .painter import BODY, CENTRE, LINE, RIGHT, TITLE, Painter
from .words import markers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...rules.view import View

    Note = tuple[int, str, int]  # how much it matters, its text and its colour

MUST, SHOULD, MAY = 0, 1, 2  # when notes are short of room, the least needed go first
_WORKER_PITCH = 11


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
    warning = paint.say("note", "unsaved")
    paint.text(warning, paint.layout.centre, BAR_TEXT, GROUND, CORAL, align=CENTRE)


def status_bar(paint: Painter, view: "View", charge: int | None) -> None:
    _bar(paint)
    layout = paint.layout
    left, right = layout.bar[0] + MARGIN, layout.bar[1] - MARGIN
    round_label = paint.say("label", "round" if layout.wide else "round-short", view.round)
    if charge is not None:
        paint.picture("charge-%d" % charge, right - 6, 3)
        right -= 10
    left = paint.text(round_label, left, BAR_TEXT, CREAM, BAND) + 6
    fame, money = markers(view.fame, view.money)
    for text, colour in ((money, SILVER), (fame, GOLD)):
        right -= paint.measure(text)
        paint.text(text, right, BAR_TEXT, colour, BAND)
        right -= 5

    placed = len(view.placed)
    now = placed if view.stage == "place" else -1
    count = (placed + (now >= 0), view.workers)
    if left + view.workers * _WORKER_PITCH > right + 2:
        if left + 26 <= right:
            paint.text("%d/%d" % count, left, BAR_TEXT, MUTED, BAND)
        return
    for worker in range(view.workers):
        name, mark = ("worker-placed", "●") if worker < placed else ("worker-waiting", "○")
        if worker == now:
            name, mark = "worker-now", "◆"
        paint.picture(name, left, 2)
        paint.tell(mark, left, BAR_TEXT)
        left += _WORKER_PITCH
    if layout.wide and now >= 0:
        words = paint.say("label", "worker", *count)
        if left + 4 + paint.measure(words) <= right:
            paint.text(words, left + 4, BAR_TEXT, MUTED, BAND)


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
        paint.text(paint.say("tab", icon), x, y + 26, ink, on, align=CENTRE)
        y -= 11
    paint.picture(icon, x, y - 14, CENTRE)
    paint.tell_key(button, icon)


def headline(paint: Painter, name: str) -> None:
    text = paint.say("headline", name)
    paint.text(text, paint.layout.centre, HEADLINE, CREAM, GROUND, TITLE, CENTRE)


def subtitle(paint: Painter, text: str) -> None:
    paint.text(text, paint.layout.centre, SUBTITLE, GOLD, GROUND, BODY, CENTRE)


def lines_in(notes: "list[Note]") -> int:
    return sum(1 + text.count("\n") for _, text, _ in notes)


def fitted(notes: "list[Note]", room: int) -> "list[Note]":
    """As many as fit into that many lines. Among equals, the later ones go."""
    while lines_in(notes) > room:
        notes = notes[:]
        notes.remove(max(reversed(notes), key=lambda note: note[0]))
    return notes


def write(paint: Painter, notes: "list[Note]", baseline: int) -> None:
    left = paint.layout.left
    for _, text, colour in notes:
        for line in text.split("\n"):
            paint.text(line, left, baseline, colour)
            baseline += FOOT_LINE


def foot(paint: Painter, notes: "list[Note]", unsaved: bool) -> None:
    """If saving has failed, the warning takes the last line."""
    layout = paint.layout
    write(paint, notes, layout.foot - FOOT_LINE * (lines_in(notes) + unsaved - 1))
    if unsaved:
        width, warning = layout.right - layout.left + 6, paint.say("note", "unsaved")
        paint.canvas.rect(layout.left - 3, layout.height - LINE + 1, width, LINE - 1, CORAL)
        paint.text(warning, layout.centre, layout.foot + 2, GROUND, CORAL, align=CENTRE)
