"""Checks a language's table, breaks its lines for each display, and picks the glyphs it needs."""

import re
import string
import tomllib
from dataclasses import dataclass
from pathlib import Path

from adafruit_display_text import wrap_text_to_pixels

from rajas_automa.device.displays import DISPLAYS
from rajas_automa.ui import DRAWING_MEMORY
from rajas_automa.ui.draw.layout import Layout
from rajas_automa.ui.draw.painter import BODY, SMALL, TITLE

from .fonts import FONTS

Table = dict[str, dict[str, str]]
FONT_MEMORY = DRAWING_MEMORY - 12_000  # the rest is for the pictures of one screen
PLACEHOLDER = re.compile(r"\{\w*\}")


class AssetError(Exception):
    pass


@dataclass(frozen=True)
class Place:
    font: str
    width: int  # on the narrow display; the wide one adds what it has more
    lines: int = 1


PLACES = {
    "headline": Place(TITLE, 186),
    "subtitle": Place(BODY, 190),
    "note": Place(SMALL, 188),
    "space": Place(SMALL, 186),
    "step": Place(SMALL, 180),
    "item": Place(BODY, 180),
    "choice": Place(SMALL, 110),
    "value": Place(SMALL, 68),
    "number": Place(SMALL, 148),
    "label": Place(SMALL, 92),
    "question": Place(SMALL, 186, 4),
    "key": Place(SMALL, 148, 2),
    "help": Place(SMALL, 186, 9),
    "notice": Place(SMALL, 186, 7),
    "caption": Place(SMALL, 186, 5),
}
# What the code writes by itself, and the sections that it also sets in a second font.
ALWAYS = {
    SMALL: string.ascii_letters + string.digits + string.punctuation + " ★◉⛵♟⇄",
    BODY: string.digits + " .★◉Automa",
    TITLE: string.digits + "+-★◉Rajas",
}
ALSO_IN = {SMALL: ("headline", "subtitle"), BODY: ("headline", "value"), TITLE: ()}


def _longest(text: str, table: Table) -> str:
    """The text with the widest values that its placeholders can get."""
    space = max(table["space"].values(), key=FONTS[SMALL].width)
    return text.replace("{space}", space).replace("{n}", "8").replace("{}", "188")


def _fit(text: str, place: Place, width: int, table: Table) -> str:
    font, longest = FONTS[place.font], _longest(text, table)
    if not text.strip():
        raise AssetError("it is empty")
    if missing := [letter for letter in longest if not font.get_glyph(ord(letter))]:
        raise AssetError(f"the font has no {missing[0]!r}")
    if place.lines == 1:
        if font.width(longest) > width:
            raise AssetError(f"{longest!r} is {font.width(longest)} pixels wide, for {width}")
        return PLACEHOLDER.sub("%s", text.replace("%", "%%")) if longest != text else text
    lines = wrap_text_to_pixels(text, width, font)
    if " ".join(lines) != text:
        raise AssetError(f"a word is too long for a line: {lines}")
    if len(lines) > place.lines:
        raise AssetError(f"it takes {len(lines)} lines, for {place.lines}")
    return "\n".join(lines)


def _shape(table: Table) -> set[str]:
    return {
        f"{section}.{name}" + "".join(PLACEHOLDER.findall(text))
        for section, texts in table.items()
        for name, text in texts.items()
    }


def language_parts(file: Path, model: Path) -> dict[str, bytes]:
    try:
        table, english = (tomllib.loads(f.read_text(encoding="utf-8-sig")) for f in (file, model))
    except tomllib.TOMLDecodeError as error:
        raise AssetError(f"{file.name}: {error}") from None
    if unlike := _shape(table) ^ _shape(english):
        raise AssetError(f"{file.name}: unlike {model.name} in {', '.join(sorted(unlike))}")

    parts, faults = {}, []
    narrow, wide = (Layout(DISPLAYS[name], False) for name in ("waveshare-1.3", "pimoroni-2.0"))
    more = (wide.right - wide.left) - (narrow.right - narrow.left)
    for section, place in PLACES.items():
        for name, text in table[section].items():
            try:
                parts[f"{section}.{name}"] = _fit(text, place, place.width, table).encode()
                if place.lines > 1:
                    wrapped = _fit(text, place, place.width + more, table)
                    parts[f"wide.{section}.{name}"] = wrapped.encode()
            except AssetError as error:
                faults.append(f"{file.name}: {section}.{name}: {error}")
    if faults:
        raise AssetError("\n".join(faults))

    for name, font in FONTS.items():
        sections = [s for s, place in PLACES.items() if place.font == name or s in ALSO_IN[name]]
        used = "".join(text for section in sections for text in table[section].values())
        parts[name] = font.part(set(ALWAYS[name] + PLACEHOLDER.sub("", used)))
    if (size := sum(len(parts[name]) for name in FONTS)) > FONT_MEMORY:
        raise AssetError(f"{file.name}: its glyphs take {size} bytes, for {FONT_MEMORY}")
    return parts
