"""A copy of a partner's saves, which the firmware's own code reads and changes."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from rajas_automa.rules import Card
from rajas_automa.storage import Storage
from rajas_automa.storage.changes import Change, Played, games
from rajas_automa.storage.files import TRACE_FILE
from rajas_automa.storage.history import HISTORY_FILE, History
from rajas_automa.storage.saved_game import GAME_FILE, STEPS_FILE
from rajas_automa.storage.settings import DECK_FILE, SETTINGS_FILE, save_deck

from ..errors import UserError
from ..files.backup import ID_FILE
from ..files.game_file import game_json
from .history_file import UNDONE
from .merge import Values
from .partners import Partner, id_in

FETCHED = (SETTINGS_FILE, DECK_FILE, GAME_FILE, STEPS_FILE, HISTORY_FILE, TRACE_FILE, ID_FILE)


def every_result(history: History) -> Iterator[Played]:
    """Each game as it stood after each of its changes. It changes no file.

    Once it has ended, the folder's `notices` name the file if it is "newer", or if some lines were
    "damaged".
    """
    changes: dict[tuple[int, int], list[Change]] = {}
    latest: dict[tuple[int, int], Played] = {}
    for change in history.changes():
        its, before = changes.setdefault(change.game, []), latest.get(change.game)
        its.append(change)
        played = next(games(reversed(its)), None)
        if not played and before and before.result != UNDONE:
            played = before._replace(result=UNDONE, undos=before.undos + 1, withdrawn=False)
        if played and played != before:
            latest[change.game] = played
            yield played
    if history.file.damaged:
        history.file.folder.notices.append(("damaged", HISTORY_FILE))


class SavesCopy:
    def __init__(self, partner: Partner, copy: Path) -> None:
        self.copy, names = copy, partner.names()
        self.files = {name: partner.read(name) for name in FETCHED if name in names}
        for name, content in self.files.items():
            (copy / name).write_bytes(content)
        self.id = id_in(self.files.get(ID_FILE, b""))
        self.set_aside = sorted(name for name in names if ".dat.bad" in name)

        self.storage = storage = Storage(str(copy))
        self.settings, self.deck = dict(storage.settings.values), storage.deck
        game = storage.saved_game.load()
        self.game = game_json(storage.saved_game.id, game) if game else b""
        self.results = list(every_result(storage.history))
        self.game_ids = {played.id for played in self.results}
        self.game_ids |= {storage.saved_game.id} if game else set()

        self.damaged = set()
        for what, name in storage.folder.notices:
            if what == "newer":
                raise UserError(
                    f"the {partner.name}'s {name} is from a newer version; upgrade rajas-automa"
                )
            if what == "damaged":
                self.damaged.add(name.partition(".bad")[0])
        if self.damaged & {SETTINGS_FILE, DECK_FILE}:  # sending ours would destroy it
            raise UserError(
                f"a file on the {partner.name} is damaged; {partner.how_to_mend}, then sync again"
            )

    def damaged_since(self, set_aside: Sequence[str]) -> set[str]:
        """The files that were damaged after the last sync, which saw the copies in `set_aside`."""
        copies = set(self.set_aside) - set(set_aside)
        return self.damaged | {name.partition(".bad")[0] for name in copies}

    def settings_file(self, values: Values) -> bytes:
        for name, value in values.items():
            self.storage.settings[name] = value
        self.storage.settings.save()
        return (self.copy / SETTINGS_FILE).read_bytes()

    def deck_file(self, deck: Sequence[Card]) -> bytes:
        save_deck(self.storage.folder, deck)
        return (self.copy / DECK_FILE).read_bytes()
