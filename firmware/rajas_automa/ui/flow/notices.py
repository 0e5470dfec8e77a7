"""The pages that come unasked: a notice about a stored file, an error, and the last one."""

from ..draw.frame import message
from .table import Page, Table

if False:  # for the type checker
    from collections.abc import Callable

    from ..draw.layout import Layout
    from ..draw.painter import Painter
    from .table import Keys


class Notice(Page):
    title = "notice"

    def __init__(self, table: Table, what: str, detail: str = "") -> None:
        """`what` names its text, and `detail` is a file's name or an error."""
        super().__init__(table)
        self.what, self.detail = what, detail

    def keys(self) -> "Keys":
        return {"a": ("next", self.table.back), "y": ("back", self.table.back)}

    def body(self, paint: "Painter") -> None:
        message(paint, self.what, self.detail)


class StoppedPage(Notice):
    """It stays on the display when a computer has stopped the firmware, so no button is live."""

    def keys(self) -> "Keys":
        return {}


class ErrorPage(Notice):
    title = "error"

    def __init__(
        self, table: Table, error: Exception, traced: bool, resume: "Callable[[bool], None]"
    ) -> None:
        detail = "%s: %s" % (type(error).__name__, error)
        super().__init__(table, "error" if traced else "error-unsaved", detail)
        self.resume = resume

    def keys(self) -> "Keys":
        # The menu is the way out, if the game's own screen keeps failing.
        return {"a": ("next", lambda: self.resume(False)), "y": ("menu", lambda: self.resume(True))}

    def key(self, button: str, layout: "Layout") -> str:
        return "y" if button == "y" else "a"
