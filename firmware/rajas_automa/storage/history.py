"""The history of one device: what each press adds to it, its tally, and its file.

changes.py says how it is read, and join.py how two become one. The tally is counted a game at a
time between presses, and starts again when a change is added.
"""

from collections import namedtuple

from ..rules import PUBLISHED_DECK, Game
from ..rules.cards import LEVELS
from .changes import (
    MENDS,
    OUTCOME,
    Change,
    Played,
    entry_of,
    games,
    name_of,
    outcome_in,
    parse_change,
    played_from,
)
from .files import ON_A_PICO, DataFile, Folder, tried

if False:  # for the type checker
    from collections.abc import Callable, Iterator
    from typing import Any

    from .changes import Key, What

HISTORY_FILE = "history.dat"

# `best` is the earliest round of a plain game's win, or 0. `marked` counts the other games' wins.
AtLevel = namedtuple("AtLevel", ("games", "wins", "best", "marked"))
Tally = namedtuple("Tally", ("levels", "run"))  # an AtLevel for each level; the run of wins


def _ending_of(game: Game) -> "list[Any]":
    """All of it but the date. Empty, while the game has no result."""
    view, setup = game.view(), game.setup
    if not view.result:
        return []
    outcome = [view.result, game.undos, view.round, view.fame, view.money, view.crossed]
    marks = [int(setup.navaratnas), int(setup.deck != PUBLISHED_DECK)] + list(setup.handicap)
    return outcome + [setup.level, view.first] + marks


def standing(changes: list[Change]) -> list[Change]:
    """Those of one game's endings that have not been undone."""
    endings: list[Change] = []
    for change in changes:
        if "ended" in change.what:
            endings.append(change)
        elif "undone" in change.what:
            endings = [one for one in endings if change.what["undone"] not in (name_of(one), [])]
    return endings


def _is_outdated(ending: "list[Any]", known: list[Change]) -> bool:
    """Whether the history has had this ending, or holds one that came after more undos."""
    has_later = any(one.what["ended"][1] > ending[1] for one in standing(known))
    return has_later or ending[:OUTCOME] in map(outcome_in, known)


def _new_ending(ending: "list[Any]", known: list[Change]) -> "What":
    """It voids the game's mends, except for a date, and for your totals if the Automa's stay."""
    what: What = {}
    last, numbers = [], {}
    for _, number, earlier in known:
        if "ended" in earlier:
            what, last = {}, earlier["ended"]
        else:
            numbers.update({kind: number for kind in MENDS if kind in earlier})
        what.update({kind: earlier[kind] for kind in ("yours", "date") if kind in earlier})
    if last[2:OUTCOME] != ending[2:OUTCOME]:
        what.pop("yours", None)
    if voids := [[kind, numbers[kind]] for kind in sorted(numbers) if kind not in what]:
        what["voids"] = voids
    return dict(what, ended=ending)


