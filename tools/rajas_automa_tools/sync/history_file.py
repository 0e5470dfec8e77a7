"""history.csv, which is the owner's. Sync adds rows, and changes only what it wrote there."""

import re
from collections.abc import Iterator
from pathlib import Path

from rajas_automa.storage.changes import Change

from ..errors import Mistakes
from ..files.csv_file import CsvFile, CsvRow
from ..files.disk import MEGABYTE
from ..files.game_cells import COLUMNS, YOURS
from ..files.spelling import number_in
from ..files.text_files import LINE_END, TextFile
from .game_rows import GROUPS, Cells, differs, once_true, rows_of, value_of
from .histories import Histories
from .memory import LastSync, Written

LARGEST = 50 * MEGABYTE
_UNITS = [10**power for power in range(9, 0, -1)]
_REMARKS = {
    "differs": "differs from the device on {}, and stays so; to take its value, clear the cell.",
    "twice": "has the same game_id on {}, so those rows stay as they are; clear it in the copy.",
    "spoilt": "has ids that a spreadsheet has spoilt, as on {}, so only new games are added; "
    "delete such rows to have them written anew.",
}


def _hiding_place(number: int, strays: dict[int | None, int]) -> int | None:
    """The line of a row that may have had this id, before a narrow column rounded or hid it."""
    for unit in _UNITS:
        if unit < number and (line := strays.get((number + unit // 2) // unit * unit)):
            return line
    return strays.get(None)


class HistoryFile:
    def __init__(self, path: Path, memory: Path) -> None:
        self.path, self.written = path, Written(memory, path)
        file = TextFile(path, if_empty=",".join(COLUMNS) + "\r\n", largest=LARGEST)
        self.csv = csv = CsvFile(file, COLUMNS, needed=("game_id", "result"))
        self._last_column = max(csv.columns.values())
        self.new_columns = [name for name in (*YOURS, "date") if name not in csv.columns]
        csv.columns |= {name: at for at, name in enumerate(self.new_columns, csv.width)}
        self.changed: dict[int, Cells] = {}  # by line
        self.added: list[Cells] = []
        self._lines: dict[str, set[int]] = {kind: set() for kind in _REMARKS}

    def take(self, histories: Histories, last: LastSync) -> None:
        csv, written = self.csv, self.written
        games = dict(rows_of(histories.all, written.seeds))
        found: dict[int, list[CsvRow]] = {}
        strays: dict[int | None, int] = {}  # the line of each other id. None is no number at all
        for row in csv.rows():
            if re.match(r"[\d-]*;(?! )", row[self._last_column]):  # a new cell, and no remark
                raise csv.mixed_delimiters(row.line)
            number = number_in(cell := row[csv.columns["game_id"]])
            if number is not None and number in games:
                found.setdefault(number, []).append(row)
            elif len(row.cells) > 1 and re.search(r"[\d#]", cell):
                strays.setdefault(number, row.line)

        # The games that may have a row, though none has their id.
        missing = (games.keys() - found.keys()) & written.ids(histories.all, last)
        self._check_absent(missing, {row.line for rows in found.values() for row in rows})
        hidden = {one: line for one in missing if (line := _hiding_place(one, strays))}
        self._lines["spoilt"].update(sorted(hidden.values())[:1])
        for number, (key, cells) in games.items():
            if number in found:
                self._update(found[number], number, cells, histories.by_game[key])
            elif len(cells) == len(COLUMNS) and not (hidden and number in written.rows):
                written.note(number, cells)
                if number not in hidden:
                    self.added.append(cells)

    def _check_absent(self, missing: set[int], sound: set[int]) -> None:
        """A stray comma moves an id out of its column, and two stray quotes swallow whole rows."""
        at = self.csv.columns["game_id"]
        with Mistakes() as mistakes:
            for row in self.csv.rows() if missing else ():
                if row.line not in sound or LINE_END.search(row.text):
                    numbers = re.findall(r"\d{1,3}(?:,\d{3}){1,3}\b|\d{4,10}", row.text)
                    # A seed may happen to be some game's id. Beside a whole id, it is a seed.
                    seed = row[at - 1] if re.search(r"#|.{4}", row[at]) else ""
                    ids = {number_in(one) for one in numbers if one != seed}
                    for number in missing & ids:
                        fault = f"{number} is not in the column game_id"
                        cure = "look for a stray comma or quote, or remove the row"
                        mistakes.note(self.csv.error(row.line, f"{fault}; {cure}"))

    def _update(self, rows: list[CsvRow], number: int, now: Cells, its: list[Change]) -> None:
        held = {name: rows[0][at] for name, at in self.csv.columns.items()}
        if number not in self.written.rows:
            self.written.note(number, now if held == now else now | once_true(held, its))
        for group in GROUPS if held != now else ():
            is_on_both_sides = group[0] in held and group[0] in now
            if not is_on_both_sides or (value := value_of(held, group)) == value_of(now, group):
                continue
            if len(rows) > 1:
                self._lines["twice"].update(row.line for row in rows)
            elif not any(value) or value == value_of(self.written[number], group):
                self.changed.setdefault(rows[0].line, {}).update({n: now[n] for n in group})
                self.written.note(number, self.changed[rows[0].line])
            elif differs(held, now, group):
                self._lines["differs"].add(rows[0].line)

    def remarks(self) -> Iterator[str]:
        for kind, lines in self._lines.items():
            if lines:
                some = f"line{'s' * (len(lines) > 1)} {', '.join(map(str, sorted(lines)[:10]))}"
                more = f" and {len(lines) - 10} more" * (len(lines) > 10)
                yield f"{self.path.name} {_REMARKS[kind].format(some + more)}"
        if self.added and (lacking := [one for one in COLUMNS if one not in self.csv.columns]):
            yield (
                f"{self.path.name} has no column {', '.join(lacking)}, so new rows go without; "
                "if you renamed one, put its name back."
            )

    def save(self) -> bool:
        """Return whether the file had to change."""
        csv, names = self.csv, {name: name for name in self.new_columns}
        changed = self.changed | ({csv.header.line: names} if names else {})
        is_due = bool(changed or self.added or csv.file.is_empty)
        if is_due:
            csv.file.save(csv.lines_with(changed, self.added), self.written.saving_with)
        else:
            self.written.save()
        return is_due
