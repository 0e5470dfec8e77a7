"""The owner's folder: its files, read and checked, and those that sync would never read."""

import contextlib
import json
import re
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

from rajas_automa.rules import PUBLISHED_DECK, Card
from rajas_automa.storage.settings import DEFAULTS

from ..errors import UserError
from ..files.deck_file import read_deck
from .history_file import HistoryFile
from .settings_file import SettingsFile

SETTINGS, DECK, PUBLISHED = "settings.toml", "deck.csv", "published-deck.csv"
KEPT_DECK = "deck-from-device"
_NOT_EDITED = re.compile(r"^[.~#]|(~|\.(bak|tmp|pdf|png|jpg))$")  # locks, backups and pictures


def numbered(stem: str, suffix: str) -> Iterator[str]:
    """game.json, game-2.json, game-3.json and so on."""
    yield stem + suffix
    yield from (f"{stem}-{number}{suffix}" for number in count(2))


def _deck_in(path: Path) -> tuple[Card, ...] | None:
    with contextlib.suppress(UserError, OSError):
        return read_deck(path)
    return None


class SyncFolder:
    def __init__(self, path: Path) -> None:
        """Reads and checks all that is in the folder, before a Pico is looked for."""
        if path.exists() and not path.is_dir():
            raise UserError(f"{path} is a file; name a folder")
        self.path = path
        self.files = sorted(file for file in path.glob("*") if file.is_file())
        self.settings = SettingsFile(self.named(SETTINGS))
        if {"workers", "worker_limit"} <= self.settings.values.keys():
            self.settings.check_together(DEFAULTS | self.settings.values)
        self.history = HistoryFile(self.named("history.csv"))
        self.deck = read_deck(self.named(DECK)) if self.named(DECK).exists() else None

    def named(self, name: str) -> Path:
        """The file of that name in any letter case, as on Windows and macOS."""
        return max((p for p in self.files if p.name.lower() == name), default=self.path / name)

    def unused(self, names: Iterator[str]) -> Path:
        return next(self.path / name for name in names if not self.named(name).exists())

    def has_copy_of(self, deck: Sequence[Card]) -> bool:
        copies = (file for file in self.files if file.name.lower().startswith(KEPT_DECK))
        return deck == self.deck or any(deck == _deck_in(copy) for copy in copies)

    def game_id_in(self, name: str) -> object:
        with contextlib.suppress(OSError, ValueError, TypeError, LookupError, RecursionError):
            return int(json.loads((self.path / name).read_bytes())["id"])
        return None

    def ignored(self) -> Iterator[str]:
        """A line for each file that the owner may believe to be their settings or their deck."""
        for file in self.files:
            name = file.name.lower()
            if _NOT_EDITED.search(name) or re.fullmatch(rf"{KEPT_DECK}(-\d+)?\.csv", name):
                continue
            if name == PUBLISHED:
                if _deck_in(file) not in (PUBLISHED_DECK, self.deck or PUBLISHED_DECK):
                    yield f"{file.name} was changed, but is never sent; to use it, name it {DECK}."
            elif "deck" in name and self._is_mistaken_for(file, DECK):
                is_text = name.endswith((".csv", ".txt", ".tsv")) or not file.suffix
                cure = f"name it {DECK}" if is_text else f"save it in the CSV format as {DECK}"
                yield f"{file.name} is not read; to use it, {cure}."
            elif "setting" in name and self._is_mistaken_for(file, SETTINGS):
                yield f"{file.name} is not read; to use it, save it as plain text named {SETTINGS}."

    def _is_mistaken_for(self, file: Path, name: str) -> bool:
        """Not if it is older than the file in use: then it is a spare, or that file's workbook."""
        true = self.named(name)
        if file == true:
            return False
        if not true.exists() or file.name.lower().startswith(name):
            return True
        return file.stat().st_mtime_ns >= true.stat().st_mtime_ns
