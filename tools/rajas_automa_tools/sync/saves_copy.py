"""A copy of a partner's saves, which the firmware's own code reads and changes."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from rajas_automa.rules import Card
from rajas_automa.storage import Storage
from rajas_automa.storage.files import TRACE_FILE, DataFile, Folder
from rajas_automa.storage.history import HISTORY_FILE, Played, parse_played
from rajas_automa.storage.saved_game import GAME_FILE, STEPS_FILE
from rajas_automa.storage.settings import DECK_FILE, SETTINGS_FILE, save_deck

from ..errors import UserError
from ..files.backup import ID_FILE
from ..files.game_file import game_json
from .merge import Values
from .partners import Partner, id_in

FETCHED = (SETTINGS_FILE, DECK_FILE, GAME_FILE, STEPS_FILE, HISTORY_FILE, TRACE_FILE, ID_FILE)


def every_result(folder: Folder) -> Iterator[Played]:
    """Each game and each later change to it, oldest first. It changes no file.

    Once it has ended, `folder.notices` names the file if it is "newer", or if some lines were
    "damaged".
    """
    file = DataFile(folder, HISTORY_FILE)
    latest: dict[int, Played] = {}
    for played in file.read(parse_played):
        if latest.get(played.id) != played:  # format 2 repeated lines, with another tally
            latest[played.id] = played
            yield played
    if file.damaged:
        folder.notices.append(("damaged", HISTORY_FILE))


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
        self.results = list(every_result(storage.folder))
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
