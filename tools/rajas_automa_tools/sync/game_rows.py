"""Which row of history.csv is which game, even if a spreadsheet has rounded or respelt its id."""

import re
from collections import defaultdict
from collections.abc import Mapping
from decimal import Decimal
from operator import itemgetter

from ..errors import UserError
from ..files.spelling import plain
from ..files.tables import Row, Table

Cells = dict[str, str]
Totals = tuple[int | str, ...]


def number_in(cell: str) -> int | None:
    """41900000 for `41,900,000.00`, `41 900 000`, `4.19E+07`, `'41900000` or `="41900000"`."""
    if not re.search(r"\d", cell):
        return None
    if cell.isdecimal() and len(cell) <= 20:  # as nearly all are, so they skip the slow work below
        return int(cell)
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


class _Game:
    """What the row of a game may hold, if its id is not there as sync wrote it."""

    def __init__(self, versions: list[Cells], totals: set[Totals]) -> None:
        self.id, self.totals = int(versions[0]["game_id"]), totals
        self.ids, self.seeds = _roundings(self.id), _roundings(int(versions[0]["seed"]))
        self.best_fit = 0
        self.doubt: UserError | None = None  # about a row that may be this game's

    def fit(self, game_id: int | None, seed: int | None, totals: Totals) -> int:
        """0 unless two of the three fit. The more they say, the higher it is."""
        signs = (game_id in self.ids, seed in self.seeds, totals in self.totals)
        return 4 * signs[0] + 2 * signs[1] + signs[2] if sum(signs) >= 2 else 0


class GameRows:
    """It keeps only the rows of these games, so its memory does not grow with the file.

    The other rows are another Pico's, the owner's own, or ours with the id spoilt.
    """

    def __init__(
        self, table: Table, columns: Mapping[str, int], games: Mapping[int, list[Cells]]
    ) -> None:
        self.table, self.columns = table, columns
        self.found: dict[int | None, Row] = {}
        for row in table.rows():
            if (game_id := number_in(row[columns["game_id"]])) in games:
                self.found.setdefault(game_id, row)

        self._lacking: dict[int | None, _Game] = {
            game_id: _Game(versions, {self._totals(cells) for cells in versions})
            for game_id, versions in games.items()
            if game_id not in self.found
        }
        # Those games, by each thing that may stand in their rows.
        self._by: dict[tuple[str, object], list[_Game]] = defaultdict(list)
        for game in self._lacking.values():
            for kind, signs in (("id", game.ids), ("seed", game.seeds), ("totals", game.totals)):
                for sign in signs:
                    self._by[kind, sign].append(game)
        exact = {row.line for row in self.found.values()}
        for row in table.rows() if self._lacking else ():
            if row.line not in exact:
                self._offer(row)
            self._note_doubts(row, row.line in exact)

    def _totals(self, cells: Cells) -> Totals:
        names = [name for name in self.columns if name not in ("game_id", "seed", "result")]
        return tuple(value_of(cells[name]) for name in names)

    def _offer(self, row: Row) -> None:
        """Give it to the game that it fits best, of those that have no row that fits as well."""
        cells = {name: row[index] for name, index in self.columns.items()}
        game_id, seed = number_in(cells["game_id"]), number_in(cells.get("seed", ""))
        if game_id is None and seed is None and cells["game_id"].strip():
            # A narrow column can turn both numbers into ###.
            for game in self._by.get(("totals", self._totals(cells)), ()):
                cure = f"if it was {game.id}, put that back; if not, clear it"
                self._doubt(game, row, f"game_id is {cells['game_id'][:30]!r}; {cure}")
        games = self._by.get(("seed", seed) if game_id is None else ("id", game_id), ())
        totals = self._totals(cells) if games else ()
        fits = ((game.fit(game_id, seed, totals), game) for game in games)
        better = ((fit, game) for fit, game in fits if fit > game.best_fit)
        if best := max(better, key=itemgetter(0), default=None):
            fit, game = best
            displaced, self.found[game.id], game.best_fit = self.found.get(game.id), row, fit
            if displaced:
                self._offer(displaced)

    def _note_doubts(self, row: Row, has_its_id: bool) -> None:
        for cells, open_quote in self.table.swallowed(row):
            for number in set(map(number_in, cells)):
                for game in self._by.get(("id", number), ()):
                    game.doubt = game.doubt or open_quote
        if has_its_id:
            return
        # A comma too many or too few moves the id to another column, or splits it up.
        at = self.columns["game_id"]
        split = re.match(r"[0-9]{1,3}(,[0-9]{3})+", ",".join(row.cells[at : at + 5]))
        for index, cell in enumerate([*row.cells, split[0] if split else ""]):
            moved = self._lacking.get(number_in(cell))
            if moved and (index != self.columns.get("seed") or number_in(row[at]) is None):
                cure = "put it there, or remove the row"
                self._doubt(moved, row, f"{moved.id} is not in the column game_id; {cure}")

    def _doubt(self, game: _Game, row: Row, message: str) -> None:
        game.doubt = game.doubt or self.table.error(row.line, message)

    def check_absent(self, game_id: int) -> None:
        """Stop rather than add a game that may be there already."""
        if doubt := self._lacking[game_id].doubt:
            raise doubt
