"""The menu during a game: undo, the endings, this round and the corrections."""

from ..rules import Game
from ..rules.game import RESULTS
from . import guides, options
from .draw_game import area_of, name_of
from .pages import Menu, Row, ask, link, list_of, number_row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .app import App


def game_menu(app: "App", game: Game) -> Menu:
    def rows() -> list[Row]:
        offered = game.offered()
        rows = [Row(app.say("item", "undo"), app.undo, detail=_last_step(app, game))]
        if "you-crossed" in offered:
            rows.append(link(app, "crossed", lambda app: _you_crossed(app, game)))
        rows.append(link(app, "help", lambda app: guides.help_for(app, game)))
        if game._automa.placed or game._automa.stage == "place":
            rows.append(link(app, "round", lambda app: _this_round(app, game)))
        if "done" in offered:
            rows.append(link(app, "correct", lambda app: _corrections(app, game)))
        rows += options.common_rows(app)
        if game._automa.stage != "end":
            rows.append(link(app, "abandon", _abandon))
        return rows

    return Menu(app, "", rows)


def _last_step(app: "App", game: Game) -> str:
    answer, stage = game.answers[-1] if game.answers else "", game._automa.stage
    if answer == "taken":
        word = "full" if game._answered.space in ("quarry", "harbour") else "taken"
        return app.say("step", word, name_of(app.paint, game._answered.space))
    if answer == "done":
        step = "score" if stage == "score" else "turn"
    elif answer in ("empty", "bridge"):
        step = answer
    elif stage in ("over", "end"):
        step = "crossed" if stage == "over" else "result"
    else:
        step = "correction" if answer else "nothing"
    return app.say("step", step)


def _you_crossed(app: "App", game: Game) -> Menu:
    def confirm(*first: str) -> Menu:
        return ask(app, "crossed", lambda: app.answer(*first + ("you-crossed",)), app.close_menus)

    if game._automa.on_last_worker() and "done" in game.offered():
        # If that worker is on the board, its scoring comes before the closing card.
        yes, no = lambda: app.open(confirm("done")), lambda: app.open(confirm())
        return ask(app, "on-board", yes, no, selected=-1)
    return confirm()


def automa_crossed(app: "App") -> Menu:
    return ask(app, "automa-crossed", lambda: app.answer("automa-crossed"), app.close_menus)


def result(app: "App") -> Menu:
    def row(result: str) -> Row:
        return Row(app.say("item", result), lambda: app.answer(result))

    return Menu(app, "", lambda: [row(result) for result in RESULTS], -1, "result")


def _abandon(app: "App") -> Menu:
    return ask(app, "abandon", app.leave_game, app.close_menus, selected=1)


def _this_round(app: "App", game: Game) -> Menu:
    automa, say = game._automa, app.say
    now = [(automa.space, automa.tile, automa.boat)] if automa.stage == "place" else []
    rows = []
    for worker, (space, tile, boat) in enumerate(automa.placed + now):
        label = "%d  %s" % (worker + 1, say("headline", area_of(space)))
        if area_of(space) == "palace":
            label += " " + str(space)[-1]
        if tile or boat:
            detail = say("note", "tile", *tile) if tile else say("note", "boat", boat)
        else:
            detail = say("subtitle", "no-tile" if space == "quarry" else space or "pass")
        rows.append(Row(label, detail=detail))
    return list_of(app, "round", rows)


def _corrections(app: "App", game: Game) -> Menu:
    def row(total: str) -> Row:
        def correct(value: int) -> None:
            app.answer("set %s %d" % (total, value))

        value = getattr(game._automa, total)
        return number_row(app, app.say("number", total), value, game.correctable(total), correct)

    forget = Row(app.say("item", "forget"), lambda: app.answer("forget"))
    return Menu(app, "", lambda: [row("fame"), row("money"), row("workers"), forget])
