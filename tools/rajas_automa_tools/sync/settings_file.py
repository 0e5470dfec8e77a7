"""settings.toml: read as the owner saved it, and changed one value at a time.

We do not use tomlkit: tidying the owner's lines for it, and restoring them, takes as much code.
"""

import difflib
import json
import re
import tomllib
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path
from typing import Any

from rajas_automa.rules.board_values import BOARD_VALUES, checked_board
from rajas_automa.rules.checks import check
from rajas_automa.storage.settings import DEFAULTS, check_setting
from rajas_automa.ui.draw.pack import languages

from ..errors import Mistakes, UserError
from ..files.spelling import name_in, number_or, plain
from ..files.text_files import LINE_END, TextFile

TEMPLATE = files(__package__).joinpath("settings.toml").read_text(encoding="utf-8")
_LIST = r"\[(?:#.*\n|[^][#=])*\](?=\s*?(?:#|$))"  # which may take several lines, with comments
# A line up to its comment: a name, and perhaps `=` and a value.
_STATEMENT = re.compile(rf"^([^#=\n]*)(?:=[^\S\n]*({_LIST}|[^#\n]*[^#\s]|))?", re.M)


def as_toml(value: object) -> str:
    return json.dumps(value)  # which is TOML too, for all that a setting can be


def _tidy(code: str) -> str:
    """In lower case, as every name and word is, and without comments."""
    return re.sub("[\u2018-\u201f]", '"', plain(re.sub("#.*", "", code)))


def _single(text: str) -> object:
    """A word needs no quotes, and a number or `true` may have them."""
    value = text if re.fullmatch(r"[\w.,%+-]*", text) else tomllib.loads(f"v = {text}")["v"]
    if not isinstance(value, str):
        return value
    return {"true": True, "false": False}.get(value.strip(), number_or(value.strip()))


def _listed(text: str) -> list[object]:
    """A list needs no brackets, and spaces or semicolons may stand for its commas."""
    inside = re.sub(r"(?s)^\[(.*)\]$|^\((.*)\)$", r"\1\2", re.sub("[\"']", "", text).strip())
    return [_single(item) for item in re.findall(r"[^\s,;]+", inside)]


class SettingsFile:
    """`values` holds what the file sets, which is nothing if there is no file yet."""

    def __init__(self, path: Path) -> None:
        self.file = TextFile(path, if_empty=TEMPLATE)
        text = "".join(self.file.lines())
        self._newline = end[0] if (end := LINE_END.search(text)) else "\n"
        self._text = LINE_END.sub("\n", text).removesuffix("\n") + "\n"
        self._places: dict[str, re.Match[str]] = {}
        self.values: dict[str, Any] = {}
        with Mistakes() as mistakes:
            for statement in _STATEMENT.finditer(self._text):
                try:
                    self._read(statement)
                except ValueError as error:
                    mistakes.note(self._error(statement, str(error)[:300]))
            if {"workers", "worker_limit"} <= self.values.keys():
                self.check_together(DEFAULTS | self.values)
        if self.file.is_empty:
            self.values = {}

    def _line(self, statement: re.Match[str] | None) -> int:
        return self._text.count("\n", 0, statement.start() if statement else 0) + 1

    def _error(self, statement: re.Match[str] | None, message: str) -> UserError:
        return self.file.error(self._line(statement), message)

    def _read(self, statement: re.Match[str]) -> None:
        """A setting counts in any section, since a line added at the end lands under [board]."""
        key, typed = _tidy(statement[1])[:60], statement[2]
        if typed is None and re.fullmatch(r"(\[\s*board\s*\])?", key):
            return
        if typed is None and key.startswith("["):
            raise ValueError(f"{key} is no section; the only one is [board]")
        name = name_in(key.strip("\"'"))
        near = [*difflib.get_close_matches(name, DEFAULTS, 1), "level"]
        example = f"write it like: {near[0]} = {as_toml(DEFAULTS[near[0]])}"
        not_understood = ValueError(f"{statement[0].strip()[:60]!r} is not understood; {example}")
        if typed is None:
            raise not_understood
        if name not in DEFAULTS:
            cure = f"did you mean {near[0]}?" if near[1:] else f"they are {', '.join(DEFAULTS)}"
            raise ValueError(f"{statement[1].strip()[:60]!r} is no setting; {cure}")
        if (first := self._places.setdefault(name, statement)) is not statement:
            raise ValueError(f"{name} is also on line {self._line(first)}; set it once")
        try:
            value = (_listed if isinstance(DEFAULTS[name], list) else _single)(_tidy(typed))
        except (ValueError, RecursionError):
            raise not_understood from None
        if name == "language":
            check(name, value, languages())
        check_setting(name, value)
        self.values[name] = value

    def check_together(self, values: Mapping[str, Any]) -> None:
        try:
            checked_board({name: values[name] for name in BOARD_VALUES})
        except ValueError as error:
            place = self._places.get("workers") or self._places.get("worker_limit")
            raise self._error(place, str(error)) from None

    def check_repeats(self, known: list[Mapping[str, Any]]) -> None:
        """Earlier releases took a space twice, so a list that is `known` already may stay."""
        for name, spaces in self.values.items():
            if isinstance(spaces, list) and all(spaces != values.get(name) for values in known):
                for space in filter(lambda space: spaces.count(space) > 1, spaces):
                    fault = f"{name} has the space {space} more than once; give it once"
                    raise self._error(self._places[name], fault)

    def save(self, values: Mapping[str, Any]) -> None:
        """Change only the values that differ, and add the settings that are missing."""
        text = self._text
        for name, place in reversed(self._places.items()):
            if values[name] != self.values.get(name):
                comments = "".join(f" {note}" for note in re.findall("#.*\n", place[2]))
                text = (
                    text[: place.start(2)] + as_toml(values[name]) + comments + text[place.end(2) :]
                )
        for name in [name for name in values if name not in self._places]:
            board = name not in BOARD_VALUES and re.search(r"(?im)^(#.*\n)*\s*\[\s*board", text)
            at = board.start() if board else len(text)
            text = f"{text[:at]}{name} = {as_toml(values[name])}\n{text[at:]}"
        self.file.save([text.replace("\n", self._newline)])
