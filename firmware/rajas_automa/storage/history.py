"""The finished games.

Each ending, and each later mend of it, is a line that is appended to the file. The file is read
from its end, so the first line that we meet for a game is the one that holds. The tally counts
those lines, a few at a time between presses, and starts again when a line is added.
"""

from collections import namedtuple

from ..rules import PUBLISHED_DECK, Game
from ..rules.cards import LEVELS
from ..rules.checks import check
from ..rules.game import RESULTS
from .files import DataFile, Folder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

HISTORY_FILE = "history.dat"
UNDONE, WITHDRAWN = "undone", "withdrawn"  # in place of a result; such a game does not count
# Release 1.1.0 repeated the lines of the last few games. So between two endings of one game there
# may be others, but fewer than this many that count.
_NEARBY = 32

# fmt: off
Played = namedtuple("Played", (
    "id", "result", "level", "first", "navaratnas", "own_deck", "handicap_fame", "handicap_money",
    "rounds", "fame", "money", "undos", "seed", "your_fame", "your_money", "mended",
))
# fmt: on
# `best` is the earliest round of a plain game's win, or 0. `marked` counts the other games' wins.
AtLevel = namedtuple("AtLevel", ("games", "wins", "best", "marked"))
Tally = namedtuple("Tally", ("levels", "run"))  # an AtLevel for each level; the run of wins


def parse_played(entry: "list[Any]") -> Played:
    played = Played(*entry)
    check("result", played.result, RESULTS + (UNDONE, WITHDRAWN))
    check("level", played.level, LEVELS)
    check("first", played.first, ("you", "automa"))
    numbers = [played.id, played.mended] + entry[4:13]
    if played.your_fame is not None or played.your_money is not None:
        numbers += [played.your_fame, played.your_money]
    for number in numbers:
        if type(number) not in (int, bool):
            raise ValueError("not a number")
    return played


def is_plain(played: Played) -> bool:
    return not (played.own_deck or played.handicap_fame or played.handicap_money)


def _played(game_id: int, game: Game, known: Played | None) -> Played:
    """`known` is the line that held for it so far."""
    view, setup = game.view(), game.setup
    if known and known.mended and view.result and known.undos == game.undos:
        return known
    # The player's own totals outlast an undo of the result, but not another end to the game.
    same_end = known and (known.rounds, known.fame, known.money) == tuple(game.totals()[:3])
    return Played(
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
        your_fame=known.your_fame if known and same_end else None,
        your_money=known.your_money if known and same_end else None,
        mended=False,
    )


class History:
    def __init__(self, folder: Folder) -> None:
        self.file = DataFile(folder, HISTORY_FILE)
        self.unsaved: list[Played] = []
        self.old_games_return = False  # as on a computer, where `play --save` opens any game
        self._game_id: int | None = None  # of the game being played
        self._game_line: Played | None = None  # the line that holds for that game, if any
        self._start_counting()

    def _newest_first(self) -> "Iterator[Played]":
        """The line that holds for each game, in the order of their endings."""
        mends: dict[int, Played] = {}  # each waits for its game's ending, and takes that place
        met: set[int] = set()
        met_before, counted = set(met), 0
        for played in self._backwards():
            if played.id in met or played.id in met_before:
                met.add(played.id)
            elif played.mended:
                mends.setdefault(played.id, played)
            else:
                met.add(played.id)
                played = mends.pop(played.id, played)
                counted += played.result in RESULTS
                yield played
            if counted == _NEARBY and not self.old_games_return:  # a Pico has no room for every id
                met, met_before, counted = set(), met, 0
        yield from mends.values()  # the lines of their endings were damaged

    def _backwards(self) -> "Iterator[Played]":
        yield from reversed(self.unsaved)
        yield from self.file.read(parse_played, backwards=True)

    def last_games(self, count: int = 7, skip: int = 0) -> list[Played]:
        """The newest first, with those that are withdrawn."""
        games: list[Played] = []
        for played in self._newest_first():
            if played.result != UNDONE and (skip := skip - 1) < 0:
                games.append(played)
            if len(games) == count:
                break
        return games

    def last_result(self, game_id: int) -> str:
        """What a withdrawn game had. Empty, if that line was damaged."""
        for played in self._backwards():
            if played.id == game_id and played.result in RESULTS:
                return str(played.result)
        return ""

    # The tally

    def tally(self) -> Tally:
        while self.count_on():
            pass
        return self._tally

    def count_on(self) -> bool:
        """Count one more game. Return whether any was left."""
        try:
            for _ in self._counting:
                return True
        except Exception:  # it has ended the count, which must not pass for a whole one
            self._start_counting()
            raise
        return False

    def _start_counting(self) -> None:
        self._counting = self._count()

    def _count(self) -> "Iterator[None]":
        levels, run, unbeaten = {level: AtLevel(0, 0, 0, 0) for level in LEVELS}, 0, True
        played = None
        for played in self._newest_first():
            if played.result in RESULTS:
                games, wins, best, marked = levels[played.level]
                won = played.result == "won"
                if won and is_plain(played):
                    best = min(best or played.rounds, played.rounds)
                elif won:
                    marked += 1
                levels[played.level] = AtLevel(games + 1, wins + won, best, marked)
                unbeaten = unbeaten and won
                run += unbeaten
            yield
        self._tally = Tally(levels, run)
        self._renew(has_games=played is not None)

    # Changes

    def line_for(self, game_id: int, game: Game) -> Played:
        """The line that this game has, or is about to get. A mend holds until the next undo."""
        if game_id != self._game_id:
            self._game_line, self._game_id = self._line_of(game_id), game_id
        return _played(game_id, game, self._game_line)

    def record(self, game_id: int, game: Game) -> None:
        played, known = self.line_for(game_id, game), self._game_line
        if played != known and (played.result != UNDONE or (known and known.result != UNDONE)):
            self._add(played)

    def _line_of(self, game_id: int) -> Played | None:
        """The game being played is the newest, so the search ends at another game's ending."""
        for played in self._backwards():
            if played.id == game_id:
                return played
            if played.result in RESULTS and not (played.mended or self.old_games_return):
                break
        return None

    def mend(self, played: Played, result: str = "", yours: "Sequence[int]" = ()) -> None:
        """Give a game another result, which may be WITHDRAWN, or the player's fame and money."""
        fame, money = yours or (played.your_fame, played.your_money)
        entry = [played.id, result or played.result] + list(played[2:-3]) + [fame, money, True]
        self._add(Played(*entry))

    def _add(self, played: Played) -> None:
        self.unsaved.append(played)
        if played.id == self._game_id:
            self._game_line = played
        self._start_counting()

    # The file

    def save(self) -> None:
        if not self.unsaved:
            return
        self._start_counting()  # a count that is under way would lose its place in the file
        if self.file.takes_appends():
            self.file.append([list(played) for played in self.unsaved])
            self.unsaved = []
        else:
            for _ in self.file.read(parse_played):  # to find any damage before it is written over
                pass
            self._write()

    def _renew(self, has_games: bool) -> None:
        """Write a damaged or older file anew, now that all of it has been read."""
        file = self.file
        try:
            if has_games:
                if file.damaged or file.is_older():
                    self._write()
            elif file.exists() and not file.is_newer():  # it has no sound line
                file.set_aside()
                file.remove()
        except OSError:
            pass  # there is no room, and the next result tries again

    def _write(self) -> None:
        if self.file.damaged:
            self.file.set_aside()
        sources = (self.file.read(parse_played), self.unsaved)
        self.file.write(list(played) for lines in sources for played in lines)
        self.unsaved = []
