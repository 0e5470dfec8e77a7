"""The Automa's cards: an action and points on the red face, the details on the blue."""

from collections import namedtuple

from .checks import RuleError, check

if False:  # for the type checker
    from collections.abc import Sequence
    from typing import Any

LEVELS = ("easy", "medium", "hard")
ACTIONS = ("build", "market", "river", "palace", "balcony")
MARKETS = ("mixed", "silk", "tea", "spices")
ROOMS = ("room-1", "room-2", "room-3", "room-4", "room-5", "room-6")
BALCONIES = ("orange-to-purple", "purple-to-green", "green-to-blue", "blue-to-orange")
TERRACES = ("take-orange", "take-purple", "take-green", "take-blue")
DECK_SIZES = range(2, 61)

Points = namedtuple("Points", ("fame", "money"))

# fmt: off
Card = namedtuple("Card", (
    "card", "action",
    "easy_fame", "easy_money", "medium_fame", "medium_money", "hard_fame", "hard_money",
    "tile_row", "tile_column", "market", "river", "room", "balcony",
))
# What each of those may be.
ALLOWED: "tuple[Sequence[object], ...]" = (range(1, 100), ACTIONS) + (range(21),) * 6 + (
    range(1, 4), range(1, 5), MARKETS, range(1, 7), range(1, 7), BALCONIES + TERRACES,
)
# fmt: on

PUBLISHED_DECK: "tuple[Card, ...]" = (
    Card(1, "river", 4, 7, 4, 7, 4, 7, 3, 4, "mixed", 2, 4, "take-green"),
    Card(2, "build", 3, 7, 4, 7, 5, 8, 2, 2, "tea", 3, 4, "orange-to-purple"),
    Card(3, "build", 5, 8, 4, 7, 5, 8, 1, 1, "silk", 1, 6, "orange-to-purple"),
    Card(4, "palace", 5, 7, 5, 7, 6, 7, 3, 3, "silk", 2, 6, "green-to-blue"),
    Card(5, "balcony", 5, 7, 4, 8, 4, 8, 2, 4, "mixed", 3, 2, "take-blue"),
    Card(6, "market", 4, 7, 5, 8, 4, 9, 3, 1, "mixed", 2, 2, "purple-to-green"),
    Card(7, "market", 4, 8, 4, 7, 4, 9, 2, 1, "spices", 3, 3, "purple-to-green"),
    Card(8, "palace", 4, 6, 4, 8, 5, 7, 2, 3, "mixed", 3, 1, "take-orange"),
    Card(9, "build", 5, 8, 5, 7, 5, 9, 3, 2, "spices", 2, 3, "blue-to-orange"),
    Card(10, "river", 4, 6, 4, 7, 6, 8, 1, 4, "mixed", 1, 5, "take-purple"),
    Card(11, "market", 4, 6, 5, 8, 5, 7, 1, 3, "tea", 1, 4, "green-to-blue"),
    Card(12, "build", 3, 8, 5, 7, 4, 7, 1, 2, "mixed", 1, 2, "blue-to-orange"),
)


def points(red: Card, level: str) -> Points:
    if level == "easy":
        return Points(red.easy_fame, red.easy_money)
    if level == "hard":
        return Points(red.hard_fame, red.hard_money)
    return Points(red.medium_fame, red.medium_money)


def gain(red: Card, level: str, handicap: Points) -> Points:
    printed = points(red, level)
    return Points(max(0, printed.fame + handicap.fame), max(0, printed.money + handicap.money))


def checked_deck(rows: "Any") -> tuple[Card, ...]:
    if id(rows) == id(PUBLISHED_DECK):  # not ==, which would let 4.0 pass for 4
        return PUBLISHED_DECK
    try:
        deck = tuple([row if type(row) is Card else Card(*row) for row in rows])
    except TypeError:
        raise RuleError("deck must be a list of cards, each with %d values" % len(ALLOWED))
    check("the number of cards", len(deck), DECK_SIZES)
    for card in deck:
        for value, allowed in zip(card, ALLOWED):
            check("a value on a card", value, allowed)
    if len({card.card for card in deck}) < len(deck):
        raise RuleError("two cards have the same number")
    return PUBLISHED_DECK if deck == PUBLISHED_DECK else deck
