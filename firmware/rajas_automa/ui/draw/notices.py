"""A notice or an error. It is apart from the other leaves, which a Pico loads only later."""

from .colours import GOLD
from .layout import BELOW_BAR
from .painter import LINE, Painter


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
