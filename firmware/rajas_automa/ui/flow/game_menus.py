"""The menus around a game: the new game, undo, the endings, this round and the corrections."""

from ...rules.automa import MASTER_BUILDER
from ...rules.game import RESULTS
from ..draw.menus import Row
from ..draw.words import acknowledgement, area_of, headline_of, last_step, very_space
from . import guides, options
from .menu import NOTHING, Menu, ask, link, number_row
from .table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ...rules.view import View
    from .page import Keys


def new_game(table: Table) -> Menu:
    return options.NewGame(table)


def game_menu(table: Table, view: "View", keys: "Callable[[], Keys]") -> Menu:
    def rows() -> list[Row]:
        offered = view.offered
        # Help comes first, since A is the button that a hand presses without looking.
        rows = [link(table, "help", lambda table: guides.help_for(table, view, keys()))]
        if view.last_answer:
            step = acknowledgement(table.say, view) if view.last_answer == "taken" else ""
            rows.append(
                Row(table.say("item", "undo"), table.undo, "", [step or last_step(table.say, view)])
            )
        if "you-crossed" in offered:
            rows.append(link(table, "crossed", lambda table: _you_crossed(table, view)))
        if view.placed or view.stage == "place":
            rows.append(link(table, "round", lambda table: _this_round(table, view)))
        if "done" in offered:
            rows.append(link(table, "correct", lambda table: _corrections(table, view)))
        rows += options.common_rows(table)
        if view.stage != "end":
            rows.append(link(table, "abandon", _abandon))
        return rows

    return Menu(table, "", rows)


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
    """B opens this, and meant "taken" a screen earlier. From nothing, one more B leads to No."""
    yes, no = lambda: table.answer("automa-crossed"), table.close_menus
    return ask(table, "automa-crossed", yes, no, NOTHING)


def result(table: Table) -> Menu:
    def row(result: str) -> Row:
        return Row(table.say("item", result), lambda: table.answer(result))

    return Menu(table, "", lambda: [row(result) for result in RESULTS], NOTHING, "result")


def _abandon(table: Table) -> Menu:
    return ask(table, "abandon", table.leave_game, table.close_menus)


def _this_round(table: Table, view: "View") -> Menu:
    say = table.say
    now = [view.placement] if view.stage == "place" else []
    rows = []
    for worker, (space, tile, boat) in enumerate(view.placed + now):
        area = area_of(space)
        if tile or boat:
            detail = say("note", "tile", *tile) if tile else say("note", "boat", boat)
        elif space in ("quarry", MASTER_BUILDER):
            detail = say("effect", "no-tile")
        elif not space or area == "palace":
            detail = say("subtitle", space or "pass")
        else:
            detail = say("order", very_space(space))
            detail += " " + say("subtitle", space) if area == "balcony" else ""
        rows.append(Row("%d  %s" % (worker + 1, headline_of(say, space)), None, "", [detail]))
    return Menu(table, "round", lambda: rows)


def _corrections(table: Table, view: "View") -> Menu:
    def row(total: str) -> Row:
        def correct(value: int) -> None:
            table.answer("set %s %d" % (total, value))

        value = getattr(view, total)
        return number_row(table, total, value, view.correctable(total), correct)

    def told(answer: str) -> Row:
        return Row(table.say("item", answer), lambda: table.answer(answer))

    rows = [row("fame"), row("money"), row("workers")]
    rows += [told("forget")] if view.past_bridge else [told("passed-bridge"), told("forget")]
    return Menu(table, "", lambda: rows)
