"""What is only read: the guide, help, the history and the credits."""

from ...rules.cards import LEVELS
from .colours import CREAM, DIM, GOLD, MUTED, OF_LEVEL, PANEL, TEAL
from .frame import MUST, foot, key
from .layout import BELOW_BAR, TAB_WIDTH
from .painter import BODY, CENTRE, LINE, RIGHT, SMALL, TITLE, Painter

if False:  # for the type checker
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


def caption(paint: Painter, picture: str, text: str) -> None:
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
        at, y = tally.levels[level], BELOW_BAR + 32 + 44 * index
        paint.text(say("value", level), left, y)
        paint.text(say("note", "won-of", at.wins, at.games), right, y, OF_LEVEL[level], align=RIGHT)
        paint.canvas.rect(left, y + 4, right - left, 6, PANEL)
        for count, colour in ((at.games, DIM), (at.wins, OF_LEVEL[level])):
            paint.canvas.rect(left, y + 4, -(-(right - left) * count // most), 6, colour)
        if at.best:
            paint.text(say("note", "best", at.best), left, y + 25, MUTED)
    notes = [(MUST, say("note", "run", tally.run), TEAL)]
    if marked := sum([at.marked for at in tally.levels.values()]):
        notes.insert(0, (MUST, say("small-notes", "marked", marked), MUTED))
    foot(paint, notes, False, SMALL)
