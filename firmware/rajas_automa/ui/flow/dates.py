"""Giving a game a date: its year, its month and its day, each on a page."""

from .menu import Number
from .table import Table

if False:  # for the type checker
    from collections.abc import Callable

_YEARS = range(2017, 2100)  # from the year of the solo variant. Each fourth is a leap year


def ask_date(table: Table, had: str, accept: "Callable[[str], object]") -> None:
    """It starts from the date that the game had, or from today. Another day gets no time."""
    start = [int(number) for number in (had or table.storage.history.clock())[:10].split("-")]

    def ask_month(year: int) -> None:
        table.open(Number(table, "month", start[1], range(1, 13), lambda n: ask_day(year, n)))

    def ask_day(year: int, month: int) -> None:
        def keep(day: int) -> None:
            date = "%d-%02d-%02d" % (year, month, day)
            accept(had if had.startswith(date) else date)

        days = (31, 28 + (year % 4 == 0), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)[month - 1]
        table.open(Number(table, "day", start[2], range(1, days + 1), keep))

    table.open(Number(table, "year", max(start[0], _YEARS[0]), _YEARS, ask_month))
