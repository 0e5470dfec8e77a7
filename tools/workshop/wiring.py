"""Draw hardware/wiring.png from the firmware's board table: `python -m workshop.wiring`."""

from importlib.resources import files
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from rajas_automa.displays import DISPLAYS, Display

ROOT = Path(__file__).resolve().parents[2]
PICTURE = ROOT / "hardware" / "wiring.png"
DISPLAY = "loose-240x240"

# The Pico's pins 1 to 40, which run anticlockwise from the USB socket, seen from the chip side.
HEADER = (
    *("GP0", "GP1", "GND", "GP2", "GP3", "GP4", "GP5", "GND", "GP6", "GP7"),
    *("GP8", "GP9", "GND", "GP10", "GP11", "GP12", "GP13", "GND", "GP14", "GP15"),
    *("GP16", "GP17", "GND", "GP18", "GP19", "GP20", "GP21", "GND", "GP22", "RUN"),
    *("GP26", "GP27", "GND", "GP28", "VREF", "3V3", "3V3_EN", "GND", "VSYS", "VBUS"),
)
POWER_PIN = HEADER.index("3V3") + 1
# Grounds that lie among the signals, so that no two wires cross.
MODULE_GROUND_PIN, LEFT_GROUND_PIN, RIGHT_GROUND_PIN = 13, 18, 23

SIZE = (1200, 900)
SCALE = 3  # drawn large and reduced, since Pillow does not smooth lines
LEFT_X, RIGHT_X, TOP_Y, PITCH = 590, 850, 130, 36  # the Pico's pins
MODULE_X = 300
INK, FAINT, PAPER = "#1d1622", "#8fbfa3", "#ffffff"
GREEN, BLUE, GOLD, RED, ORANGE = "#17603a", "#1f5c9e", "#f5c04a", "#c62828", "#b35c00"

Point = tuple[int, int]


def physical_pin(gp: int) -> int:
    return HEADER.index(f"GP{gp}") + 1


def module_wires(board: Display) -> dict[str, int]:
    """The Pico's physical pin for each pin of the display module."""
    signals = {
        "DC": board.dc,
        "CS": board.cs,
        "SCK / SCL / CLK": board.sck,
        "MOSI / SDA / DIN": board.mosi,
        "RST / RES": board.reset,
        "BL / BLK": board.backlight,
    }
    wires = {name: physical_pin(gp) for name, gp in signals.items()}
    return {"VCC": POWER_PIN, "GND": MODULE_GROUND_PIN} | wires


def button_wires(board: Display) -> dict[str, int]:
    return {name.upper(): physical_pin(board.buttons[name]) for name in "abxy"}


def position(pin: int) -> Point:
    if pin <= 20:
        return LEFT_X, TOP_Y + (pin - 1) * PITCH
    return RIGHT_X, TOP_Y + (40 - pin) * PITCH


class Diagram:
    def __init__(self) -> None:
        self.image = Image.new("RGB", (SIZE[0] * SCALE, SIZE[1] * SCALE), PAPER)
        self.pen = ImageDraw.Draw(self.image)

    def line(self, colour: str, *points: Point) -> None:
        self.pen.line([(x * SCALE, y * SCALE) for x, y in points], colour, 4 * SCALE, "curve")

    def box(self, colour: str, left: int, top: int, right: int, bottom: int) -> None:
        corners = [n * SCALE for n in (left, top, right, bottom)]
        self.pen.rounded_rectangle(corners, 8 * SCALE, colour)

    def dot(self, colour: str, x: int, y: int, radius: int = 6) -> None:
        self.pen.circle((x * SCALE, y * SCALE), radius * SCALE, colour)

    def text(self, colour: str, x: int, y: int, words: str, align: str, size: int = 19) -> None:
        path = files("font_source_sans_pro") / "files" / "SourceSansPro-Semibold.ttf"
        # The basic engine is the one that every machine has, so the pixels are the same on all.
        font = ImageFont.truetype(str(path), size * SCALE, layout_engine=ImageFont.Layout.BASIC)
        self.pen.text((x * SCALE, y * SCALE), words, colour, font, anchor=align + "m")


