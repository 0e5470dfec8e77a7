"""`rajas-automa sync`: first the folder takes all that the partner has, then the partner the rest.

Everything is read and checked before anything is written. The writes come in an order that lets
the next sync carry on from wherever a pulled cable or an open file has stopped this one.
"""

import gc
import json
import tempfile
import zlib
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

import platformdirs

from rajas_automa.rules import PUBLISHED_DECK, Card
from rajas_automa.storage.changes import Change
from rajas_automa.storage.files import TRACE_FILE
from rajas_automa.storage.history import HISTORY_FILE
from rajas_automa.storage.saved_game import GAME_FILE, STEPS_FILE
from rajas_automa.storage.settings import DECK_FILE, DEFAULTS, SETTINGS_FILE

from ..files.backup import LOG_FILE, new_id
from ..files.deck_file import deck_csv
from ..files.disk import read_file, write_file, writing
from ..files.game_file import is_ahead
from ..files.own_saves import own_saves
from ..pico.usb import connect
from .histories import Histories, file_of, news_in
from .memory import LastSync, deliveries_in, latest
from .merge import Values, merge
from .partners import InBackup, OnPico, OnThisComputer, Partner
from .saves_copy import SavesCopy
from .settings_file import as_toml
from .sharing import filled, wanted_by
from .sync_folder import DECK_CSV, KEPT_DECK, PUBLISHED_CSV, SETTINGS_TOML, SyncFolder, deck_in


def _deck_crc(deck: Sequence[Card] | None) -> int:
    return zlib.crc32(deck_csv(deck)) if deck else 0


