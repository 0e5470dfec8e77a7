"""history.csv. It gains rows and mended results, and keeps every byte that the owner put there."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from rajas_automa.rules.game import RESULTS
from rajas_automa.storage.history import UNDONE, WITHDRAWN, Played

from ..files.tables import Row, Table
from ..files.text_files import MEGABYTE, TextFile
from .game_rows import Cells, GameRows, value_of

COLUMNS = (
    *("level", "first", "navaratnas", "deck", "handicap_fame", "handicap_money", "rounds"),
    *("automa_fame", "automa_money", "result", "undos", "seed", "game_id"),
)
NEEDED = ("game_id", "result")


def _cells(played: Played) -> Cells:
    cells = played._asdict() | {
        "navaratnas": "yes" if played.navaratnas else "no",
        "deck": "own" if played.own_deck else "published",
        "automa_fame": played.fame,
        "automa_money": played.money,
        "game_id": played.id,
    }
    return {column: str(cells[column]) for column in COLUMNS}


def _versions(results: Iterable[Played]) -> dict[int, list[Cells]]:
    """For each game, every row that sync may have written for it, the present one last."""
    games: dict[int, list[Cells]] = {}
    for played in results:
        versions = games.setdefault(played.id, [])
        # An undone game has the totals of an earlier turn. Its row keeps the final ones.
        cells = versions[-1] if versions and played.result == UNDONE else _cells(played)
        versions.append(cells | {"result": WITHDRAWN} if played.result == UNDONE else cells)
    return games


class HistoryFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        file = TextFile(path, 50 * MEGABYTE, may_be_absent=True)
        self.table = table = Table(file, COLUMNS, if_empty=",".join(COLUMNS) + "\r\n")
        for name in NEEDED:
            if name not in table.names:
                cure = "put it back, or move the file away to get a new one"
                raise table.error(table.header.line, f"the column {name} is missing; {cure}")
        self.columns = {name: table.names.index(name) for name in COLUMNS if name in table.names}
        self.had_rows = any(row[self.columns["game_id"]].strip() for row in table.rows)
        self.has_a_game_of_the_pico = False
        self.remarks: list[str] = []

    def merge(self, results: Sequence[Played], seen: int) -> None:
        """The first `seen` results were merged before, so only the owner changed their rows."""
        games = _versions(results)
        news = {played.id for played in results[seen:]}
        latest = {played.id: played.result for played in results}
        rows = GameRows(self.table, self.columns, games)
        for game_id, versions in games.items():
            if row := rows.find(game_id):
                self.has_a_game_of_the_pico = True
                if game_id in news:
                    self._mend(row, versions)
            elif latest[game_id] != UNDONE:
                rows.check_absent(game_id)
                self._add(versions[-1])
        lacking = [name for name in COLUMNS if name not in self.columns]
        if lacking and self.table.added:
            self.remarks.append(
                f"{self.path.name} has no column {', '.join(lacking)}, so new rows go without; "
                "if you renamed one, put its name back."
            )

    def _add(self, cells: Cells) -> None:
        at = {index: cells[name] for name, index in self.columns.items()}
        self.table.added.append([at.get(index, "") for index in range(len(self.table.names))])

    def _mend(self, row: Row, versions: list[Cells]) -> None:
        """A cell changes only if it still holds what sync once wrote there."""
        *earlier, present = versions
        changes = {}
        for name, index in self.columns.items():
            if value_of(row[index]) == value_of(present[name]):
                continue
            ours = RESULTS if present[name] == WITHDRAWN else [cells[name] for cells in earlier]
            if value_of(row[index]) in map(value_of, ours):
                changes[index] = present[name]
            elif name == "result":
                self.remarks.append(
                    f"{self.path.name}, line {row.line}: the result is now {present[name]}, "
                    f"but the {row[index][:40]!r} there is kept; change it if you agree."
                )
        if changes:
            self.table.change(row, changes)
