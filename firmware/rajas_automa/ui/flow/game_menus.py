"""The menus around a game: the new game, undo, this round and the corrections."""

from ...rules.board_values import TRACK
from ..draw.colours import MUTED
from ..draw.frame import MUST
from ..draw.menus import Row
from ..draw.words import acknowledgement, detail_of, headline_of, last_step
from . import ending, guides, options
from .menu import Menu, ask, link, number_row
from .table import Table

if False:  # for the type checker
    from ...rules.view import View
    from .table import Keys


class GameMenu(Menu):
    def __init__(self, table: Table, view: "View", game_keys: "Keys") -> None:
        super().__init__(table, "menu", self._rows)
        self.view, self.game_keys = view, game_keys

    def heading(self) -> str:
        return self.table.say("label", "level", self.table.say("value", self.view.setup.level))

    def _rows(self) -> list[Row]:
        table, view, say = self.table, self.view, self.table.say
        self.notes = [(MUST, say("note", "seed", view.setup.seed), MUTED)]
        # Help comes first, since A is the button that a hand presses without looking.
        rows = [link(table, "help", guides.help_for, view, self.game_keys)]
        if view.last_answer:
            step = acknowledgement(say, view) if view.last_answer == "taken" else ""
            rows.append(Row(say("item", "undo"), table.undo, "", [step or last_step(say, view)]))
        if "you-crossed" in view.offered:
            rows.append(Row(say("item", "crossed"), lambda: ending.yours_crossed(table, view)))
        if view.placed or view.stage == "place":
            rows.append(link(table, "round", _this_round, view))
        if "done" in view.offered:
            rows.append(link(table, "correct", _corrections, view))
        rows.append(link(table, "guide", guides.of_this_game, view))
        rows += options.common_rows(table)
        if view.stage != "end":
            rows.append(link(table, "abandon", ask, "abandon", table.leave_game, table.close_menus))
        return rows


def _this_round(table: Table, view: "View") -> Menu:
    say = table.say
    now = [view.placement] if view.stage == "place" and not view.is_out_of_workers else []
    rows = [
        Row("%d  %s" % (worker + 1, headline_of(say, at.space)), None, "", [detail_of(say, at)])
        for worker, at in enumerate(view.placed + now)
    ]
    return Menu(table, "round", lambda: rows)


def _corrections(table: Table, view: "View") -> Menu:
    def row(total: str) -> Row:
        def correct(value: int) -> None:
            table.answer("correct %s %d" % (total, value))

        return number_row(table, total, getattr(view, total), TRACK, correct)

    told = ("before-bridge" if view.past_bridge else "passed-bridge", "forget")
    rows = [row("fame"), row("money")]
    rows += [Row(table.say("item", answer), table.giving(answer)) for answer in told]
    return Menu(table, "correct", lambda: rows)
