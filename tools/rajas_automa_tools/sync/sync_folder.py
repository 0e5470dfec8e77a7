"""The owner's folder: its files, read and checked, and those that sync would never read."""

import contextlib
import os
import re
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

from rajas_automa.rules import PUBLISHED_DECK, Card

from ..errors import Mistakes, UserError
from ..files.deck_file import deck_csv, read_deck
from ..files.disk import is_folder, is_there, read_file, reading, write_file, writing
from .history_file import HistoryFile
from .last_sync import LastSync
from .settings_file import SettingsFile

SETTINGS, DECK, PUBLISHED = "settings.toml", "deck.csv", "published-deck.csv"
HISTORY, KEPT_DECK = "history.csv", "deck-from-device"
_NOT_EDITED = re.compile(r"^[.~#]|(~|\.(bak|pdf|png|jpg))$")  # locks, backups and pictures


def numbered(stem: str, suffix: str) -> Iterator[str]:
    """game.json, game-2.json, game-3.json and so on."""
    yield stem + suffix
    yield from (f"{stem}-{number}{suffix}" for number in count(2))


def _deck_in(path: Path) -> tuple[Card, ...] | None:
    with contextlib.suppress(UserError):
        return read_deck(path) if is_there(path) else None
    return None


class SyncFolder:
    def __init__(self, path: Path) -> None:
        """Reads and checks all that is in the folder, before a Pico is looked for."""
        self.path, self.records = path, path / ".synced"
        with reading(path):
            files = sorted(path.iterdir()) if is_folder(path) else []
        self.files = [file for file in files if file.suffix != ".tmp"]
        with Mistakes() as mistakes:
            with mistakes.noting():
                self.settings = SettingsFile(self.named(SETTINGS))
            with mistakes.noting():
                deck = self.named(DECK)
                self.deck = read_deck(deck) if is_there(deck) else None
            with mistakes.noting():
                is_folder(self.records)
                self.history = HistoryFile(self.named(HISTORY), self.records / "history.written")
            with mistakes.noting():
                self._has_published = read_file(self.named(PUBLISHED)) is not None

    def make(self) -> None:
        with writing(self.path):
            self.records.mkdir(parents=True, exist_ok=True)
        if not self._has_published:
            write_file(self.path / PUBLISHED, deck_csv(PUBLISHED_DECK))

    def _spelt(self, name: str) -> Path:
        """In any letter case, as on Windows and macOS."""
        return max((p for p in self.files if p.name.lower() == name), default=self.path / name)

    def named(self, name: str) -> Path:
        """Where that file is, or would be. It is an error if it is there but cannot be reached."""
        is_there(path := self._spelt(name))
        return path

    def _unused(self, names: Iterator[str]) -> Path:
        for path in map(self._spelt, names):
            with contextlib.suppress(UserError):  # a placeholder or a dead link takes a name too
                if not is_there(path):
                    break
        return path

    def unclaimed_game_file(self) -> str:
        claimed = set()
        for record in self.records.glob("*.json"):
            with contextlib.suppress(UserError):  # a damaged record stops only its own partner
                claimed.add(LastSync.load(record).game_file)
        return next(name for name in numbered("game", ".json") if name not in claimed)

    def keep_game(self, path: Path) -> Path:
        with writing(path):
            return path.rename(self._unused(f"game-kept{number}.json" for number in count(1)))

    def keep(self, stem: str, suffix: str, content: bytes) -> Path | None:
        """Write it over no other file. Return where, or None if such a file holds it already."""
        for file in self.files:
            with contextlib.suppress(UserError):
                is_like = file.name.lower().startswith(stem) and is_there(file)
                if is_like and read_file(file) == content:
                    return None
        write_file(path := self._unused(numbered(stem, suffix)), content)
        return path

    def keep_deck(self, deck: Sequence[Card]) -> Path | None:
        """Likewise. A copy still counts after a spreadsheet has saved it in its own way."""
        copies = (file for file in self.files if file.name.lower().startswith(KEPT_DECK))
        if deck == self.deck or any(deck == _deck_in(copy) for copy in copies):
            return None
        return self.keep(KEPT_DECK, ".csv", deck_csv(deck))

    def ignored(self) -> Iterator[str]:
        """A line for each file that the owner may believe to be their settings or their deck."""
        for file in filter(os.path.isfile, self.files):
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
        true = self._spelt(name)
        if file == true:
            return False
        if not true.exists() or file.name.lower().startswith(name):
            return True
        return file.stat().st_mtime_ns >= true.stat().st_mtime_ns
