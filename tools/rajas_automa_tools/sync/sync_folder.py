"""The owner's folder: its files, read and checked, and those that sync would never read."""

import contextlib
import os
import re
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path

from rajas_automa.rules import PUBLISHED_DECK

from ..errors import Mistakes, UserError
from ..files.deck_file import deck_csv, read_deck
from ..files.disk import is_folder, is_there, read_file, reading, write_file, writing
from .history_file import HistoryFile
from .memory import LastSync
from .settings_file import SettingsFile

SETTINGS_TOML, DECK_CSV, PUBLISHED_CSV = "settings.toml", "deck.csv", "published-deck.csv"
HISTORY_CSV, KEPT_DECK = "history.csv", "deck-from-device"
_NOT_EDITED = re.compile(r"^[.~#]|(~|\.(bak|pdf|png|jpg))$")  # locks, backups and pictures


def numbered(stem: str, suffix: str) -> Iterator[str]:
    """game.json, game-2.json, game-3.json and so on."""
    yield stem + suffix
    yield from (f"{stem}-{number}{suffix}" for number in count(2))


def deck_in(path: Path) -> bytes | None:
    """As sync would write it, whichever way a spreadsheet has saved it."""
    with contextlib.suppress(UserError):
        return deck_csv(read_deck(path))
    return None


class SyncFolder:
    def __init__(self, path: Path) -> None:
        """Reads and checks all that is in the folder, before a Pico is looked for."""
        self.path, self.memory = path, path / ".synced"
        with reading(path):
            files = sorted(path.iterdir()) if is_folder(path) else []
        self.files = [file for file in files if file.suffix != ".tmp"]
        with Mistakes() as mistakes:
            with mistakes.noting():
                self.settings = SettingsFile(self.named(SETTINGS_TOML))
            with mistakes.noting():
                deck = self.named(DECK_CSV)
                self.deck = read_deck(deck) if is_there(deck) else None
            with mistakes.noting():
                is_folder(self.memory)
                self.history = HistoryFile(self.named(HISTORY_CSV), self.memory / "history.written")
            with mistakes.noting():
                self._has_published = read_file(self.named(PUBLISHED_CSV)) is not None

    def make(self) -> None:
        with writing(self.path):
            self.memory.mkdir(parents=True, exist_ok=True)
        if not self._has_published:
            write_file(self.path / PUBLISHED_CSV, deck_csv(PUBLISHED_DECK))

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
        for path in self.memory.glob("*.json"):
            with contextlib.suppress(UserError):  # a damaged one stops only its own partner
                claimed.add(LastSync.load(path).game_file)
        return next(name for name in numbered("game", ".json") if name not in claimed)

    def keep_game(self, path: Path) -> Path:
        with writing(path):
            return path.rename(self._unused(f"game-kept{number}.json" for number in count(1)))

    def keep(self, name: str, content: bytes, read: Callable[[Path], bytes | None]) -> Path | None:
        """Write it over no other file. Return where, or None if such a file holds it already."""
        stem, suffix = os.path.splitext(name)
        for file in filter(os.path.isfile, self.files):
            with contextlib.suppress(UserError):
                if file.name.lower().startswith(stem) and read(file) == content:
                    return None
        write_file(path := self._unused(numbered(stem, suffix)), content)
        return path

    def ignored(self) -> Iterator[str]:
        """A line for each file that the owner may believe to be their settings or their deck."""
        decks = deck_csv(PUBLISHED_DECK), deck_csv(self.deck or PUBLISHED_DECK)
        rename = f"name it {DECK_CSV}"
        for file in filter(os.path.isfile, self.files):
            name, not_read = file.name.lower(), f"{file.name} is not read; to use it,"
            if _NOT_EDITED.search(name) or re.fullmatch(rf"{KEPT_DECK}(-\d+)?\.csv", name):
                continue
            if name == PUBLISHED_CSV:
                if deck_in(file) not in decks:
                    yield f"{file.name} was changed, but is never sent; to use it, {rename}."
            elif "deck" in name and self._is_mistaken_for(file, DECK_CSV):
                is_text = name.endswith((".csv", ".txt", ".tsv")) or not file.suffix
                cure = rename if is_text else f"save it in the CSV format as {DECK_CSV}"
                yield f"{not_read} {cure}."
            elif "setting" in name and self._is_mistaken_for(file, SETTINGS_TOML):
                yield f"{not_read} save it as plain text named {SETTINGS_TOML}."

    def _is_mistaken_for(self, file: Path, name: str) -> bool:
        """Not if it is older than the file in use: then it is a spare, or that file's workbook."""
        true = self._spelt(name)
        if file == true:
            return False
        if not true.exists() or file.name.lower().startswith(name):
            return True
        return file.stat().st_mtime_ns >= true.stat().st_mtime_ns
