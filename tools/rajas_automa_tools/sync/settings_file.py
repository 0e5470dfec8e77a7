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
from ..files.spelling import name_in, plain, whole_number
from ..files.text_files import LINE_END, TextFile

TEMPLATE = files(__package__).joinpath("settings.toml").read_text(encoding="utf-8")
_SECTION = re.compile(r"\[\W*[a-z]")


def shown(value: object) -> str:
    return json.dumps(value)  # which is TOML too, for all that a setting can be


def _parts(line: str) -> tuple[str, str]:
    """What the line says, and the rest: spaces, a comment and the line's end."""
    code = line.partition("#")[0].rstrip()
    return code, line[len(code) :]


def _tidy(code: str) -> str:
    return re.sub("[\u2018-\u201f]", '"', plain(code))  # every name and word is lower case


def _single(text: str) -> object:
    """A word needs no quotes, and a number or `true` may have them."""
    value = text if re.fullmatch(r"[\w.,%+-]*", text) else tomllib.loads(f"v = {text}")["v"]
    if not isinstance(value, str):
        return value
    return {"true": True, "false": False}.get(value.strip(), whole_number(value.strip()))


def _listed(text: str) -> list[object]:
    """A list needs no brackets, and spaces or semicolons may stand for its commas."""
    inside = re.sub(r"^\[(.*)\]$|^\((.*)\)$", r"\1\2", re.sub("[\"']", "", text).strip())
    return [_single(item) for item in re.findall(r"[^\s,;]+", inside)]


class SettingsFile:
    """`values` holds what the file sets, which is nothing if there is no file yet."""

    def __init__(self, path: Path) -> None:
        self.file = TextFile(path, if_empty=TEMPLATE)
        self.is_new, self.lines = self.file.is_empty, list(self.file.lines())
        self.places: dict[str, list[int]] = {}  # the indexes of the lines that each value is on
        self.board_at = len(self.lines)
        self.values: dict[str, Any] = {}
        with Mistakes() as mistakes:
            for place in self._statements():
                with mistakes.noting():
                    self._read(place)
            if {"workers", "worker_limit"} <= self.values.keys():
                self.check_together(DEFAULTS | self.values)
        if self.is_new:
            self.values = {}

    def _error(self, index: int, message: str) -> UserError:
        return self.file.error(index + 1, message)

    def _not_understood(self, index: int, name: str) -> UserError:
        text, example = self.lines[index].strip()[:60], f"{name} = {shown(DEFAULTS[name])}"
        return self._error(index, f"{text!r} is not understood; write it like: {example}")

    def _statements(self) -> list[list[int]]:
        """The indexes of the lines of each, for a list may go on over several."""
        places: list[list[int]] = []
        in_list = False
        for index, line in enumerate(self.lines):
            code = _tidy(_parts(line)[0])
            if in_list and code and "=" not in code and not _SECTION.match(code):
                places[-1].append(index)
                in_list = "]" not in code
            elif code:
                places.append([index])
                in_list = "=" in code and "[" in code and "]" not in code
        return places

    def _read(self, place: list[int]) -> None:
        """A setting counts in any section, since a line added at the end lands under [board]."""
        index, typed = place[0], _parts(self.lines[place[0]])[0]
        code = _tidy(typed)
        if "=" in typed:
            name = self._name(index, code.partition("=")[0])
            self.places[name] = place
            self.values[name] = self._value(name)
        elif re.fullmatch(r"\[\s*board\s*\]", code):
            self.board_at = index
        elif _SECTION.match(code):
            raise self._error(index, f"{code[:60]} is no section; the only one is [board]")
        else:
            near = difflib.get_close_matches(code[:60], DEFAULTS, 1)
            raise self._not_understood(index, near[0] if near else "level")

    def _name(self, index: int, key: str) -> str:
        name = name_in(key.strip().strip("\"'"))
        if name not in DEFAULTS:
            near = difflib.get_close_matches(name[:60], DEFAULTS, 1)
            cure = f"did you mean {near[0]}?" if near else f"they are {', '.join(DEFAULTS)}"
            raise self._error(index, f"{key.strip()[:60]!r} is no setting; {cure}")
        if name in self.places:
            first = self.places[name][0] + 1
            raise self._error(index, f"{name} is also on line {first}; set it once")
        return name

    def _value(self, name: str) -> Any:
        place = self.places[name]
        code = " ".join(_tidy(_parts(self.lines[index])[0]) for index in place)
        text = code.partition("=")[2].strip()
        try:
            value = _listed(text) if isinstance(DEFAULTS[name], list) else _single(text)
        except (ValueError, RecursionError):
            raise self._not_understood(place[0], name) from None
        try:
            if name == "language":
                check(name, value, languages())
            check_setting(name, value)
        except ValueError as error:
            raise self._error(place[0], str(error)[:200]) from None
        return value

    def check_together(self, values: Mapping[str, Any]) -> None:
        try:
            checked_board({name: values[name] for name in BOARD_VALUES})
        except ValueError as error:
            place = self.places.get("workers") or self.places.get("worker_limit", [0])
            raise self._error(place[0], str(error)) from None

    def check_repeats(self, known: list[Mapping[str, Any]]) -> None:
        """Earlier releases took a space twice, so a list that is `known` already may stay."""
        with Mistakes() as mistakes:
            for name, spaces in self.values.items():
                if isinstance(spaces, list) and all(spaces != values[name] for values in known):
                    for space in sorted({space for space in spaces if spaces.count(space) > 1}):
                        fault = f"{name} has the space {space} more than once; give it once"
                        mistakes.note(self._error(self.places[name][0], fault))

    def save(self, values: Mapping[str, Any]) -> None:
        """Change only the values that differ, and add the settings that are missing."""
        lines = self.lines[:]
        for name, (first, *further) in self.places.items():
            if values[name] != self.values.get(name):
                code, rest = _parts(lines[first])
                key, equals, *_ = re.split(r"(=\s*)", code)
                lines[first] = key + equals + shown(values[name]) + rest
                for index in further:
                    lines[index] = _parts(lines[index])[1]

        self._add(lines, {name: values[name] for name in values if name not in self.places})
        self.file.save(lines)

    def _add(self, lines: list[str], missing: Mapping[str, Any]) -> None:
        """Board values go at the end, and the others after the last setting above [board]."""
        end = LINE_END.search(lines[0])
        newline = end[0] if end else "\n"
        if missing and not LINE_END.search(lines[-1]):
            lines[-1] += newline
        added = {name: f"{name} = {shown(missing[name])}{newline}" for name in missing}
        above = [place[-1] + 1 for place in self.places.values() if place[0] < self.board_at]
        at = max(above, default=self.board_at)
        lines[at:at] = [line for name, line in added.items() if name not in BOARD_VALUES]
        lines += [line for name, line in added.items() if name in BOARD_VALUES]
