"""What every page has: live buttons, each with an icon and an action, and a way to draw itself."""

from .draw_frame import BELOW_BAR, key, status_bar, title_bar
from .painter import Painter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .app import App

    Action = Callable[[], object]
    Keys = dict[str, tuple[str, Action]]


class Page:
    title = ""  # stands in the top bar when there is no game to show there

    def __init__(self, app: "App") -> None:
        self.app = app

    def keys(self) -> "Keys":
        raise NotImplementedError

    def body(self, paint: Painter, top: int) -> None:
        raise NotImplementedError

    def action(self, button: str) -> "Action | None":
        """`button` is a, b, x, y, `hold` for Y held down, or a way of the joystick."""
        if button == "hold":
            return self.app.undo
        keys = self.keys()
        if self.app.pages or not self.app.game:  # a nudged joystick must not play a turn
            layout = self.app.paint.layout
            ways = {"up": layout.up, "down": layout.down, "left": "y", "right": "a", "centre": "a"}
            button = ways.get(button, button)
        return keys[button][1] if button in keys else None

    def draw(self, paint: Painter) -> None:
        if self.app.game:
            status_bar(paint, self.app.game._automa)
        else:
            title_bar(paint, paint.say("item", self.title))
        for button, (icon, _) in self.keys().items():
            key(paint, button, icon, *paint.layout.tabs[button])
        self.body(paint, BELOW_BAR)
