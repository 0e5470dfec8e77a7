"""`rajas-automa sync`: settings both ways, the deck to the Pico, and history and game from it.

Everything is read and checked before anything is written. The writes come in an order that lets
the next sync carry on from wherever a pulled cable or an open file has stopped this one.
"""

import tempfile
import zlib
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

import platformdirs

from rajas_automa.rules import PUBLISHED_DECK, Card
from rajas_automa.storage.changes import Played
from rajas_automa.storage.files import TRACE_FILE
from rajas_automa.storage.history import HISTORY_FILE
from rajas_automa.storage.saved_game import GAME_FILE, STEPS_FILE
from rajas_automa.storage.settings import DECK_FILE, DEFAULTS, SETTINGS_FILE

from ..files.backup import ID_FILE, new_id
from ..files.deck_file import deck_csv
from ..files.disk import read_file, write_file, writing
from ..files.game_file import progress
from ..files.own_saves import own_saves
from ..pico.usb import connect
from .history_file import WITHDRAWN
from .last_sync import GAME, LastSync
from .merge import Values, merge
from .partners import InBackup, OnPico, OnThisComputer, Partner, id_in
from .saves_copy import SavesCopy
from .settings_file import shown
from .sync_folder import DECK, PUBLISHED, RECORDS, SETTINGS, SyncFolder, numbered


def _deck_crc(deck: Sequence[Card] | None) -> int:
    return zlib.crc32(deck_csv(deck)) if deck else 0


def _is_played_on(held: bytes, game: bytes) -> bool:
    """Whether `held` is that very game, and no earlier copy of it."""
    here, there = progress(held), progress(game)
    return bool(here and there and here[0] == there[0] and here[1] >= there[1])


def _result_key(played: Played) -> str:
    return f"{played.id} {WITHDRAWN if played.withdrawn else played.result} {played.undos}"