def _pico(sheet: Diagram) -> None:
    middle = (LEFT_X + RIGHT_X) // 2
    sheet.box(GREEN, LEFT_X - 22, TOP_Y - 34, RIGHT_X + 22, position(20)[1] + 30)
    sheet.box("#c9c9cf", middle - 40, TOP_Y - 50, middle + 40, TOP_Y + 4)
    sheet.text(INK, middle, TOP_Y - 23, "USB", "m")
    sheet.text(INK, middle, position(20)[1] + 54, "Pico, seen from the side with the chips", "m")


def _pins(sheet: Diagram, used: set[int]) -> None:
    for pin, name in enumerate(HEADER, 1):
        x, y = position(pin)
        inwards, align = (22, "l") if pin <= 20 else (-22, "r")
        sheet.dot(GOLD if pin in used else FAINT, x, y, 15)
        sheet.text(INK, x, y, str(pin), "m", 17)
        sheet.text(PAPER if pin in used else FAINT, x + inwards, y, name, align)


def _module(sheet: Diagram, wires: dict[str, int]) -> None:
    rows = [position(pin)[1] for pin in wires.values() if pin != POWER_PIN]
    power_y = min(rows) - PITCH
    sheet.box(BLUE, 40, power_y - 100, MODULE_X + 16, max(rows) + 26)
    sheet.text(PAPER, 58, power_y - 72, "ST7789 module", "l", 24)
    sheet.text(PAPER, 58, power_y - 44, "240 x 240, with a CS pin", "l")
    for name, pin in wires.items():
        x, y = position(pin)
        if pin == POWER_PIN:
            over = [(x + 70, y), (x + 70, 50), (470, 50), (470, power_y)]
            sheet.line(RED, (x, y), *over, (MODULE_X, power_y))
            sheet.text(RED, 458, power_y - 130, "3.3 V", "r")
            y = power_y
        else:
            sheet.line(INK if HEADER[pin - 1] == "GND" else BLUE, (x, y), (MODULE_X, y))
        sheet.dot(GOLD, MODULE_X, y, 8)
        sheet.text(PAPER, MODULE_X - 18, y, name, "r")


def _buttons(sheet: Diagram, wires: dict[str, int]) -> None:
    for name, pin in wires.items():
        x, y = position(pin)
        out, ground = (-1, LEFT_GROUND_PIN) if pin <= 20 else (1, RIGHT_GROUND_PIN)
        near, far, rail = x + 100 * out, x + 140 * out, x + 190 * out
        ground_y = position(ground)[1]
        sheet.line(ORANGE, (x, y), (near, y))
        sheet.line(INK, (far, y), (rail, y), (rail, ground_y), (x, ground_y))
        sheet.dot(INK, rail, y)
        for contact in (near, far):
            sheet.dot(INK, contact, y)
        sheet.line(INK, (near, y - 13), (far, y - 13))
        sheet.line(INK, ((near + far) // 2, y - 13), ((near + far) // 2, y - 24))
        sheet.text(INK, rail + 18 * out, y, f"Button {name}", "l" if out > 0 else "r", 22)
        sheet.dot(INK, rail, ground_y)


def draw(board: Display) -> Image.Image:
    module, buttons = module_wires(board), button_wires(board)
    sheet = Diagram()
    sheet.text(INK, 40, 62, "Wiring a loose display", "l", 32)
    notes = (
        f"Install it as {DISPLAY}.",
        "Circles hold the physical pin numbers.",
        "Go by the names on your module:",
        "its pins may be in another order.",
    )
    for row, note in enumerate(notes):
        sheet.text(INK, 40, 110 + 28 * row, note, "l")
    _pico(sheet)
    _module(sheet, module)
    _buttons(sheet, buttons)
    _pins(sheet, {*module.values(), *buttons.values(), LEFT_GROUND_PIN, RIGHT_GROUND_PIN})
    return sheet.image.reduce(SCALE)


def main() -> None:
    draw(DISPLAYS[DISPLAY]).save(PICTURE, optimize=True)
    print(PICTURE.relative_to(ROOT))


if __name__ == "__main__":
    main()
