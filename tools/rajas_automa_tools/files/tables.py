"""CSV files as spreadsheets save them. Saving one changes only the cells that were set.

The rows are read anew each time they are wanted: kept, they would take thirty times the file.
"""

import contextlib
import csv
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice, takewhile

from ..errors import UserError
from .disk import MEGABYTE
from .spelling import name_in
from .text_files import LINE_END, TextFile

DELIMITERS = ",;\t|"
_MOST_ABOVE_HEADER = 100
csv.field_size_limit(2 * MEGABYTE)  # so that our own limit comes first, which names the line


@dataclass(slots=True)
class Row:
    line: int
    cells: list[str]  # without the empty ones at its end, which may be thousands
    text: str  # as it is in the file
    end: str

    def __getitem__(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


class Table:
    """The header is the row that names most of the columns. A title would mislead `csv.Sniffer`."""

    def __init__(self, file: TextFile, columns: Collection[str]) -> None:
        self.file, self.error = file, file.error
        most = 0
        for delimiter in DELIMITERS:
            with contextlib.suppress(UserError):  # the wrong delimiter may leave a quote open
                for row in islice(self._read(delimiter), _MOST_ABOVE_HEADER):
                    named = len(set(map(name_in, row.cells)).intersection(columns))
                    if named > most:
                        self.header, self._delimiter, most = row, delimiter, named
        if not most:
            raise self.error(1, f"there is no header; it must name {', '.join(columns)}")
        self.names = [name_in(cell) for cell in self.header.cells]
        self._widest = 0  # a note may stand beyond the last name
        for row in self._read(self._delimiter):
            if row.cells and row.line >= self.header.line:
                self._check_quotes(row)
                self._last_line, self._widest = row.line, max(self._widest, len(row.cells))
        self.changed: dict[int, str] = {}  # the new text of a row, by its line
        self.added: list[str] = []
        self.added_columns: list[str] = []

    def _read(self, delimiter: str) -> Iterator[Row]:
        taken: list[str] = []  # the lines of the row that is being read
        first = 1

        def lines() -> Iterator[str]:
            size = 0
            for line in self.file.lines():
                size = len(line) + size * bool(taken)
                taken.append(line)
                if size > MEGABYTE:
                    raise self._open_quote(first, taken[0])
                yield line
            yield "\n"  # a quote that is left open on the last line takes this in, and so shows

        for cells in csv.reader(lines(), delimiter=delimiter, skipinitialspace=True):
            whole = "".join(taken)
            bare = whole.rstrip("\r\n")
            while cells and not cells[-1]:
                cells.pop()
            yield Row(first, cells, bare, whole[len(bare) :])
            first += len(taken)
            taken.clear()

    def rows(self) -> Iterator[Row]:
        """Those below the header that are not empty."""
        rows = takewhile(lambda row: row.line <= self._last_line, self._read(self._delimiter))
        return (row for row in rows if row.cells and row.line > self.header.line)

    def _as_written(self, row: Row) -> list[str]:
        """The row's cells, with the quotes and spaces that `csv` has taken off them."""
        delimiter = self._delimiter
        pieces = iter(row.text.split(delimiter))
        cells = [delimiter.join(islice(pieces, cell.count(delimiter) + 1)) for cell in row.cells]
        return [*cells, *pieces]

    def _long_cells(self, row: Row) -> Iterator[str]:
        """Those with a line end in them, as they are written."""
        if any(map(LINE_END.search, (row.text, *row.cells[-1:]))):
            pairs = zip(row.cells, self._as_written(row), strict=False)
            yield from (written for cell, written in pairs if LINE_END.search(cell))

    def _open_quote(self, line: int, text: str, more: str = "") -> UserError:
        start = LINE_END.split(text[text.find('"') :], 1)[0].strip()[:30]
        return self.error(line, f"the quote in {start!r} is not closed{more}; remove it")

    def _check_quotes(self, row: Row) -> None:
        for cell in self._long_cells(row):
            if not cell.rstrip().endswith('"') or cell.count('"') % 2:
                raise self._open_quote(row.line, cell)

    def swallowed(self, row: Row) -> Iterator[tuple[list[str], UserError]]:
        """What each note of several lines would be as cells, and the error if that is what it is.

        Two stray quotes make one cell of the rows between them. That is valid CSV, so only the
        caller, who knows what a row looks like, can tell it from a true note.
        """
        for cell in self._long_cells(row):
            cells = LINE_END.sub(self._delimiter, cell).replace('"', "").split(self._delimiter)
            if len(cells) > len(self.names) / 2:
                yield cells, self._open_quote(row.line, cell, " before what looks like another row")

    def _with(self, row: Row, cells: Mapping[int, str]) -> str:
        """Not by `csv.writer`, which would drop the quotes or spaces that keep a note as text."""
        written = self._as_written(row)
        last = len(self.names) - 1 if self.added_columns else max(cells)
        written += [""] * (last + 1 - len(written))
        return self._delimiter.join(cells.get(index, cell) for index, cell in enumerate(written))

    def change(self, row: Row, cells: Mapping[int, str]) -> None:
        self.changed[row.line] = self._with(row, cells)

    def add_column(self, name: str) -> None:
        """Beyond every cell that holds anything."""
        self.names += [""] * (self._widest - len(self.names)) + [name]
        self.added_columns.append(name)
        text = self._with(self.header, {len(self.names) - 1: name})
        self.header = replace(self.header, text=text)
        self.changed[self.header.line] = text

    def add(self, cells: Mapping[int, str]) -> None:
        """A row of cells that need no quotes."""
        width = len(self._as_written(self.header))
        self.added.append(self._delimiter.join(cells.get(index, "") for index in range(width)))

    def save(self) -> None:
        self.file.save(self._as_changed())

    def _as_changed(self) -> Iterator[str]:
        """New rows go above any empty ones at the end, where a spreadsheet shows them."""
        newline = self.header.end or "\r\n"
        for row in self._read(self._delimiter):
            grows = self.added_columns and row.cells and row.line > self.header.line
            text = self._with(row, {}) if grows else row.text
            yield self.changed.get(row.line, text) + row.end
            if row.line == self._last_line and self.added:
                yield "" if row.end else newline
                yield from (text + newline for text in self.added)
