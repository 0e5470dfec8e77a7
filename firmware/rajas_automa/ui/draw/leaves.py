"""What is only read: the guide, help, the history, the credits and the test screen."""

from ...rules.cards import LEVELS
from . import colours
from .colours import CREAM, DIM, GOLD, GROUND, MUTED, OF_LEVEL, PANEL, TEAL
from .frame import key
from .layout import BELOW_BAR, FOOT, TAB_WIDTH
from .painter import BODY, CENTRE, LINE, RIGHT, TITLE, Painter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...rules.board_values import Bonus
    from ...storage.history import Tally


def _help(paint: Painter, text: str) -> None:
    paint.text(paint.say("item", "help"), paint.layout.left, BELOW_BAR + 19, GOLD, font=BODY)
    paint.paragraph(text, paint.layout.left, BELOW_BAR + 25)


def rule(paint: Painter, topic: str) -> None:
    _help(paint, paint.say("help", topic))


def bonus_spaces(paint: Painter, bonuses: "list[Bonus]") -> None:
    """The space that gave each, so that the player can check it against the board."""
    lines = [paint.say("note", track + "-" + gives, space) for track, space, gives in bonuses]
    _help(paint, "\n".join(lines))


def cover(paint: Painter, version: str) -> None:
    x = paint.layout.centre
    paint.picture("lotus", x, BELOW_BAR + 6, CENTRE)
    paint.text("Rajas", x, BELOW_BAR + 72, font=TITLE, align=CENTRE)
    paint.text("Automa " + version, x, BELOW_BAR + 96, GOLD, font=BODY, align=CENTRE)
    paint.paragraph(paint.say("caption", "project"), paint.layout.left, BELOW_BAR + 105)


def caption(paint: Painter, picture: str, name: str) -> None:
    text = paint.say("caption", name)
    paint.picture(picture, paint.layout.centre, BELOW_BAR + 4, CENTRE)
    paint.paragraph(text, paint.layout.left, BELOW_BAR + (105 if text.count("\n") > 3 else 115))


def legend(paint: Painter, keys: list[tuple[str, str]]) -> None:
    """For each line, a button and its icon. Two icons that belong together are joined by a dash."""
    top = BELOW_BAR
    for index, (button, name) in enumerate(keys):
        x, meaning = paint.layout.left - 2, paint.say("key", name)
        for icon in ["menu"] if name == "hold" else name.split("-"):
            key(paint, button, icon, x, top + 2, TAB_WIDTH)
            x += TAB_WIDTH + 3
        colour = MUTED if index % 2 else CREAM  # keeps meanings of two lines apart
        paint.paragraph(meaning, x + 3, top + (0 if "\n" in meaning else LINE // 2), colour)
        top += 41


def chart(paint: Painter, tally: "Tally") -> None:
    """A bar of games for each level, with the wins filled in."""
    left, right, say = paint.layout.left, paint.layout.right, paint.say
    most = max(1, max(at.games for at in tally.levels.values()))
    paint.text(say("note", "wins"), right, BELOW_BAR + 14, MUTED, align=RIGHT)
    for index, level in enumerate(LEVELS):
        at, y = tally.levels[level], BELOW_BAR + 33 + 50 * index
        paint.text(say("value", level), left, y)
        wins = "%d (%d*)" % (at.wins, at.marked) if at.marked else str(at.wins)
        paint.text("%s / %d" % (wins, at.games), right, y, OF_LEVEL[level], align=RIGHT)
        paint.canvas.rect(left, y + 4, right - left, 6, PANEL)
        for count, colour in ((at.games, DIM), (at.wins, OF_LEVEL[level])):
            paint.canvas.rect(left, y + 4, -(-(right - left) * count // most), 6, colour)
        if at.best:
            paint.text(say("note", "best", at.best), left, y + 26, MUTED)
    if any(at.marked for at in tally.levels.values()):
        paint.text(say("note", "marked"), left, FOOT - 20, MUTED)
    paint.text(say("note", "run", tally.run), left, FOOT, TEAL)


def test_card(paint: Painter, pressed: str, presses: int, volts: float | None) -> None:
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
    for button, (x, y, width, height) in layout.tabs.items():
        colour, on = (GROUND, GOLD) if button == pressed else (CREAM, PANEL)
        paint.box(x, y, width, height, on)
        paint.text(button.upper(), x + width // 2, y + height // 2 + 6, colour, on, align=CENTRE)
    if pressed:
        paint.text("%s: %d" % (pressed.upper(), presses), layout.centre, 168, GOLD, align=CENTRE)
    if volts is not None:
        paint.text("%.2f V" % volts, layout.centre, 197, TEAL, align=CENTRE)
    paint.text(paint.say("note", "hold-to-leave"), layout.centre, 226, MUTED, align=CENTRE)
    for y in (0, layout.height - 1):
        rect(0, y, layout.width, 1, 0xFFFF)
    for x in (0, layout.width - 1):
        rect(x, 0, 1, layout.height, 0xFFFF)
