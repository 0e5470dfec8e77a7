"""Checks a language's table, breaks its lines, and picks the glyphs it needs."""

import re
import string
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from adafruit_display_text import wrap_text_to_pixels

from rajas_automa.rules.cards import LEVELS
from rajas_automa.rules.deck import SPAN
from rajas_automa.ui.draw.painter import BODY, GRAND, LARGE, SMALL, TITLE

from .fonts import FONTS

Texts = dict[str, dict[str, str]]
PLACEHOLDER = re.compile(r"\{\w*\}")


class AssetError(Exception):
    pass


@dataclass(frozen=True)
class Place:
    font: str
    width: int
    lines: int = 1


_GAME = 192  # a line of a game's screen, which is centred and so needs less of a margin
PLACES = {
    "headline": Place(TITLE, 194),
    "order": Place(TITLE, 194),
    "subtitle": Place(BODY, _GAME),
    "effect": Place(BODY, 132),
    "detail": Place(BODY, _GAME),
    "bonus": Place(BODY, 112),
    "race": Place(BODY, 100),
    "foot": Place(BODY, _GAME),
    "notes": Place(BODY, _GAME, 2),
    "sentence": Place(BODY, _GAME, 4),
    "short-sentence": Place(BODY, _GAME, 3),
    "taken": Place(BODY, _GAME),
    "step": Place(BODY, _GAME),
    "note": Place(SMALL, 188),
    "small-notes": Place(SMALL, 188, 2),
    "item": Place(BODY, 180),
    "choice": Place(SMALL, 110),
    "value": Place(SMALL, 72),
    "number": Place(SMALL, 148),
    "label": Place(BODY, 92),
    "tab": Place(BODY, 62),
    "question": Place(SMALL, 186, 4),
    "key": Place(SMALL, 146, 2),
    "help": Place(SMALL, 186, 9),
    "notice": Place(SMALL, 186, 7),
    "caption": Place(SMALL, 186, 5),
}
OWN_WIDTHS = {
    "key.up-down": 107,
    "key.more-less": 107,
    "value.language": 95,
    "value.red": 95,
    "label.level": 192,
    "race.crossed": 148,
    "detail.tile": 170,  # below the stacks, its numbers are large
    "key.yes-no": 107,
    "note.own-deck": 108,
}
# What the code writes by itself, and the sections that it also sets in a second font.
ALWAYS = {
    SMALL: string.ascii_letters + string.digits + string.punctuation + " ★◉",
    BODY: string.digits + " .+-*/★◉✓Automa",
    TITLE: string.digits + " +-★◉Rajas",
    GRAND: string.digits + " +★◉",
}
ALSO_IN = {
    SMALL: ("headline", "order", "subtitle", "effect", "detail", "foot", "taken", "step", "label"),
    BODY: ("headline", "order", "value"),
    TITLE: (),
    GRAND: ("order",),
}
WIDEST = {"{n}": "8", "{}": "188", "{fame}": "★188", "{money}": "◉188", "{change}": "+8"}
WIDEST |= {"{seed}": str(SPAN), "{spaces}": "60"}
UNDOABLE = ("quarry", "harbour", "market", "balcony", "terrace", "pass")


def _longest(text: str, table: Texts) -> str:
    """The text with the widest values that its placeholders can get."""
    steps = [*table["step"].values(), *(table["headline"][area] for area in UNDOABLE)]
    steps.append(table["headline"]["palace"] + " 8")
    levels = [table["value"][level] for level in LEVELS]
    widest = WIDEST | {
        "{step}": max(steps, key=FONTS[BODY].width),
        "{level}": max(levels, key=FONTS[BODY].width),
    }
    return PLACEHOLDER.sub(lambda placeholder: widest[placeholder[0]], text)


def _fit(text: str, place: Place, width: int, table: Texts) -> str:
    font, longest = FONTS[place.font], _longest(text, table)
    if not text.strip():
        raise AssetError("it is empty")
    if missing := [letter for letter in longest if not font.get_glyph(ord(letter))]:
        raise AssetError(f"the font has no {missing[0]!r}")
    if place.lines == 1:
        if font.width(longest) > width:
            raise AssetError(f"{longest!r} is {font.width(longest)} pixels wide, for {width}")
    else:
        lines = wrap_text_to_pixels(longest, width, font)
        if " ".join(lines) != longest.replace("\n", " "):
            raise AssetError(f"a word is too long for a line: {lines}")
        if len(lines) > place.lines:
            raise AssetError(f"it takes {len(lines)} lines, for {place.lines}: {lines}")
        words = iter(text.split())  # a placeholder is as many words as its value: one
        text = "\n".join(" ".join(islice(words, len(line.split()))) for line in lines)
    return formatted(text)


def formatted(text: str) -> str:
    """As `Painter.say` fills it in."""
    return PLACEHOLDER.sub("%s", text.replace("%", "%%")) if PLACEHOLDER.search(text) else text


def _shape(table: Texts) -> set[str]:
    return {
        f"{section}.{name}" + "".join(PLACEHOLDER.findall(text))
        for section, texts in table.items()
        for name, text in texts.items()
    }


def _read(file: Path) -> Texts:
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
    parts[SMALL] = FONTS[SMALL].part(_letters(SMALL, table))
    parts[BODY] = FONTS[BODY].part(_letters(BODY, table) | set("".join(names.values())))
    return parts


def large_letters(files: Sequence[Path]) -> dict[str, bytes]:
    """Each as a part of its own, which a screen reads only if it has that letter."""
    tables = list(map(_read, files))
    return {
        font + letter: FONTS[font].bitmap(letter)
        for font in LARGE
        for letter in sorted(set().union(*(_letters(font, table) for table in tables)))
    }


def _letters(font: str, table: Texts) -> set[str]:
    sections = [name for name, place in PLACES.items() if place.font == font]
    used = [text for section in (*sections, *ALSO_IN[font]) for text in table[section].values()]
    return set(ALWAYS[font] + PLACEHOLDER.sub("", "".join(used)))
