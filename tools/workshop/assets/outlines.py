"""The page's assets: the gadget's own art and type as outlines, and its texts without bitmaps."""

import io
import json
import re
from collections.abc import Collection, Iterable, Mapping

from fontTools import subset
from fontTools.ttLib import TTFont

from rajas_automa.ui.draw.pack import PICTURES
from rajas_automa.ui.draw.painter import BODY, LARGE, SMALL

from . import TEXTS, pack
from .art import glyphs, symbols
from .fonts import FONTS, SANS, SERIF
from .texts import ALWAYS, Texts, formatted, language_parts

FACES = {"sans": SANS, "serif": SERIF}
_NAMES_OF_A_FONT = (1, 4, 6)  # in its name table


def _face_of(font: str) -> str:
    return "serif" if font in LARGE else "sans"


def _prefixed(drawing: str, prefix: str) -> str:
    """So that its ids clash with no others in the page."""
    return re.sub(r'(id="|href="#)', rf"\1{prefix}-", drawing)


def picture(name: str) -> str:
    """One picture that needs nothing else, to stand in a page before anything has loaded."""
    symbol = symbols()[name]
    drawing = _prefixed(symbol.shared + symbol.drawing, name)
    return f'<svg aria-hidden="true" viewBox="{symbol.box}">{drawing}</svg>'


def art() -> str:
    """Definitions for `use`. A picture has its own size; a glyph takes the size and the colour."""
    parts = []
    for symbol in symbols().values():
        place = f'id="{symbol.name}" viewBox="{symbol.box}"'
        if symbol.glyph:
            inked = symbol.drawing.replace("#000", "currentColor")
            parts.append(f'<symbol {place} fill="currentColor">{inked}</symbol>')
        else:
            width, height = symbol.size
            parts.append(f'<svg {place} width="{width}" height="{height}">{symbol.drawing}</svg>')
    (shared,) = {symbol.shared for symbol in symbols().values()}
    return _prefixed(f"{shared}<defs>{''.join(parts)}</defs>", "art")


def type_style() -> str:
    return "".join(
        f"text.{name} {{ font: {font.size}px rajas-{_face_of(name)}; }}\n"
        for name, font in FONTS.items()
    )


def _font(face: str, letters: Iterable[str]) -> bytes:
    """Only those letters, and under another name, since the licence reserves the font's own."""
    font, ttf = TTFont(FACES[face], recalcTimestamp=False), io.BytesIO()
    options = subset.Options(layout_features=["kern"], hinting=False, name_IDs=[0, 2, 13, 14])
    options.drop_tables += ["BASE"]
    cutter = subset.Subsetter(options)
    cutter.populate(text="".join(letters))
    cutter.subset(font)
    for name in _NAMES_OF_A_FONT:
        font["name"].setName(f"rajas-{face}", name, 3, 1, 0x409)
    font.save(ttf)
    return ttf.getvalue()


def font_files(letters: Collection[str]) -> dict[str, bytes]:
    return {f"{face}.ttf": _font(face, letters) for face in FACES}


def build(more: Mapping[str, Texts], sentences: str) -> tuple[dict[str, bytes], dict[str, bytes]]:
    """The files that stand in for ui/packs/, and those that the browser draws with.

    `more` has each language's texts for the page alone. `sentences` are set outside the screen.
    """
    packs, written = {}, "".join(ALWAYS.values()) + sentences + "\u00a0"
    for table in sorted(TEXTS.glob("*.toml")):
        parts = language_parts(table, TEXTS / "en.toml")
        del parts[SMALL], parts[BODY]
        for section, texts in more[table.stem].items():
            parts |= {f"{section}.{name}": formatted(text).encode() for name, text in texts.items()}
        packs[f"{table.stem}.pack"] = pack(parts, ())
        written += b"".join(parts.values()).decode()
    # A painter looks for these four as it starts.
    corners = dict.fromkeys(("corner-nw", "corner-sw", "corner-ne", "corner-se"), b"")
    packs[f"{PICTURES}.pack"] = pack(corners, ())

    letters = sorted(set(written) - {"\n"})
    sizes = [
        {name: {letter: font.width(letter) for letter in letters} for name, font in FONTS.items()},
        {name: font.size for name, font in FONTS.items()},
        {name: symbol.size[0] + symbol.size[0] % 2 for name, symbol in symbols().items()},
        {letter: f"art-{symbol.name}" for letter, symbol in glyphs().items()},
    ]
    packs["sizes.json"] = json.dumps(sizes).encode()
    return packs, font_files(letters) | {"art.svg": art().encode()}
