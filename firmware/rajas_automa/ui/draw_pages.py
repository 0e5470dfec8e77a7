"""Menus, and the pages that they lead to."""

from ..rules.cards import LEVELS
from . import colours
from .colours import CREAM, DIM, GOLD, GROUND, MUTED, OF_LEVEL, PANEL, TEAL
from .draw_frame import key
from .draw_game import stacks
from .layout import HEIGHT, TAB_WIDTH
from .painter import BODY, CENTRE, LINE, RIGHT, TITLE, Painter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..storage.history import Tally
    from .pages import Row


def menu(paint: Painter, rows: "list[Row]", selected: int, top: int, bottom: int) -> None:
    layout = paint.layout
    heights = [48 if row.detail else 29 for row in rows]
    first = 0
    while sum(heights[first : selected + 1]) > bottom - top:
        first += 1
    y, last = top, first
    while last < len(rows) and y + heights[last] <= bottom:
        _row(paint, rows[last], y, heights[last], last == selected)
        y += heights[last]
        last += 1
    if last - first < len(rows):
        room = bottom - top - 4
        start, end = room * first // len(rows), room * last // len(rows)
        paint.canvas.rect(layout.right + 3, top + 2, 3, room, PANEL)
        paint.canvas.rect(layout.right + 3, top + 2 + start, 3, end - start, MUTED)


def _row(paint: Painter, row: "Row", y: int, height: int, selected: bool) -> None:
    left, right = paint.layout.left, paint.layout.right
    colour, other, on = (GROUND, GROUND, GOLD) if selected else (CREAM, GOLD, GROUND)
    if selected:
        paint.box(left - 4, y, right - left + 5, height - 1, GOLD)
    if row.value:
        paint.text(row.label, left + 2, y + 20, colour, on)
        paint.text(row.value, right - 4, y + 20, other, on, align=RIGHT)
    else:
        paint.text(row.label, left + 2, y + 21, colour, on, BODY)
    if row.detail:
        paint.text(row.detail, left + 2, y + 40, GROUND if selected else MUTED, on)


def number(paint: Painter, label: str, value: str, top: int) -> None:
    x = paint.layout.centre
    paint.text(label, x, top + 34, CREAM, align=CENTRE)
    paint.box(x - 55, top + 52, 110, 64, PANEL)
    paint.text(value, x, top + 95, GOLD, PANEL, TITLE, CENTRE)


def caption(paint: Painter, picture: str, text: str, top: int) -> None:
    x = paint.layout.centre
    if picture == "stacks":
        stacks(paint, "stack-", x - 90, top + 2, (46, 35), None, set())
    else:
        paint.picture(picture, x, top, CENTRE)
    paint.paragraph(text, paint.layout.left, top + 105 if text.count("\n") > 3 else top + 115)


def legend(paint: Painter, keys: list[tuple[str, str, str]], top: int) -> None:
    """(button, icon, meaning) for each line."""
    left = paint.layout.left
    for index, (button, icon, meaning) in enumerate(keys):
        key(paint, button, icon, left - 2, top + 2, TAB_WIDTH)
        colour = MUTED if index % 2 else CREAM  # keeps meanings of two lines apart
        paint.paragraph(meaning, left + 40, top + (0 if "\n" in meaning else LINE // 2), colour)
        top += 41


def chart(paint: Painter, tally: "Tally", top: int) -> None:
    """A bar of games for each level, with the wins filled in."""
    left, right = paint.layout.left, paint.layout.right
    most = max(1, max(at.games for at in tally.levels.values()))
    paint.text(paint.say("note", "wins"), right, top + 17, MUTED, align=RIGHT)
    for index, level in enumerate(LEVELS):
        games, wins = tally.levels[level].games, tally.levels[level].wins
        y = top + 42 + 42 * index
        paint.text(paint.say("value", level), left, y)
        paint.text("%d / %d" % (wins, games), right, y, OF_LEVEL[level], align=RIGHT)
        paint.canvas.rect(left, y + 6, right - left, 12, PANEL)
        for count, colour in ((games, DIM), (wins, OF_LEVEL[level])):
            paint.canvas.rect(left, y + 6, -(-(right - left) * count // most), 12, colour)
    paint.text(paint.say("note", "run", tally.run), left, top + 172, TEAL)


def test_card(paint: Painter, pressed: str, presses: int) -> None:
    """Shows a swapped colour, a slipped edge or a dead button at the first power-up."""
    layout, rect = paint.layout, paint.canvas.rect
    left, width = layout.left, layout.right - layout.left
    for index, (name, colour) in enumerate((("red", 0xF800), ("green", 0x07E0), ("blue", 0x001F))):
        rect(left, 8 + 34 * index, width, 30, colour)
        ink = 0 if name == "green" else 0xFFFF
        paint.text(
            paint.say("value", name), layout.centre, 29 + 34 * index, ink, colour, align=CENTRE
        )
    greys = colours.ramp(0xFFFF, 0)
    for step in range(16):
        grey = greys[2 * step] << 8 | greys[2 * step + 1]
        rect(left + width * step // 16, 110, width // 16 + 1, 24, grey)
    for button, (x, y, height) in layout.tabs.items():
        colour, on = (GROUND, GOLD) if button == pressed else (CREAM, PANEL)
        paint.box(x, y, TAB_WIDTH, height, on)
        paint.text(
            button.upper(), x + TAB_WIDTH // 2, y + height // 2 + 6, colour, on, align=CENTRE
        )
    if pressed:
        paint.text("%s: %d" % (pressed.upper(), presses), layout.centre, 178, GOLD, align=CENTRE)
    paint.text(paint.say("note", "hold-to-leave"), layout.centre, 226, MUTED, align=CENTRE)
    for y in (0, HEIGHT - 1):
        rect(0, y, layout.width, 1, 0xFFFF)
    for x in (0, layout.width - 1):
        rect(x, 0, 1, HEIGHT, 0xFFFF)


def message(paint: Painter, text: str, detail: str, top: int) -> None:
    """`detail` is a file's name or an error, so the asset builder could not wrap it."""
    layout = paint.layout
    top = paint.paragraph(text, layout.left, top + 4) + 8
    lines = [""]
    for letter in detail[:150]:
        letter = letter if " " <= letter <= "~" else "?"
        if paint.measure(lines[-1] + letter) > layout.right - layout.left:
            lines.append("")
        lines[-1] += letter
    paint.paragraph("\n".join(lines[: (HEIGHT - top) // LINE]), layout.left, top, GOLD)
