"""The owner's own deck, as a CSV file."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from rajas_automa.rules import Card, RuleError
from rajas_automa.rules.cards import ACTIONS, ALLOWED, BALCONIES, DECK_SIZES, MARKETS, TERRACES
from rajas_automa.rules.checks import check

from ..errors import Mistakes, UserError
from .csv_file import CsvFile, pieces
from .disk import is_there
from .spelling import name_in, number_or, plain
from .text_files import LINE_END, TextFile

COLUMNS = Card._fields
_ROOMS = ("great-mogul", "dancer", "yogi", "raja-man-singh", "master-builder", "portuguese")
# A column may also hold what the English screens call its values.
_ON_SCREEN: dict[str, Mapping[str, int | str]] = {
    "action": {"quarry": "build", "harbour": "river", "harbor": "river", "terrace": "balcony"},
    "market": {"3-different-goods": "mixed", "3-different": "mixed"},
    "room": {
        name: n for n, room in enumerate(_ROOMS, 1) for name in (room, f"room-{n}", f"palace-{n}")
    },
    "balcony": {
        space.replace("-to-", way): space for space in BALCONIES for way in ("-for-2-", "→")
    }
    | {space.removeprefix("take-") + "-die": space for space in TERRACES},
}


def deck_csv(deck: Sequence[Card]) -> bytes:
    return "".join(",".join(map(str, row)) + "\n" for row in (COLUMNS, *deck)).encode()


def _meaning(column: str, cell: str) -> int | str:
    text = plain(cell).removeprefix("'")  # a spreadsheet's mark for "keep this as text"
    text = re.sub(r"\s+", "-", text)
    return _ON_SCREEN.get(column, {}).get(text) or number_or(text)


def _holds_a_card(cells: Sequence[str]) -> bool:
    words = {"action": ACTIONS, "market": MARKETS, "balcony": BALCONIES + TERRACES}
    return all(any(_meaning(name, cell) in words[name] for cell in cells) for name in words)


def _cards(csv: CsvFile, mistakes: Mistakes) -> Iterator[tuple[int, Card]]:
    """Each with its line. They are sound only if no mistake was noted."""
    for row in csv.rows():
        if row.line < csv.header.line and not _holds_a_card(row.cells):
            continue  # a title
        for cell in filter(LINE_END.search, row.cells):
            if _holds_a_card(pieces(cell)):  # two stray quotes make one cell of all between them
                mistakes.note(csv.open_quote(row.line, cell))
        cells = [row[place] for place in csv.columns.values()]
        if not any(map(plain, cells)) or tuple(map(name_in, cells)) == COLUMNS:
            continue  # only notes, or the header again
        card = Card(*map(_meaning, COLUMNS, cells))
        for column, cell, value, allowed in zip(COLUMNS, cells, card, ALLOWED, strict=True):
            as_typed = isinstance(value, str) and value not in allowed  # for the error to quote
            try:
                check(column, cell.strip()[:40] if as_typed else value, allowed)
            except RuleError as error:
                mistakes.note(csv.error(row.line, str(error)))
        yield row.line, card


def read_deck(path: Path) -> tuple[Card, ...]:
    if not (path.is_fifo() or is_there(path)):
        raise UserError(f"there is no file {path}; check its name")
    csv = CsvFile(TextFile(path), COLUMNS, needed=COLUMNS)
    deck: list[Card] = []
    lines: dict[int, int] = {}
    sizes = f"a deck has {DECK_SIZES[0]} to {DECK_SIZES[-1]} cards"
    with Mistakes() as mistakes:
        for line, card in _cards(csv, mistakes):
            deck.append(card)
            if len(deck) > DECK_SIZES[-1]:
                raise csv.error(line, f"that makes {len(deck)} cards, but {sizes}")
            if (first := lines.setdefault(card.card, line)) != line and isinstance(card.card, int):
                also = f"card {card.card} is also on line {first}; use each once"
                mistakes.note(csv.error(line, also))
        if len(deck) < DECK_SIZES[0]:
            raise csv.error(csv.header.line, f"{len(deck)} cards follow, but {sizes}")
    return tuple(deck)
