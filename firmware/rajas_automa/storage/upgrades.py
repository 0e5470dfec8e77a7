"""How an entry of an older format becomes today's. Imported only when an older file is met.

A step takes one entry and returns those that stand for it in the next format. It passes on an
entry that is already new, since a file whose header is damaged is read as format 1. It uses nothing
from today's code, which will change while the old formats cannot.
"""

import json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, BinaryIO

    Memory = dict[str, Any]  # what the steps keep from one line of a file to the next
    Step = Callable[[Any, Memory], list[Any]]

_PIECE_BYTES = 128


def _split_the_snapshot(entry: "Any", _: "Memory") -> "list[Any]":
    """Format 1 began with the set-up, the deck and all the answers in one line."""
    if not isinstance(entry, dict) or "answers" not in entry:
        return [entry]
    answers, deck, number = entry.pop("answers"), entry["setup"]["deck"], entry["step"]
    del entry["setup"]["deck"]
    entry.update(cards=len(deck), step=number - len(answers))
    return [entry, {"deck": deck}, [number, answers] + entry.pop("totals")]


def _add_the_bests(entry: "Any", memory: "Memory") -> "list[Any]":
    """Format 1's tally ended before the earliest winning round at each level."""
    if len(entry[-1]) != 7:
        return [entry]
    game_id, result, level, rounds = entry[0], entry[1], entry[2], entry[8]
    last_id, before, after = memory.get("bests", (None, None, [0, 0, 0]))
    if game_id != last_id:  # or else this line replaces the last, which then does not count
        before = after
    after = before[:]
    if result == "won" and type(rounds) is int:
        at = ("easy", "medium", "hard").index(level)
        after[at] = min(after[at] or rounds, rounds)
    memory["bests"] = game_id, before, after
    return [entry[:-1] + [entry[-1] + before]]


# Each with its file and the format that it starts from, the oldest first.
STEPS: "list[tuple[str, int, Step]]" = [
    ("game.dat", 1, _split_the_snapshot),
    ("history.dat", 1, _add_the_bests),
]


def upgrader(name: str, version: int) -> "Callable[[Any], list[Any]]":
    """For one reading of that file, from its first line to its last."""
    steps = [step for file, start, step in STEPS if file == name and start >= version]
    memory: Memory = {}

    def upgrade(entry: "Any") -> "list[Any]":
        entries = [entry]
        for step in steps:
            entries = [new for old in entries for new in step(old, memory)]
        return entries

    return upgrade


def load_in_pieces(file: "BinaryIO", length: int, sweep: "Callable[[], None]") -> "Any":
    """A whole game in one line of format 1, whose text and content a Pico W cannot hold together.

    It is JSON with no comma or colon inside a text. If it is not, the result is None.
    """
    whole: list[Any] = []
    open_now: list[Any] = [whole]  # the lists and dicts that have begun and not ended
    key = None

    def add(value: object) -> None:
        if isinstance(open_now[-1], dict):
            open_now[-1][key] = value
        else:
            open_now[-1].append(value)

    try:
        for piece in _between_commas(file, length, sweep):
            while piece:
                if piece[:1] in b"[{":
                    begun: object = [] if piece[:1] == b"[" else {}
                    add(begun)
                    open_now.append(begun)
                    piece = piece[1:]
                elif piece[:1] in b"]}":
                    open_now.pop()
                    piece = piece[1:]
                elif b":" in piece:
                    name, piece = piece.split(b":", 1)
                    key = json.loads(name)
                else:
                    value = piece.rstrip(b"]}")
                    add(json.loads(value))
                    piece = piece[len(value) :]
        return whole[0]
    except (ValueError, TypeError, LookupError):
        return None


def _between_commas(
    file: "BinaryIO", length: int, sweep: "Callable[[], None]"
) -> "Iterator[bytes]":
    rest = b""
    for at in range(0, length, _PIECE_BYTES):
        sweep()
        pieces = (rest + file.read(min(_PIECE_BYTES, length - at))).split(b",")
        rest = pieces.pop()
        yield from pieces
    yield rest
