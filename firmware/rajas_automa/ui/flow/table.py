"""The table, which holds the game and the pages that are open, and what every such page has."""

from ...rules import Game
from ...storage import Storage
from ...storage.saved_game import random_number
from ..draw import frame
from ..draw.colours import CORAL, GROUND

if False:  # for the type checker
    from collections.abc import Callable

    from ...rules.view import View
    from ...storage.changes import Played
    from ..draw.layout import Layout
    from ..draw.menus import Row
    from ..draw.painter import Painter

    Action = Callable[[], object]
    # By button. `up` and `down` stand for B and X, whichever way round the display has them.
    Keys = dict[str, tuple[str, Action]]


class Table:
    def __init__(self, storage: Storage, say: "Callable[..., str]") -> None:
        self.storage, self.settings, self.say = storage, storage.settings, say
        self.game: Game | None = None
        self.view: View | None = None
        # The lowest is the game's screen, or the new-game screen. A change to the game closes
        # them all, so no page ever holds an outdated view.
        self.pages: list[Page] = []
        self.next_seed: int | None = None
        self.undone: View | None = None  # the game as it was, until the press after an undo
        self.unsaved = False
        # The device sets these two.
        self.charge: int | None = None  # from 0, which is low, to 3. None without a battery
        self.volts: float | None = None
        # A phone has more room. It names the settings that it lacks, and adds pages of its own.
        self.on_phone = False
        self.lacks: tuple[str, ...] = ()
        self.own_settings: Callable[[], list[Row]] = list
        self.own_history: Callable[[Table], Page] | None = None

    def open(self, page: "Page") -> None:
        self.pages.append(page)

    def back(self) -> None:
        self.pages.pop()

    def close_menus(self) -> None:
        del self.pages[1:]

    def set_game(self, game: Game | None) -> None:
        self.game, self.view, self.pages = game, game.view() if game else None, []
        self.undone = None
        if game and game.setup.deck == self.storage.deck:
            self.storage.deck = game.setup.deck  # a Pico has little room for the same cards twice

    def played(self) -> "Played":
        """The finished game as the history has it, which is with any mend."""
        assert self.game
        return self.storage.history.played(self.storage.saved_game.id, self.game)

    def answer(self, *answers: str) -> None:
        assert self.game
        for answer in answers:
            self.game.answer(answer)
        self.set_game(self.game)

    def giving(self, answer: str) -> "Action":
        return lambda: self.answer(answer)

    def undo(self) -> None:
        if self.game and self.game.given:
            before = self.view
            self.answer("undo")
            self.undone = before

    def start(self) -> None:
        settings = self.settings
        seed = random_number() if self.next_seed is None else self.next_seed
        self.next_seed = None
        self.set_game(
            Game(
                seed,
                level=settings["level"],
                first=settings["first"],
                navaratnas=settings["navaratnas"],
                handicap=settings.handicap(),
                board=settings.board(),
                deck=self.storage.deck,
            )
        )

    def leave_game(self) -> None:
        self.set_game(None)


class Page:
    """It has live buttons, each with an icon and an action, and a way to draw itself."""

    title = ""  # as the texts' [item] names it
    leaf = 0  # of a page that has several
    stand_ins = {"left": "y", "right": "a", "centre": "a", "hold": "y"}  # buttons that act as keys
    shows_volts = False  # if it does, it is drawn again whenever they change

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
        if self.table.unsaved:
            frame.title_bar(paint, paint.say("foot", "unsaved"), GROUND, CORAL)
        else:
            frame.title_bar(paint, self.heading())

    def draw(self, paint: "Painter") -> None:
        self.refresh()
        self.bar(paint)
        for button, (icon, _) in self.live.items():
            frame.tab(paint, paint.layout.button_for.get(button, button), icon)
        self.body(paint)
