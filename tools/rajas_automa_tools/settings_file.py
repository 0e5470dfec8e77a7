"""settings.toml: read as the owner saved it, and changed without losing their comments."""

import difflib
import re
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import ParseError, TOMLKitError

from rajas_automa.rules.board_values import BOARD_VALUES, checked_board
from rajas_automa.rules.checks import check
from rajas_automa.storage.settings import DEFAULTS, check_setting
from rajas_automa.ui.draw.pack import languages

from .errors import UserError
from .text_files import name_in, plain, read_text, whole_number

TEMPLATE = files(__package__).joinpath("settings.toml").read_text(encoding="utf-8")


def shown(value: object) -> str:
    return tomlkit.item(value).as_string()


def _whole(value: object) -> object:
    if isinstance(value, list):
        return [_whole(item) for item in value]
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, str):
        return {"true": True, "false": False}.get(value.strip(), whole_number(value.strip()))
    return value


class SettingsFile:
    """`values` holds what the file sets, which is nothing if there is no file yet."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.lines: dict[str, int] = {}
        self.values: dict[str, Any] = {}
        self.exists = path.exists()
        text = read_text(path) if self.exists else ""
        self.source = text.split("\n")
        try:
            tidy = (self._tidy(number, line) for number, line in enumerate(self.source, 1))
            self.document = tomlkit.parse("\n".join(tidy))
        except ParseError as error:
            raise self._not_understood(error.line) from None
        except (TOMLKitError, ValueError, RecursionError):
            raise self._not_understood(len(self.source)) from None
        for name in self.lines:
            self.values[name] = _whole(self._table_of(name).unwrap().get(name))
            self._check(name)

    def _error(self, line: int, message: str) -> UserError:
        return UserError(f"{self.path}, line {line}: {message}")

    def _not_understood(self, line: int) -> UserError:
        line = min(line, len(self.source))
        text = self.source[line - 1].strip()[:60]
        return self._error(line, f'{text!r} is not understood; write it like: level = "hard"')

    def _tidy(self, number: int, line: str) -> str:
        """Make a line valid TOML where its meaning is plain. Every name and word is lower case."""
        code, mark, comment = line.partition("#")
        comment = code[len(code.rstrip()) :] + mark + comment if mark else ""
        code = re.sub("[\u2018-\u201f]", '"', plain(code))
        key, equals, value = code.partition("=")
        if not equals:
            if re.match(r"\[\W*[a-z]", code) and not re.fullmatch(r"\[\s*board\s*\]", code):
                raise self._error(number, f"{code[:60]} is no section; the only one is [board]")
            return code + re.sub(r"[^\S\t ]", " ", comment)
        name, value = name_in(key.strip().strip("\"'")), value.strip()
        if name not in DEFAULTS:
            near = difflib.get_close_matches(name, DEFAULTS, 1)
            cure = f"did you mean {near[0]}?" if near else f"they are {', '.join(DEFAULTS)}"
            raise self._error(number, f"{key.strip()[:60]!r} is no setting; {cure}")
        if name in self.lines:
            raise self._error(number, f"{name} is also on line {self.lines[name]}; set it once")
        self.lines[name] = number
        if re.fullmatch(r"[\w.,%+-]*", value) and value not in ("true", "false"):
            value = shown(whole_number(value))  # a word without quotes, or 7,0 or 07
        return f"{name} = {value}" + re.sub(r"[^\S\t ]", " ", comment)

    def _table_of(self, name: str) -> Any:
        """A line added at the end of the file lands under [board], and counts there too."""
        board = self.document.get("board", {})
        return board if name in board else self.document

    def _check(self, name: str) -> None:
        try:
            if name == "language":
                check(name, self.values[name], languages())
            check_setting(name, self.values[name])
        except ValueError as error:
            raise self._error(self.lines[name], str(error)[:200]) from None

    def check_together(self, values: Mapping[str, Any]) -> None:
        try:
            checked_board({name: values[name] for name in BOARD_VALUES})
        except ValueError as error:
            line = self.lines.get("workers") or self.lines.get("worker_limit", 1)
            raise self._error(line, str(error)) from None

    def updated(self, values: Mapping[str, Any]) -> bytes | None:
        """The file with these values, or None if it has them already."""
        if self.exists and values == self.values:
            return None
        template = tomlkit.parse(TEMPLATE)
        if not self.values and not self.document.as_string().strip():
            self.document = template
        for name, value in values.items():
            if name in BOARD_VALUES and name not in self.lines:
                self.document.setdefault("board", tomlkit.table())[name] = value
            elif self.values.get(name) != value:
                self._table_of(name)[name] = value
        return self.document.as_string().encode()
