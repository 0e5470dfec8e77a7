"""history.csv. It gains rows and mended results, and keeps every byte that the owner put there."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from rajas_automa.rules.game import RESULTS
from rajas_automa.storage.changes import Played

from ..errors import Mistakes
from ..files.disk import MEGABYTE
from ..files.tables import Row, Table
from ..files.text_files import TextFile
from .game_rows import Cells, GameRows, number_in, value_of

UNDONE, WITHDRAWN = "undone", "withdrawn"  # in place of a result
YOURS = ("your_fame", "your_money")  # a file from an earlier release gains these
COLUMNS = (
    *("level", "first", "navaratnas", "deck", "handicap_fame", "handicap_money", "rounds"),
    *("automa_fame", "automa_money", "result", "undos", "seed", "game_id"),
    *YOURS,
)
NEEDED = ("game_id", "result")
ENDING = ("rounds", "automa_fame", "automa_money", "result", "undos", *YOURS)  # what may change
LARGEST = 50 * MEGABYTE


def _cells(played: Played) -> Cells:
    cells = played._asdict() | {
        "result": WITHDRAWN if played.withdrawn else played.result,
        "navaratnas": "yes" if played.navaratnas else "no",
        "deck": "own" if played.own_deck else "published",
        "automa_fame": played.fame,
        "automa_money": played.money,
        "game_id": played.id,
    }
    return {column: "" if cells[column] is None else str(cells[column]) for column in COLUMNS}


def _versions(results: Iterable[Played]) -> dict[int, list[Cells]]:
    """For each game, every row that sync may have written for it, the present one last."""
    games: dict[int, list[Cells]] = {}
    for played in results:
        versions = games.setdefault(played.id, [])
        # An undone game has the totals of an earlier turn. Its row keeps the final ones.
        cells = versions[-1] if versions and played.result == UNDONE else _cells(played)
        versions.append(cells | {"result": WITHDRAWN} if played.result == UNDONE else cells)
    return games


def _mended(held: Cells, versions: list[Cells], latest: Played) -> Cells:
    """Those of a row's cells that the game has left behind, each with its present value.

    A game gets another ending only through an undo. So the count of undos tells which ending the
    row has, whoever wrote it and whatever has become of the file since. Mends leave that count.
    """
    *earlier, present = versions
    if (undos := number_in(held.get("undos", ""))) is not None:
        earlier = [cells for cells in earlier if int(cells["undos"]) == undos]
        if not earlier and undos >= latest.undos:
            return {}
        if not earlier and value_of(held["result"]) in (*RESULTS, WITHDRAWN):
            # Another device gave this ending. If the game is now undone, its totals stay.
            theirs = present | {"result": held["result"]} if latest.result == UNDONE else held
            earlier = [theirs | dict.fromkeys(YOURS, "")]  # which the owner may have typed
    return {
        name: present[name]
        for name in held
        if value_of(held[name]) != value_of(present[name])
        and value_of(held[name]) in [value_of(cells[name]) for cells in earlier]
    }


class HistoryFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        file = TextFile(path, if_empty=",".join(COLUMNS) + "\r\n", largest=LARGEST)
        self.table = table = Table(file, COLUMNS)
        with Mistakes() as mistakes:
            for name in NEEDED:
                if name not in table.names:
                    fault = f"the column {name} is missing"
                    cure = "put it back, or move the file away to get a new one"
                    mistakes.note(table.error(table.header.line, f"{fault}; {cure}"))
        for name in YOURS:
            if name not in table.names:
                table.add_column(name)
        self.columns = {name: table.names.index(name) for name in COLUMNS if name in table.names}
        self.has_a_game_of_the_pico = False
        self.remarks: list[str] = []

    def has_rows(self) -> bool:
        return any(row[self.columns["game_id"]].strip() for row in self.table.rows())

    def merge(self, results: Sequence[Played], seen: int) -> None:
        """The owner has been told already about the first `seen` results."""
        games = _versions(results)
        news = {played.id for played in results[seen:]}
        latest = {played.id: played for played in results}
        signs = {name: at for name, at in self.columns.items() if name not in YOURS}
        rows = GameRows(self.table, signs, games)
        self.has_a_game_of_the_pico = bool(rows.found)
        with Mistakes() as mistakes:
            for game_id, versions in games.items():
                if row := rows.found.get(game_id):
                    self._mend(row, versions, latest[game_id], game_id in news)
                elif latest[game_id].result != UNDONE:
                    with mistakes.noting():
                        rows.check_absent(game_id)
                    self.table.add({at: versions[-1][name] for name, at in self.columns.items()})
        lacking = [name for name in COLUMNS if name not in self.columns]
        if lacking and self.table.added:
            self.remarks.append(
                f"{self.path.name} has no column {', '.join(lacking)}, so new rows go without; "
                "if you renamed one, put its name back."
            )

    def _mend(self, row: Row, versions: list[Cells], latest: Played, is_news: bool) -> None:
        held = {name: row[self.columns[name]] for name in ENDING if name in self.columns}
        blanks = {name: versions[-1][name] for name in YOURS if not held[name].strip()}
        filled = {name: cell for name, cell in blanks.items() if cell}
        if changes := filled | _mended(held, versions, latest):
            self.table.change(row, {self.columns[name]: cell for name, cell in changes.items()})
        result = versions[-1]["result"]
        if is_news and value_of((held | changes)["result"]) != result:
            self.remarks.append(
                f"{self.path.name}, line {row.line}: the result is now {result}, "
                f"but the {held['result'][:40]!r} there is kept; change it if you agree."
            )
