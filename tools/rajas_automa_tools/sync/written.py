"""`.synced/history.written`: the cells that sync last wrote to each row of history.csv."""

import contextlib
import json
from collections.abc import Iterator
from pathlib import Path

from ..files.disk import is_there, replace, write_file, writing
from ..files.game_cells import COLUMNS
from .game_rows import Cells
from .last_sync import remembered

FORMAT = 1


def _cells(row: str) -> Cells:
    return dict(zip(COLUMNS, row.split(","), strict=True))


class Written:
    """`rows` is by game_id. Each is one text, which takes far less memory than its cells."""

    def __init__(self, path: Path, csv: Path) -> None:
        self.path, self.csv, self.is_new = path, csv, not is_there(path)
        self.rows, self.seeds = {}, {}
        if not self.is_new:
            with remembered(path, FORMAT) as memory:
                # If the new history.csv still lies beside the old, sync was killed before the end.
                new = "staged" in memory and csv.resolve().with_name(memory["staged"])
                for row in memory["before" if new and new.exists() else "rows"]:
                    number = int((cells := _cells(row))["game_id"])
                    self.rows[number], self.seeds[number] = row, int(cells["seed"])
        self._before = [*self.rows.values()]

    def __getitem__(self, number: int) -> Cells:
        return _cells(self.rows[number]) if number in self.rows else {}

    def note(self, number: int, cells: Cells) -> None:
        cells = self[number] | cells
        self.rows[number] = ",".join([cells.get(name, "") for name in COLUMNS])

    def save(self, csv: bytes | None) -> None:
        """With the new history.csv, if there is one."""
        if csv is None:
            return self._store(rows=[*self.rows.values()])
        with writing(self.csv):
            replace(self.csv, csv, self._saved_with)

    @contextlib.contextmanager
    def _saved_with(self, new: Path) -> Iterator[None]:
        """Wherever this stops, the memory and history.csv still agree."""
        now = [*self.rows.values()]
        try:
            self._store(rows=now, before=self._before, staged=new.name)
            yield
        finally:
            self._store(rows=self._before if new.exists() else now)

    def _store(self, **memory: object) -> None:
        write_file(self.path, json.dumps({"format": FORMAT, **memory}).encode())
