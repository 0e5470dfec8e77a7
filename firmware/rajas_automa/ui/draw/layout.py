"""The regions of a screen on each display, so that every label stands beside its own button."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    class Face(Protocol):
        """A display as the player sees it: its size, and each side's buttons from the top."""

        @property
        def width(self) -> int: ...
        @property
        def height(self) -> int: ...
        @property
        def left(self) -> str: ...
        @property
        def right(self) -> str: ...


# From the top down. A text's place is its baseline.
BAR_TEXT, BAR_HEIGHT = 19, 25
BELOW_BAR = 34
HEADLINE, SUBTITLE = 59, 84
PICTURE, PICTURE_HEIGHT = 93, 104
PLACE, EFFECT, EFFECT_PICTURE = 67, 134, 140  # in place of those two, with a side effect
FOOT_LINE = 18  # from one line of the foot to the next

TAB_WIDTH, WORDED_TAB_WIDTH = 36, 60
MARGIN = 7
_GAP = 4


class Layout:
    def __init__(self, face: "Face", upside_down: bool) -> None:
        self.width, self.height, self.upside_down = face.width, face.height, upside_down
        sides = [list(face.left), list(face.right)]
        if upside_down:
            sides = [list(reversed(side)) for side in reversed(sides)]
        # With buttons on both sides the bar spans them. With one column of them, it stops short.
        # Only the first kind has room for a word on each tab.
        self.wide = all(sides)
        tab_width = WORDED_TAB_WIDTH if self.wide else TAB_WIDTH

        self.tabs: dict[str, tuple[int, int, int, int]] = {}  # x, y, width, height
        for x, buttons in zip((0, self.width - tab_width), sides):
            for place, button in enumerate(buttons):
                if self.wide:
                    top, pitch, height = BELOW_BAR + _GAP, 112, 72
                else:
                    pitch = self.height // len(buttons)
                    top, height = _GAP // 2, pitch - _GAP
                self.tabs[button] = (x, top + place * pitch, tab_width, height)
        up, down = "bx" if self.tabs["b"][1] < self.tabs["x"][1] else "xb"
        self.button_for, self.way_of = {"up": up, "down": down}, {up: "up", down: "down"}

        inset = tab_width if self.wide else tab_width + _GAP
        left, right = inset * bool(sides[0]), self.width - inset * bool(sides[1])
        self.bar = (0, self.width) if self.wide else (left, right)
        self.left, self.right = left + MARGIN, right - MARGIN  # of the text
        self.centre = (left + right) // 2
        self.foot = self.height - 6  # its last line
