"""The firmware's front end in a browser. It runs on MicroPython, and gadget.js calls it."""

# mypy: disable-error-code="import-not-found, attr-defined"
import io
import json
import os
import sys
from array import array

import browser  # from gadget.js
from framebuf import GS4_HMSB, RGB565, FrameBuffer

from rajas_automa.device.displays import DISPLAYS
from rajas_automa.rules import Game
from rajas_automa.storage import Storage
from rajas_automa.ui import DRAWING_MEMORY
from rajas_automa.ui.app import App
from rajas_automa.ui.draw.canvas import Canvas
from rajas_automa.ui.draw.narrator import Narrator
from rajas_automa.ui.draw.pack import PALETTE, languages

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rajas_automa.ui.draw.canvas import Bytes

DISPLAY = DISPLAYS["waveshare-1.3"]


class FrameCanvas(Canvas):
    def __init__(self, width: int, height: int) -> None:
        super().__init__(width, height, bytearray(DRAWING_MEMORY))
        self.pixels = bytearray(2 * width * height)
        self.frame = FrameBuffer(self.pixels, width, height, RGB565)

    def fill(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        self.frame.fill_rect(x, y, width, height, colour)

    def blend(
        self, x: int, y: int, width: int, height: int, pixels: "Bytes", palette: "Bytes"
    ) -> None:
        colours = [palette[at] << 8 | palette[at + 1] for at in range(0, PALETTE, 2)]
        colours[0] = min(set(range(16)) - set(colours[1:]))  # blit leaves out by colour
        inks = FrameBuffer(array("H", colours), 16, 1, RGB565)
        bitmap = FrameBuffer(bytearray(pixels), width, height, GS4_HMSB)
        self.frame.blit(bitmap, x, y, colours[0], inks)


class BrowserStorage(Storage):
    """The files are only in memory until the browser has taken a copy."""

    def save(self, game: Game | None) -> bool:
        return super().save(game) & bool(browser.keep())


def _urandom(count: int) -> bytes:
    with open("/dev/urandom", "rb") as file:
        return file.read(count)


def _trace_of(error: Exception) -> str:
    trace = io.StringIO()
    sys.print_exception(error, trace)
    print(trace.getvalue())  # to the console, since nobody can open the files here
    return trace.getvalue()


os.urandom = _urandom  # this build has none
canvas = FrameCanvas(DISPLAY.width, DISPLAY.height)
paint = Narrator(canvas, DISPLAY)
first_visit = not os.listdir(browser.saves)
app = App(BrowserStorage(browser.saves), paint, lambda: None, _trace_of)
if first_visit:
    spoken = [code for code in browser.languages.split() if code in languages()]
    app.storage.settings["language"] = spoken[0] if spoken else "en"
app.wake()
idle = app.idle


def press(button: str, at: float) -> None:
    if button == "back":
        app.go_back(int(at))
    else:
        app.press(button, int(at))


def still_down(at: float) -> bool:
    return app.still_down(int(at))


def tap(x: int, y: int, at: float) -> None:
    line = paint.line_at(x, y)
    if line is not None:
        app.choose(line, int(at))


def screen() -> str:
    """What is shown, as JSON. The pixels go by a file, which is quicker."""
    with open("/pixels", "wb") as file:
        file.write(canvas.pixels)
    view = app.table.view
    shown = dict(size=canvas.width, lines=paint.lines(), keys=paint.keys, tabs=paint.layout.tabs)
    shown.update(language=paint.language, undo=paint.say("item", "undo"))
    return json.dumps(dict(shown, inGame=bool(view and not view.result)))
