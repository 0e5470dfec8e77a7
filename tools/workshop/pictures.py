"""The manual's pictures, from the real renderer: `make pictures`."""

import os
import tempfile

import pygame
from PIL import Image

from rajas_automa.storage import Storage
from rajas_automa_tools.play.gadget import Gadget
from rajas_automa_tools.play.window import Window

from . import ROOT
from .gallery import sheet
from .player import NARROW, OF_WIDTH, WIDE
from .scenes import scenes

FOLDER = ROOT / "docs/pictures"
SHEETS = {
    "turns": ("quarry", "harbour", "spices", "room-5", "orange-to-purple", "score with a bonus"),
    "starting": ("new game", "guide 2", "start you"),
    "round": ("silk", "quarry again", "taken balcony", "room-6", "quarry", "score near the end"),
    "menus": ("menu", "help harbour 1", "help harbour 2"),
    "ending": ("you crossed, both scorings", "won", "history"),
}
ROUND_SEED = 3


def _one_round() -> list[Image.Image]:
    """The window, from the start screen to the first score, with each press shown."""
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    frames = []
    with tempfile.TemporaryDirectory() as folder:
        gadget = Gadget(Storage(folder), OF_WIDTH[NARROW], ROUND_SEED)
        gadget.press("a")
        window = Window(gadget, scale=2)
        for key in "aabaa":
            for kind in (pygame.KEYUP, pygame.KEYDOWN):
                window.handle(pygame.Event(kind, key=ord(key), mod=0), 0)
                frames.append(_photograph(window))
        window.handle(pygame.Event(pygame.KEYUP, key=pygame.K_a), 0)
        return [*frames, _photograph(window)]


def _photograph(window: Window) -> Image.Image:
    return Image.frombytes("RGB", window.surface.size, pygame.image.tobytes(window.surface, "RGB"))


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    screens = {name: player.image() for name, player in scenes(NARROW)}
    for name, chosen in SHEETS.items():
        sheet([("", screens[scene]) for scene in chosen], 3).save(FOLDER / f"{name}.png")
    wide = [("", player.image()) for name, player in scenes(WIDE) if name in ("silk", "room-6")]
    sheet(wide, 2).save(FOLDER / "wide.png")
    first, *rest = _one_round()
    pauses = [1700, 180] * (len(rest) // 2) + [3000]
    first.save(FOLDER / "round.gif", save_all=True, append_images=rest, duration=pauses, loop=0)


if __name__ == "__main__":
    main()
