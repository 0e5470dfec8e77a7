"""Pages to read: the set-up guide, help, the history, the credits and the test screen."""

from ... import VERSION
from ..draw import leaves
from ..draw.game import area_of
from ..draw.menus import Row
from .menu import Menu
from .page import Leaflet, Page
from .table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...rules.view import View
    from ..draw.layout import Layout
    from ..draw.painter import Painter
    from .page import Drawing, Keys
    from .table import Action


def _pictured(picture: str, caption: str) -> "Drawing":
    return lambda paint: leaves.caption(paint, picture, caption)


def _legend(icons: list[tuple[str, str]], hold: bool) -> "Drawing":
    keys = [(button, icon, icon) for button, icon in icons] + [("y", "menu", "hold")] * hold
    return lambda paint: leaves.legend(paint, keys)


def set_up(table: Table) -> Leaflet:
    steps = [_pictured("two-players", "players"), _pictured("box", "box")]
    if table.settings["navaratnas"]:
        steps.append(_pictured("gems", "navaratnas"))
    steps += [_pictured("stacks", "tiles"), _pictured("elephant", "elephant")]
    first_icons = [("a", "turn"), ("a", "score"), ("b", "taken"), ("y", "menu")]
    return Leaflet(table, "guide", steps + [_legend(first_icons, True)])


def menu_help(table: Table) -> Leaflet:
    icons = [("a", "choose"), ("b", "up"), ("x", "down"), ("y", "back"), ("y", "menu")]
    return Leaflet(table, "help", [_legend(icons, False)])


def help_for(table: Table, view: "View", keys: "Keys") -> Leaflet:
    topic = area_of(view.placement.space) if view.stage == "place" else view.stage
    legend = _legend(sorted([(button, keys[button][0]) for button in keys]), True)
    return Leaflet(table, "help", [lambda p: leaves.rule(p, topic), legend], table.close_menus)


def history(table: Table) -> Leaflet:
    say, rows = table.say, []
    for played in table.storage.history.last_games():
        detail = "★%d ◉%d" % (played.fame, played.money)
        if played.handicap_fame or played.handicap_money:
            detail += " (%+d/%+d)" % (played.handicap_fame, played.handicap_money)
        rows.append(Row(say("headline", played.result), None, say("value", played.level), detail))

    tally = table.storage.history.tally()
    then = (lambda: table.open(Menu(table, "last-games", lambda: rows))) if rows else None
    return Leaflet(table, "history", [lambda paint: leaves.chart(paint, tally)], then)


def about(table: Table) -> Leaflet:
    credits = [_pictured("end-won", "game"), _pictured("two-players", "variant")]
    return Leaflet(
        table, "about", [lambda paint: leaves.cover(paint, VERSION), credits[0], credits[1]]
    )


class TestScreen(Page):
    pressed = ""
    presses = 0

    def action(self, button: str, layout: "Layout") -> "Action":
        def count() -> None:
            self.presses = self.presses + 1 if button == self.pressed else 1
            self.pressed = button

        return self.table.back if button == "hold" else count

    def draw(self, paint: "Painter") -> None:
        leaves.test_card(paint, self.pressed, self.presses)
