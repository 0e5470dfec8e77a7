"""CSV files as spreadsheets save them. Saving one changes only the cells that were set.

The rows are read anew each time they are wanted: kept, they would take thirty times the file.
"""

import csv
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from ..errors import Mistakes, UserError
from .spelling import name_in
from .text_files import LINE_END, TextFile

_DELIMITERS = ",;\t|"
csv.field_size_limit(2**31 - 1)  # a quote that is left open takes in the rest of the file


def pieces(text: str) -> list[str]:
    """All that could be cells in it, whatever the delimiter is."""
    return re.split(f'[{_DELIMITERS}"\r\n]', text)


@dataclass(slots=True)
class CsvRow:
    line: int
    cells: list[str]  # without the empty ones at its end, which may be thousands
    text: str  # as it is in the file
    end: str

    def __getitem__(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


class CsvFile:
    """`columns` has the place of each of the given `names` that the header has."""

    def __init__(self, file: TextFile, names: Sequence[str], needed: Collection[str]) -> None:
        self.file, self.error = file, file.error
        # A title may stand above the header, and sorting may have moved it among the rows.
        named, at = 0, 0
        for number, line in enumerate(file.lines(), 1):
            if len(found := set(map(name_in, pieces(line))).intersection(names)) > named:
                named, at = len(found), number
                self._delimiter = max(_DELIMITERS, key=line.count)
            if named > len(names) / 2:
                break
        if not named:
            raise self.error(1, f"there is no header; it must name {', '.join(names)}")
        self.width = 0  # a note may stand beyond the last name
        for row in filter(lambda row: row.cells, self._read()):
            self._check_quotes(row)
            self._last_line, self.width = row.line, max(self.width, len(row.cells))
            if row.line <= at:
                self.header = row
        self.columns: dict[str, int] = {}
        with Mistakes() as mistakes:
            for name in names:
                with mistakes.noting():
                    self._find_column(name, name in needed)

    def _find_column(self, name: str, is_needed: bool) -> None:
        cells, line = self.header.cells, self.header.line
        places = [at for at, cell in enumerate(cells) if name_in(cell) == name]
        places = [at for at in places if cells[at] == name] or places  # `Result` is the owner's
        if len(places) > 1:
            raise self.error(line, f"the column {name} is there twice; rename one")
        if places:
            self.columns[name] = places[0]
        elif any(re.match(rf"(.*,)?{name}[,;]", cell) for cell in cells):
            raise self.mixed_delimiters(line)
        elif is_needed:
            raise self.error(line, f"the column {name} is missing; put it back")

    def mixed_delimiters(self, line: int) -> UserError:
        cause = "it mixes commas and semicolons, as if each row had been opened as one cell"
        return self.error(line, f"{cause}; in a text editor, part all columns in the same way")

    def _read(self) -> Iterator[CsvRow]:
        taken: list[str] = []  # the lines of the row that is being read
        first = 1

        def lines() -> Iterator[str]:
            for line in self.file.lines():
                taken.append(line)
                yield line
            yield "\n"  # a quote that is left open on the last line takes this in, and so shows

        for cells in csv.reader(lines(), delimiter=self._delimiter, skipinitialspace=True):
            whole = "".join(taken)
            bare = whole.rstrip("\r\n")
            while cells and not cells[-1]:
                cells.pop()
            yield CsvRow(first, cells, bare, whole[len(bare) :])
            first += len(taken)
            taken.clear()

    def rows(self) -> Iterator[CsvRow]:
        """All but the header and the empty ones."""
        return (row for row in self._read() if row.cells and row.line != self.header.line)

    def _as_written(self, row: CsvRow) -> list[str]:
        """The row's cells, with the quotes and spaces that `csv` has taken off them."""
        delimiter, parts = self._delimiter, iter(row.text.split(self._delimiter))
        cells = [delimiter.join(islice(parts, cell.count(delimiter) + 1)) for cell in row.cells]
        return [*cells, *parts]

    def _check_quotes(self, row: CsvRow) -> None:
        if '"' in row.text and LINE_END.search(row.text + row.cells[-1]):
            for cell, written in zip(row.cells, self._as_written(row), strict=False):
                is_closed = written.rstrip().endswith('"') and written.count('"') % 2 == 0
                if LINE_END.search(cell) and not is_closed:
                    raise self.open_quote(row.line, cell)

    def open_quote(self, line: int, cell: str) -> UserError:
        start = '"' + LINE_END.split(cell, 1)[0].strip()[:30]
        return self.error(line, f"the quote in {start!r} is not closed; remove it")

    def lines_with(
        self, changed: Mapping[int, Mapping[str, str]], added: Sequence[Mapping[str, str]]
    ) -> Iterator[str]:
        """The file with some cells changed, by line and column, and with rows added at its end.

        Not by `csv.writer`, which would drop the quotes or spaces that keep a note as text.
        """
        newline, blank = self.header.end or "\r\n", [""] * len(self.header.cells)
        for row in self._read():
            grows = self.header.line in changed and row.cells and row.line > self.header.line
            if grows or row.line in changed:
                row.text = self._with(self._as_written(row), changed.get(row.line, {}))
            yield row.text + row.end
            if row.line == self._last_line and added:  # above a spreadsheet's empty rows
                yield "" if row.end else newline
                yield from (self._with(blank, cells) + newline for cells in added)

    def _with(self, written: list[str], cells: Mapping[str, str]) -> str:
        written = written + [""] * (max(self.columns.values()) + 1 - len(written))
        for name, at in self.columns.items():
            written[at] = cells.get(name, written[at])
        return self._delimiter.join(written)
