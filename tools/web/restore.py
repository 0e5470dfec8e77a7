"""What restoring a backup makes of the saves: both histories, one game, and the file's settings."""

import os

from rajas_automa.storage import Storage
from rajas_automa.storage.changes import entry_of
from rajas_automa.storage.files import remove, replace
from rajas_automa.storage.history import HISTORY_FILE
from rajas_automa.storage.join import continues, joined, listed
from rajas_automa.storage.saved_game import GAME_FILE, STEPS_FILE
from rajas_automa.storage.settings import DECK_FILE, SETTINGS_FILE
from rajas_automa_tools.files.backup import ID_FILE, LOG_FILE, Refused

OURS, THEIRS = "ours", "theirs"


def files_in(folder: str) -> dict[str, bytes]:
    files = {}
    for name in os.listdir(folder):
        with open(folder + "/" + name, "rb") as file:
            files[name] = file.read()
    return files


class Restore:
    """It works in an empty `folder`, and leaves the `saves` as they are. It may raise Refused."""

    def __init__(self, saves: str, files: dict[str, bytes], folder: str) -> None:
        for name, content in files.items():
            replace(folder + "/" + name, [content])
        self.ours, self.theirs = ours, theirs = Storage(saves), Storage(folder)
        self.games = {OURS: ours.saved_game.load(), THEIRS: theirs.saved_game.load()}
        theirs.history.record(theirs.saved_game.id, self.games[THEIRS])  # as a power-up would
        here = joined(ours.history.changes())
        self.changes = joined(here, theirs.history.changes())
        if "newer" in dict(ours.folder.notices + theirs.folder.notices):
            raise Refused("newer")
        self.is_damaged = "damaged" in dict(theirs.folder.notices) or theirs.history.file.damaged

        self.before = before = listed(here)
        self.after = after = listed(self.changes)
        self.added = len([key for key in after if key not in before])
        self.changed = len([key for key in before if before[key] != after.get(key)])

    def whose_game(self) -> str:
        """OURS or THEIRS. Empty if the player has to choose."""
        ours, theirs = self.games[OURS], self.games[THEIRS]
        if not theirs:
            return OURS
        key = self.theirs.saved_game.id, theirs.setup.seed
        if ours and key == (self.ours.saved_game.id, ours.setup.seed):
            return OURS if continues(ours, theirs) else THEIRS if continues(theirs, ours) else ""
        # A game that has its result is safe in the history, so it gives way.
        if theirs.view().result:
            return OURS if ours or key in self.before else THEIRS
        return "" if key in self.after or (ours and not ours.view().result) else THEIRS

    def finish(self, whose_game: str) -> None:
        """Make the folder hold the restored saves."""
        for history in (self.ours.history, self.theirs.history):
            if history.file.damaged:
                history.file.set_aside()
        folder, file = self.theirs.folder.path + "/", self.theirs.history.file
        if self.changes:
            file.write(map(entry_of, self.changes))
        remove(folder + ID_FILE)  # or sync would take this phone for the one that made the file
        not_ours = [HISTORY_FILE, SETTINGS_FILE, DECK_FILE, LOG_FILE]
        for name in (GAME_FILE, STEPS_FILE):
            if whose_game == OURS:
                remove(folder + name)
            else:
                not_ours.append(name)
        for name, content in files_in(self.ours.folder.path).items():
            if name not in not_ours:
                replace(folder + name, [content])
