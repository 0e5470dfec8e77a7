"""The history: the tally, the list of games, and mending one of them."""

from ...storage.history import WITHDRAWN, is_plain
from ..draw import leaves
from ..draw.menus import Row
from ..draw.words import handicap, markers
from . import ending
from .menu import Menu, question
from .page import Leaflet
from .table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...storage.history import Played
    from .table import Action

_AT_A_TIME = 7  # games in the list, since a Pico has no room for them all


def tally(table: Table) -> Leaflet:
    history = table.storage.history

    def go_on() -> None:
        if history.last_games(1):
            table.open(_Games(table))
        else:
            table.back()

    return Leaflet(table, "history", [lambda paint: leaves.chart(paint, history.tally())], go_on)


class _Games(Menu):
    def __init__(self, table: Table) -> None:
        super().__init__(table, "last-games", self._rows)
        self.newer = 0  # how many games come before those that are listed

    def _rows(self) -> list[Row]:
        table = self.table
        games = table.storage.history.last_games(_AT_A_TIME + 1, self.newer)
        rows = [_row(table, played) for played in games[:_AT_A_TIME]]
        if self.newer:
            rows.insert(0, Row(table.say("item", "newer"), lambda: self._turn(-1)))
        if len(games) > _AT_A_TIME:
            rows.append(Row(table.say("item", "older"), lambda: self._turn(1)))
        return rows

    def _turn(self, way: int) -> None:
        self.newer += way * _AT_A_TIME
        self.selected, self.first = 1 if self.newer else 0, 0  # the first game


def _row(table: Table, played: "Played") -> Row:
    say = table.say
    result = say("label" if played.result == WITHDRAWN else "headline", played.result)
    level = say("value", played.level) + ("" if is_plain(played) else "*")
    details = [
        say("foot", "rounds", played.rounds),
        say("note", "totals", *markers(played.fame, played.money)),
    ]
    if played.your_fame is not None:
        details.append(say("foot", "yours", *markers(played.your_fame, played.your_money)))
    summary = "\n".join([result + ", " + level] + details[1:])
    if played.handicap_fame or played.handicap_money:
        extra = handicap(played.handicap_fame, played.handicap_money)
        details.append("* " + say("label", "handicap") + " " + extra)
    if played.own_deck:
        details.append("* " + say("note", "own-deck"))
    return Row(result, lambda: table.open(_mends(table, played, summary)), level, details)


def _mends(table: Table, played: "Played", summary: str) -> Menu:
    """Each returns to the list, which shows the change. Any of them can be taken back there."""
    history, close_to = table.storage.history, len(table.pages)

    def give(result: str = "") -> None:
        if result:
            history.mend(played, result)
            del table.pages[close_to:]
        else:
            table.open(ending.result(table, give, "history"))

    mends: list[tuple[str, Action]] = [("bring-back", lambda: give(history.last_result(played.id)))]
    if played.result != WITHDRAWN:
        mends = [
            ("mend", give),
            ("yours", lambda: ending.your_totals(table, played, close_to)),
            ("withdraw", lambda: give(WITHDRAWN)),
        ]
    return question(table, summary, mends, "history")
