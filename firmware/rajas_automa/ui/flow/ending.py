"""From a crossing to the result, and the player's own totals.

Here a button answers a question directly, since holding Y takes a slip back.
"""

from ...rules.board_values import TRACK
from ..draw import ending
from ..draw.leaflets import Leaf
from .guides import Leaflet
from .menu import Menu, Numbers, question
from .table import Table

if False:  # for the type checker
    from ...rules.view import View
    from ...storage.changes import Played
    from ..draw.frame import Note
    from ..draw.painter import Painter
    from .table import Action, Keys


def keys(table: Table, view: "View") -> "Keys":
    """Of a game's screen, once a side has crossed. The page adds Y, and A on to the result."""
    giving = table.giving
    if view.result:
        return {
            "a": ("new", table.leave_game),
            "b": ("yours", lambda: your_totals(table, table.played())),
            "x": ("change", lambda: table.open(ask_result(table, table.played()))),
        }
    if view.both_crossed:
        return {"b": ("yes", giving("won")), "x": ("no", giving("lost"))}
    if view.you_crossed and view.has_crossed:
        return {"b": ("deny", giving("not-crossed"))}
    return {"b": ("crossed" if view.you_crossed else "too", giving("both-crossed"))}


def draw(paint: "Painter", table: Table, view: "View", news: "list[Note]") -> None:
    if view.result:
        ending.draw_result(paint, view, table.played(), news)
    else:
        ending.draw_finale(paint, view, news)


def yours_crossed(table: Table, view: "View") -> None:
    if view.is_out_of_workers:  # its last worker is on the board, so its scoring is due
        table.answer("yours-crossed-after")
    elif view.on_last_worker or (view.stage == "score" and not view.has_crossed):
        table.open(_StepAhead(table, "on-board" if view.on_last_worker else "new-round"))
    else:
        table.answer("yours-crossed")


class _StepAhead(Leaflet):
    """The table may be a step ahead of the screen, with a scoring due or a new round begun."""

    def __init__(self, table: Table, step: str) -> None:
        asked = Leaf(table.say("sentence", step), picture="flag")
        super().__init__(table, "crossed", [lambda: asked])

    def keys(self) -> "Keys":
        return {
            "b": ("yes", self.table.giving("yours-crossed-after")),
            "x": ("no", self.table.giving("yours-crossed")),
            "y": ("back", self.table.back),
        }

    def body(self, paint: "Painter") -> None:
        ending.step_ahead(paint, self.leaves[0]())


# A finished game. Each mend closes the pages above the first `stay`.


def mending(table: Table, played: "Played", stay: int, **mends: object) -> "Action":
    def mend() -> None:
        table.storage.history.mend(played, **mends)
        del table.pages[stay:]

    return mend


def ask_result(table: Table, played: "Played", stay: int = 1) -> Menu:
    answers = [
        (name, mending(table, played, stay, result=name, withdrawn=False))
        for name in ("won", "lost")
    ]
    return question(table, "mend", answers, table.say("question", "result"))


def your_totals(table: Table, played: "Played", stay: int = 1) -> None:
    """They start from the Automa's, which are seldom far off."""

    def keep(*totals: int | None) -> None:
        mending(table, played, stay, yours=list(totals))()

    def enter(*start: int) -> None:
        table.open(Numbers(table, "yours", ("your_fame", "your_money"), list(start), TRACK, keep))

    if played.your_fame is None:
        enter(played.fame, played.money)
    else:
        answers: list[tuple[str, Action]] = [
            ("change-totals", lambda: enter(played.your_fame, played.your_money)),
            ("clear-totals", lambda: keep(None, None)),
        ]
        table.open(question(table, "yours", answers, ending.your_totals(table.say, played)))
