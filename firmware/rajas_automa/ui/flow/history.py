"""The history: the tally, the last games, and withdrawing one of them."""

from ..draw import leaves
from ..draw.colours import MUTED, TEAL
from ..draw.frame import MUST
from ..draw.menus import Row
from ..draw.words import handicap, markers
from .menu import Menu, ask
from .page import Leaflet
from .table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...storage.history import Played


def tally(table: Table) -> Leaflet:
    history = table.storage.history

    def go_on() -> None:
        if history.last_games():
            table.open(_last_games(table))
        else:
            table.back()

    return Leaflet(table, "history", [lambda paint: leaves.chart(paint, history.tally())], go_on)


def _last_games(table: Table) -> Menu:
    rows = [_row(table, played) for played in table.storage.history.last_games()]
    menu = Menu(table, "last-games", lambda: rows)
    menu.notes = [(MUST, table.say("note", "withdraw"), TEAL)]
    return menu


def _row(table: Table, played: "Played") -> Row:
    say = table.say
    result, level = say("headline", played.result), say("value", played.level)
    details = [
        say("foot", "rounds", played.rounds),
        say("note", "totals", *markers(played.fame, played.money)),
    ]
    if played.handicap_fame or played.handicap_money:
        extra = handicap(played.handicap_fame, played.handicap_money)
        details.append(say("label", "handicap") + " " + extra)
    row: Row = Row(result, lambda: table.open(_ask_to_withdraw(table, played, row)), level, details)
    return row


def _ask_to_withdraw(table: Table, played: "Played", row: Row) -> Menu:
    def withdraw() -> None:
        table.storage.history.withdraw(played)
        table.back()
        table.back()  # to the tally, which shows the change

    question = ask(table, "withdraw", withdraw, table.back)
    question.title = "history"
    lines = [row.label + ", " + row.value] + list(row.details[:2])
    question.notes = [(MUST, line, MUTED) for line in lines]
    return question
