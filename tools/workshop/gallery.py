"""Every screen in every language on one sheet for each display: `make gallery`."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from rajas_automa.ui.draw.pack import languages

from . import ROOT
from .player import NARROW, WIDE
from .scenes import scenes

GAP = 16
VIEWS = {code: (NARROW, code, False) for code in languages()} | {
    "en-upside-down": (NARROW, "en", True),
    "en-wide": (WIDE, "en", False),
    "de-wide-upside-down": (WIDE, "de", True),
}


def sheet(screens: Sequence[tuple[str, Image.Image]], columns: int) -> Image.Image:
    cell = [max(image.size[way] for _, image in screens) + GAP for way in (0, 1)]
    rows = -(-len(screens) // columns)
    paper = Image.new("RGB", (columns * cell[0] + GAP, rows * cell[1] + GAP))
    for index, (name, image) in enumerate(screens):
        x, y = GAP + index % columns * cell[0], GAP + index // columns * cell[1]
        paper.paste(image, (x, y))
        ImageDraw.Draw(paper).text((x, y - 13), name, "grey")
    return paper


def screens_of(view: str) -> dict[str, Image.Image]:
    width, language, upside_down = VIEWS[view]
    shown = scenes(width, language=language, upside_down=upside_down)
    return {name: player.image() for name, player in shown}


def main() -> None:
    """A row for each screen, and a column for each view."""
    columns = [screens_of(view).items() for view in VIEWS]
    path = ROOT / "build/gallery.png"
    path.parent.mkdir(exist_ok=True)
    sheet([screen for row in zip(*columns, strict=True) for screen in row], len(VIEWS)).save(path)
    print(path)


if __name__ == "__main__":
    main()
