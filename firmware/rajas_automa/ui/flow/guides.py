"""Pages to read: the set-up guide, help and the credits."""

from ... import VERSION
from ..draw import frame, leaves
from ..draw.words import area_of
from .page import Leaflet
from .table import Table

if False:  # for the type checker
    from ...rules.view import View
    from ..draw.painter import Painter
    from .page import Drawing, Keys
    from .table import Action


def _pictured(picture: str, caption: str, *values: object) -> "Drawing":
    return lambda paint: leaves.caption(paint, picture, paint.say("caption", caption, *values))


def _rule(topic: str) -> "Drawing":
    return lambda paint: leaves.rule(paint, topic)


def _legend(keys: list[tuple[str, str]]) -> "Drawing":
    return lambda paint: leaves.legend(paint, keys)


def _every_icon() -> "list[Drawing]":
    return [
        _legend([("a", "turn"), ("a", "score"), ("b", "taken"), ("x", "empty"), ("x", "bridge")]),
        _legend([("b", "crossed"), ("b", "deny"), ("a", "ending"), ("a", "result"), ("b", "too")]),
        _legend([("b", "yes-no"), ("b", "yours"), ("x", "change"), ("a", "new"), ("y", "menu")]),
        _legend(
            [("y", "hold"), ("a", "choose"), ("y", "back"), ("b", "up-down"), ("b", "more-less")]
        ),
    ]


class SetUpGuide(Leaflet):
    def __init__(self, table: Table, navaratnas: bool, workers: int, then: "Action") -> None:
        steps = [
            _pictured("two-players", "players"),
            _pictured("pieces", "pieces", workers),
            _pictured("box", "box"),
            _pictured("stacks", "tiles"),
            _pictured("elephant", "elephant"),
            _pictured("finish", "crossing"),
        ]
        if navaratnas:
            steps.insert(3, _pictured("gems", "navaratnas"))
        super().__init__(table, "", steps + _every_icon(), then)

    def bar(self, paint: "Painter") -> None:
        frame.title_bar(paint, paint.say("item", "guide-page", self.leaf + 1, len(self.leaves)))


def of_this_game(table: Table, view: "View") -> Leaflet:
    return SetUpGuide(table, view.setup.navaratnas, view.setup.board["workers"], table.close_menus)


def icons(table: Table) -> Leaflet:
    return Leaflet(table, "help", _every_icon())


def help_for(table: Table, view: "View", keys: "Keys") -> Leaflet:
    topic = "score" if view.is_out_of_workers else view.stage
    topics = [area_of(view.placement.space) if topic == "place" else topic]
    pages = [_rule(name) for name in topics + ["elephant", "race"] * (topic == "score")]
    if topic == "score" and view.bonuses:
        pages.insert(1, lambda paint: leaves.bonus_spaces(paint, view.bonuses))
    pages.append(_legend([(button, keys[button][0]) for button in sorted(keys)] + [("y", "hold")]))
    return Leaflet(table, "", pages, table.close_menus)


def about(table: Table) -> Leaflet:
    game, variant = _pictured("end-won", "game"), _pictured("two-players", "variant")
    return Leaflet(table, "about", [lambda paint: leaves.cover(paint, VERSION), game, variant])
