"""Type, pictures and boxes, on any canvas.

Nothing large is allocated here, since a Pico's heap is soon in small pieces: fonts and pictures
go into the canvas's own memory.
"""

from .colours import CREAM, GROUND
from .layout import Layout
from .pack import ADVANCE, PALETTE, PICTURES, Pack

if False:  # for the type checker
    from ...displays import Display
    from ...rules.view import View
    from .canvas import Canvas

# A game's screens give their order in TITLE or GRAND, and all else in BODY. SMALL is for the rest.
SMALL, BODY, TITLE, GRAND = "small", "body", "title", "grand"
LARGE = (TITLE, GRAND)
LEFT, CENTRE, RIGHT = 0, 1, 2
LINE = 20  # the height of a line of small type


class Painter:
    def __init__(self, canvas: "Canvas", display: "Display") -> None:
        self.canvas, self.display = canvas, display
        self.layout = Layout(display, False)
        self.language = ""
        memory = memoryview(canvas.memory)
        self._art = self._pack = Pack(PICTURES, memory)
        self._after_icons = self._after_fonts = self._free = memory[len(self._art.front) :]
        self._tab_words: dict[str, str] = {}
        self._lasting: dict[bytes, memoryview] = {}  # the parts in the packs' fronts, once found
        self._loaded: dict[bytes, memoryview] = {}  # the others that this screen has used
        self._fonts: dict[str, memoryview] = {}  # that this screen has used
        # A Pico's canvas notes only a palette's address, so the palettes are kept alive here.
        self._ramps: dict[tuple[int, int], bytes] = {}
        self._corners = [self._part(self._art, b"corner-" + way) for way in b"nw sw ne se".split()]

    def begin(self, language: str, upside_down: bool) -> None:
        """Start a new screen."""
        if upside_down != self.layout.upside_down:
            self.layout = Layout(self.display, upside_down)
        if language != self.language:
            self._speak(language)
        self.canvas.clear(GROUND)
        self._free, self._loaded, self._fonts = self._after_fonts, {}, {}

    def _speak(self, language: str) -> None:
        self.language = ""  # in case this is interrupted, with the font half overwritten
        try:
            self._pack = Pack(language, self._after_icons)
        except (OSError, ValueError):  # a language that this version lacks
            self._pack = Pack("en", self._after_icons)
        self._after_fonts = self._after_icons[len(self._pack.front) :]
        self.language, self._lasting, self._tab_words = language, {}, {}

    def say(self, section: str, name: str, *values: object) -> str:
        """A text from the language's table, with its lines already broken."""
        text = self._pack.text(section, name)
        return text % values if values else text

    def tab_word(self, icon: str) -> str:
        """Every screen of a wide display has four, so each is read from flash only once."""
        if icon not in self._tab_words:
            self._tab_words[icon] = self.say("tab", icon)
        return self._tab_words[icon]

    def _part(self, pack: Pack, name: bytes) -> memoryview:
        """Unless it is in the pack's front, it stays only for this screen, and is read once."""
        part = self._lasting.get(name) or self._loaded.get(name)
        if part:
            return part
        place, length = pack.find(name)
        if place < len(pack.front):
            part = self._lasting[name] = pack.front[place : place + length]
        else:
            part = self._loaded[name] = pack.read_into(self._free, place, length)
            self._free = self._free[length + length % 2 :]  # a font needs an even address
        return part

    def _font(self, font: str) -> memoryview:
        glyphs = self._fonts[font] = self._part(self._pack, font.encode())
        return glyphs

    def _letters(self, font: str, text: str) -> list[memoryview]:
        """A large font would not fit in memory, so each word brings its own letters."""
        # MicroPython makes a string slowly, even of one letter, so the text is cut up as UTF-8.
        name, utf8, letters, start = font.encode(), text.encode(), [], 0
        for end in range(1, len(utf8) + 1):
            if end == len(utf8) or utf8[end] & 0xC0 != 0x80:  # the next byte starts a letter
                letters.append(self._part(self._art, name + utf8[start:end]))
                start = end
        return letters

    def _ramp(self, colour: int, on: int) -> bytes:
        palette = self._ramps.get((colour, on))
        if not palette:
            palette = self._ramps[colour, on] = self.canvas.ramp(colour, on)
        return palette

    def measure(self, text: str, font: str = SMALL) -> int:
        if font in LARGE:
            return sum([letter[ADVANCE] for letter in self._letters(font, text)])
        glyphs = self._fonts.get(font) or self._font(font)
        return self.canvas.text(glyphs, text, 0, 0, None)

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
        """Draw one line, and return where it ends. Unless it is `told`, a Narrator skips it."""
        if told:
            self.tell(text, x, baseline)
        canvas, palette = self.canvas, self._ramp(colour, on)
        if font not in LARGE:
            glyphs = self._fonts.get(font) or self._font(font)
            if align:
                x -= canvas.text(glyphs, text, 0, 0, None) * align // 2
            return canvas.text(glyphs, text, x, baseline, palette)
        letters = self._letters(font, text)
        x -= sum([letter[ADVANCE] for letter in letters]) * align // 2
        for letter in letters:
            canvas.bitmap(letter, 0, x, baseline, palette)
            x += letter[ADVANCE]
        return x

    def paragraph(self, text: str, x: int, top: int, colour: int = CREAM) -> int:
        """Draw lines of small type, and return where they end."""
        for line in text.split("\n"):
            self.text(line, x, top + 15, colour)
            top += LINE
        return top

    def picture(self, name: str, x: int, y: int, align: int = LEFT) -> None:
        data = self._part(self._art, name.encode())
        if align:
            x -= data[PALETTE] * align // 2
        self.canvas.bitmap(data, PALETTE, x, y, data)

    def box(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        """A rectangle on the ground. Its corners are round, except at the display's edges."""
        canvas, palette = self.canvas, self._ramp(colour, GROUND)
        top_left, bottom_left, top_right, bottom_right = self._corners
        left, right, top, bottom = x, x + width, y, y + height
        sides = []
        if left > 0:
            sides.append((left, top_left, bottom_left))
            left += 8
        if right < canvas.width:
            right -= 8
            sides.append((right, top_right, bottom_right))
        top += 8 * (top > 0)
        bottom -= 8 * (bottom < canvas.height)
        for side, upper, lower in sides:
            canvas.bitmap(upper, PALETTE, side, y, palette)
            canvas.bitmap(lower, PALETTE, side, y + height - 8, palette)
            canvas.rect(side, top, 8, bottom - top, colour)
        canvas.rect(left, y, right - left, height, colour)

    # What a picture means. Only the Narrator listens.

    def tell(self, text: str, x: int, baseline: int) -> None:
        pass

    def tell_stacks(self, view: "View", x: int, baseline: int) -> None:
        pass

    def tell_race(self, view: "View", x: int, baseline: int) -> None:
        pass

    def tell_level(self, view: "View", x: int, baseline: int) -> None:
        pass

    def tell_key(self, button: str, icon: str) -> None:
        pass

    def tell_menu_line(self, number: int, top: int, bottom: int) -> None:
        pass
