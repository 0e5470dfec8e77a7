"""Finished games, one line each.

Every line carries the tally of all games before it, so the device needs only the end of the file,
and a thousand games cost no more than ten. An undone result is mended by a later line with its id.
"""

from collections import namedtuple

from ..rules import PUBLISHED_DECK, Game
from ..rules.cards import LEVELS
from ..rules.checks import check
from ..rules.game import RESULTS
from .files import DataFile, Folder, size_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

HISTORY_FILE = "history.dat"
UNDONE = "undone"
WITHDRAWN = "withdrawn"
RECENT_GAMES = 6
_PART_BYTES = 1200  # a dozen lines

# fmt: off
Played = namedtuple("Played", (
    "id", "result", "level", "first", "navaratnas", "own_deck", "handicap_fame", "handicap_money",
    "rounds", "fame", "money", "undos", "seed",
    "tally",  # games and wins at each level, then the run of wins, all before this game
))
# fmt: on
AtLevel = namedtuple("AtLevel", ("games", "wins"))
Tally = namedtuple("Tally", ("levels", "run"))  # an AtLevel for each level; the run of wins


def parse_played(entry: "list[Any]") -> Played:
    played = Played(*entry)
    check("result", played.result, RESULTS + (UNDONE,))
    check("level", played.level, LEVELS)
    check("first", played.first, ("you", "automa"))
    numbers = [played.id] + entry[4:-1] + played.tally
    if len(played.tally) != 7 or not all(type(number) in (int, bool) for number in numbers):
        raise ValueError("not a number")
    return played


def every_result(folder: Folder) -> "Iterator[Played]":
    """Each stored line, oldest first. A later one with the same id replaces an earlier.

    It only reads. Once it has ended, `folder.notices` names the file if it is "newer", or if some
    lines were "damaged".
    """
    file = DataFile(folder, HISTORY_FILE)
    yield from file.read(parse_played)
    if file.damaged:
        folder.notices.append(("damaged", HISTORY_FILE))


class History:
    def __init__(self, folder: Folder) -> None:
        self.file = file = DataFile(folder, HISTORY_FILE)
        self.recent: list[Played] = []
        self.unsaved: list[list[Any]] = []
        self.unread = (size_of(file.path) or 0) - _PART_BYTES  # all before this byte
        for played in file.read(parse_played, self.unread):
            self._note(played)
        if file.damaged or (file.exists() and not self.recent and not file.locked):
            self._mend()

    def look_back(self) -> bool:
        """Check one more part of the older games. Return whether any was left."""
        if self.unread <= 0 or self.file.locked:
            return False
        end, self.unread = self.unread, self.unread - _PART_BYTES
        for _ in self.file.read(parse_played, self.unread, end):
            pass
        if self.file.damaged:
            self._mend()
        return True

    def _mend(self) -> None:
        file, self.unread, self.recent = self.file, 0, []
        file.set_aside()
        for played in file.read(parse_played):
            self._note(played)
        try:
            if self.recent:
                file.write(list(played) for played in file.read(parse_played))
            else:
                file.remove()
        except OSError:
            file.locked = True  # a line appended to half a line would be lost with it

    def _note(self, played: Played) -> None:
        earlier = [other for other in self.recent if other.id != played.id]
        self.recent = earlier[-RECENT_GAMES:] + [played]

    def last_games(self) -> list[Played]:
        return [played for played in reversed(self.recent) if played.result != UNDONE]

    def tally(self) -> Tally:
        counts = self._counts()
        at_levels = {level: AtLevel(*counts[2 * n : 2 * n + 2]) for n, level in enumerate(LEVELS)}
        return Tally(at_levels, counts[6])

    def _counts(self) -> list[int]:
        if not self.recent:
            return [0] * 7
        last = self.recent[-1]
        tally = list(last.tally)
        if last.result != UNDONE:
            won = last.result == "won"
            tally[2 * LEVELS.index(last.level)] += 1
            tally[2 * LEVELS.index(last.level) + 1] += won
            tally[6] = tally[6] + 1 if won else 0
        return tally

    def record(self, game_id: int, game: Game) -> None:
        """Make the history agree with this game. A second call changes nothing."""
        view, setup = game.view(), game.setup
        result = view.result or UNDONE
        last = self.recent[-1] if self.recent and self.recent[-1].id == game_id else None
        if result == (last.result if last else UNDONE):
            return
        played = Played(
            id=game_id,
            result=result,
            level=setup.level,
            first=view.first,
            navaratnas=setup.navaratnas,
            own_deck=setup.deck != PUBLISHED_DECK,
            handicap_fame=setup.handicap.fame,
            handicap_money=setup.handicap.money,
            rounds=view.round,
            fame=view.fame,
            money=view.money,
            undos=game.undos,
            seed=setup.seed,
            tally=last.tally if last else self._counts(),
        )
        self._note(played)
        self.unsaved.append(list(played))

    def save(self) -> None:
        if self.unsaved:
            (self.file.append if self.file.exists() else self.file.write)(self.unsaved)
            self.unsaved = []
