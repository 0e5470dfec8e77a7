"""What surrounds a screen: the top bar, the buttons' tabs and the notes at the foot."""

from .colours import BAND, CORAL, CREAM, GOLD, GROUND, MUTED, PANEL, SILVER
from .layout import BAR_HEIGHT, BAR_TEXT, FOOT_LINE, MARGIN
from .painter import BODY, CENTRE, LINE, RIGHT, Painter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...rules.view import View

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


def status_bar(paint: Painter, view: "View") -> None:
    _bar(paint)
    layout = paint.layout
    left, right = layout.bar[0] + MARGIN, layout.bar[1] - MARGIN
    round_label = paint.say("label", "round" if layout.wide else "round-short", view.round)
    left = paint.text(round_label, left, BAR_TEXT, CREAM, BAND) + 6
    for symbol, total, colour in (("◉", view.money, SILVER), ("★", view.fame, GOLD)):
        text = symbol + str(total)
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


def key(paint: Painter, button: str, icon: str, x: int, y: int, width: int, height: int) -> None:
    paint.box(x, y, width, height, GOLD if button == "a" else PANEL)
    paint.picture(icon, x + 4, y + height // 2 - 14)


def tab(paint: Painter, button: str, icon: str) -> None:
    key(paint, button, icon, *paint.layout.tabs[button])
    paint.tell_key(button, icon)


def notes(paint: Painter, lines: list[tuple[str, int]], unsaved: bool) -> None:
    """Up to two lines at the foot. If saving has failed, the warning takes the last."""
    layout = paint.layout
    lines = lines[:1] if unsaved else lines[:2]
    baseline = layout.foot - FOOT_LINE * (len(lines) + unsaved - 1)
    for text, colour in lines:
        paint.text(text, layout.left, baseline, colour)
        baseline += FOOT_LINE
    if unsaved:
        width, warning = layout.right - layout.left + 6, paint.say("note", "unsaved")
        paint.canvas.rect(layout.left - 3, layout.height - LINE, width, LINE, CORAL)
        paint.text(warning, layout.centre, layout.foot + 1, GROUND, CORAL, align=CENTRE)
