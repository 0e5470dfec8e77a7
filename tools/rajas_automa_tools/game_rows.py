"""Which row of history.csv is which game, after a spreadsheet has had its way with the numbers."""

import re
from collections import defaultdict
from collections.abc import Mapping
from decimal import Decimal

from .tables import Row, Table
from .text_files import plain

Cells = dict[str, str]


def number_in(cell: str) -> int | None:
    """41900000 for `41,900,000.00`, `41 900 000`, `4.19E+07`, `'41900000` or `="41900000"`."""
    text = re.sub(r"[\s'\u2019=\"]", "", plain(cell))
    if re.fullmatch(r"[0-9]([.,][0-9]{1,20})?e\+?0*[0-9]", text):
        return int(Decimal(text.replace(",", ".")))
    text = re.sub(r"[.,]0{0,2}$|(?<=[0-9]{4})[.,]0+$", "", text)
    # The gap between thousands may be a space in an encoding that we could only guess.
    if re.fullmatch(r"([0-9]{1,3}[^0-9a-z]){1,4}[0-9]{3}", text):
        text = re.sub("[^0-9]", "", text)
    return int(text) if re.fullmatch(r"[+-]?[0-9]{1,20}", text) else None


def _roundings(number: int) -> list[int]:
    """The number, then all that it may become when a narrow column shows fewer digits."""
    units = [10**power for power in range(len(str(number)))]
    return list(dict.fromkeys((number + unit // 2) // unit * unit for unit in units))


def reads_as(cell: str, value: str) -> bool:
    return cell == value or plain(cell) == value or str(number_in(cell)) == value


class GameRows:
    def __init__(
        self, table: Table, columns: Mapping[str, int], games: Mapping[int, list[Cells]]
    ) -> None:
        self.table, self.columns, self.games = table, columns, games
        self.exact: dict[int, Row] = {}
        # The other rows are another Pico's, the owner's own, or ours with the id spoilt.
        self.by_id: dict[int, list[Row]] = defaultdict(list)
        self.by_seed: dict[int | None, list[Row]] = defaultdict(list)
        self.elsewhere: dict[int | None, Row] = {}
        self.taken: set[Row] = set()
        for row in table.rows:
            game_id = self._number(row, "game_id")
            if game_id is not None and game_id in games and game_id not in self.exact:
                self.exact[game_id] = row
                continue
            if game_id is None:
                self.by_seed[self._number(row, "seed")].append(row)
            else:
                self.by_id[game_id].append(row)
            self._note_numbers(row, skip=columns.get("seed") if game_id else None)

    def _number(self, row: Row, name: str) -> int | None:
        return number_in(row[self.columns[name]]) if name in self.columns else None

    def _note_numbers(self, row: Row, skip: int | None) -> None:
        """A comma too many or too few moves the id to another column, or splits it up."""
        cells = row.cells()
        spread = re.match(r"[0-9]{1,3}(,[0-9]{3})+", ",".join(cells[self.columns["game_id"] :]))
        for index, cell in enumerate([*cells, spread[0] if spread else ""]):
            if index != skip and len(cell) > 3 and cell.strip()[:1].isdigit():
                self.elsewhere[number_in(cell)] = row

    def find(self, game_id: int) -> Row | None:
        """By its id. If that is rounded or gone, two of its id, seed and totals must still fit."""
        if game_id in self.exact:
            return self.exact[game_id]
        versions = self.games[game_id]
        seeds = _roundings(int(versions[0]["seed"]))
        candidates = [
            (row, self._number(row, "seed") in seeds)
            for rounded in _roundings(game_id)
            for row in self.by_id.get(rounded, ())
            if row not in self.taken
        ]
        candidates += [(row, False) for seed in seeds for row in self.by_seed.get(seed, ())]
        fits = {
            row: same_seed + any(self._same_totals(row, cells) for cells in versions)
            for row, same_seed in candidates
            if row not in self.taken
        }
        if not any(fits.values()):
            return None
        best = max(fits, key=fits.__getitem__)
        self.taken.add(best)
        return best

    def _same_totals(self, row: Row, cells: Cells) -> bool:
        names = self.columns.keys() - {"game_id", "seed", "result"}
        return all(reads_as(row[self.columns[name]], cells[name]) for name in names)

    def check_absent(self, game_id: int) -> None:
        """Stop rather than add a game that may be there already."""
        if row := self.elsewhere.get(game_id):
            raise self.table.error(
                row.line,
                f"{game_id} is not in the column game_id; put it there, or remove the row",
            )
        for row in self.by_seed.get(None, ()):  # which has lost both numbers, as in #####
            spoilt = row not in self.taken and row[self.columns["game_id"]].strip()
            if spoilt and self._same_totals(row, self.games[game_id][-1]):
                cure = f"if it was {game_id}, put that back; if not, clear it"
                raise self.table.error(row.line, f"game_id is {spoilt[:30]!r}; {cure}")
