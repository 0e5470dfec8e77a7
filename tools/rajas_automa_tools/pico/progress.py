"""A progress bar: redrawn in place on a terminal, and three lines in a log."""

import sys

MARKS = 30


class ProgressBar:
    def __init__(self, label: str, total: int) -> None:
        self.label, self.total = label, total
        self.done = self.marks = 0

    def advance(self, size: int) -> None:
        self.done += size
        before, self.marks = self.marks, MARKS * self.done // self.total
        bar = f"{self.label} [{'#' * self.marks:<{MARKS}}] {100 * self.done // self.total:3}%"
        if sys.stdout.isatty():
            print("\r" + bar, end="\n" * (self.done == self.total), flush=True)
        elif self.marks // 10 > before // 10:
            print(bar, flush=True)
