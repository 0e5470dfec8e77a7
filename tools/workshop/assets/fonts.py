"""Smooth type as bitmaps, with our own symbols among the letters."""

import struct
from dataclasses import dataclass

import font_source_sans_pro
import font_source_serif_pro
from PIL import Image, ImageDraw, ImageFont

from rajas_automa.ui.draw.painter import BODY, GRAND, SMALL, TITLE

from . import bitmaps
from .art import glyphs

SANS = font_source_sans_pro.font_files_ttf["SourceSansProSemibold"]
SERIF = font_source_serif_pro.font_files_ttf["SourceSerifProBold"]
OVERSAMPLING = 4  # which also evens out the hinting


@dataclass(frozen=True)
class Glyph:
    bitmap: bytes
    shift_x: int  # the advance, under the name that wrap_text_to_pixels reads


class Font:
    def __init__(self, file: str, size: int, tighter: int = 0) -> None:
        """Its letters stand `tighter` pixels closer than their designer set them."""
        self.size, self.tighter = size, tighter
        self.face = ImageFont.truetype(
            file, size * OVERSAMPLING, layout_engine=ImageFont.Layout.BASIC
        )
        self.glyphs: dict[int, Glyph | None] = {}
        self.missing = self._letter("\U0010fffd")  # the box that stands for a missing glyph

    @property
    def capitals(self) -> float:
        """How many pixels high they are."""
        return -self.face.getbbox("E", anchor="ls")[1] / OVERSAMPLING

    def get_glyph(self, code: int) -> Glyph | None:
        if code not in self.glyphs:
            glyph = self._symbol(chr(code)) or self._letter(chr(code))
            self.glyphs[code] = None if glyph == self.missing else glyph
        return self.glyphs[code]

    def width(self, text: str) -> int:
        return sum(glyph.shift_x for glyph in map(self.get_glyph, map(ord, text)) if glyph)

    def _letter(self, letter: str) -> Glyph:
        origin, exact = 2 * self.size, self.face.getlength(letter) / OVERSAMPLING
        large = Image.new("L", (2 * origin * OVERSAMPLING,) * 2)
        x = (origin + (round(exact) - exact) / 2) * OVERSAMPLING  # centred in its whole pixels
        ImageDraw.Draw(large).text((x, origin * OVERSAMPLING), letter, 255, self.face, anchor="ls")
        advance = max(0, round(exact) - self.tighter)  # an accent by itself may have none
        return _glyph(large.reduce(OVERSAMPLING), origin, origin, advance)

    def _symbol(self, letter: str) -> Glyph | None:
        if letter not in glyphs():
            return None
        size = round(self.size * 0.8)
        mask = glyphs()[letter].render((size, size)).getchannel("A")
        return _glyph(mask, -1, round(size * 0.9), size + 3)

    def bitmap(self, letter: str) -> bytes:
        glyph = self.get_glyph(ord(letter))
        assert glyph, f"the font has no {letter!r}"
        return glyph.bitmap

    def part(self, letters: set[str]) -> bytes:
        index, bitmaps = struct.pack("<H", len(letters)), b""
        for letter in sorted(letters):
            index += struct.pack("<HH", ord(letter), 2 + 4 * len(letters) + len(bitmaps))
            bitmaps += self.bitmap(letter)
        return index + bitmaps


def _glyph(mask: Image.Image, origin: int, baseline: int, advance: int) -> Glyph:
    box = mask.point(lambda level: level > 8).getbbox() or (origin, baseline, origin, baseline)
    ink = mask.crop(box)
    pixels = bitmaps.coverage(ink) if ink.width else []
    return Glyph(
        bitmaps.bitmap(pixels, ink.width, box[0] - origin, box[1] - baseline, advance), advance
    )


FONTS = {
    SMALL: Font(SANS, 18),
    BODY: Font(SANS, 20),
    TITLE: Font(SERIF, 37, tighter=1),  # the least size whose capitals are 24 pixels high
    GRAND: Font(SERIF, 44, tighter=1),
}
