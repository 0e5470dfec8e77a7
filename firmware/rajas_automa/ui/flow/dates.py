"""Giving a game a date: its year, its month and its day."""

from .ending import mending
from .menu import Numbers
from .table import Table

if False:  # for the type checker
    from ...storage.changes import Played

_YEARS = range(2017, 2100)  # from the year of the solo variant. Each fourth is a leap year


class _Date(Numbers):
    def range_of(self, leaf: int) -> range:
        year, month, _ = self.values
        days = (31, 28 + (year % 4 == 0), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)[month - 1]
        return (_YEARS, range(1, 13), range(1, days + 1))[leaf]


def ask_date(table: Table, played: "Played", stay: int) -> None:
    """It starts from the date that the game had, or from today. Another day gets no time."""
    had = played.date
    start = [int(number) for number in (had or table.storage.history.clock())[:10].split("-")]
    start[0] = max(start[0], _YEARS[0])

    def keep(*numbers: int) -> None:
        date = "%d-%02d-%02d" % numbers
        mending(table, played, stay, date=had if had.startswith(date) else date)()

    table.open(_Date(table, "date", ("year", "month", "day"), start, _YEARS, keep))
