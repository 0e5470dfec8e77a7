"""Renders the symbols of assets/art.svg."""

import io
import re
from dataclasses import dataclass
from functools import cache

import resvg_py
from PIL import Image

from rajas_automa.ui.draw import colours
from rajas_automa.ui.draw.pack import PALETTE
from rajas_automa_tools.play.canvas import rgb_of

from .. import ROOT
from . import bitmaps


def _colour(name: str) -> int:
    return int(getattr(colours, name.upper()))


@dataclass(frozen=True)
class Symbol:
    attributes: dict[str, str]
    drawing: str

    @property
    def size(self) -> tuple[int, int]:
        width, height = self.attributes["viewBox"].split()[2:]
        return int(width), int(height)

    def render(self, size: tuple[int, int] | None = None) -> Image.Image:
        box = self.attributes["viewBox"]
        width, height = size or self.size
        opening = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}"'
        svg = f'{opening} width="{width}" height="{height}">{self.drawing}</svg>'
        png = resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True)
        return Image.open(io.BytesIO(bytes(png))).convert("RGBA")


@cache
def symbols() -> list[Symbol]:
    sheet = (ROOT / "assets/art.svg").read_text(encoding="utf-8")
    sheet = re.sub(r'"@(\w+)"', lambda name: f'"rgb{rgb_of(_colour(name[1]))}"', sheet)
    shared = sheet[sheet.index("<defs>") : sheet.index("</defs>")] + "</defs>"
    return [
        Symbol(dict(re.findall(r'([\w-]+)="([^"]*)"', attributes)), shared + drawing)
        for attributes, drawing in re.findall(r"<symbol (.*?)>(.*?)</symbol>", sheet, re.DOTALL)
    ]


def picture_parts() -> dict[str, bytes]:
    parts = {}
    for symbol in symbols():
        if "data-glyph" in symbol.attributes:
            continue
        image, name = symbol.render(), symbol.attributes["id"]
        if "data-mask" in symbol.attributes:
            mask = bitmaps.coverage(image.getchannel("A"))
            parts[name] = bytes(PALETTE) + bitmaps.bitmap(mask, image.width)
        else:
            parts[name] = bitmaps.picture(
                image, _colour(symbol.attributes.get("data-on", "ground"))
            )
    return parts
