"""A history is a list of changes, which only grows. This is how every front end and sync read it.

Go through the changes from the last to the first, and note each game's mends and undoings. The
first ending that we meet for a game, and that was not undone, is the one that counts. It gives the
game its place, and takes the latest mend of each kind that we have noted.
"""

from collections import namedtuple

from ..rules.cards import LEVELS
from ..rules.game import RESULTS
from .files import ON_A_PICO

if False:  # for the type checker
    from collections.abc import Iterable, Iterator
    from typing import Any

    Key = tuple[int, int]  # a game's id and its seed, since an id alone has only 30 bits
    What = dict[str, Any]

# `what` is {"ended": ...}, {"undone": ...} or one of the MENDS: see docs/storage.md. A line from a
# release before 1.3.0 has the number 0.
Change = namedtuple("Change", ("game", "number", "what"))
MENDS = ("result", "withdrawn", "yours", "date")
# After the id and the seed comes an ending, as far as `date`, which is empty without a clock.
# A new field is a number, and goes just before `date`. Endings that lack it are read with a 0.
# fmt: off
Played = namedtuple("Played", (
    "id", "seed", "result", "undos", "rounds", "fame", "money", "crossed", "level", "first",
    "navaratnas", "own_deck", "handicap_fame", "handicap_money", "date",
    "is_plain", "withdrawn", "verdict", "your_fame", "your_money",
))
# fmt: on
_ENDING = 13  # how many fields an ending has, from `result` to `date`
OUTCOME = 5  # an ending's first fields, up to `money`, tell it from the game's other endings
# Release 1.1.0 repeated the lines of the last few games, but fewer than this many count between
# two such lines. So a Pico, which has no room for every id, may forget those that are further off.
_NEARBY = 32


def games(backwards: "Iterable[Change]") -> "Iterator[Played]":
    """The newest first, with those that are withdrawn.

    A note is dropped as soon as it has served, since a Pico's memory would fall into small pieces.
    """
    mends: dict[Key, What] = {}
    undone: set[Any] = set()  # each as (game, name)
    settled: set[Key] = set()  # the games that have their place, and a rival ending still to come
    near: dict[int, int] = {}  # the seed by the id, of those whose older lines are settled
    far, counted, last = dict(near), 0, None
    for change in backwards:
        game, number, what = change
        game_id, seed = game
        if game in settled or (not number and seed in (near.get(game_id), far.get(game_id))):
            continue
        if what.get("undone"):
            undone.add((game, tuple(what["undone"])))
        elif "undone" in what:  # an older line, which means every ending before it
            near[game_id] = seed
            mends.pop(game, None)
        else:
            mends[game] = dict(what, **mends[game]) if game in mends else what
        if "ended" not in what:
            continue
        if undone and (undoing := (game, tuple(name_of(change)))) in undone:
            if number:  # or else the line may be repeated
                undone.remove(undoing)
                if "rival" not in what:
                    del mends[game]
            continue
        if game == last:  # the line of its undoing was damaged
            continue
        played, last = played_from(game, what["ended"], mends.pop(game)), game
        yield played
        if "rival" in what:
            settled.add(game)
        elif not number:
            near[game_id] = seed
            counted += not played.withdrawn
        if counted == _NEARBY and ON_A_PICO:
            near, far, counted = {}, near, 0
    for game, its in mends.items():
        if "spare" in its and "ended" not in its:  # the line of its ending was damaged
            yield played_from(game, its["spare"], its)


def name_of(ending: Change) -> "list[Any]":
    """What an undoing calls it: its outcome, its number and its date."""
    fields: list[Any] = ending.what["ended"]
    return fields[:OUTCOME] + [ending.number, fields[-1]]


def outcome_in(change: Change) -> "list[Any]":
    """That of the ending which it is, or which it undoes. Empty for a mend."""
    return list(change.what.get("ended", change.what.get("undone", []))[:OUTCOME])


def played_from(game: "Key", ending: "list[Any]", mends: "What") -> Played:
    fields = list(game) + ending
    fields[2], fields[-1] = mends.get("result", ending[0]), mends.get("date", ending[-1])
    for _ in range(_ENDING - len(ending)):
        fields.insert(-1, 0)
    own_deck, handicap_fame, handicap_money = ending[9:12]
    fields.append(not (own_deck or handicap_fame or handicap_money))
    withdrawn = mends.get("withdrawn", False) or not fields[2]
    fields += withdrawn, "withdrawn" if withdrawn else fields[2]  # the verdict is what is shown
    fields += mends.get("yours", (None, None))
    return Played(*fields)


def entry_of(change: Change) -> "list[Any]":
    return list(change.game) + [change.number, change.what]


def parse_change(entry: "list[Any]") -> Change:
    game_id, seed, number, what = entry
    is_sound = bool(what) and _are_numbers((game_id, seed, number))
    for key in what:
        is_sound = is_sound and _is_sound(key, what[key])
    if not is_sound:
        raise ValueError("not a change")
    return Change((game_id, seed), number, what)


def _is_sound(key: str, value: "Any") -> bool:
    if key in ("ended", "spare"):
        result, crossed, level, first = value[0], value[5], value[6], value[7]
        words = (result in RESULTS or result == "") and level in LEVELS
        words = words and first in ("you", "automa") and crossed in ("you", "automa", "")
        numbers = 13 <= len(value) <= _ENDING and _are_numbers(value[1:OUTCOME] + value[8:-1])
        return words and numbers and _is_sound("date", value[-1])
    if key == "date":  # none, a day, or a day with its time and its offset from UTC
        return type(value) is str and len(value) in (0, 10, 25)
    if key == "yours":  # fame and money, or neither once they are cleared
        return value == [None, None] or (len(value) == 2 and _are_numbers(value))
    if key == "voids":
        return all(kind in MENDS and type(number) is int for kind, number in value)
    if key == "undone":
        return type(value) is list and all(type(part) in (int, str) for part in value)
    if key == "result":
        return value in RESULTS
    return key in ("withdrawn", "found", "rival") and type(value) is bool


def _are_numbers(values: "Any") -> bool:
    return type(sum(values)) is int
