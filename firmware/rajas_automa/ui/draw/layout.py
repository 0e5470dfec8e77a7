"""The regions of a screen on each display, so that every label stands beside its own button."""

if False:  # for the type checker
    from ...displays import Display

# From the top down. A text's place is its baseline.
BAR_TEXT, BAR_HEIGHT = 19, 25
BELOW_BAR = 34
HEADLINE, SUBTITLE = 59, 83
PICTURE, PICTURE_BOTTOM = 92, 197
FOOT = 234  # the last line

TAB_WIDTH = 36
_CORNER_WIDTH, _CORNER_HEIGHT = 62, 56
_TEXT_WIDTH = 186
_GAP = 4


class Layout:
    def __init__(self, display: "Display", upside_down: bool) -> None:
        self.width, self.height, self.upside_down = display.width, display.height, upside_down
        sides = [list(display.left), list(display.right)]
        if upside_down:
            sides = [list(reversed(side)) for side in reversed(sides)]
        # With buttons on both sides, each tab has a corner and a word. That leaves the whole width
        # between the upper and the lower tabs to the order. One column of tabs has only icons.
        self.wide = all(sides)

        self.tabs: dict[str, tuple[int, int, int, int]] = {}  # x, y, width, height
        for on_right, buttons in enumerate(sides):
            for place, button in enumerate(buttons):
                if self.wide:
                    width, height = _CORNER_WIDTH, _CORNER_HEIGHT
                    y = place * (self.height - height)
                else:
                    pitch = self.height // len(buttons)
                    width, height, y = TAB_WIDTH, pitch - _GAP, place * pitch + _GAP // 2
                self.tabs[button] = (on_right * (self.width - width), y, width, height)
        up, down = "bx" if self.tabs["b"][1] < self.tabs["x"][1] else "xb"
        self.button_for, self.way_of = {"up": up, "down": down}, {up: "up", down: "down"}

        inset = 0 if self.wide else TAB_WIDTH + _GAP
        self.bar = inset * bool(sides[0]), self.width - inset * bool(sides[1])
        self.centre = sum(self.bar) // 2
        # The text's column is the same on every display, so that its lines are broken only once.
        self.left, self.right = self.centre - _TEXT_WIDTH // 2, self.centre + _TEXT_WIDTH // 2
