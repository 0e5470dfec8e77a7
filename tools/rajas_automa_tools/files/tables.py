"""CSV files as spreadsheets save them.

The `csv` module cannot say where a cell is in the file, and reads on past a quote that is never
closed. Sync needs the first to change one cell and no other byte, and must not do the second.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice

from ..errors import UserError
from .text_files import LINE_END, TextFile, name_in

DELIMITERS = ",;\t|"
_MOST_ABOVE_HEADER = 100


@dataclass(eq=False)
class Row:
    line: int
    written: list[str]  # its cells as they are in the file, with their quotes and spaces
    end: str

    def __getitem__(self, index: int) -> str:
        cell = self.written[index] if index < len(self.written) else ""
        quoted = re.fullmatch(r'(?s) *"(.*)"\s*', cell)
        return quoted[1].replace('""', '"') if quoted else cell

    def __setitem__(self, index: int, cell: str) -> None:
        self.written += [""] * (index + 1 - len(self.written))
        self.written[index] = cell

    def cells(self) -> list[str]:
        return [self[index] for index in range(len(self.written))]


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    cell_and_end = re.compile(
        rf'((?: *"(?:[^"]|"")*+")?[^{delimiter}\r\n]*)([{delimiter}]|{LINE_END.pattern}|\Z)'
    )
    line, written = 1, []
    for match in cell_and_end.finditer(text):
        written.append(match[1])
        if match[2] == delimiter:
            continue
        if match[2] or written != [""]:
            yield Row(line, written, match[2])
        line += 1 + len(LINE_END.findall(delimiter.join(written)))
        written = []


class Table:
    """The header is the row that names most of the columns, whatever parts its cells."""

    def __init__(self, file: TextFile, columns: Collection[str], if_empty: str = "") -> None:
        self.file, most = file, 0
        text = file.text if file.text.strip() else if_empty
        for delimiter in DELIMITERS:
            for index, row in enumerate(islice(_rows(text, delimiter), _MOST_ABOVE_HEADER)):
                found = len({name_in(cell) for cell in row.cells()} & set(columns))
                if found > most:
                    self.delimiter, at, most = delimiter, index, found
        if not most:
            raise self.error(1, f"there is no header; it must name {', '.join(columns)}")
        rows = list(_rows(text, self.delimiter))
        self.above, self.header, self.rows = rows[:at], rows[at], rows[at + 1 :]
        self.names = [name_in(cell) for cell in self.header.cells()]
        for row in rows[at:]:
            self._check_quotes(row, most)

    def error(self, line: int, message: str) -> UserError:
        return UserError(f"{self.file.path}, line {line}: {message}")

    def _check_quotes(self, row: Row, width: int) -> None:
        """A stray quote runs on to the next one, and makes one cell of all the rows between."""
        for cell in row.written:
            if not cell.lstrip(" ").startswith('"'):
                continue
            lines = LINE_END.split(cell)
            if len(lines) == 1:
                closed = re.match(r' *"(?:[^"]|"")*+"', cell) is not None
            else:
                holds_a_row = any(line.count(self.delimiter) >= width - 1 > 1 for line in lines)
                closed = cell.rstrip().endswith('"') and not holds_a_row
            if not closed:
                start = lines[0].strip()[:30]
                raise self.error(row.line, f"the quote in {start!r} is not closed; remove it")

    def add(self, cells: list[str]) -> None:
        """These cells must need no quotes."""
        newline, last = self.header.end or "\r\n", (self.rows or [self.header])[-1]
        last.end = last.end or newline
        self.rows.append(Row(last.line + 1, cells, newline))

    def save(self) -> None:
        rows = (*self.above, self.header, *self.rows)
        self.file.save("".join(self.delimiter.join(row.written) + row.end for row in rows))
