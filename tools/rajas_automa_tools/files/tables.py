"""CSV files as spreadsheets save them. Saving one changes only the cells that were set."""

import csv
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, islice

from ..errors import UserError
from .spelling import name_in
from .text_files import LINE_END, TextFile, lines_of

DELIMITERS = ",;\t|"
_MOST_ABOVE_HEADER = 100
csv.field_size_limit(2**31 - 1)  # a note may be as long as its file


@dataclass(eq=False, slots=True)
class Row:
    line: int
    cells: list[str]
    text: str  # as it is in the file
    end: str

    def __getitem__(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    # A quote that is left open on the last line takes in the extra line end, and so is noticed.
    reader = csv.reader(chain(lines_of(text), "\n"), delimiter=delimiter, skipinitialspace=True)
    lines, done = lines_of(text), 0
    for cells in reader:
        whole = "".join(islice(lines, reader.line_num - done))
        bare = whole.rstrip("\r\n")
        yield Row(done + 1, cells, bare, whole[len(bare) :])
        done = reader.line_num


class Table:
    """The header is the row that names most of the columns. A title would mislead `csv.Sniffer`."""

    def __init__(self, file: TextFile, columns: Collection[str], if_empty: str = "") -> None:
        self.file, self._text = file, if_empty if file.is_empty else file.text
        most = 0
        for delimiter in DELIMITERS:
            for row in islice(_rows(self._text, delimiter), _MOST_ABOVE_HEADER):
                named = len(set(map(name_in, row.cells)).intersection(columns))
                if named > most:
                    self.header, self._delimiter, most = row, delimiter, named
        if not most:
            raise self.error(1, f"there is no header; it must name {', '.join(columns)}")
        self.names = [name_in(cell) for cell in self.header.cells]
        rows = _rows(self._text, self._delimiter)
        self.rows = [row for row in rows if row.line > self.header.line and any(row.cells)]
        for row in (self.header, *self.rows):
            self._check_quotes(row, most)
        self.changed: dict[int, str] = {}  # the new text of a row, by its line
        self.added: list[list[str]] = []  # rows of cells that need no quotes

    def error(self, line: int, message: str) -> UserError:
        return UserError(f"{self.file.path}, line {line}: {message}")

    def _as_written(self, row: Row) -> list[str]:
        """The row's cells, with the quotes and spaces that `csv` has taken off them."""
        delimiter = self._delimiter
        pieces = iter(row.text.split(delimiter))
        return [delimiter.join(islice(pieces, cell.count(delimiter) + 1)) for cell in row.cells]

    def _check_quotes(self, row: Row, width: int) -> None:
        """`csv` reads on from a stray quote to the next, and makes one cell of the rows between."""
        for cell, written in zip(row.cells, self._as_written(row), strict=True):
            if "\n" in cell or "\r" in cell:
                lines = LINE_END.split(written)
                is_closed = written.rstrip().endswith('"') and written.count('"') % 2 == 0
                holds_a_row = any(line.count(self._delimiter) >= width - 1 > 1 for line in lines)
                if holds_a_row or not is_closed:
                    start = lines[0].strip()[:30]
                    raise self.error(row.line, f"the quote in {start!r} is not closed; remove it")

    def change(self, row: Row, cells: Mapping[int, str]) -> None:
        """Not by `csv.writer`, which would drop the quotes or spaces that keep a note as text."""
        written = self._as_written(row) + [""] * (max(cells) + 1 - len(row.cells))
        self.changed[row.line] = self._delimiter.join(
            cells.get(index, cell) for index, cell in enumerate(written)
        )

    def save(self) -> None:
        rows, newline = _rows(self._text, self._delimiter), self.header.end or "\r\n"
        text = "".join(self.changed.get(row.line, row.text) + row.end for row in rows)
        if self.added and not text.endswith(("\r", "\n")):
            text += newline
        self.file.save(text + "".join(self._delimiter.join(row) + newline for row in self.added))
