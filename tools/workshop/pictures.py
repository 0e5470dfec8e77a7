"""The manual's pictures, from the real renderer: `make pictures`."""

import os
import tempfile
from pathlib import Path

import pygame
from PIL import Image, ImageDraw, ImageFont

from rajas_automa.displays import DISPLAYS
from rajas_automa.storage import Storage
from rajas_automa_tools.play.computer_app import ComputerApp
from rajas_automa_tools.play.window import Window

from . import ROOT
from .assets.fonts import SANS
from .gallery import sheet
from .player import NARROW, OF_WIDTH, WIDE, Player
from .ready_made import BUILDS
from .scenes import scenes

FOLDER = ROOT / "docs/pictures"
SHEETS = {
    "turns": ("quarry", "harbour", "spices", "room-5", "orange-to-purple", "score with a bonus"),
    "starting": ("new game", "guide 2", "start you"),
    "menus": ("menu", "help harbour 1", "help harbour 2"),
    "slips": ("undone scoring with bonuses", "placement with a worker corrected", "corrections"),
    "ending": (
        "crossed",
        "last move",
        "compare, second",
        "you crossed",
        "won",
        "won with your totals",
    ),
    "history": ("history", "last games", "a game of the list"),
}
ROUND_SEED = 37  # its first round visits the harbour, two markets and the quarry
ROUND = (  # from the new-game screen on: each press, and the caption of the screen that it brings
    ("a", "Start: who goes first"),
    ("a", "Press A: its first worker"),
    ("a", "Press A: its second worker"),
    ("b", "Taken? Press B: another space"),
    ("a", "Press A: its last worker"),
    ("a", "Press A: its score"),
)
MM = 10  # pixels to a millimetre, in the picture that compares them


def _round_in_steps() -> Image.Image:
    """The screens of one round, each with its number and caption below it."""
    font, cards = ImageFont.truetype(SANS, 17), []
    with tempfile.TemporaryDirectory() as folder:
        player = Player(Path(folder), NARROW, ROUND_SEED)
        for number, (button, caption) in enumerate(ROUND, 1):
            screen = player.press(button).image()
            card = Image.new("RGB", (screen.width, screen.height + 28))
            card.paste(screen)
            ImageDraw.Draw(card).text((0, screen.height + 4), f"{number}. {caption}", "white", font)
            cards.append(("", card))
    return sheet(cards, 3)


def _round_as_film() -> list[Image.Image]:
    """The window, from the start screen to the first score, with each press shown."""
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    frames = []
    with tempfile.TemporaryDirectory() as folder:
        gadget = ComputerApp(Storage(folder), OF_WIDTH[NARROW], ROUND_SEED)
        gadget.press("a")
        window = Window(gadget, scale=2)
        for second, key in enumerate(button for button, _ in ROUND[1:]):
            for kind in (pygame.KEYUP, pygame.KEYDOWN):
                window.handle(pygame.Event(kind, key=ord(key), mod=0), 1000 * second)
                frames.append(_photograph(window))
        window.handle(pygame.Event(pygame.KEYUP, key=pygame.K_a), 5000)
        return [*frames, _photograph(window)]


def _photograph(window: Window) -> Image.Image:
    return Image.frombytes("RGB", window.surface.size, pygame.image.tobytes(window.surface, "RGB"))


def _to_scale(screens: dict[int, Image.Image]) -> Image.Image:
    """The builds' pictures side by side, under a ruler."""
    paper, font = Image.new("RGB", (138 * MM, 55 * MM), "white"), ImageFont.truetype(SANS, 3 * MM)
    pen, x, floor = ImageDraw.Draw(paper), 4 * MM, 48 * MM
    for build in BUILDS:
        screen, name = screens[DISPLAYS[build.display].width], f"{build.name}: {build.inches} inch"
        width = round(build.picture_mm * MM)
        size = width, width * screen.height // screen.width
        screen = screen.resize(size, Image.Resampling.LANCZOS)
        paper.paste(screen, (x, floor - screen.height))
        pen.text((x + screen.width // 2, floor + 4 * MM), name, "black", font, "ms")
        x += screen.width + 4 * MM
    pen.line((4 * MM, 10 * MM, 54 * MM, 10 * MM), "black", 2)
    for x in range(4 * MM, 55 * MM, 10 * MM):
        pen.line((x, 9 * MM, x, 11 * MM), "black", 2)
    pen.text((29 * MM, 8 * MM), "5 cm", "black", font, "ms")
    return paper


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    screens = {name: player.image() for name, player in scenes(NARROW)}
    for name, chosen in SHEETS.items():
        sheet([("", screens[scene]) for scene in chosen], 3).save(FOLDER / f"{name}.png")
    wide = {name: player.image() for name, player in scenes(WIDE)}
    sheet([("", wide["silk"]), ("", wide["score with bonuses"])], 2).save(FOLDER / "wide.png")
    _to_scale({NARROW: screens["quarry"], WIDE: wide["quarry"]}).save(ROOT / "hardware/builds.png")
    _round_in_steps().save(FOLDER / "round.png")
    first, *rest = _round_as_film()
    pauses = [1700, 180] * (len(rest) // 2) + [3000]
    first.save(FOLDER / "round.gif", save_all=True, append_images=rest, duration=pauses, loop=0)


if __name__ == "__main__":
    main()
