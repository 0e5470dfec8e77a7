"""Numbers printed on the base game's board. Each default is the printed one."""

from collections import namedtuple

from .checks import RuleError, check

if False:  # for the type checker
    from typing import Any

TRACK = range(200)
MOST_RIVER_SPACES = 3  # on one track

Bonus = namedtuple("Bonus", ("track", "space", "gives"))  # gives "worker" or "river"

# Each has its default and its allowed range. For a list of spaces, the range is that of each.
BOARD_VALUES: "dict[str, tuple[Any, range]]" = {
    "workers": (3, range(1, 9)),
    "worker_limit": (5, range(1, 9)),
    "money_first": (3, TRACK),
    "money_second": (4, TRACK),
    "worker_fame": (15, TRACK[1:]),
    "worker_money": (20, TRACK[1:]),
    "river_fame": ([31], TRACK[1:]),
    "river_money": ([12, 44], TRACK[1:]),
}


def check_board_value(name: str, value: object) -> None:
    default, allowed = BOARD_VALUES[name]
    if not isinstance(default, list):
        check(name, value, allowed)
    elif not isinstance(value, list) or len(value) > MOST_RIVER_SPACES:
        raise RuleError("%s is %r, but must list 0-%d spaces" % (name, value, MOST_RIVER_SPACES))
    else:
        for space in value:
            check("a space in " + name, space, allowed)


def checked_board(given: "Any") -> "dict[str, Any]":
    """All the values, with the default for each that is not given."""
    if not hasattr(given, "keys"):
        raise RuleError("board is %r, but must be a dict of board values" % (given,))
    for name in given:
        check("a board value's name", name, list(BOARD_VALUES))
    board: dict[str, Any] = {}
    for name, (default, _) in BOARD_VALUES.items():
        value = given.get(name, default)
        check_board_value(name, value)
        board[name] = value[:] if isinstance(value, list) else value
    check("workers, given worker_limit,", board["workers"], range(1, board["worker_limit"] + 1))
    return board


def is_printed(board: "dict[str, Any]") -> bool:
    values = [(board[name], printed) for name, (printed, _) in BOARD_VALUES.items()]
    return all((sorted(own) if isinstance(own, list) else own) == value for own, value in values)


def track_bonuses(board: "dict[str, Any]") -> list[Bonus]:
    """In the order of R6: fame, then money, each along its track."""
    bonuses = []
    for track in ("fame", "money"):
        spaces = [(board["worker_" + track], 0, "worker")]
        spaces += [(space, 1, "river") for space in board["river_" + track]]
        bonuses += [Bonus(track, space, gives) for space, _, gives in sorted(spaces)]
    return bonuses
