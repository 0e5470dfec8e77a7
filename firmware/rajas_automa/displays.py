"""The display boards: their sizes, buttons and pins. The computer reads this file too.

Each family drives pins that are buttons on the other, and a press would short such an output.
So the display is never guessed: the owner names it, and the name is kept in DISPLAY_FILE.
"""

from collections import namedtuple

DISPLAY_FILE = "/display.txt"
_FASTEST = 62_500_000  # that the controller allows
_SAFE = 10_000_000  # as in Waveshare's own demo, and slow enough for jumper wires

# fmt: off
Display = namedtuple("Display", (
    "maker", "width", "height",
    "left", "right",  # the buttons beside the picture, from the top
    "spi", "spi_hz",  # the bus, and its fastest clock
    "sck", "mosi", "cs", "dc", "reset", "backlight", "buttons", "leds",  # as GP numbers
))
# fmt: on


def _pimoroni(leds: tuple[int, ...]) -> Display:
    return Display(
        maker="pimoroni",
        width=320,
        height=240,
        left="ab",
        right="xy",
        spi=0,
        spi_hz=_FASTEST,
        sck=18,
        mosi=19,
        cs=17,
        dc=16,
        reset=None,
        backlight=20,
        buttons={"a": 12, "b": 13, "x": 14, "y": 15},
        leds=leds,
    )


def _waveshare(width: int, left: str, right: str, buttons: dict[str, int], spi_hz: int) -> Display:
    return Display(
        maker="waveshare",
        width=width,
        height=240,
        left=left,
        right=right,
        spi=1,
        spi_hz=spi_hz,
        sck=10,
        mosi=11,
        cs=9,
        dc=8,
        reset=12,
        backlight=13,
        buttons=buttons,
        leds=(),
    )


_WITH_JOYSTICK = dict(a=15, b=17, x=19, y=21, up=2, down=18, left=16, right=20, centre=3)
# The Pico-LCD-2's keys are unmarked, so they take the letters of Pimoroni's in the same corners.
_IN_CORNERS = dict(a=15, b=3, x=17, y=2)

DISPLAYS = {
    "waveshare-1.3": _waveshare(240, "", "abxy", _WITH_JOYSTICK, _FASTEST),
    # Any ST7789 module that is wired to the same pins.
    "loose-240x240": _waveshare(240, "", "abxy", _WITH_JOYSTICK, _SAFE),
    "waveshare-2.0": _waveshare(320, "ab", "xy", _IN_CORNERS, _FASTEST),
    "pimoroni-2.0": _pimoroni(leds=(6, 7, 8)),
    "pimoroni-2.8": _pimoroni(leds=(26, 27, 28)),
}


def named_display() -> Display | None:
    try:
        with open(DISPLAY_FILE) as file:
            name = file.read(40).strip()
    except (OSError, ValueError):
        name = ""
    if name not in DISPLAYS:
        names = ", ".join(sorted(DISPLAYS))
        print("Rajas Automa does not know its display (%s says %r)." % (DISPLAY_FILE, name))
        print("Run `rajas-automa install --display NAME`, with one of:", names)
    return DISPLAYS.get(name)