class History:
    def __init__(self, folder: Folder, clock: "Callable[[], str]" = str) -> None:
        self.file, self.clock = DataFile(folder, HISTORY_FILE), clock
        self.unsaved: list[Change] = []
        self._recorded: tuple[int, Game | None] = 0, None  # the game on the table, with its id
        self._ending: list[Any] = []  # and its ending then
        self._key: Key | None = None  # of the game whose changes were last looked up
        self._known: list[Change] = []
        self._start_counting()

    def changes(self) -> "Iterator[Change]":
        """The oldest first. Reading them changes no file."""
        yield from self.file.read(parse_change)
        yield from self.unsaved

    def _backwards(self) -> "Iterator[Change]":
        yield from reversed(self.unsaved)
        yield from self.file.read(parse_change, backwards=True)

    def _has_changes(self) -> bool:
        """Apart from `_count`, in which a Pico would hold on to the block that this reads."""
        return any(self._backwards())

    def _highest_number(self) -> int:
        """It is that of the last ending in the file, or of a change after it."""
        highest = 0
        for _, number, what in self._backwards():
            highest = max(highest, number)
            if "ended" in what:
                break
        return highest

    def _changes_of(self, key: "Key") -> list[Change]:
        if key != self._key:
            found = list(self.file.read(parse_change, starting=b"[%d," % key[0])) + self.unsaved
            self._key, self._known = key, [change for change in found if change.game == key]
        return self._known

    def games(self) -> "Iterator[Played]":
        """The newest first, with those that are withdrawn."""
        return games(self._backwards())

    def last_games(self, count: int = 7, skip: int = 0) -> list[Played]:
        last: list[Played] = []
        for played in self.games():
            if (skip := skip - 1) < 0:
                last.append(played)
            if len(last) == count:
                break
        return last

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
        for played in self.games():
            if not played.withdrawn:
                count, wins, best, marked = levels[played.level]
                won = played.result == "won"
                if won and played.is_plain:
                    best = min(best or played.rounds, played.rounds)
                elif won:
                    marked += 1
                levels[played.level] = AtLevel(count + 1, wins + won, best, marked)
                unbeaten = unbeaten and won
                run += unbeaten
            yield
        self._tally = Tally(levels, run)
        self.file.expect(self._has_changes())
        if self._needs_renewing():
            tried(self._renew)  # without room, the next result tries again

    # What a press adds

    def record(self, game_id: int, game: Game | None) -> None:
        """Call it with the game on the table, once that is loaded and after each press."""
        ending = _ending_of(game) if game else []
        if game:
            key = game_id, game.setup.seed
            self._add(key, self._news(key, game, ending))
        self._recorded, self._ending = (game_id, game), ending

    def played(self, game_id: int, game: Game) -> Played:
        """The finished game on the table, as the history has it once it is recorded."""
        key, ending = (game_id, game.setup.seed), _ending_of(game)
        news = [Change(key, 0, what) for what in self._news(key, game, ending)]
        for played in games(reversed(self._changes_of(key) + news)):
            return played
        # This is a copy of the game, from before its ending was undone.
        return played_from(key, ending + [""], {"withdrawn": True})

    def _news(self, key: "Key", game: Game, ending: "list[Any]") -> "list[What]":
        """A game that we see for the first time was loaded, and may be any old copy."""
        is_pressed, known = (key[0], game) == self._recorded, self._changes_of(key)
        if is_pressed and ending == self._ending:
            return []
        undone, ended = self._ending[:OUTCOME] if is_pressed else [], standing(known)
        news = [{"undone": name_of(one)} for one in ended if outcome_in(one) == undone]
        if not ending or (not is_pressed and _is_outdated(ending, known)):
            return news
        # Nobody knows when a game ended that was loaded with its result.
        what = _new_ending(ending + [self.clock() if is_pressed else ""], known)
        if not is_pressed:
            what["found"] = True
        if len(ended) > len(news) or any("spare" in one.what for one in known):
            what["rival"] = True
        return news + [what]

    def mend(self, played: Played, **mends: object) -> None:
        """Give any of MENDS. What stays as it is must not overrule another device's mend."""
        yours = [played.your_fame, played.your_money]
        old = dict(result=played.result, withdrawn=played.withdrawn, yours=yours, date=played.date)
        changed = [kind for kind in sorted(mends) if mends[kind] != old[kind]]
        self._add((played.id, played.seed), [{kind: mends[kind]} for kind in changed])

    def _add(self, key: "Key", news: "list[What]") -> None:
        for what in news:
            change = Change(key, self._highest_number() + 1, what)
            self.unsaved.append(change)
            if key == self._key:
                self._known.append(change)
            self._start_counting()

    # The file

    def save(self) -> None:
        if not self.unsaved:
            return
        self._start_counting()  # a count that is under way would lose its place in the file
        self.file.prepare_to_change()
        if self.file.exists() and not self._needs_renewing():
            self.file.append(map(entry_of, self.unsaved))
            self.unsaved = []
        else:
            for _ in self.changes():  # to find any damage before it is written over
                pass
            self._renew()

    def _needs_renewing(self) -> bool:
        """A Pico W has no room for a long history twice, so an older file takes new lines there."""
        return self.file.damaged or (self.file.is_older() and not ON_A_PICO)

    def _renew(self) -> None:
        """Write the file anew from its sound lines, once all of it has been read."""
        if self._has_changes():
            self.file.write(map(entry_of, self.changes()))
        else:
            self.file.remove()
        self.unsaved = []
