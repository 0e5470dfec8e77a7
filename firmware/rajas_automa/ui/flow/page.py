"""What every page has: live buttons, each with an icon and an action, and a way to draw itself."""

from ..draw import frame
from .table import Table

if False:  # for the type checker
    from ..draw.layout import Layout
    from ..draw.painter import Painter
    from .table import Action

    # By button. `up` and `down` stand for B and X, whichever way round the display has them.
    Keys = dict[str, tuple[str, Action]]


class Page:
    title = ""  # as the texts' [item] names it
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

    def way_back(self) -> "Action | None":
        icon, action = self.live.get("y", ("", None))
        return action if icon == "back" else None

    def heading(self) -> str:
        return self.table.say("item", self.title)

    def refresh(self) -> None:
        """Before it is shown."""
        self.live = self.keys()

    def bar(self, paint: "Painter") -> None:
        frame.title_bar(paint, self.heading())

    def draw(self, paint: "Painter") -> None:
        self.refresh()
        if self.table.unsaved and not self.has_foot:
            frame.unsaved_bar(paint)
        else:
            self.bar(paint)
        for button, (icon, _) in self.live.items():
            frame.tab(paint, paint.layout.button_for.get(button, button), icon)
        self.body(paint)