class Sync:
    def __init__(self, folder: SyncFolder, partner: Partner, saves: SavesCopy) -> None:
        self.folder, self.partner, self.saves, self.moved = folder, partner, saves, False
        self.last_file = folder.memory / f"{partner.id}.json"
        # Release 1.2.0 could give two phones one id. The first to come keeps its files.
        if partner.phone and LastSync.load(self.last_file).phone not in ("", partner.phone):
            self.last_file = folder.memory / f"backup-{partner.phone}.json"
        self.last = LastSync.load(self.last_file)
        self.histories = Histories(self.last_file.with_suffix(".dat"), saves.history)
        self.log = deliveries_in(partner.files.get(LOG_FILE, b""))
        self.age = [*partner.age, len({change.game for change in saves.history})]
        self.is_erased = self.last.saves_id not in ("", partner.saves_id)
        new_copies = set(saves.set_aside) - set(self.last.set_aside)
        self.lost = saves.damaged | {name.partition(".bad")[0] for name in new_copies}
        if self.is_erased or self.age < self.last.age:
            self.lost |= {SETTINGS_FILE, GAME_FILE}

    def _sent(self, what: str) -> None:
        self.moved = True
        print(f"folder -> {self.partner.name}: {what}")

    def _fetched(self, what: str) -> None:
        self.moved = True
        print(f"{self.partner.name} -> folder: {what}")

    def run(self, prefer: str | None, share_games: bool | None) -> None:
        folder, partner, saves, last = self.folder, self.partner, self.saves, self.last
        folder.history.take(self.histories, last)
        if partner.is_backup and self.age < last.age:
            self._fetch_games()
            print("This backup is older than the last from that phone, so only its games count.")
            return
        merged = self._merge_settings(prefer)
        if not last.game_file and (saves.game or last.game_crc):
            last.game_file = folder.unclaimed_game_file()
        held = (last.game_file and read_file(folder.named(last.game_file))) or b""
        if share_games is not None:
            last.shares |= dict.fromkeys(self.histories.others, share_games)
        wanted = wanted_by(partner, self.histories, last.shares)

        if self.is_erased:
            print(f"The {partner.name} has been erased since it last synced with this folder.")
        self._fetch_games()
        self._fetch_game(held)
        last.last_result = ""
        last.save(self.last_file)
        trace = partner.files.get(TRACE_FILE)
        if trace and (copy := folder.keep(TRACE_FILE, trace, read_file)):
            self._fetched(f"{copy.name} (for a bug report)")
        deck = self._choose_deck()
        partner.leave_id()
        self._fetch_settings(merged)
        last.saves_id, last.phone = partner.saves_id, partner.phone or last.phone
        last.age, last.set_aside = self.age, saves.set_aside
        self._send(merged, deck, wanted)

    def _merge_settings(self, prefer: str | None) -> Values:
        last, theirs, file = self.last, self.saves.settings, self.folder.settings
        file.check_repeats(known=[theirs, *last.settings.values()])
        if self.is_erased:
            last.settings, last.deck_crc = {}, {}
        is_stored = SETTINGS_FILE in self.partner.files.keys() - self.lost
        # With no id on the Pico, nothing shows whether it was erased.
        was_reset = None if is_stored and last.settings and not last.saves_id else not is_stored
        agreed = DEFAULTS | latest(last.settings, self.log, {})
        file.check_together(merged := merge(agreed, theirs, file.values, prefer, was_reset))
        return merged

    def _fetch_games(self) -> None:
        file = self.folder.history
        self.folder.make()
        if HISTORY_FILE in self.saves.damaged:
            print(f"Some lines of the {self.partner.name}'s history are damaged; the rest is here.")
        for line in self.histories.rivals():
            print(line)
        self.histories.save()
        if file.save():
            changed = f", changed: {len(file.changed)}" if file.changed else ""
            changed += f", new columns: {', '.join(file.new_columns)}" if file.new_columns else ""
            self._fetched(f"{file.path.name} (new results: {len(file.added)}{changed})")
        for line in file.remarks():
            print(line)

    def _fetch_settings(self, merged: Values) -> None:
        file = self.folder.settings
        changed = [name for name, value in merged.items() if value != file.values.get(name)]
        if changed:
            file.save(merged)
        if file.file.is_empty:
            self._fetched(f"{SETTINGS_TOML} (edit it, then sync again)")
        else:
            for name in changed:
                self._fetched(f"{name} = {as_toml(merged[name])}")

    def _fetch_game(self, held: bytes) -> None:
        """The file follows the partner unless it is further on. An only copy is kept aside."""
        last, game, name = self.last, self.saves.game, self.partner.name
        was, last.game_crc = last.game_crc, zlib.crc32(game)
        if held == game:
            return
        has_caught_up = is_ahead(game, held)
        if (self.lost & {GAME_FILE, STEPS_FILE} or not last.saves_id) and not has_caught_up:
            was = 0  # the file may be the only copy of a game that the partner has lost
        if not (game or was) or (not has_caught_up and is_ahead(held, game)):
            return
        path = self.folder.named(last.game_file)
        if held and zlib.crc32(held) != was:
            kept, self.moved = self.folder.keep_game(path), True
            print(f"The {name} lacks what {path.name} held; it is kept as {kept.name}.")
        elif not game:
            with writing(path):
                path.unlink()
            self._fetched(f"no game is in progress, so {path.name} is removed")
        if game:
            write_file(path, game)
            self._fetched(path.name)

    def _choose_deck(self) -> Sequence[Card]:
        """The folder gets a copy of the partner's deck first, unless it has one now."""
        folder, theirs = self.folder, self.saves.deck
        # Without deck.csv, only a deck that came from there goes.
        stays = not folder.deck and _deck_crc(theirs) != latest(self.last.deck_crc, self.log, 0)
        is_foreign = theirs not in (PUBLISHED_DECK, folder.deck)
        if is_foreign and (copy := folder.keep(f"{KEPT_DECK}.csv", deck_csv(theirs), deck_in)):
            self._fetched(f"{copy.name} (the deck that it had; to edit it, name it {DECK_CSV})")
            if stays:
                cure = f"copy {PUBLISHED_CSV} to {DECK_CSV}"
                print(f"It keeps that deck. For the published one, {cure}.")
        return theirs if stays else folder.deck or PUBLISHED_DECK

    def _send(self, merged: Values, deck: Sequence[Card], wanted: list[Change]) -> None:
        partner, saves, log = self.partner, self.saves, self.log
        files, history, left_out = saves.files_for(merged, deck), saves.history, 0
        if wanted != history and HISTORY_FILE not in saves.damaged:  # which it sets aside first
            history, left_out = filled(partner, self.histories, wanted)
        if history != saves.history:
            files[HISTORY_FILE] = file_of(history)
        replaced = {name: old for name, old in saves.settings.items() if old != merged[name]}
        if files:
            log[new_id().decode()[:8]] = replaced
            files[LOG_FILE] = json.dumps(log).encode()  # last, for it says that the rest is there
        self.last.agree(log, merged, _deck_crc(self.folder.deck))
        self.last.save(self.last_file)
        if partner.refusal:
            print(f"The {partner.name} {partner.refusal} before anything can be sent to it.")
            return
        if files:
            partner.put(files)
        if DECK_FILE in files:
            self._sent(
                f"{DECK_CSV} ({len(deck)} cards)" if files[DECK_FILE] else "the published deck"
            )
        for name in replaced:
            self._sent(f"{name} = {as_toml(merged[name])}")
        if HISTORY_FILE in files:
            self._sent(f"games (new or changed: {news_in(history, saves.history)})")
        if left_out:
            print(f"The {partner.name} has no room for more games; left in the folder: {left_out}.")


def sync(folder: SyncFolder, partner: Partner, prefer: str | None, share: bool | None) -> None:
    ignored = list(folder.ignored())
    with tempfile.TemporaryDirectory() as copy:
        exchange = Sync(folder, partner, SavesCopy(partner, Path(copy)))
        exchange.run(prefer, share)
    for line in ignored:
        print(line)
    nothing = "Nothing else to move for" if ignored else "Nothing to move for"
    print(f"{'Synced' if exchange.moved else nothing} {folder.path}.")


def run(flags: Namespace) -> None:
    gc.set_threshold(100_000)  # or Python searches a long history for garbage again and again
    folder = SyncFolder(flags.folder or platformdirs.user_documents_path() / "Rajas Automa")
    choices = flags.prefer, flags.share_games
    if flags.backup:
        sync(folder, backup := InBackup(flags.backup), *choices)
        if backup.is_changed:
            print(f'To play with these changes, "Restore" {flags.backup.name} on the page.')
    elif flags.this_computer:
        with own_saves() as saves:
            sync(folder, OnThisComputer(saves), *choices)
    else:
        with connect(flags.port) as pico:
            sync(folder, OnPico(pico), *choices)
