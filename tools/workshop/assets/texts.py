"""Checks a language's table, breaks its lines, and picks the glyphs it needs."""

import re
import string
import tomllib
from dataclasses import dataclass
from pathlib import Path

from adafruit_display_text import wrap_text_to_pixels

from rajas_automa.ui.draw.painter import BODY, SMALL, TITLE

from .fonts import FONTS

Table = dict[str, dict[str, str]]
PLACEHOLDER = re.compile(r"\{\w*\}")


class AssetError(Exception):
    pass


@dataclass(frozen=True)
class Place:
    font: str
    width: int
    lines: int = 1


PLACES = {
    "headline": Place(TITLE, 186),
    "subtitle": Place(BODY, 190),
    "note": Place(SMALL, 188),
    "notes": Place(SMALL, 188, 2),
    "place": Place(SMALL, 94, 2),
    "taken": Place(SMALL, 182),
    "step": Place(SMALL, 180),
    "item": Place(BODY, 180),
    "choice": Place(SMALL, 110),
    "value": Place(SMALL, 72),
    "number": Place(SMALL, 148),
    "label": Place(SMALL, 92),
    "tab": Place(SMALL, 58),
    "question": Place(SMALL, 186, 4),
    "key": Place(SMALL, 146, 2),
    "help": Place(SMALL, 186, 9),
    "notice": Place(SMALL, 186, 7),
    "caption": Place(SMALL, 186, 5),
}
OWN_WIDTHS = {
    "place.bridge": 86,
    "key.up-down": 107,
    "key.more-less": 107,
    "value.language": 95,
    "value.red": 95,
}
# What the code writes by itself, and the sections that it also sets in a second font.
ALWAYS = {
    SMALL: string.ascii_letters + string.digits + string.punctuation + " ★◉⇄",
    BODY: string.digits + " .✓Automa",
    TITLE: string.digits + "-★◉Rajas",
}
ALSO_IN = {SMALL: ("headline", "subtitle"), BODY: ("headline", "value")}
WIDEST = {"{n}": "8", "{}": "188", "{fame}": "★188", "{money}": "◉188", "{extra}": "★+8 ◉+8"}
UNDOABLE = ("quarry", "harbour", "market", "palace", "balcony", "terrace", "pass")


def _longest(text: str, table: Table) -> str:
    """The text with the widest values that its placeholders can get."""
    steps = [*table["step"].values(), *(table["headline"][area] for area in UNDOABLE)]
    widest = WIDEST | {"{step}": max(steps, key=FONTS[SMALL].width)}
    return PLACEHOLDER.sub(lambda placeholder: widest[placeholder[0]], text)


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
    if " ".join(lines) != text.replace("\n", " "):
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


def _read(file: Path) -> Table:
    try:
        return tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except tomllib.TOMLDecodeError as error:
        raise AssetError(f"{file.name}: {error}") from None


def language_parts(file: Path, model: Path) -> dict[str, bytes]:
    table, english = _read(file), _read(model)
    if unlike := _shape(table) ^ _shape(english):
        raise AssetError(f"{file.name}: unlike {model.name} in {', '.join(sorted(unlike))}")

    parts, faults = {}, []
    for section, place in PLACES.items():
        for name, text in table[section].items():
            part = f"{section}.{name}"
            try:
                parts[part] = _fit(text, place, OWN_WIDTHS.get(part, place.width), table).encode()
            except AssetError as error:
                faults.append(f"{file.name}: {part}: {error}")
    if faults:
        raise AssetError("\n".join(faults))

    # Every pack can name every language, for the list of them.
    names = {other.stem: _read(other)["value"]["language"] for other in file.parent.glob("*.toml")}
    parts |= {f"language.{code}": names[code].encode() for code in sorted(names)}
    for name in (SMALL, BODY):  # the title font is cut into pieces when the pack is made
        sections = [s for s, place in PLACES.items() if place.font == name or s in ALSO_IN[name]]
        used = [text for section in sections for text in table[section].values()]
        used += names.values() if name == BODY else ()
        parts[name] = FONTS[name].part(set(ALWAYS[name] + PLACEHOLDER.sub("", "".join(used))))
    return parts
