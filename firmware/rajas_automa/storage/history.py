"""Finished games, one line each. A later line with the same id replaces an earlier one.

Every line carries the tally of all games before it, so a Pico needs only the end of the file, and a
thousand games cost it no more than ten. When a game changes, those after it are therefore appended
again, with their new tallies.
"""

from collections import OrderedDict, namedtuple

from ..rules import PUBLISHED_DECK, Game
from ..rules.cards import LEVELS
from ..rules.checks import check
from ..rules.game import RESULTS
from .files import ON_A_PICO, DataFile, Folder, size_of, sweep

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

HISTORY_FILE = "history.dat"
UNDONE, WITHDRAWN = "undone", "withdrawn"  # in place of a result; such a game does not count
RECENT_GAMES = 7
# A computer can open any old game again, with `play --save`. A Pico has only its latest.
HOLDS_EVERY_GAME = not ON_A_PICO
_MOST_HELD = RECENT_GAMES + 2  # on a Pico
_PART_BYTES = 1200  # a dozen lines
_MOST_PARTS = 8

# fmt: off
Played = namedtuple("Played", (
    "id", "result", "level", "first", "navaratnas", "own_deck", "handicap_fame", "handicap_money",
    "rounds", "fame", "money", "undos", "seed",
    "tally",  # before this game: games and wins at each level, the run of wins, each level's best
))
# fmt: on
_RUN, _BESTS, _COUNTS = 6, 7, 10  # where those stand in a line's tally, and its length
AtLevel = namedtuple("AtLevel", ("games", "wins", "best"))  # the earliest round of a win, or 0
Tally = namedtuple("Tally", ("levels", "run"))  # an AtLevel for each level; the run of wins


def parse_played(entry: "list[Any]") -> Played:
    played = Played(*entry)
    check("result", played.result, RESULTS + (UNDONE, WITHDRAWN))
    check("level", played.level, LEVELS)
    check("first", played.first, ("you", "automa"))
    numbers = [played.id] + entry[4:-1] + played.tally
    if len(played.tally) != _COUNTS or not all(type(n) in (int, bool) for n in numbers):
        raise ValueError("not a number")
    return played


def _counts_after(played: Played) -> list[int]:
    counts, level = list(played.tally), LEVELS.index(played.level)
    if played.result in RESULTS:
        won = played.result == "won"
        counts[2 * level] += 1
        counts[2 * level + 1] += won
        counts[_RUN] = counts[_RUN] + 1 if won else 0
        if won:
            counts[_BESTS + level] = min(counts[_BESTS + level] or played.rounds, played.rounds)
    return counts


def every_result(folder: Folder) -> "Iterator[Played]":
    """Each game and each later change to it, oldest first, from a file of any format.

    It only reads. Once it has ended, `folder.notices` names the file if it is "newer", or if some
    lines were "damaged".
    """
    file = DataFile(folder, HISTORY_FILE)
    latest: dict[int, object] = {}
    for played in file.read(parse_played):
        if latest.get(played.id) != played[:-1]:  # or else only its tally is new
            latest[played.id] = played[:-1]
            yield played
    if file.damaged:
        folder.notices.append(("damaged", HISTORY_FILE))


