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
OF_DIE = {"orange": ORANGE, "purple": PURPLE, "green": GREEN, "blue": BLUE}


def ramp(colour: int, behind: int) -> bytes:
    """A bitmap's palette: 16 steps from `behind` to `colour`, each with its high byte first."""
    steps = bytearray()
    for step in range(16):
        mixed = 0
        for mask in (0xF800, 0x07E0, 0x001F):
            mixed |= ((colour & mask) * step + (behind & mask) * (15 - step)) // 15 & mask
        steps.append(mixed >> 8)
        steps.append(mixed & 0xFF)
    return bytes(steps)
