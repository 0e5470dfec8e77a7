"""The history: the tally, the list of games, and mending one of them."""

from ...rules.cards import LEVELS
from ..draw.colours import MUTED, TEAL
from ..draw.ending import is_doubtful, margin, your_totals
from ..draw.frame import MUST
from ..draw.leaflets import Leaf
from ..draw.menus import Row
from ..draw.words import handicap, markers
from . import ending
from .guides import Leaflet
from .menu import Menu, question
from .table import Table

if False:  # for the type checker
    from ...storage.changes import Played
    from .table import Action

_AT_A_TIME = 7  # games in the list, since a Pico has no room for them all


def tally(table: Table) -> Leaflet:
    history = table.storage.history

    def go_on() -> None:
        if history.last_games(1):
            table.open(_Games(table))
        else:
            table.back()

    return Leaflet(table, "history", [lambda: tally_leaf(table)], go_on)


def tally_leaf(table: Table) -> Leaf:
    say, tally, bars = table.say, table.storage.history.tally(), []
    for level in LEVELS:
        at = tally.levels[level]
        best = say("note", "best", at.best) if at.best else ""
        won = say("note", "won-of", at.wins, at.games)
        bars.append((level, at, say("value", level), won, best))
    notes = [(MUST, say("note", "run", tally.run), TEAL)]
    if marked := sum([at.marked for at in tally.levels.values()]):
        notes.insert(0, (MUST, say("small-notes", "marked", marked), MUTED))
    return Leaf(say("note", "wins"), bars=bars, notes=notes)


class _Games(Menu):
    def __init__(self, table: Table) -> None:
        super().__init__(table, "last-games", self._rows)
        self.newer = 0  # how many games come before those that are listed

    def _rows(self) -> list[Row]:
        table = self.table
        games = table.storage.history.last_games(_AT_A_TIME + 1, self.newer)
        rows = [game_row(table, played) for played in games[:_AT_A_TIME]]
        if self.newer:
            rows.insert(0, Row(table.say("item", "newer"), lambda: self._turn(-1)))
        if len(games) > _AT_A_TIME:
            rows.append(Row(table.say("item", "older"), lambda: self._turn(1)))
        return rows

    def _turn(self, way: int) -> None:
        self.newer += way * _AT_A_TIME
        self.selected, self.top_row = 1 if self.newer else 0, 0  # the first game


def game_row(table: Table, played: "Played") -> Row:
    say = table.say
    result = say("headline", played.verdict)
    level = say("value", played.level) + ("" if played.is_plain else "*")
    details = [
        say("foot", "rounds", played.rounds),
        say("note", "totals", *markers(played.fame, played.money)),
    ]
    if played.your_fame is not None:
        details.append(your_totals(say, played))
    summary = [result + ", " + level] + details[1:]
    if played.your_fame is not None:
        details.append(say("foot", "disagree") if is_doubtful(played) else margin(say, played))
    if played.handicap_fame or played.handicap_money:
        extra = handicap(played.handicap_fame, played.handicap_money)
        details.append("* " + say("label", "handicap") + " " + extra)
    if played.own_deck:
        details.append("* " + say("note", "own-deck"))
    return Row(result, lambda: table.open(mend_menu(table, played, summary)), level, details)


def mend_menu(table: Table, played: "Played", summary: list[str]) -> Menu:
    """Each returns to the page that is open now, which shows the change. Any can be taken back."""
    history, stay = table.storage.history, len(table.pages)

    def ask_result() -> None:
        table.open(ending.ask_result(table, played, stay))

    if played.withdrawn:  # it has no result only if damage has cost it that
        back = ending.mending(table, played, stay, withdrawn=False) if played.result else ask_result
        return question(table, "history", [("bring-back", back)], *summary)
    mends: list[tuple[str, Action]] = [
        ("mend", ask_result),
        ("yours", lambda: ending.your_totals(table, played, stay)),
        ("withdraw", ending.mending(table, played, stay, withdrawn=True)),
    ]
    if history.clock():
        from .dates import ask_date  # only now, since a Pico has no clock and no memory to spare

        mends.append(("date", lambda: ask_date(table, played, stay)))
        summary = summary + [played.date[:10]] * bool(played.date)
    return question(table, "history", mends, *summary)
