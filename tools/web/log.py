"""The log, which is the page's history: every game in one list, one game's page, and the export."""

# mypy: disable-error-code="import-not-found"
import browser  # from gadget.js
from listed_history import BLOCK, ListedHistory

from rajas_automa.storage.changes import Played
from rajas_automa.ui.draw.menus import Row
from rajas_automa.ui.flow.history import mend_menu
from rajas_automa.ui.flow.menu import NOTHING, Menu
from rajas_automa.ui.flow.table import Table
from rajas_automa_tools.files.game_cells import COLUMNS, cells_of, game_id

if False:  # for the type checker
    from rajas_automa.ui.flow.table import Keys


class Log(Menu):
    """It has a line for each game. log_sheets.py writes only those that are near the screen."""

    def __init__(self, table: Table) -> None:
        assert isinstance(table.storage.history, ListedHistory)
        self.history = history = table.storage.history
        line = Row("", lambda: table.open(Entry(self, self.selected)))
        super().__init__(table, "history", lambda: [line] * history.length(), NOTHING)

    def keys(self) -> "Keys":
        return dict(super().keys(), export=("", self._export))

    def game(self, line: int) -> Played:
        return self.history.block(line - line % BLOCK)[line % BLOCK]

    def _export(self) -> None:
        """The oldest game comes first, as in history.csv."""
        self.selected = NOTHING  # or the list would scroll back to that line
        seeds: dict[int, int] = {}
        delimiter = browser.delimiter
        lines = [delimiter.join(COLUMNS)]
        for first in reversed(range(0, self.history.length(), BLOCK)):
            for played in reversed(self.history.block(first)):
                cells = cells_of(played, game_id(played.id, played.seed, seeds))
                lines.append(delimiter.join([cells[name] for name in COLUMNS]))
        browser.export("\r\n".join(lines) + "\r\n")


class Entry(Menu):
    """One game, with the gadget's mends. It stays open after a mend, to show the change."""

    def __init__(self, log: Log, line: int) -> None:
        super().__init__(log.table, "history", self._mends, NOTHING)
        self.log, self.line, self.played = log, line, log.game(line)

    def _mends(self) -> list[Row]:
        return mend_menu(self.table, self.played, []).make_rows()

    def refresh(self) -> None:
        if (mended := self.log.game(self.line)) != self.played:
            self.played, self.rows, self.selected = mended, [], NOTHING
        super().refresh()

    def heading(self) -> str:
        return self.played.date[:10] or self.table.say("note", "undated")
