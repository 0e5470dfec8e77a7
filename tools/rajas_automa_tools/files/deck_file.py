"""The owner's own deck, as a CSV file."""

import re
from collections.abc import Sequence
from pathlib import Path

from rajas_automa.rules import Card, RuleError
from rajas_automa.rules.cards import ALLOWED, DECK_SIZES
from rajas_automa.rules.checks import check

from .spelling import name_in, plain, whole_number
from .tables import Table
from .text_files import TextFile

COLUMNS = Card._fields


def deck_csv(deck: Sequence[Card]) -> bytes:
    return "".join(",".join(map(str, row)) + "\n" for row in (COLUMNS, *deck)).encode()


def _value(column: str, cell: str, allowed: Sequence[object]) -> int | str:
    text = plain(cell).removeprefix("'")  # a spreadsheet's mark for "keep this as text"
    value = whole_number(re.sub(r"\s+", "-", text))
    if isinstance(value, str) and value not in allowed:
        value = cell.strip()[:40]  # so that the error quotes it as it was typed
    check(column, value, allowed)
    return value


def read_deck(path: Path) -> tuple[Card, ...]:
    table = Table(TextFile(path), COLUMNS)
    names = table.names
    for column in COLUMNS:
        if names.count(column) != 1:
            fault = "is there twice" if column in names else "is missing"
            cure = f"a deck has each of {', '.join(COLUMNS)} once"
            raise table.error(table.header.line, f"the column {column} {fault}; {cure}")

    cards: list[Card] = []
    lines: dict[int, int] = {}
    sizes = f"a deck has {DECK_SIZES[0]} to {DECK_SIZES[-1]} cards"
    for row in table.rows:
        cells = [row[names.index(column)] for column in COLUMNS]
        if not any(map(plain, cells)) or tuple(map(name_in, cells)) == COLUMNS:
            continue  # an empty row, or the header again
        try:
            card = Card(*map(_value, COLUMNS, cells, ALLOWED))
            if card.card in lines:
                raise RuleError(
                    f"card {card.card} is also on line {lines[card.card]}; use each once"
                )
            if len(cards) == DECK_SIZES[-1]:
                raise RuleError(f"that makes {len(cards) + 1} cards, but {sizes}")
        except RuleError as error:
            raise table.error(row.line, str(error)) from None
        cards.append(card)
        lines[card.card] = row.line
    if len(cards) < DECK_SIZES[0]:
        raise table.error(table.header.line, f"{len(cards)} cards follow, but {sizes}")
    return tuple(cards)
