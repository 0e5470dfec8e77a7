"""How an entry of an older format becomes today's.

A step takes one entry and returns those that stand for it in the next format. It passes on an
entry that is already new, since a file whose header is damaged is read as format 1. It uses nothing
from today's code, which will change while the old formats cannot.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def _split_the_snapshot(entry: "Any") -> "list[Any]":
    """Format 1 began with the set-up, the deck and all the answers in one line."""
    if not isinstance(entry, dict) or "answers" not in entry:
        return [entry]
    answers, deck, number = entry.pop("answers"), entry["setup"]["deck"], entry["step"]
    del entry["setup"]["deck"]
    entry.update(cards=len(deck), step=number - len(answers))
    return [entry, {"deck": deck}, [number, answers] + entry.pop("totals")]


def _drop_the_tally(entry: "Any") -> "list[Any]":
    """In formats 1 and 2, each line ended with a list: the tally of the games before it."""
    return [entry[:-1] if isinstance(entry[-1], list) else entry]


def _add_the_mends(entry: "Any") -> "list[Any]":
    """A short line has no totals of the player's, and is a mend only if it withdraws a game."""
    return [entry + [None, None, entry[1] == "withdrawn"] if len(entry) == 13 else entry]


# Each with its file and the last format that needs it, the oldest first.
STEPS: "list[tuple[str, int, Callable[[Any], list[Any]]]]" = [
    ("game.dat", 1, _split_the_snapshot),
    ("history.dat", 2, _drop_the_tally),
    ("history.dat", 3, _add_the_mends),
]


def upgraded(entry: "Any", name: str, version: int) -> "list[Any]":
    entries = [entry]
    for file, last_version, step in STEPS:
        if file == name and version <= last_version:
            entries = [new for old in entries for new in step(old)]
    return entries
