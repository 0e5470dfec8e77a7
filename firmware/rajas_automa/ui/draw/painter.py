"""Type, pictures and boxes, on any canvas.

Nothing large is allocated here, since a Pico's heap is soon in small pieces: fonts and pictures
go into the canvas's own memory. And a call costs a Pico about 50 microseconds, so these methods
make few of their own.
"""

from .colours import CREAM, GROUND
from .layout import Layout
from .pack import OWN_FONT, PALETTE, PICTURES, Pack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .canvas import Surface
    from .layout import Face

SMALL, BODY, TITLE = "small", "body", "title"
LEFT, CENTRE, RIGHT = 0, 1, 2
LINE = 20  # of small type
# The texts of a game's screens are kept, up to so many in each section. A menu keeps its own.
_KEPT_SECTIONS = ("headline", "subtitle", "note", "notes", "place", "label", "tab", "value")
_MOST_KEPT = 14
_LONG_MENU = 11  # other texts on one screen. Its rows need the room of those that are kept


def lines_of(text: str) -> list[str]:
    return text.split("\n") if "\n" in text else [text]  # splitting would make a new string


class Painter:
    listens = False  # to `tell`. A screen asks where the telling would cost a Pico time

    def __init__(self, canvas: "Surface", face: "Face") -> None:
        self.canvas, self.face = canvas, face
        self.layout = Layout(face, False)
        self.language = ""
        memory = memoryview(canvas.memory)
        self._art = self._pack = Pack(PICTURES, memory)
        self._after_icons = self._after_fonts = self._free = memory[len(self._art.front) :]
        self._kept: dict[str, memoryview] = {}  # the icons and fonts that have been looked up
        self._on_screen: dict[str, memoryview] = {}
        self._ramps: dict[int, bytes] = {}
        self._texts: dict[str, dict[str, str]] = {}
        self._others_read = 0
        self._corners = [self._load(self._art, "corner-" + way) for way in ("nw", "sw", "ne", "se")]

    def begin(self, language: str, upside_down: bool) -> None:
        """Start a new screen."""
        if upside_down != self.layout.upside_down:
            self.layout = Layout(self.face, upside_down)
        if language != self.language:
            self._speak(language)
        self.canvas.clear(GROUND)
        self._free, self._on_screen, self._others_read = self._after_fonts, {}, 0

    def _speak(self, language: str) -> None:
        self.language = ""  # in case this is interrupted, with the fonts half overwritten
        self._texts = {}
        try:
            self._pack = Pack(language, self._after_icons)
        except (OSError, ValueError):  # a language that this version lacks
            self._pack = Pack("en", self._after_icons)
        self._after_fonts = self._after_icons[len(self._pack.front) :]
        self._load(self._pack, SMALL)
        self._load(self._pack, BODY)
        self.language = language

    def say(self, section: str, name: str, *values: object) -> str:
        """A text from the language's table, with its lines already broken."""
        known = self._texts
        text = section in known and known[section].get(name)
        if not text:
            text = self._read_text(section, name)
        return text % values if values else text

    def _read_text(self, section: str, name: str) -> str:
        text = self._pack.text(section, name)
        if section in _KEPT_SECTIONS:
            if len(self._texts.get(section, ())) in (0, _MOST_KEPT):
                self._texts[section] = {}
            self._texts[section][name] = text
        else:
            self._others_read += 1
            if self._others_read == _LONG_MENU:
                self._texts = {}
        return text

    def _load(self, pack: Pack, name: str, found: tuple[int, int] | None = None) -> memoryview:
        found = found or pack.find(name.encode())
        if not found:
            raise KeyError(name)
        place, length = found
        if place < len(pack.front):
            data = self._kept[name] = pack.front[place : place + length]
        else:
            data = self._on_screen[name] = pack.read_into(self._free, place, length)
            self._free = self._free[length + length % 2 :]  # a font needs an even address
        return data

    def _title_font(self, text: str) -> memoryview:
        """Too large to keep whole. So each headline has its own, and the plain one has numbers."""
        own = self._pack.find(OWN_FONT + text.encode())
        if own:
            return self._load(self._pack, "", own)
        return self._on_screen.get(TITLE) or self._load(self._pack, TITLE)

    def _ramp(self, colour: int, on: int) -> bytes:
        """It is kept under a number that stays a small integer, which needs no memory."""
        return self._ramps.setdefault(colour << 13 ^ on, self.canvas.ramp(colour, on))

    def measure(self, text: str, font: str = SMALL) -> int:
        return self.canvas.text(self._kept.get(font) or self._title_font(text), text, 0, 0, None)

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
        canvas, letters = self.canvas, self._kept.get(font) or self._title_font(text)
        if align:
            x -= canvas.text(letters, text, 0, 0, None) * align // 2
        palette = self._ramps.get(colour << 13 ^ on) or self._ramp(colour, on)
        return canvas.text(letters, text, x, baseline, palette)

    def paragraph(self, text: str, x: int, top: int, colour: int = CREAM) -> int:
        """Draw lines of small type, and return where they end."""
        for line in lines_of(text):
            self.text(line, x, top + 15, colour)
            top += LINE
        return top

    def picture(self, name: str, x: int, y: int, align: int = LEFT) -> None:
        data = self._kept.get(name) or self._on_screen.get(name) or self._load(self._art, name)
        if align:
            x -= data[PALETTE] * align // 2
        self.canvas.bitmap(data, PALETTE, x, y, data)

    def box(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        """A rectangle on the ground. Its corners are round, except at the display's edge."""
        canvas = self.canvas
        palette = self._ramps.get(colour << 13 ^ GROUND) or self._ramp(colour, GROUND)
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
