"""Everything that outlives a power cut: settings, the owner's deck, the game and the history.

Each file is lines of JSON with a checksum on every line, so damage is noticed and the sound lines
are kept. A file changes by one append or one rename, which littlefs does whole or not at all.
Each has a format version of its own; upgrades.py reads the older ones. docs/storage.md has more.
"""

from ..rules import Game
from .files import Folder, tried
from .saved_game import SavedGame
from .settings import Settings, load_deck

if False:  # for the type checker
    from collections.abc import Callable
    from typing import Protocol

    from .history import History

    class GameKeeper(Protocol):
        """Where the game in progress is kept: a SavedGame, or the one file of `play --save`."""

        id: int  # of the game that was last loaded or saved

        def load(self) -> Game | None: ...

        def save(self, game: Game | None) -> None: ...


DEVICE_FOLDER = "/saves"


class Storage:
    def __init__(
        self, path: str, saved_game: "GameKeeper | None" = None, clock: "Callable[[], str]" = str
    ) -> None:
        self.folder = Folder(path)
        self.settings = Settings(self.folder)
        self.deck = load_deck(self.folder)
        self.saved_game: GameKeeper = saved_game or SavedGame(self.folder)
        self._clock = clock  # gives the time as 2027-03-05T22:30:00-03:00, or nothing on a Pico
        self._history: History | None = None

    @property
    def history(self) -> "History":
        """It is imported late, since a Pico shows a resumed game sooner without it."""
        if not self._history:
            from .history import History

            self._history = History(self.folder, self._clock)
        return self._history

    def save(self, game: Game | None) -> bool:
        """Store whatever has changed. If that fails, return False: the next call tries again."""
        saved = tried(self.saved_game.save, game)
        # The game goes first. If the power then fails, the next power-up adds it to the history.
        saved &= tried(lambda: self.history.record(self.saved_game.id, game))
        return saved & tried(lambda: self.history.save()) & tried(self.settings.save)
