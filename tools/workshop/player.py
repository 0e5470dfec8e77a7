"""The firmware's screens on CPython, pressed by a script: for the pictures and the tests."""

import random
import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import Self

from PIL import Image

from rajas_automa.storage import Storage
from rajas_automa.ui.app import App
from rajas_automa.ui.colours import CREAM, GROUND
from rajas_automa.ui.layout import HEIGHT
from rajas_automa.ui.pack import HEADER
from rajas_automa.ui.pages import Menu
from rajas_automa.ui.painter import LEFT, SMALL, Painter
from rajas_automa_tools.canvas import Bytes, RgbCanvas

Box = tuple[int, int, int, int]  # left, top, right, bottom


class WatchedCanvas(RgbCanvas):
    boxes: list[Box]

    def bitmap(self, data: Bytes, at: int, x: int, y: int, palette: Bytes) -> int:
        width, height, left, top, _ = data[at : at + HEADER]
        if height:
            left, top = x + left - 128, y + top - 128
            self.boxes.append((left, top, left + width, top + height))
        return super().bitmap(data, at, x, y, palette)


class WatchedPainter(Painter):
    """Keeps what the present screen says and shows, and where."""

    canvas: WatchedCanvas

    def clear(self) -> None:
        self.canvas.boxes = []
        self.texts: list[tuple[str, list[Box]]] = []
        self.pictures: list[tuple[str, Box]] = []
        super().clear()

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
        if not all(self.measure(letter, font) for letter in text):
            raise LookupError(f"the {font} font lacks a letter of {text!r}")
        first = len(self.canvas.boxes)
        end = super().text(text, x, baseline, colour, on, font, align)
        self.texts.append((text, self.canvas.boxes[first:]))
        return end

    def picture(self, name: str, x: int, y: int, align: int = LEFT) -> None:
        super().picture(name, x, y, align)
        self.pictures.append((name, self.canvas.boxes[-1]))


class Player:
    def __init__(self, folder: Path, width: int = 240, seed: int = 1, **settings: object) -> None:
        self.folder = folder
        self.storage = Storage(str(folder))
        for name, value in settings.items():
            self.storage.settings[name] = value
        self.paint = WatchedPainter(WatchedCanvas(width))
        self.expects_errors = False
        self.app = App(self.storage, self.paint, lambda: None, self._trace)
        self.app.next_seed = seed
        self.press("")

    def _trace(self, error: Exception) -> str:
        if not self.expects_errors:
            raise error
        return "".join(traceback.format_exception(error))

    def press(self, buttons: str) -> Self:
        for button in buttons.split(" "):
            self.app.press(button)
        return self

    def way_to(self, section: str, name: str) -> list[str]:
        """The presses that choose this line of the open menu."""
        menu = self.app.page()
        assert isinstance(menu, Menu), f"no menu is open, but {self.says()}"
        labels = [row.label for row in menu.rows()]
        steps = labels.index(self.app.say(section, name)) - menu.selected
        layout = self.paint.layout
        return [layout.down if steps > 0 else layout.up] * abs(steps) + ["a"]

    def choose(self, *names: str) -> Self:
        """Choose lines of menus by their names in the texts: `undo`, or `choice.level`."""
        for name in names:
            section, _, name = name.rpartition(".")
            self.press(" ".join(self.way_to(section or "item", name)))
        return self

    def usual_game(self, answers: int = 55) -> Iterator[str]:
        """Press the buttons of a game, from its start screen to that many answers, and yield each.

        One placement in five is taken, a stack runs out now and then, and the boat gets a bridge.
        """
        game, chance = self.app.game, random.Random(0)
        assert game
        while len(game.answers) < answers:
            offered, roll = game.offered(), chance.random()
            button = "b" if "taken" in offered and roll < 0.2 else "a"
            if ("empty" in offered and roll > 0.9) or (
                "bridge" in offered and game._automa.round > 2
            ):
                button = "x"
            self.press(button)
            yield button

    def usual_ending(self) -> Iterator[str]:
        """Likewise, from any screen of a game to the player's win."""
        self.press("y")
        yield "y"
        choice = "crossed"
        while self.app.game and self.app.game._automa.stage != "end":
            for button in self.way_to("item", choice) if self.app.pages else ["a"]:
                self.press(button)
                yield button
            choice = "won" if self.app.game._automa.stage == "over" else "yes"

    def says(self) -> str:
        return " ".join(text for text, _ in self.paint.texts)

    def shows(self) -> list[str]:
        return [name for name, _ in self.paint.pictures]

    def image(self) -> Image.Image:
        canvas = self.paint.canvas
        return Image.frombytes("RGB", (canvas.width, HEIGHT), bytes(canvas.pixels))
