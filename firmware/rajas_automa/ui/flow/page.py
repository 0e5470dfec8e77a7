"""What every page has: live buttons, each with an icon and an action, and a way to draw itself."""

from ..draw import frame
from .table import Table

if False:  # for the type checker
    from collections.abc import Callable

    from ..draw.layout import Layout
    from ..draw.painter import Painter
    from .table import Action

    # By button. `up` and `down` stand for B and X, whichever way round the display has them.
    Keys = dict[str, tuple[str, Action]]
    Drawing = Callable[[Painter], object]


class Page:
    title = ""  # without one, the top bar shows the game
    leaf = 0  # of a page that has several
    stand_ins = {"left": "y", "right": "a", "centre": "a", "hold": "y"}  # buttons that act as keys
    shows_volts = False  # if it does, it is drawn again whenever they change
    has_foot = False  # a failed save is named there, or else in place of the top bar

    def __init__(self, table: Table) -> None:
        self.table = table
        self.live: Keys = {}  # the buttons as the player last saw them

    def keys(self) -> "Keys":
        raise NotImplementedError

    def body(self, paint: "Painter") -> None:
        raise NotImplementedError

    def key(self, button: str, layout: "Layout") -> str:
        """The name that `keys` has for this button."""
        if button in self.live:
            return button
        return self.stand_ins.get(button) or layout.way_of.get(button, button)

    def action(self, key: str) -> "Action | None":
        return self.live[key][1] if key in self.live else None

    def decides(self, key: str) -> bool:
        """Whether it answers, chooses or confirms, and so must be meant for this very screen."""
        return key not in ("up", "down", "y")

    def repeated(self, key: str) -> "Action | None":
        """What it does again and again while it is held."""
        return None

    def action_of_line(self, line: int) -> "Action | None":
        return None

    def way_back(self) -> "Action | None":
        icon, action = self.live.get("y", ("", None))
        return action if icon == "back" else None

    def bar(self, paint: "Painter") -> None:
        if self.title:
            frame.title_bar(paint, paint.say("item", self.title))
        elif self.table.view:
            frame.status_bar(paint, self.table.view, self.table.charge)

    def draw(self, paint: "Painter") -> None:
        if self.table.unsaved and not self.has_foot:
            frame.unsaved_bar(paint)
        else:
            self.bar(paint)
        self.live = self.keys()
        for button, (icon, _) in self.live.items():
            frame.tab(paint, paint.layout.button_for.get(button, button), icon)
        self.body(paint)


class Leaflet(Page):
    """Leaves to read in turn. After the last comes `then`, or else the page that opened it."""

    def __init__(
        self, table: Table, title: str, leaves: "list[Drawing]", then: "Action | None" = None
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
        self.leaves[self.leaf](paint)
