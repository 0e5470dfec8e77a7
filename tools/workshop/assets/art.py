"""Reads assets/art.svg, which nothing else does, and renders its symbols."""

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
    name: str
    box: str  # its viewBox
    drawing: str
    shared: str  # the sheet's `defs`, which a drawing may use
    glyph: str  # the character that it is in the fonts, if any
    is_mask: bool
    on: int  # the colour behind it

    @property
    def size(self) -> tuple[int, int]:
        width, height = self.box.split()[2:]
        return int(width), int(height)

    def render(self, size: tuple[int, int] | None = None) -> Image.Image:
        width, height = size or self.size
        opening = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{self.box}"'
        svg = f'{opening} width="{width}" height="{height}">{self.shared}{self.drawing}</svg>'
        png = resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True)
        return Image.open(io.BytesIO(bytes(png))).convert("RGBA")


@cache
def symbols() -> dict[str, Symbol]:
    """By their names."""
    sheet = (ROOT / "assets/art.svg").read_text(encoding="utf-8")
    sheet = re.sub(r'"@(\w+)"', lambda name: f'"rgb{rgb_of(_colour(name[1]))}"', sheet)
    shared = sheet[sheet.index("<defs>") : sheet.index("</defs>")] + "</defs>"
    found = {}
    for tag, drawing in re.findall(r"<symbol (.*?)>(.*?)</symbol>", sheet, re.DOTALL):
        attributes = dict(re.findall(r'([\w-]+)="([^"]*)"', tag))
        found[attributes["id"]] = Symbol(
            attributes["id"],
            attributes["viewBox"],
            drawing,
            shared,
            glyph=attributes.get("data-glyph", ""),
            is_mask="data-mask" in attributes,
            on=_colour(attributes.get("data-on", "ground")),
        )
    return found


@cache
def glyphs() -> dict[str, Symbol]:
    """By their characters."""
    return {symbol.glyph: symbol for symbol in symbols().values() if symbol.glyph}


def picture_parts() -> dict[str, bytes]:
    parts = {}
    for name, symbol in symbols().items():
        if symbol.glyph:
            continue
        image = symbol.render()
        if symbol.is_mask:
            mask = bitmaps.coverage(image.getchannel("A"))
            parts[name] = bytes(PALETTE) + bitmaps.bitmap(mask, image.width)
        else:
            parts[name] = bitmaps.picture(image, symbol.on)
    return parts
