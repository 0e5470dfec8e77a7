"""Shows a swapped colour, a slipped edge or a dead button at the first power-up."""

from .colours import CREAM, GOLD, GROUND, MUTED, PANEL, TEAL, ramp
from .painter import CENTRE, Painter


def test_card(paint: Painter, pressed: str, presses: int, volts: float | None) -> None:
    layout, rect = paint.layout, paint.canvas.rect
    left, width = layout.left, layout.right - layout.left
    for index, (name, colour) in enumerate((("red", 0xF800), ("green", 0x07E0), ("blue", 0x001F))):
        rect(left, 8 + 34 * index, width, 30, colour)
        ink = 0 if name == "green" else 0xFFFF
        paint.text(
            paint.say("value", name), layout.centre, 29 + 34 * index, ink, colour, align=CENTRE
        )
    greys = ramp(0xFFFF, 0)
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
