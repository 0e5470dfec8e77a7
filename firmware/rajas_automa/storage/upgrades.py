"""How an entry of an older format becomes today's.

A file's upgrade takes an entry of any older format and returns those that stand for it. It passes
on one that is already new, since a file whose header is damaged is read as format 1. It uses
nothing from today's code, which will change while the old formats cannot.
"""

if False:  # for the type checker
    from typing import Any


def _split_the_snapshot(entry: "Any") -> "list[Any]":
    """Format 1 began with the set-up, the deck and all the answers in one line."""
    if not isinstance(entry, dict) or "answers" not in entry:
        return [entry]
    answers, deck, number = entry.pop("answers"), entry["setup"]["deck"], entry["step"]
    del entry["setup"]["deck"]
    entry.update(cards=len(deck), step=number - len(answers))
    return [entry, {"deck": deck}, [number, answers] + entry.pop("totals")]


def _make_it_a_change(entry: "Any") -> "list[Any]":
    """Up to format 3, a line had no number, no date and nobody who crossed, and held all of a game.

    So a mend has a `spare` copy of the ending, in case that ending's own line was lost.
    """
    if isinstance(entry[-1], dict):
        return [entry]
    if isinstance(entry[-1], list):  # in formats 1 and 2, the tally of the games before it
        entry.pop()
    if len(entry) == 13:  # it has no totals of the player's, and mends only by withdrawing
        entry += [None, None, entry[1] == "withdrawn"]
    game_id, result, level, first, navaratnas, own_deck, more_fame, more_money = entry[:8]
    rounds, fame, money, undos, seed, your_fame, your_money, mended = entry[8:]
    ending = [result, undos, rounds, fame, money, "", level, first]
    ending += [int(navaratnas), int(own_deck), more_fame, more_money, ""]
    what: dict[str, Any] = {"ended": ending}
    if result == "undone":
        return [[game_id, seed, 0, {"undone": []}]]
    if result == "withdrawn":
        what = {"withdrawn": True, "spare": [""] + ending[1:]}
    elif mended:
        what = {"withdrawn": False, "result": result, "spare": ending}
    if your_fame is not None:
        what["yours"] = [your_fame, your_money]
    return [[game_id, seed, 0, what]]


UPGRADES = {"game.dat": _split_the_snapshot, "history.dat": _make_it_a_change}
