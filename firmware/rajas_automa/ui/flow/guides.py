"""Pages to read: the set-up guide, help, the credits and the test screen."""

from ... import VERSION
from ..draw import frame, leaves
from ..draw.words import area_of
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


def _legend(keys: list[tuple[str, str]]) -> "Drawing":
    return lambda paint: leaves.legend(paint, keys)


def _every_icon() -> "list[Drawing]":
    return [
        _legend([("a", "turn"), ("a", "score"), ("b", "taken"), ("x", "empty"), ("x", "bridge")]),
        _legend([("b", "crossed"), ("a", "result"), ("b", "yours"), ("a", "new"), ("y", "menu")]),
        _legend(
            [("y", "hold"), ("a", "choose"), ("y", "back"), ("b", "up-down"), ("b", "more-less")]
        ),
    ]


class SetUpGuide(Leaflet):
    def __init__(self, table: Table, then: "Action") -> None:
        steps = [
            ("two-players", "players"),
            ("pieces", "pieces"),
            ("box", "box"),
            ("gems", "navaratnas"),  # even if it is off, as it is for whoever reads this first
            ("stacks", "tiles"),
            ("elephant", "elephant"),
            ("finish", "crossing"),
        ]
        super().__init__(table, "", [_pictured(*step) for step in steps] + _every_icon(), then)

    def bar(self, paint: "Painter") -> None:
        frame.title_bar(paint, paint.say("item", "guide-page", self.leaf + 1, len(self.leaves)))


def icons(table: Table) -> Leaflet:
    return Leaflet(table, "help", _every_icon())


def help_for(table: Table, view: "View", keys: "Keys") -> Leaflet:
    topic = area_of(view.placement.space) if view.stage == "place" else view.stage
    pages: list[Drawing] = [lambda paint: leaves.rule(paint, topic)]
    if topic == "score" and view.bonuses:
        pages.append(lambda paint: leaves.bonus_spaces(paint, view.bonuses))
    pages.append(_legend([(button, keys[button][0]) for button in sorted(keys)] + [("y", "hold")]))
    return Leaflet(table, "", pages, table.close_menus)


def about(table: Table) -> Leaflet:
    game, variant = _pictured("end-won", "game"), _pictured("two-players", "variant")
    return Leaflet(table, "about", [lambda paint: leaves.cover(paint, VERSION), game, variant])


class TestScreen(Page):
    shows_volts = True
    pressed = ""
    presses = 0

    def key(self, button: str, layout: "Layout") -> str:
        return button

    def action(self, key: str) -> "Action":
        def count() -> None:
            self.presses = self.presses + 1 if key == self.pressed else 1
            self.pressed = key

        return self.table.back if key == "hold" else count

    def decides(self, key: str) -> bool:
        return False  # it counts every press, so that a switch that bounces shows

    def way_back(self) -> "Action":
        return self.table.back

    def draw(self, paint: "Painter") -> None:
        leaves.test_card(paint, self.pressed, self.presses, self.table.volts)
