"""A painter that writes a game's screen as SVG, so that it is sharp at any size."""

import json

from rajas_automa.displays import DISPLAYS
from rajas_automa.ui import DRAWING_MEMORY
from rajas_automa.ui.draw.canvas import Canvas
from rajas_automa.ui.draw.colours import CREAM, GROUND
from rajas_automa.ui.draw.layout import BAR_TEXT
from rajas_automa.ui.draw.narrator import SYMBOLS, Narrator
from rajas_automa.ui.draw.pack import FOLDER
from rajas_automa.ui.draw.painter import LARGE, LEFT, SMALL

if False:  # for the type checker
    from rajas_automa.rules.view import View

DISPLAY = DISPLAYS["waveshare-1.3"]
WIDTH = 200  # the display without its column of tabs, since the page has buttons for those
# What a screen reader says for these symbols. For any other, it says the words on that button.
_TRACKS = {"★": "fame", "◉": "money"}

# The builder has measured each font's letters and each picture, and names the symbols' pictures.
with open(FOLDER + "sizes.json") as file:
    _ADVANCES, _FONT_SIZES, _WIDTHS, _SYMBOLS = json.load(file)


def escaped(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace('"', "&quot;")


def _hex(colour: int) -> str:
    red, green, blue = colour >> 11, colour >> 5 & 63, colour & 31
    return f"#{red * 255 // 31:02x}{green * 255 // 63:02x}{blue * 255 // 31:02x}"


class Shapes(Canvas):
    def clear(self, colour: int) -> None:
        self.parts: list[str] = []

    def add(self, x: int, shape: str) -> None:
        if x < WIDTH:
            self.parts.append(shape)

    def fill(self, x: int, y: int, width: int, height: int, colour: int, radius: int = 0) -> None:
        if width == WIDTH:  # the top bar runs on, in case the phone is wider than the picture
            x, width = -WIDTH, 3 * WIDTH
        place = f'x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}"'
        self.add(x, f'<rect {place} fill="{_hex(colour)}"/>')


class VectorPainter(Narrator):
    canvas: Shapes

    def __init__(self) -> None:
        super().__init__(Shapes(DISPLAY.width, DISPLAY.height, bytearray(DRAWING_MEMORY)), DISPLAY)

    def begin(self, language: str, upside_down: bool) -> None:
        super().begin(language, False)  # a phone turns by itself
        self.icons: dict[str, str] = {}  # of each live button
        self._workers = ""

    def measure(self, text: str, font: str = SMALL) -> int:
        advances = _ADVANCES[font]
        return sum([advances[letter] for letter in text])

    def text(
        self,
        text: str,
        x: int,
        baseline: int,
        colour: int = CREAM,
        on: int = GROUND,
        font: str = SMALL,
        align: int = LEFT,
        told: bool = True,
    ) -> int:
        # Such as "goes first" or the markers' spaces: the end of a sentence that began above.
        if told and (text[0] != text[0].upper() or (font in LARGE and text[0] in "★◉+")):
            self.tell(text, WIDTH + x, self._words[-1][0])
        elif told:
            self.tell(text, x, baseline)
        x -= self.measure(text, font) * align // 2
        for symbol in _SYMBOLS:
            text = text.replace(symbol, "\n" + symbol + "\n")
        for run in text.split("\n"):
            width, ink = self.measure(run, font), _hex(colour)
            if run in _SYMBOLS:
                size = round(_FONT_SIZES[font] * 0.8)
                place = f'x="{x + 1}" y="{baseline - size * 0.9}" width="{size}" height="{size}"'
                self.canvas.add(x, f'<use href="#{_SYMBOLS[run]}" {place} color="{ink}"/>')
            elif run.strip():
                # Its length is the gadget's, so whatever fits there fits here. Large letters
                # stand a pixel closer than their own width, so the last one juts out by that.
                length = width + 1 if font in LARGE else width
                place = f'x="{x}" y="{baseline}" textLength="{length}"'
                run = escaped(run).replace(" ", "\u00a0")
                self.canvas.add(x, f'<text class="{font}" {place} fill="{ink}">{run}</text>')
            x += width
        return x

    def picture(self, name: str, x: int, y: int, align: int = LEFT) -> None:
        width = _WIDTHS[name]
        x -= width * align // 2
        for left in (-WIDTH, 0, WIDTH) if width == WIDTH else (x,):
            self.canvas.add(x, f'<use href="#art-{name}" x="{left}" y="{y}"/>')

    def box(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        self.canvas.fill(x, y, width, height, colour, 8)

    def glyphs(self) -> dict[str, str]:
        """For HTML: each symbol that its texts have, as a picture that has a name."""
        names = {symbol: self.say("number", _TRACKS[symbol]) for symbol in _TRACKS}
        names[SYMBOLS["menu"]] = self.say("key", "menu")
        use = '<svg class="glyph" role="img" aria-label="%s"><use href="#%s"/></svg>'
        return {symbol: use % (names[symbol], _SYMBOLS[symbol]) for symbol in names}

    # For a screen reader, which would spell out the terminal's symbols and sketches.

    def spoken(self, text: str) -> str:
        for icon in self.icons.values():
            symbol = SYMBOLS.get(icon)
            # The star is fame's too, but then a number follows it.
            if symbol and symbol in text and (symbol != "★" or text.endswith(symbol)):
                text = text.replace(symbol, '"' + self.say("key", icon) + '"')
        for symbol in _TRACKS:
            if symbol in text:
                text = text.replace(symbol, self.say("number", _TRACKS[symbol]) + " ")
        return " ".join(text.split())

    def tell(self, text: str, x: int, baseline: int) -> None:
        if text in ("●", "◆", "○"):
            self._workers += text
        else:
            super().tell(self.spoken(text), x, baseline)

    def tell_stacks(self, view: "View", x: int, baseline: int) -> None:
        if view.placement.tile:
            self.tell(self.say("detail", "tile", *view.placement.tile), x, baseline)

    def tell_race(self, view: "View", x: int, baseline: int) -> None:
        pass

    def tell_key(self, button: str, icon: str) -> None:
        self.icons[button], self.keys[button] = icon, self.spoken(self.say("key", icon))

    def lines(self) -> list[str]:
        if self._workers:
            count = f"{len(self._workers.rstrip('○'))}/{len(self._workers)}"
            self.tell(self.say("number", "workers") + " " + count, WIDTH, BAR_TEXT)
            self._workers = ""
        return super().lines()
