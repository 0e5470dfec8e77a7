"""Joining histories, for the page and the command. It needs them in memory, so no Pico runs it.

The join is every change that any of them has, once. How those are then laid out depends on nothing
but the changes themselves, so the order and the number of joins make no difference.
"""

import heapq

from ..rules import Game
from .changes import MENDS, OUTCOME, Change, Played, games, name_of, outcome_in

if False:  # for the type checker
    from collections.abc import Iterable, Iterator
    from typing import Any

    from .changes import Key, What

    Place = tuple[Any, ...]

_OLDEST = -1_000_000  # the lines of older releases count up from here, and stay below all others
# The rest of an ending's line only spares the reader a search, and holds just for its own file.
_OF_AN_ENDING = ("ended", "found", "voids")


def joined(*histories: "Iterable[Change]") -> list[Change]:
    """Each history is a `History.changes()`, or an earlier join."""
    by_game: dict[Key, dict[Place, Change]] = {}
    for history in histories:
        for change in _numbered(history):
            by_game.setdefault(change.game, {})[_place_of(change)] = change
    kept = [_without_copies(changes) for changes in by_game.values()]
    highest = max([change.number for changes in kept for change in changes] or [0])
    # MicroPython's `sorted` takes quadratic time for a list that is nearly in order.
    heap = [placed for changes in kept for placed in _laid_out(changes, highest)]
    heapq.heapify(heap)
    return [heapq.heappop(heap)[1] for _ in range(len(heap))]


def listed(history: list[Change]) -> "dict[Key, Played]":
    """The games that count. On CPython, whose dicts keep their order, the newest is first."""
    return {(played.id, played.seed): played for played in games(reversed(history))}


def continues(game: Game, earlier: Game) -> bool:
    """Whether its further undos and answers can have led from the earlier copy to this one."""
    undos = game.undos - earlier.undos
    kept = earlier.answers[: max(0, len(earlier.given) - undos)]
    return undos >= 0 and game.answers[: len(kept)] == kept


def _place_of(change: Change) -> "Place":
    """Two devices may give the same number. Then the content decides, the same way on both."""
    return change.number, change.game, repr(sorted(change.what.items()))


def _without_copies(by_place: "dict[Place, Change]") -> list[Change]:
    """One game's changes in order, but for an ending that only repeats another.

    It does if it has the same name. If it was found in a saved game, it also does if any device
    has pressed that ending, undone it or found it before.
    """
    changes = [by_place[place] for place in sorted(by_place)]
    had = [outcome_in(change) for change in changes if "found" not in change.what]
    kept, names = [], []
    for change in changes:
        if "ended" in change.what:
            if name_of(change) in names or ("found" in change.what and outcome_in(change) in had):
                continue
            had.append(outcome_in(change))
            names.append(name_of(change))
        kept.append(change)
    return kept


def _laid_out(changes: list[Change], highest: int) -> "Iterator[tuple[Place, Change]]":
    """Changes stand in the order of their numbers, but a mend goes right behind its ending, so
    that a Pico need not note it for long. The highest stays at the end, where a device looks."""
    endings = [change for change in changes if "ended" in change.what]
    undone = [change.what["undone"] for change in changes if "undone" in change.what]
    has_rival = False
    for change in changes:
        place = _place_of(change)
        if "ended" in change.what:
            yield place, Change(*change[:2], dict(change.what, rival=True)) if has_rival else change
            has_rival = has_rival or name_of(change) not in undone
        elif "undone" in change.what or not (its := [e for e in endings if _takes(e, change)]):
            yield place, change
        else:
            behind = _place_of(its[-1]) + place
            yield max(place, behind) if change.number == highest else behind, change


def _takes(ending: Change, mend: Change) -> bool:
    voids = ending.what.get("voids", ())
    return not any(kind in mend.what and mend.number <= number for kind, number in voids)


def _numbered(history: "Iterable[Change]") -> "Iterator[Change]":
    old_games: dict[Key, _OldGame] = {}
    for line, (game, number, what) in enumerate(history, _OLDEST + 1):
        if not number:
            yield from old_games.setdefault(game, _OldGame(game)).changes_in(line, what)
        elif "undone" in what and what["undone"][OUTCOME:] == [0, ""] and game in old_games:
            yield from old_games[game].changes_in(number, what)
        elif "ended" in what:
            yield Change(game, number, {key: what[key] for key in _OF_AN_ENDING if key in what})
        else:
            yield Change(game, number, what)


class _OldGame:
    """A line from before 1.3.0 has no number, and restates all of its game. Only what it changed
    may count in a join, or it would overrule the mends of other devices."""

    def __init__(self, game: "Key") -> None:
        self.game, self.has_ended = game, False
        self.standing: list[Change] = []
        self.mends: dict[str, Change] = {}
        self.holds: What = {}

    def changes_in(self, number: int, what: "What") -> "Iterator[Change]":
        if "undone" in what:
            self.has_ended = True
            for ending in self.standing[:]:
                if what["undone"][:OUTCOME] in ([], outcome_in(ending)):
                    self.standing.remove(ending)
                    yield Change(self.game, number, {"undone": name_of(ending)})
        if "ended" in what:
            yield self._end(number, what["ended"], what)
        elif "spare" in what and not self.has_ended:
            yield self._end(_OLDEST, what["spare"], what)
        for kind in MENDS:
            if kind in what and what[kind] != self.holds.get(kind):
                self.holds[kind] = what[kind]
                self.mends[kind] = Change(self.game, number, {kind: what[kind]})
                yield self.mends[kind]

    def _end(self, number: int, ending: "list[Any]", what: "What") -> Change:
        voids = [[kind, self.mends[kind].number] for kind in sorted(self.mends) if kind not in what]
        yours = self.holds.get("yours") if "yours" in what else None
        self.holds, self.has_ended = dict(result=ending[0], withdrawn=False, yours=yours), True
        line = dict(ended=ending, voids=voids) if voids else dict(ended=ending)
        self.standing.append(Change(self.game, number, line))
        return self.standing[-1]
