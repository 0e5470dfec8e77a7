"""Pages to read: the set-up guide, help and the credits."""

from ... import VERSION
from ..draw import leaflets
from ..draw.leaflets import Leaf
from ..draw.words import area_of
from .table import Page, Table

if False:  # for the type checker
    from collections.abc import Callable, Sequence

    from ...rules.view import View
    from ..draw.painter import Painter
    from .table import Action, Keys

    Lazy = Callable[[], Leaf]  # made as it is shown, since a Pico has no room for them all

# Each is a button and its icon. Two icons that belong together are joined by a dash.
_IN_A_GAME = (
    "a:turn a:score b:taken x:empty x:bridge b:crossed b:deny a:ending a:result b:too"
    " b:yes-no b:yours x:change a:new y:menu y:hold"
)
_IN_A_MENU = " a:choose y:back b:up-down b:more-less"


class Leaflet(Page):
    """Leaves to read in turn. After the last comes `then`, or else the page that opened it."""

    def __init__(
        self, table: Table, title: str, leaves: "list[Lazy]", then: "Action | None" = None
    ) -> None:
        super().__init__(table)
        self.title, self.leaves, self.then = title, leaves, then or table.back

    def keys(self) -> "Keys":
        return {"a": ("next", self._next), "y": ("back", self._back)}

    def _next(self) -> None:
        if self.leaf + 1 < len(self.leaves):
            self.leaf += 1
        else:
            self.then()

    def _back(self) -> None:
        if self.leaf:
            self.leaf -= 1
        else:
            self.table.back()

    def body(self, paint: "Painter") -> None:
        leaflets.draw(paint, self.leaves[self.leaf]())


def _pictured(table: Table, picture: str, caption: str, *values: object) -> "Lazy":
    return lambda: Leaf(table.say("caption", caption, *values), picture=picture)


def _rule(table: Table, topic: str) -> "Lazy":
    return lambda: Leaf(table.say("help", topic))


def _legend(table: Table, keys: "Sequence[str]") -> "Lazy":
    def line(button: str, name: str) -> tuple[str, list[str], str]:
        return button, ["menu"] if name == "hold" else name.split("-"), table.say("key", name)

    return lambda: Leaf(keys=[line(*key.split(":")) for key in keys])


def _every_icon(table: Table) -> "list[Lazy]":
    if table.on_phone:  # where menus have no buttons, and a leaf scrolls
        return [_legend(table, _IN_A_GAME.split())]
    keys = (_IN_A_GAME + _IN_A_MENU).split()
    return [_legend(table, keys[at : at + 5]) for at in range(0, len(keys), 5)]


class SetUpGuide(Leaflet):
    def __init__(self, table: Table, navaratnas: bool, workers: int, then: "Action") -> None:
        steps = [
            _pictured(table, "two-players", "players"),
            _pictured(table, "pieces", "pieces", workers),
            _pictured(table, "box", "box"),
            _pictured(table, "stacks", "tiles"),
            _pictured(table, "elephant", "elephant"),
            _pictured(table, "finish", "crossing"),
        ]
        if navaratnas:
            steps.insert(3, _pictured(table, "gems", "navaratnas"))
        super().__init__(table, "guide-page", steps + _every_icon(table), then)

    def heading(self) -> str:
        return self.table.say("item", self.title, self.leaf + 1, len(self.leaves))


def of_this_game(table: Table, view: "View") -> Leaflet:
    return SetUpGuide(table, view.setup.navaratnas, view.setup.board["workers"], table.close_menus)


def icons(table: Table) -> Leaflet:
    return Leaflet(table, "help", _every_icon(table))


def help_for(table: Table, view: "View", keys: "Keys") -> Leaflet:
    def bonus_spaces() -> Leaf:
        """The space that gave each, so that the player can check it against the board."""
        return Leaf(*[table.say("note", on + "-" + gives, at) for on, at, gives in view.bonuses])

    topic = "score" if view.is_out_of_workers else view.stage
    topics = [area_of(view.placement.space) if topic == "place" else topic]
    pages = [_rule(table, name) for name in topics + ["elephant", "race"] * (topic == "score")]
    if topic == "score" and view.bonuses:
        pages.insert(1, bonus_spaces)
    live = [button + ":" + keys[button][0] for button in sorted(keys)]
    return Leaflet(table, "help", pages + [_legend(table, live + ["y:hold"])], table.close_menus)


def about(table: Table) -> Leaflet:
    def cover() -> Leaf:
        name = "Rajas Automa " + VERSION
        return Leaf(table.say("caption", "project"), picture="lotus", name=name)

    game = _pictured(table, "end-won", "game")
    return Leaflet(table, "about", [cover, game, _pictured(table, "two-players", "variant")])