class Sync:
    def __init__(self, folder: SyncFolder, partner: Partner, saves: SavesCopy) -> None:
        self.folder, self.partner, self.saves = folder, partner, saves
        self.last, self.others = LastSync.load(self.record), LastSync.beside(self.record)
        self.moved = False

    @property
    def record(self) -> Path:
        return self.folder.path / RECORDS / f"{self.partner.id}.json"

    def _sent(self, what: str) -> None:
        self.moved = True
        print(f"folder -> {self.partner.name}: {what}")

    def _fetched(self, what: str) -> None:
        self.moved = True
        print(f"{self.partner.name} -> folder: {what}")

    def run(self, prefer: str | None) -> None:
        folder, saves, last = self.folder, self.saves, self.last
        keys = [_result_key(played) for played in saves.results]
        seen = len(keys) - keys[::-1].index(last.last_result) if last.last_result in keys else 0
        folder.history.merge(saves.results, seen)
        erased, damaged = self._was_erased(), saves.damaged_since(last.set_aside)
        was_reset = SETTINGS_FILE not in saves.files or SETTINGS_FILE in damaged or erased
        merged = merge(last.settings, saves.settings, folder.settings.values, prefer, was_reset)
        folder.settings.check_together(merged)
        folder.settings.check_repeats(known=[last.settings, saves.settings])
        self._choose_game_file()

        if erased:
            print(f"The {self.partner.name} has been erased since it last synced with this folder.")
        with writing(folder.path):
            folder.path.mkdir(parents=True, exist_ok=True)
        folder.remove_leftovers()
        first_record, first_id, first_deck_crc = self.record, saves.id, last.deck_crc
        self._send(merged, self._choose_deck())
        if self.record != first_record:
            saves.id = id_in(self.partner.read(ID_FILE))
        self._fetch_settings(merged)
        if erased is not False or damaged & {GAME_FILE, STEPS_FILE}:
            last.game_crc = 0  # the Pico may have lost its game, so the folder's copy must stay
        last.settings, last.deck_crc = merged, _deck_crc(folder.deck)
        last.saves_id, last.set_aside = saves.id, saves.set_aside
        last.save(self.record)

        if not folder.has_published:
            write_file(folder.path / PUBLISHED, deck_csv(PUBLISHED_DECK))
        if last.game_file:
            self._fetch_game(folder.named(last.game_file))
        last.save(self.record)
        self._fetch_history()
        last.last_result = keys[-1] if keys else ""
        last.save(self.record)
        if self.record != first_record:
            # If this backup is never restored, the page's older values must not pass for new ones.
            unsent = replace(last, settings=saves.settings, deck_crc=first_deck_crc)
            replace(unsent, saves_id=first_id).save(first_record)
        trace = saves.files.get(TRACE_FILE)
        if trace and (copy := folder.keep("error", ".txt", trace)):
            self._fetched(f"{copy.name} (for a bug report)")

    def _was_erased(self) -> bool | None:
        """None if nothing shows whether it was."""
        folder, saves, last = self.folder, self.saves, self.last
        if not self.record.exists():
            return False
        if last.saves_id:
            return saves.id != last.saves_id
        # Version 1.0.0 left no id on the Pico, and a full Pico has had no room for one.
        if SETTINGS_FILE not in saves.files and last.settings != DEFAULTS:
            return True
        held = progress(read_file(folder.named(GAME)) or b"")
        if folder.history.has_a_game_of_the_pico or (held and held[0] in saves.game_ids):
            return False
        return True if folder.history.has_rows() and not self.others else None

    def _choose_deck(self) -> Sequence[Card]:
        """The folder gets a copy of the Pico's deck first, unless it has one now."""
        folder, theirs = self.folder, self.saves.deck
        # Without deck.csv, only a deck that came from there goes.
        stays = not folder.deck and _deck_crc(theirs) != self.last.deck_crc
        if theirs != PUBLISHED_DECK and (copy := folder.keep_deck(theirs)):
            self._fetched(f"{copy.name} (the deck that it had; to edit it, name it {DECK})")
            if stays:
                print(f"It keeps that deck. For the published one, copy {PUBLISHED} to {DECK}.")
        return theirs if stays else folder.deck or PUBLISHED_DECK

    def _send(self, merged: Values, deck: Sequence[Card]) -> None:
        saves, files = self.saves, {}
        if deck == PUBLISHED_DECK != saves.deck:
            self.partner.remove(DECK_FILE)
            self._sent("the published deck")
        elif deck != saves.deck:
            files[DECK_FILE] = saves.deck_file(deck)
        if merged != saves.settings:
            files[SETTINGS_FILE] = saves.settings_file(merged)
        if not saves.id and self.partner.has_room():  # a full Pico is synced without an id
            files[ID_FILE] = new_id()
            saves.id = id_in(files[ID_FILE])
        language = merged["language"]
        if language != saves.settings["language"] and not self.partner.speaks(language):
            print(f"The Pico lacks the language {language} until you run `rajas-automa install`.")
        self.partner.put(files)

        for name, value in merged.items():
            if value != saves.settings[name]:
                self._sent(f"{name} = {shown(value)}")
        if DECK_FILE in files:
            self._sent(f"{DECK} ({len(deck)} cards)")

    def _fetch_settings(self, merged: Values) -> None:
        file = self.folder.settings
        if merged == file.values:
            return
        file.save(merged)
        if file.is_new:
            self._fetched(f"{SETTINGS} (edit it, then sync again)")
            return
        for name, value in merged.items():
            if value != file.values.get(name):
                self._fetched(f"{name} = {shown(value)}")

    def _choose_game_file(self) -> None:
        last, folder = self.last, self.folder
        if not last.saves_id and last.game_file == GAME:
            # Under 1.0.0 all Picos shared game.json. Give it up if another has the better claim.
            held = zlib.crc32(read_file(folder.named(GAME)) or b"")
            rivals = [other for other in self.others if other.game_file == GAME]
            if any(other.saves_id or other.game_crc == held != last.game_crc for other in rivals):
                last.game_file, last.game_crc = "", 0
        if not last.game_file and self.saves.game:
            taken = {other.game_file for other in self.others}
            last.game_file = next(name for name in numbered("game", ".json") if name not in taken)
        if last.game_file:
            read_file(folder.named(last.game_file))  # if that fails, nothing is written yet

    def _fetch_game(self, path: Path) -> None:
        last, game, held = self.last, self.saves.game, read_file(path) or b""
        crc = zlib.crc32(game)
        if held == game or (crc == last.game_crc and (not game or _is_played_on(held, game))):
            last.game_crc = crc
            return  # nothing new on the Pico, so whatever was played here stays
        if held and zlib.crc32(held) != last.game_crc:
            kept = self.folder.unused(f"game-kept{number}.json" for number in count(1))
            with writing(path):
                path.rename(kept)
            self.moved = True
            print(
                f"The {self.partner.name} lacks what {path.name} held; it is kept as {kept.name}."
            )
        elif not game:
            with writing(path):
                path.unlink()
            self._fetched(f"no game is in progress, so {path.name} is removed")
        if game:
            write_file(path, game)
            self._fetched(path.name)
        last.game_crc = crc

    def _fetch_history(self) -> None:
        history = self.folder.history
        table = history.table
        if table.added or table.changed or table.file.is_empty:
            table.save()
            mended = len(table.changed.keys() - {table.header.line})
            changed = f", changed: {mended}" if mended else ""
            if table.added_columns:
                changed += f", new columns: {' and '.join(table.added_columns)}"
            self._fetched(f"{history.path.name} (new results: {len(table.added)}{changed})")
        if HISTORY_FILE in self.saves.damaged:
            print(f"Some lines of the {self.partner.name}'s history are damaged; the rest is here.")
        for remark in history.remarks:
            print(remark)


def sync(folder: SyncFolder, partner: Partner, prefer: str | None) -> None:
    ignored = list(folder.ignored())
    with tempfile.TemporaryDirectory() as copy:
        exchange = Sync(folder, partner, SavesCopy(partner, Path(copy)))
        exchange.run(prefer)
    for line in ignored:
        print(line)
    nothing = "Nothing else to move for" if ignored else "Nothing to move for"
    print(f"{'Synced' if exchange.moved else nothing} {folder.path}.")


def run(flags: Namespace) -> None:
    folder = SyncFolder(flags.folder or platformdirs.user_documents_path() / "Rajas Automa")
    if flags.backup:
        sync(folder, backup := InBackup(flags.backup), flags.prefer)
        if backup.is_changed:
            print(f'To play with these changes, "Restore" {flags.backup.name} on the page.')
    elif flags.this_computer:
        with own_saves() as saves:
            sync(folder, OnThisComputer(saves), flags.prefer)
    else:
        with connect(flags.port) as pico:
            sync(folder, OnPico(pico), flags.prefer)
