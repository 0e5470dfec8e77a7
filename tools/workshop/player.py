"""The firmware's screens on CPython, pressed by a script: for the pictures and the tests."""

import random
import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import Self

from PIL import Image

from rajas_automa.displays import DISPLAYS
from rajas_automa.rules import Game
from rajas_automa.rules.view import View
from rajas_automa.storage import Storage
from rajas_automa.ui.app import App
from rajas_automa.ui.draw.colours import CREAM, GROUND
from rajas_automa.ui.draw.narrator import Narrator
from rajas_automa.ui.draw.painter import LEFT, SMALL
from rajas_automa.ui.flow.menu import NOTHING, Menu
from rajas_automa_tools.play.canvas import RgbCanvas

NARROW, WIDE = 240, 320
OF_WIDTH = {NARROW: DISPLAYS["waveshare-1.3"], WIDE: DISPLAYS["pimoroni-2.8"]}
Box = tuple[int, int, int, int]  # left, top, right, bottom


class WatchedPainter(Narrator):
    """Keeps what the present screen says and shows, and which of the canvas's shapes that is."""

    canvas: RgbCanvas

    def begin(self, language: str, upside_down: bool) -> None:
        self.texts: list[tuple[str, slice]] = []
        self.fonts: list[str] = []  # of each of those
        self.pictures: list[tuple[str, slice]] = []
        super().begin(language, upside_down)

    def boxes(self, shapes: slice) -> list[Box]:
        return [(x, y, x + w, y + h) for x, y, w, h, _, _ in self.canvas.shapes[shapes]]

    def text(
        self,
        text: str,
        x: int,
        baseline: int,
        colour: int = CREAM,
        on: int = GROUND,
        font: str = SMALL,
        align: int = LEFT,
        told: bool = True,
    ) -> int:
        first = len(self.canvas.shapes)
        end = super().text(text, x, baseline, colour, on, font, align, told)
        self.texts.append((text, slice(first, len(self.canvas.shapes))))
        self.fonts.append(font)
        return end

    def picture(self, name: str, x: int, y: int, align: int = LEFT) -> None:
        first = len(self.canvas.shapes)
        super().picture(name, x, y, align)
        self.pictures.append((name, slice(first, first + 1)))


class Player:
    def __init__(
        self, folder: Path, width: int = NARROW, seed: int = 1, **settings: object
    ) -> None:
        self.folder = folder
        self.storage = Storage(str(folder))
        for name, value in settings.items():
            self.storage.settings[name] = value
        display = OF_WIDTH[width]
        self.paint = WatchedPainter(RgbCanvas(display.width, display.height), display)
        self.expects_errors = False
        self.app = App(self.storage, self.paint, lambda: None, self._trace)
        self.table = self.app.table
        self.table.next_seed = seed
        self.app.wake()

    @property
    def game(self) -> Game:
        assert self.table.game, f"no game is on, but {self.says()}"
        return self.table.game

    @property
    def view(self) -> View:
        return self.game.view()

    @property
    def in_menu(self) -> bool:
        """Whether any page is open above the game's screen, or the new-game screen."""
        return len(self.table.pages) > 1

    def _trace(self, error: Exception) -> str:
        if not self.expects_errors:
            raise error
        return "".join(traceback.format_exception(error))

    def press(self, buttons: str) -> Self:
        for button in buttons.split(" "):
            self.app.press(button)
        return self

    def redraw(self) -> Self:
        self.app.redraw()
        return self

    def way_to(self, section: str, name: str) -> list[str]:
        """The presses that choose this line of the open menu."""
        menu = self.app.page
        assert isinstance(menu, Menu), f"no menu is open, but {self.says()}"
        labels = [row.label for row in menu.rows]
        line = labels.index(self.table.say(section, name))
        steps = line - menu.selected
        if menu.selected == NOTHING and len(labels) == 2:  # each arrow lights one of the two
            steps = 1 if line else -1
        return [self.paint.layout.button_for["down" if steps > 0 else "up"]] * abs(steps) + ["a"]

    def choose(self, *names: str) -> Self:
        """Choose lines of menus by their names in the texts: `undo`, or `choice.level`."""
        for name in names:
            section, _, name = name.rpartition(".")
            self.press(" ".join(self.way_to(section or "item", name)))
        return self

    def usual_game(self, answers: int = 55) -> Iterator[str]:
        """Press the buttons of a game, from its start screen to that many answers, and yield each.

        One placement in five is taken, a stack runs out now and then, and the boat gets a bridge.
        If the Automa's markers meet before that, the player overrules it.
        """
        game, chance = self.game, random.Random(0)
        while len(game.given) < answers:
            offered, roll = game.offered(), chance.random()
            button = "b" if "taken" in offered and roll < 0.2 else "a"
            if ("empty" in offered and roll > 0.9) or ("bridge" in offered and self.view.round > 2):
                button = "x"
            elif self.view.stage == "score" and self.view.has_crossed:
                button = "b"
            self.press(button)
            yield button

    def usual_ending(self) -> Iterator[str]:
        """Likewise, from any screen of a game to the player's win."""
        self.press("y")
        yield "y"
        for button in self.way_to("item", "crossed"):
            self.press(button)
            yield button
        while self.view.stage != "end":
            button = "a" if "a" in self.paint.keys else "b"  # B is Yes
            self.press(button)
            yield button

    def says(self) -> str:
        return " ".join(text for text, _ in self.paint.texts)

    def shows(self) -> list[str]:
        return [name for name, _ in self.paint.pictures]

    def image(self) -> Image.Image:
        canvas = self.paint.canvas
        return Image.frombytes("RGB", (canvas.width, canvas.height), bytes(canvas.pixels()))