class History:
    def __init__(self, folder: Folder) -> None:
        self.file = DataFile(folder, HISTORY_FILE)
        self.games: dict[int, Played] = OrderedDict()  # by id, in the order of their last lines
        self.unsaved: list[Played] = []
        self.unchecked = size_of(self.file.path) or 0  # all before this byte
        if HOLDS_EVERY_GAME:
            self.unchecked = 0
            for played in self.file.read(parse_played):
                self._hold(played)
        else:
            self._read_the_end()
        if self.file.exists() and not self.games and not self.file.is_newer():
            self.file.damaged = True  # cut off after its header
        self._mend()

    def _hold(self, played: Played) -> None:
        self.games.pop(played.id, None)
        self.games[played.id] = played
        if len(self.games) > _MOST_HELD and not HOLDS_EVERY_GAME:
            del self.games[next(iter(self.games))]

    def _read_the_end(self) -> None:
        """Hold the newest game, and enough that count to fill the list even if it is undone."""
        held: list[Played] = []
        seen = set()
        for number, lines in enumerate(self._parts_from_the_end()):
            for played in reversed(lines):
                if played.id not in seen and (played.result in RESULTS or not held):
                    held.append(played)
                seen.add(played.id)
            # After very many withdrawals, a short list is better than a long wait.
            if len(held) > (RECENT_GAMES if number < _MOST_PARTS else 1):
                break
        self.games = OrderedDict()
        sweep()
        for played in reversed(held):
            self._hold(Played(*played[:-1] + (played.tally[:],)))  # a copy, in the gaps

    def _parts_from_the_end(self) -> "Iterator[list[Played]]":
        yield self.unsaved
        end = size_of(self.file.path) or 0
        while end:
            lines, end = self._part_before(end)
            yield lines

    def _part_before(self, end: int) -> tuple[list[Played], int]:
        """Its lines, and where it starts."""
        file, start, lines = self.file, max(0, end - _PART_BYTES), []
        for played in file.read(parse_played, start, end):
            lines.append(played)
            if len(lines) > 3 * _MOST_HELD:  # an older file comes whole
                lines.pop(0)
        if file.stored_version != file.version:
            start = 0
        self.unchecked = min(self.unchecked, start)
        return lines, start

    def look_back(self) -> bool:
        """Check one more part of the older games. Return whether any was left."""
        if not self.unchecked:
            return False
        self._part_before(self.unchecked)
        self._mend()
        return True

    def _mend(self) -> None:
        """Write a damaged or older file anew. If there is no room, the next result tries again."""
        file = self.file
        if file.damaged:
            file.set_aside()
        if file.damaged or file.is_older():
            self.unchecked = 0
            try:
                self._write()
            except OSError:
                pass

    def last_games(self) -> list[Played]:
        """The newest first."""
        games = [played for played in self.games.values() if played.result in RESULTS]
        return games[-RECENT_GAMES:][::-1]

    def tally(self) -> Tally:
        counts = self._counts()
        at_levels = {
            level: AtLevel(counts[2 * n], counts[2 * n + 1], counts[_BESTS + n])
            for n, level in enumerate(LEVELS)
        }
        return Tally(at_levels, counts[_RUN])

    def _counts(self) -> list[int]:
        return _counts_after(list(self.games.values())[-1]) if self.games else [0] * _COUNTS

    def record(self, game_id: int, game: Game) -> None:
        """Make the history agree with this game, unless it was withdrawn."""
        view, setup, known = game.view(), game.setup, self.games.get(game_id)
        was = known.result if known else UNDONE
        if was == WITHDRAWN or (was == UNDONE and not view.result):
            return
        played = Played(
            id=game_id,
            result=view.result or UNDONE,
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
            tally=known.tally if known and was != UNDONE else self._counts(),
        )
        if played != known:
            self._change(played)

    def withdraw(self, game_id: int) -> None:
        """Take one of `last_games` out of the history for good."""
        known = self.games.get(game_id)
        if known and known.result in RESULTS:
            self._change(Played(game_id, WITHDRAWN, *known[2:]))
        if self.file.takes_appends() and not HOLDS_EVERY_GAME:
            self._read_the_end()  # for the game that now comes into the list
            self._mend()

    def _change(self, played: Played) -> None:
        known, lines = self.games.get(played.id), [played]
        if known and known.result in RESULTS:  # the tallies after it are out of date
            games = list(self.games.values())
            for later in games[games.index(known) + 1 :]:
                # The newest stays last even if withdrawn, so that `record` will always find it.
                if later.result in RESULTS or later is games[-1]:
                    lines.append(Played(*later[:-1] + (_counts_after(lines[-1]),)))
        for line in lines:
            self._hold(line)
        replaced = [line.id for line in lines]
        self.unsaved = [line for line in self.unsaved if line.id not in replaced] + lines

    def save(self) -> None:
        if self.unsaved and self.file.takes_appends() and self.file.exists():
            self.file.append([list(played) for played in self.unsaved])
        elif self.unsaved:
            self._write()
        self.unsaved = []

    def _write(self) -> None:
        sources = (self.file.read(parse_played), self.unsaved)
        if self.games:
            self.file.write(list(played) for lines in sources for played in lines)
        else:
            self.file.remove()
        self.unsaved = []
