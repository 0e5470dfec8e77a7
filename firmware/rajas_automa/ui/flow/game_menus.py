"""The menu during a game: undo, the endings, this round and the corrections."""

from ...rules.game import RESULTS
from ..draw.game import area_of, name_of
from ..draw.menus import Row
from . import guides, options
from .menu import NOTHING, Menu, ask, link, number_row
from .table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ...rules.view import View
    from .page import Keys


def game_menu(table: Table, view: "View", keys: "Callable[[], Keys]") -> Menu:
    def rows() -> list[Row]:
        offered = view.offered
        rows = [Row(table.say("item", "undo"), table.undo, detail=_last_step(table, view))]
        if "you-crossed" in offered:
            rows.append(link(table, "crossed", lambda table: _you_crossed(table, view)))
        rows.append(link(table, "help", lambda table: guides.help_for(table, view, keys())))
        if view.placed or view.stage == "place":
            rows.append(link(table, "round", lambda table: _this_round(table, view)))
        if "done" in offered:
            rows.append(link(table, "correct", lambda table: _corrections(table, view)))
        rows += options.common_rows(table)
        if view.stage != "end":
            rows.append(link(table, "abandon", _abandon))
        return rows

    return Menu(table, "", rows)


def _last_step(table: Table, view: "View") -> str:
    answer, stage = view.last_answer, view.stage
    if answer == "taken":
        word = "full" if view.answered.space in ("quarry", "harbour") else "taken"
        return table.say("step", word, name_of(table.say, view.answered.space))
    if answer == "done":
        step = "score" if stage == "score" else "turn"
    elif answer in ("empty", "bridge"):
        step = answer
    elif stage in ("over", "end"):
        step = "crossed" if stage == "over" else "result"
    else:
        step = "correction" if answer else "nothing"
    return table.say("step", step)


def _you_crossed(table: Table, view: "View") -> Menu:
    def confirm(*first: str) -> Menu:
        return ask(
            table, "crossed", lambda: table.answer(*first + ("you-crossed",)), table.close_menus
        )

    if view.on_last_worker and "done" in view.offered:
        # If that worker is on the board, its scoring comes before the closing card.
        yes, no = lambda: table.open(confirm("done")), lambda: table.open(confirm())
        return ask(table, "on-board", yes, no, selected=NOTHING)
    return confirm()


def automa_crossed(table: Table) -> Menu:
    return ask(table, "automa-crossed", lambda: table.answer("automa-crossed"), table.close_menus)


def result(table: Table) -> Menu:
    def row(result: str) -> Row:
        return Row(table.say("item", result), lambda: table.answer(result))

    return Menu(table, "", lambda: [row(result) for result in RESULTS], NOTHING, "result")


def _abandon(table: Table) -> Menu:
    return ask(table, "abandon", table.leave_game, table.close_menus, selected=1)


def _this_round(table: Table, view: "View") -> Menu:
    say = table.say
    now = [view.placement] if view.stage == "place" else []
    rows = []
    for worker, (space, tile, boat) in enumerate(view.placed + now):
        label = "%d  %s" % (worker + 1, say("headline", area_of(space)))
        if area_of(space) == "palace":
            label += " " + str(space)[-1]
        if tile or boat:
            detail = say("note", "tile", *tile) if tile else say("note", "boat", boat)
        else:
            detail = say("subtitle", "no-tile" if space == "quarry" else space or "pass")
        rows.append(Row(label, None, detail=detail))
    return Menu(table, "round", lambda: rows)


def _corrections(table: Table, view: "View") -> Menu:
    def row(total: str) -> Row:
        def correct(value: int) -> None:
            table.answer("set %s %d" % (total, value))

        value = getattr(view, total)
        return number_row(table, total, value, view.correctable(total), correct)

    forget = Row(table.say("item", "forget"), lambda: table.answer("forget"))
    return Menu(table, "", lambda: [row("fame"), row("money"), row("workers"), forget])
