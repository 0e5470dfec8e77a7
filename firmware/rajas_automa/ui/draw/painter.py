"""Type, pictures and boxes, on any canvas.

Nothing large is allocated here, since a Pico's heap is soon in small pieces: fonts and pictures
go into the canvas's own memory. And a call costs a Pico about 50 microseconds, so these methods
make few of their own.
"""

from .colours import CREAM, GROUND, ramp
from .layout import Layout
from .pack import PALETTE, PICTURES, Pack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .canvas import Surface
    from .layout import Face

SMALL, BODY, TITLE = "small", "body", "title"
LEFT, CENTRE, RIGHT = 0, 1, 2
LINE = 20  # of small type
_MOST_TEXTS = 90  # that are kept: enough for a game, but not for every menu too


class Painter:
    def __init__(self, canvas: "Surface", face: "Face") -> None:
        self.canvas, self.face = canvas, face
        self.layout = Layout(face, False)
        self.language = ""
        memory = memoryview(canvas.memory)
        self._art = Pack(PICTURES, memory)
        self._after_icons = self._after_fonts = self._free = memory[len(self._art.front) :]
        self._pack: Pack | None = None
        self._fonts: dict[str, memoryview] = {}
        self._icons: dict[str, memoryview] = {}
        self._on_screen: dict[str, memoryview] = {}
        self._ramps: dict[int, bytes] = {}
        self._texts: dict[str, dict[str, str]] = {}
        self._texts_kept = 0
        self._corners = [self._picture("corner-" + corner) for corner in ("nw", "sw", "ne", "se")]

    def begin(self, language: str, upside_down: bool) -> None:
        """Start a new screen."""
        if upside_down != self.layout.upside_down:
            self.layout = Layout(self.face, upside_down)
        if language != self.language or self._texts_kept > _MOST_TEXTS:
            self._texts, self._texts_kept = {}, 0
        if language != self.language:
            self._speak(language)
        self.canvas.clear(GROUND)
        self._free, self._on_screen = self._after_fonts, {}

    def _speak(self, language: str) -> None:
        self.language = ""  # in case this is interrupted, with the fonts half overwritten
        if self._pack:
            self._pack.file.close()
        try:
            self._pack = pack = Pack(language, self._after_icons)
        except (OSError, ValueError):  # a language that this version lacks
            self._pack = pack = Pack("en", self._after_icons)
        self._after_fonts = free = self._after_icons[len(pack.front) :]
        self._fonts = {font: pack.part(font, free)[0] for font in (SMALL, BODY, TITLE)}
        self.language = language

    def say(self, section: str, name: str, *values: object) -> str:
        """A text from the language's table, with its lines already broken."""
        known = self._texts
        text = section in known and known[section].get(name)
        if not text:
            text = self._read_text(section, name)
        return text % values if values else text

    def _read_text(self, section: str, name: str) -> str:
        assert self._pack, "no screen has begun"
        text = self._pack.text(section, name)
        self._texts.setdefault(section, {})[name] = text
        self._texts_kept += 1 + len(text) // 48  # a long one takes the room of several
        return text

    def _ramp(self, colour: int, on: int) -> bytes:
        key = colour << 13 ^ on  # stays a small integer, which needs no memory
        return self._ramps.get(key) or self._ramps.setdefault(key, ramp(colour, on))

    def measure(self, text: str, font: str = SMALL) -> int:
        return self.canvas.text(self._fonts[font], text, 0, 0, None)

    def text(
        self,
        text: str,
        x: int,
        baseline: int,
        colour: int = CREAM,
        on: int = GROUND,
        font: str = SMALL,
        align: int = LEFT,
    ) -> int:
        """Draw one line, and return where it ends."""
        canvas, letters = self.canvas, self._fonts[font]
        if align:
            x -= canvas.text(letters, text, 0, 0, None) * align // 2
        return canvas.text(letters, text, x, baseline, self._ramp(colour, on))

    def paragraph(self, text: str, x: int, top: int, colour: int = CREAM) -> int:
        """Draw lines of small type, and return where they end."""
        for line in text.split("\n"):
            self.text(line, x, top + 15, colour)
            top += LINE
        return top

    def _picture(self, name: str) -> memoryview:
        data, taken = self._art.part(name, self._free)
        (self._on_screen if taken else self._icons)[name] = data
        self._free = self._free[taken:]
        return data

    def picture(self, name: str, x: int, y: int, align: int = LEFT) -> None:
        data = self._icons.get(name) or self._on_screen.get(name) or self._picture(name)
        if align:
            x -= data[PALETTE] * align // 2
        self.canvas.bitmap(data, PALETTE, x, y, data)

    def box(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        """A rectangle on the ground. Its corners are round, except at the display's edge."""
        canvas, palette = self.canvas, self._ramp(colour, GROUND)
        top_left, bottom_left, top_right, bottom_right = self._corners
        left, right = x, x + width
        if left > 0:
            canvas.bitmap(top_left, PALETTE, left, y, palette)
            canvas.bitmap(bottom_left, PALETTE, left, y + height - 8, palette)
            canvas.rect(left, y + 8, 8, height - 16, colour)
            left += 8
        if right < canvas.width:
            right -= 8
            canvas.bitmap(top_right, PALETTE, right, y, palette)
            canvas.bitmap(bottom_right, PALETTE, right, y + height - 8, palette)
            canvas.rect(right, y + 8, 8, height - 16, colour)
        canvas.rect(left, y, right - left, height, colour)

    # What a picture means. Only the Narrator listens.

    def tell(self, text: str, x: int, baseline: int) -> None:
        pass

    def tell_key(self, button: str, icon: str) -> None:
        pass

    def tell_menu_line(self, number: int, top: int, bottom: int) -> None:
        pass
