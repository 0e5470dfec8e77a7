"""One leaf of a leaflet: of the guide, help, the tally or the credits."""

from .colours import CREAM, DIM, GOLD, MUTED, OF_LEVEL, PANEL
from .frame import foot
from .layout import BELOW_BAR, TAB_WIDTH
from .painter import BODY, CENTRE, LINE, RIGHT, TITLE, Painter

if False:  # for the type checker
    from collections.abc import Sequence

    from ...storage.history import AtLevel
    from .frame import Note


class Leaf:
    def __init__(
        self,
        *text: str,
        picture: str = "",
        name: str = "",
        keys: "Sequence[tuple[str, list[str], str]]" = (),
        bars: "Sequence[tuple[str, AtLevel, str, str, str]]" = (),
        notes: "Sequence[Note]" = (),
    ) -> None:
        """Paragraphs, under any picture and name. Or a legend: each button, its icons and meaning.

        Or a chart: each level, its tally, and the words for the level, the wins and the best.
        """
        self.text, self.picture, self.name = text, picture, name
        self.keys, self.bars, self.notes = keys, bars, notes


def draw(paint: Painter, leaf: Leaf) -> None:
    text, x, top = "\n".join(leaf.text), paint.layout.centre, BELOW_BAR + 4
    if leaf.keys:
        return _legend(paint, leaf)
    if leaf.bars:
        return _chart(paint, leaf)
    if leaf.picture:
        paint.picture(leaf.picture, x, top, CENTRE)
        top = BELOW_BAR + (105 if leaf.name or text.count("\n") > 3 else 115)
    if leaf.name:
        first, rest = leaf.name.split(" ", 1)
        paint.text(first, x, BELOW_BAR + 72, font=TITLE, align=CENTRE)
        paint.text(rest, x, BELOW_BAR + 96, GOLD, font=BODY, align=CENTRE)
    paint.paragraph(text, paint.layout.left, top)


def _legend(paint: Painter, leaf: Leaf) -> None:
    top = BELOW_BAR
    for index, (button, icons, meaning) in enumerate(leaf.keys):
        x = paint.layout.left - 2
        for icon in icons:
            paint.box(x, top + 2, TAB_WIDTH, TAB_WIDTH, GOLD if button == "a" else PANEL)
            paint.picture(icon, x + TAB_WIDTH // 2, top + 6, CENTRE)
            x += TAB_WIDTH + 3
        colour = MUTED if index % 2 else CREAM  # keeps meanings of two lines apart
        paint.paragraph(meaning, x + 3, top + (0 if "\n" in meaning else LINE // 2), colour)
        top += 41


def _chart(paint: Painter, leaf: Leaf) -> None:
    """A bar of games for each level, with the wins filled in."""
    left, right = paint.layout.left, paint.layout.right
    most = max([1] + [bar[1].games for bar in leaf.bars])
    paint.text(leaf.text[0], right, BELOW_BAR + 14, MUTED, align=RIGHT)
    for index, (level, at, label, won, best) in enumerate(leaf.bars):
        y = BELOW_BAR + 32 + 44 * index
        paint.text(label, left, y)
        paint.text(won, right, y, OF_LEVEL[level], align=RIGHT)
        paint.canvas.rect(left, y + 4, right - left, 6, PANEL)
        for count, colour in ((at.games, DIM), (at.wins, OF_LEVEL[level])):
            paint.canvas.rect(left, y + 4, -(-(right - left) * count // most), 6, colour)
        if best:
            paint.text(best, left, y + 25, MUTED)
    foot(paint, leaf.notes)
