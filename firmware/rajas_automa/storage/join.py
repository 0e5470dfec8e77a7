"""Joining histories, for the page and the command. It needs them in memory, so no Pico runs it.

The join is every change that any of them has, once. How those are then laid out depends on nothing
but the changes themselves, so the order and the number of joins make no difference.
"""

import heapq

from ..rules import Game
from .changes import MENDS, OUTCOME, Change, Played, games, name_of, outcome_in
from .history import standing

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
    older: dict[Key, list[tuple[int, What]]] = {}
    for line, (game, number, what) in enumerate(history, _OLDEST + 1):
        undoes_an_older_line = game in older and what.get("undone", [])[OUTCOME:] == [0, ""]
        if not number or undoes_an_older_line:
            older.setdefault(game, []).append((number or line, what))
        elif "ended" in what:
            yield Change(game, number, {key: what[key] for key in _OF_AN_ENDING if key in what})
        else:
            yield Change(game, number, what)
    for game, lines in older.items():
        yield from _changes_in(game, lines)


def _changes_in(game: "Key", lines: "list[tuple[int, What]]") -> list[Change]:
    """A line from before 1.3.0 has no number, and restates all of its game. Only what it changed
    may count in a join, or it would overrule the mends of other devices."""
    changes: list[Change] = []
    holds: What = {}
    mended: dict[str, int] = {}  # the number of the latest mend of each kind
    for at, (number, what) in enumerate(lines):
        if "undone" in what:
            for one in standing(changes):
                if what["undone"][:OUTCOME] in ([], outcome_in(one)):
                    changes.append(Change(game, number, {"undone": name_of(one)}))
        elif "ended" in what or ("spare" in what and at == 0):  # a spare, if the ending was lost
            ending = what.get("ended") or what["spare"]
            voids = [[kind, mended[kind]] for kind in sorted(mended) if kind not in what]
            line = dict(ended=ending, voids=voids) if voids else dict(ended=ending)
            changes.append(Change(game, number if "ended" in what else _OLDEST, line))
            yours = holds.get("yours") if "yours" in what else None
            holds = dict(result=ending[0], withdrawn=False, yours=yours)
        for kind in MENDS:
            if kind in what and what[kind] != holds.get(kind):
                holds[kind], mended[kind] = what[kind], number
                changes.append(Change(game, number, {kind: what[kind]}))
    return changes
