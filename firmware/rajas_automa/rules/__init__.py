"""The Automa's rules: plain Python for CPython and MicroPython, with no hardware or files.

Read `automa.py` beside the rule sheet. R1-R9 in the comments are the rulings in docs/rules.md.
"""

from .cards import PUBLISHED_DECK, Card
from .checks import RuleError
from .game import Game

__all__ = ["PUBLISHED_DECK", "Card", "Game", "RuleError"]
