"""Type, pictures and boxes, on any canvas."""

from .colours import CREAM, GROUND, ramp
from .layout import Layout
from .pack import PALETTE, PICTURES, Pack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .canvas import Bytes, Canvas
    from .layout import Face

SMALL, BODY, TITLE = "small", "body", "title"
LEFT, CENTRE, RIGHT = 0, 1, 2
LINE = 20  # of small type
_LARGEST_ICON = 450  # bytes. Larger pictures are read from flash for each screen.
_MOST_KEPT = (24, 80)  # icons and texts: enough for a game, but not for every menu too


class Painter:
    def __init__(self, canvas: "Canvas", face: "Face") -> None:
        self.canvas, self.face = canvas, face
        self.layout = Layout(face, False)
        self.language = ""
        self._art = Pack(PICTURES)
        self._icons: dict[str, Bytes] = {}
        self._ramps: dict[int, bytes] = {}
        self._fonts: dict[str, Bytes] = {}
        self._texts: dict[str, dict[str, str]] = {}

    def begin(self, language: str, upside_down: bool) -> None:
        """Start a new screen."""
        if upside_down != self.layout.upside_down:
            self.layout = Layout(self.face, upside_down)
        if language != self.language:
            self._speak(language)
        self.canvas.clear(GROUND)
        self._free = self._after_fonts
        self._on_screen: dict[str, Bytes] = {}
        if len(self._icons) > _MOST_KEPT[0] or sum(map(len, self._texts.values())) > _MOST_KEPT[1]:
            self._icons, self._texts = {}, {}

    def _speak(self, language: str) -> None:
        self._texts = {}  # only one language is in memory, even now
        try:
            self._pack = Pack(language)
        except (OSError, ValueError):  # a language that this version lacks
            self._pack = Pack("en")
        self._free = memoryview(self.canvas.memory)
        self._fonts = {font: self._load(self._pack, font) for font in (SMALL, BODY, TITLE)}
        self._after_fonts: memoryview = self._free
        self.language = language

    def say(self, section: str, name: str, *values: object) -> str:
        """A text from the language's table, with its lines already broken for this display."""
        known = self._texts.setdefault(section, {})
        if name not in known:
            part = "%s.%s" % (section, name)
            if self.layout.wide and "wide." + part in self._pack:
                part = "wide." + part
            known[name] = self._pack.read(part).decode()
        return known[name] % values if values else known[name]

    def _load(self, pack: Pack, name: str) -> memoryview:
        """Nothing large is allocated during play: a Pico's heap is soon in small pieces."""
        data = pack.read_into(name, self._free)
        self._free = self._free[len(data) + len(data) % 2 :]  # a palette needs an even address
        return data

    def _ramp(self, colour: int, on: int) -> bytes:
        key = colour << 13 ^ on  # stays a small integer, which needs no memory
        if key not in self._ramps:
            self._ramps[key] = ramp(colour, on)
        return self._ramps[key]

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
        if align:
            x -= self.measure(text, font) * align // 2
        return self.canvas.text(self._fonts[font], text, x, baseline, self._ramp(colour, on))

    def paragraph(self, text: str, x: int, top: int, colour: int = CREAM) -> int:
        """Draw lines of small type, and return where they end."""
        for line in text.split("\n"):
            self.text(line, x, top + 15, colour)
            top += LINE
        return top

    def _read(self, name: str) -> "Bytes":
        data = self._icons.get(name) or self._on_screen.get(name)
        if not data:
            free, data = self._free, self._load(self._art, name)
            if len(data) <= _LARGEST_ICON:
                self._free = free
                data = self._icons[name] = bytes(data)
            else:
                self._on_screen[name] = data
        return data

    def picture(self, name: str, x: int, y: int, align: int = LEFT) -> None:
        data = self._read(name)
        self.canvas.bitmap(data, PALETTE, x - data[PALETTE] * align // 2, y, data)

    def box(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        """A rectangle on the ground. Its corners are round, except at the display's edge."""
        rect, bitmap, palette = self.canvas.rect, self.canvas.bitmap, self._ramp(colour, GROUND)
        left, right = x, x + width
        if left > 0:
            bitmap(self._read("corner-nw"), PALETTE, left, y, palette)
            bitmap(self._read("corner-sw"), PALETTE, left, y + height - 8, palette)
            rect(left, y + 8, 8, height - 16, colour)
            left += 8
        if right < self.canvas.width:
            right -= 8
            bitmap(self._read("corner-ne"), PALETTE, right, y, palette)
            bitmap(self._read("corner-se"), PALETTE, right, y + height - 8, palette)
            rect(right, y + 8, 8, height - 16, colour)
        rect(left, y, right - left, height, colour)

    # What a picture means. Only the Narrator listens.

    def tell(self, text: str, x: int, baseline: int) -> None:
        pass

    def tell_key(self, button: str, icon: str) -> None:
        pass

    def tell_menu_line(self, number: int, top: int, bottom: int) -> None:
        pass
