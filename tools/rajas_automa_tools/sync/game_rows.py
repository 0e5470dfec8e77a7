"""The rows that history.csv should have, and when two of its cells say the same."""

import re
from collections.abc import Iterator, Sequence

from rajas_automa.storage.changes import Change, played_from
from rajas_automa.storage.join import listed

from ..files.game_cells import COLUMNS, YOURS, cells_of, game_id
from ..files.spelling import number_or, plain
from .histories import Key

Cells = dict[str, str]
# The cells that change together. Half of one pair of totals must not meet half of another.
GROUPS = (*((name,) for name in COLUMNS if name not in (*YOURS, "game_id")), YOURS)


def rows_of(
    history: list[Change], seeds: dict[int, int]
) -> Iterator[tuple[int, tuple[Key, Cells]]]:
    """Each game under its game_id, the oldest first. `seeds` says which game has an id already.

    An undone game has too few cells for a new row. If it has a row, the others stay as they are.
    """
    counting = listed(history)
    undone = {
        one.game: None for one in history if "undone" in one.what and one.game not in counting
    }
    for key in [*reversed(counting), *undone]:
        drawn, seed = key
        number = game_id(drawn, seed, seeds)
        if_undone = {"result": "withdrawn", "seed": str(seed), "game_id": str(number)}
        yield number, (key, cells_of(counting[key], number) if key in counting else if_undone)


def once_true(held: Cells, changes: list[Change]) -> Cells:
    """Those cells of a row which hold a value that its game has had at any time."""
    cells: Cells = {}
    for ending in [change.what["ended"] for change in changes if "ended" in change.what]:
        for game, _, what in changes:
            played = played_from(game, ending, {"withdrawn": "undone" in what} | what)
            had = cells_of(played, played.id)
            same = [group for group in GROUPS if value_of(held, group) == value_of(had, group)]
            cells |= {name: had[name] for group in same for name in group}
    return cells


def value_of(cells: Cells, group: Sequence[str]) -> list[str]:
    """The same for cells that differ only in how a spreadsheet has spelt them."""
    return [str(number_or(plain(cells.get(name, "")))) for name in group]


def differs(held: Cells, now: Cells, group: Sequence[str]) -> bool:
    """Whether the owner should hear that these are not the same."""
    if group == ("date",) and now["date"]:  # a spreadsheet saves 2027-03-05 as 05/03/27, say
        typed, true = ({int(n[-2:]) for n in re.findall(r"\d+", c["date"])} for c in (held, now))
        return not typed or not typed <= true
    return any(now[name] for name in group)
