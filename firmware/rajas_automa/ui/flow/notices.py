"""The pages that come unasked: a notice about a stored file, an error, and the last one."""

from ..draw import frame
from ..draw.leaves import message
from .page import Leaflet, Page
from .table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..draw.layout import Layout
    from ..draw.painter import Painter
    from .page import Keys
    from .table import Action


def notice(table: Table, what: str, file: str) -> Leaflet:
    return Leaflet(table, "notice", [lambda paint: message(paint, what, file)])


class StoppedPage(Page):
    """It stays on the display when a computer has stopped the firmware, so no button is live."""

    def keys(self) -> "Keys":
        return {}

    def bar(self, paint: "Painter") -> None:
        frame.title_bar(paint, paint.say("item", "notice"))

    def body(self, paint: "Painter") -> None:
        message(paint, "stopped", "")


class ErrorPage(Page):
    def __init__(
        self, table: Table, error: Exception, traced: bool, resume: "Callable[[bool], None]"
    ) -> None:
        super().__init__(table)
        self.detail = "%s: %s" % (type(error).__name__, error)
        self.traced, self.resume = traced, resume

    def keys(self) -> "Keys":
        # The menu is the way out, if the game's own screen keeps failing.
        return {"a": ("next", lambda: self.resume(False)), "y": ("menu", lambda: self.resume(True))}

    def action(self, button: str, layout: "Layout") -> "Action":
        return self.live["y" if button == "y" else "a"][1]

    def bar(self, paint: "Painter") -> None:
        frame.title_bar(paint, paint.say("item", "error"))

    def body(self, paint: "Painter") -> None:
        message(paint, "error" if self.traced else "error-unsaved", self.detail)
