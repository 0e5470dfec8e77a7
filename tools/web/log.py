"""The log, which is the page's history: every game in one list, one game's page, and the export."""

# mypy: disable-error-code="import-not-found"
import browser  # from gadget.js
from whole_history import WholeHistory

from rajas_automa.storage.changes import Played
from rajas_automa.ui.draw.menus import Row
from rajas_automa.ui.flow.history import game_row, mend_menu
from rajas_automa.ui.flow.menu import NOTHING, Menu
from rajas_automa.ui.flow.table import Table
from rajas_automa_tools.files.game_cells import COLUMNS, cells_of, game_id

if False:  # for the type checker
    from collections.abc import Sequence

    from rajas_automa.ui.flow.page import Keys


class Log(Menu):
    """It has a line for each game. log_sheets.py writes only those that are near the screen."""

    def __init__(self, table: Table) -> None:
        line = Row("", lambda: table.open(Entry(self, self.selected)))
        super().__init__(table, "history", lambda: [line] * len(self.games()), NOTHING)

    def games(self) -> "Sequence[Played]":
        """The newest first."""
        assert isinstance(history := self.table.storage.history, WholeHistory)
        return history.listed()

    def keys(self) -> "Keys":
        return dict(super().keys(), export=("", self._export))

    def _export(self) -> None:
        self.selected = NOTHING  # or the list would scroll back to that line
        seeds: dict[int, int] = {}
        rows: list[Sequence[str]] = [COLUMNS]
        for played in reversed(self.games()):
            cells = cells_of(played, game_id(played.id, played.seed, seeds))
            rows.append([cells[name] for name in COLUMNS])
        delimiter = browser.delimiter
        browser.export("".join([delimiter.join(row) + "\r\n" for row in rows]))


class Entry(Menu):
    """One game, with the gadget's mends. It stays open after a mend, to show the change."""

    def __init__(self, log: Log, line: int) -> None:
        super().__init__(log.table, "history", list)
        self.log, self.line = log, line

    def refresh(self) -> None:
        played = self.log.games()[self.line]
        if not self.text or played != self.played:
            self.played: Played = played
            self.row = game_row(self.table, played)
            self.text, self.rows, self.selected = self.row.details, [], NOTHING
            self.make_rows = mend_menu(self.table, played, []).make_rows
        super().refresh()

    def heading(self) -> str:
        return self.played.date[:10] or self.table.say("note", "undated")
