"""The pages that come unasked: a notice about a stored file, an error, and the last one."""

from ..draw.frame import message
from .page import Leaflet, Page
from .table import Table

if False:  # for the type checker
    from collections.abc import Callable

    from ..draw.layout import Layout
    from ..draw.painter import Painter
    from .page import Keys


def notice(table: Table, what: str, file: str) -> Leaflet:
    return Leaflet(table, "notice", [lambda paint: message(paint, what, file)])


class StoppedPage(Page):
    """It stays on the display when a computer has stopped the firmware, so no button is live."""

    title = "notice"

    def keys(self) -> "Keys":
        return {}

    def body(self, paint: "Painter") -> None:
        message(paint, "stopped", "")


class ErrorPage(Page):
    title = "error"

    def __init__(
        self, table: Table, error: Exception, traced: bool, resume: "Callable[[bool], None]"
    ) -> None:
        super().__init__(table)
        self.detail = "%s: %s" % (type(error).__name__, error)
        self.traced, self.resume = traced, resume

    def keys(self) -> "Keys":
        # The menu is the way out, if the game's own screen keeps failing.
        return {"a": ("next", lambda: self.resume(False)), "y": ("menu", lambda: self.resume(True))}

    def key(self, button: str, layout: "Layout") -> str:
        return "y" if button == "y" else "a"

    def body(self, paint: "Painter") -> None:
        message(paint, "error" if self.traced else "error-unsaved", self.detail)
