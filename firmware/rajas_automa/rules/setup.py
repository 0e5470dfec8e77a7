"""What is settled before the first turn. It is checked and copied, so that it stays so."""

from .board_values import checked_board
from .cards import LEVELS, Points, checked_deck
from .checks import RuleError, check
from .deck import SPAN

if False:  # for the type checker
    from typing import Any

FIRST_PLAYERS = ("random", "you", "automa")
HANDICAPS = range(-3, 6)  # a house rule


class Setup:
    def __init__(
        self,
        seed: int,
        level: str,
        first: str,
        navaratnas: bool,
        handicap: "Any",
        board: "Any",
        deck: "Any",
    ) -> None:
        if type(seed) is not int or not 0 <= seed < SPAN:
            raise RuleError("seed is %r, but must be a whole number, 0 to %d" % (seed, SPAN - 1))
        check("level", level, LEVELS)
        check("first", first, FIRST_PLAYERS)
        check("navaratnas", navaratnas, (False, True))
        self.seed, self.level, self.first, self.navaratnas = seed, level, first, navaratnas
        try:
            self.handicap = Points(*handicap)
        except TypeError:
            raise RuleError("handicap is %r, but must be a pair: fame and money" % (handicap,))
        for extra in self.handicap:
            check("handicap", extra, HANDICAPS)
        self.board = checked_board(board or {})
        self.deck = checked_deck(deck)
