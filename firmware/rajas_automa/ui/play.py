"""The screen that a game is on, and the answer that each button gives."""

from ..rules import Game
from .draw_game import draw_game
from .page import Page
from .painter import Painter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .app import App
    from .page import Keys


class GamePage(Page):
    def __init__(self, app: "App", game: Game) -> None:
        super().__init__(app)
        self.game = game

    def keys(self) -> "Keys":
        app, automa, offered = self.app, self.game._automa, self.game.offered()
        keys: Keys = {"y": ("menu", app.open_menu)}
        if "done" in offered:
            keys["a"] = ("score" if automa.on_last_worker() else "turn", lambda: app.answer("done"))
        elif automa.stage == "over":
            keys["a"] = ("result", app.open_ending)
        elif automa.stage == "end":
            keys["a"] = ("new", app.leave_game)
        if "taken" in offered:
            keys["b"] = ("taken", lambda: app.answer("taken"))
        elif "automa-crossed" in offered:
            keys["b"] = ("crossed", app.open_ending)
        if "empty" in offered:
            keys["x"] = ("empty", lambda: app.answer("empty"))
        elif "bridge" in offered:
            keys["x"] = ("bridge", lambda: app.answer("bridge"))
        return keys

    def body(self, paint: Painter, top: int) -> None:
        draw_game(paint, self.game, self.app.unsaved)
