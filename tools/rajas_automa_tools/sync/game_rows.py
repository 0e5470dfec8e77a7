"""Which row of history.csv is which game, even if a spreadsheet has rounded or respelt its id."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from decimal import Decimal
from itertools import product

from ..files.spelling import plain
from ..files.tables import Row, Table

Cells = dict[str, str]
ANY = "any"  # in a key of `others`, stands for any seed or any totals


def number_in(cell: str) -> int | None:
    """41900000 for `41,900,000.00`, `41 900 000`, `4.19E+07`, `'41900000` or `="41900000"`."""
    text = re.sub(r"[\s'\u2019=\"]", "", plain(cell))
    if re.fullmatch(r"[0-9]([.,][0-9]{1,20})?e\+?0*[0-9]", text):
        return int(Decimal(text.replace(",", ".")))
    text = re.sub(r"[.,]0{0,2}$|(?<=[0-9]{4})[.,]0+$", "", text)
    # Any character may part the thousands: a space in an unknown code page is read as a letter.
    if re.fullmatch(r"([0-9]{1,3}[^0-9a-z]){1,4}[0-9]{3}", text):
        text = re.sub("[^0-9]", "", text)
    return int(text) if re.fullmatch(r"[+-]?[0-9]{1,20}", text) else None


def _roundings(number: int) -> list[int]:
    """The number, then all that it may become when a narrow column shows fewer digits."""
    units = [10**power for power in range(len(str(number)))]
    return list(dict.fromkeys((number + unit // 2) // unit * unit for unit in units))


def value_of(cell: str) -> int | str:
    """The same for two cells that differ only in how a spreadsheet has spelt them."""
    number = number_in(cell)
    return plain(cell) if number is None else number


class GameRows:
    def __init__(
        self, table: Table, columns: Mapping[str, int], games: Mapping[int, list[Cells]]
    ) -> None:
        self.table, self.columns, self.games = table, columns, games
        self.exact: dict[int | None, Row] = {}
        # The other rows are another Pico's, the owner's own, or ours with the id spoilt.
        self.others: dict[tuple[object, ...], list[Row]] = defaultdict(list)  # by id, seed, totals
        self.numbers: dict[int | None, Row] = {}  # the same rows, by each number in them
        self.taken: set[Row] = set()
        for row in table.rows:
            game_id = number_in(row[columns["game_id"]])
            if game_id in games and game_id not in self.exact:
                self.exact[game_id] = row
            else:
                self._note_other(row, game_id)

    def _totals(self, cells: Cells) -> tuple[int | str, ...]:
        names = [name for name in self.columns if name not in ("game_id", "seed", "result")]
        return tuple(value_of(cells[name]) for name in names)

    def _note_other(self, row: Row, game_id: int | None) -> None:
        named = {name: row[index] for name, index in self.columns.items()}
        seed, totals = number_in(named.get("seed", "")), self._totals(named)
        if game_id is not None or seed is not None or named["game_id"].strip():
            for key in ((seed, totals), (seed, ANY), (ANY, totals)):
                self.others[game_id, *key].append(row)

        # A comma too many or too few moves the id to another column, or splits it up.
        cells = row.cells
        split = re.match(r"[0-9]{1,3}(,[0-9]{3})+", ",".join(cells[self.columns["game_id"] :]))
        for index, cell in enumerate([*cells, split[0] if split else ""]):
            if game_id is None or index != self.columns.get("seed"):
                self.numbers[number_in(cell)] = row

    def _free(self, keys: Iterable[tuple[object, ...]]) -> Row | None:
        rows = (row for key in keys for row in self.others.get(key, ()))
        return next((row for row in rows if row not in self.taken), None)

    def find(self, game_id: int) -> Row | None:
        """By its id. If that is rounded or gone, two of its id, seed and totals must still fit."""
        if game_id in self.exact or not self.others:
            return self.exact.get(game_id)
        versions = self.games[game_id]
        ids, seeds = _roundings(game_id), _roundings(int(versions[0]["seed"]))
        totals = [self._totals(cells) for cells in versions]
        row = (
            self._free(product(ids, seeds, totals))
            or self._free(product(ids, seeds, [ANY]))
            or self._free(product(ids, [ANY], totals))
            or self._free(product([None], seeds, totals))
        )
        if row:
            self.taken.add(row)
        return row

    def check_absent(self, game_id: int) -> None:
        """Stop rather than add a game that may be there already."""
        if row := self.numbers.get(game_id):
            cure = "put it there, or remove the row"
            raise self.table.error(row.line, f"{game_id} is not in the column game_id; {cure}")
        # A narrow column can turn both numbers into ###.
        if row := self._free((None, None, self._totals(cells)) for cells in self.games[game_id]):
            cure = f"if it was {game_id}, put that back; if not, clear it"
            spoilt = row[self.columns["game_id"]][:30]
            raise self.table.error(row.line, f"game_id is {spoilt!r}; {cure}")
