"""A copy of a partner's saves, which the firmware's own code reads and changes."""

from collections.abc import Sequence
from pathlib import Path

from rajas_automa.rules import PUBLISHED_DECK, Card
from rajas_automa.storage import Storage
from rajas_automa.storage.files import FORMATS
from rajas_automa.storage.history import HISTORY_FILE
from rajas_automa.storage.join import joined
from rajas_automa.storage.settings import DECK_FILE, SETTINGS_FILE, save_deck

from ..errors import UserError
from ..files.game_file import game_json
from .merge import Values
from .partners import Partner


class SavesCopy:
    def __init__(self, partner: Partner, copy: Path) -> None:
        for name in partner.files.keys() & FORMATS.keys():
            (copy / name).write_bytes(partner.files[name])
        self.copy, self.storage = copy, (storage := Storage(str(copy)))
        self.settings, self.deck = dict(storage.settings.values), storage.deck
        game = storage.saved_game.load()
        self.game = game_json(storage.saved_game.id, game) if game else b""
        self.history = joined(storage.history.changes())
        self.set_aside = sorted(name for name in partner.files if ".dat.bad" in name)

        notices = storage.folder.notices
        if name := dict(notices).get("newer", ""):
            raise UserError(
                f"the {partner.name}'s {name} is from a newer version; upgrade rajas-automa"
            )
        self.damaged = {name.partition(".bad")[0] for what, name in notices if what == "damaged"}
        self.damaged |= {HISTORY_FILE} if storage.history.file.damaged else set()
        if self.damaged & {SETTINGS_FILE, DECK_FILE}:  # sending ours would destroy it
            raise UserError(
                f"a file on the {partner.name} is damaged; {partner.how_to_mend}, then sync again"
            )

    def files_for(self, values: Values, deck: Sequence[Card]) -> dict[str, bytes]:
        """Those that have to change. The published deck has no file."""
        files = {}
        if deck != self.deck:
            save_deck(self.storage.folder, deck)
            is_own = deck != PUBLISHED_DECK
            files[DECK_FILE] = (self.copy / DECK_FILE).read_bytes() if is_own else b""
        if values != self.settings:
            for name, value in values.items():
                self.storage.settings[name] = value
            self.storage.settings.save()
            files[SETTINGS_FILE] = (self.copy / SETTINGS_FILE).read_bytes()
        return files
