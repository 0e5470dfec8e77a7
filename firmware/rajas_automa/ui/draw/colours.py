"""The palette, as the display's 16-bit RGB565. The pictures in assets/art.svg use it too."""


def _rgb(colour: int) -> int:
    return colour >> 8 & 0xF800 | colour >> 5 & 0x07E0 | colour >> 3 & 0x001F


GROUND = _rgb(0x1C1024)
BAND = _rgb(0x581838)
PANEL = _rgb(0x382444)
DIM = _rgb(0x5C466A)
MUTED = _rgb(0xC4B0CC)
CREAM = _rgb(0xFFF3DC)
GOLD = _rgb(0xF9B632)
SILVER = _rgb(0xD0DCEC)
TEAL = _rgb(0x48D0CC)
CORAL = _rgb(0xF8684C)
ROSE = _rgb(0xE8508C)
SAND = _rgb(0xE0A068)
BRICK = _rgb(0xA8503C)
ORANGE = _rgb(0xF98A2B)
PURPLE = _rgb(0xA878F0)
GREEN = _rgb(0x5CC878)
BLUE = _rgb(0x4C9CF5)

OF_LEVEL = {"easy": GREEN, "medium": ORANGE, "hard": CORAL}  # as on the cards


def ramp(colour: int, behind: int) -> bytes:
    """A bitmap's palette: 16 steps from `behind` to `colour`, each with its high byte first."""
    red, green, blue = colour & 0xF800, colour & 0x07E0, colour & 0x001F
    under_red, under_green, under_blue = behind & 0xF800, behind & 0x07E0, behind & 0x001F
    steps = bytearray(32)
    for step in range(16):
        rest = 15 - step
        mixed = (
            (red * step + under_red * rest) // 15 & 0xF800
            | (green * step + under_green * rest) // 15 & 0x07E0
            | (blue * step + under_blue * rest) // 15
        )
        steps[2 * step], steps[2 * step + 1] = mixed >> 8, mixed & 0xFF
    return bytes(steps)
