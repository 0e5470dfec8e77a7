"""All that a page needs: the game, the pages that are open, and what it can do to either."""

from ...rules import Game
from ...storage import Storage
from ...storage.saved_game import random_number

if False:  # for the type checker
    from collections.abc import Callable
    from typing import Protocol

    from ...rules.view import View
    from ...storage.changes import Played
    from ..draw.layout import Layout
    from ..draw.menus import Row
    from ..draw.painter import Painter

    Action = Callable[[], object]

    class Screen(Protocol):
        title: str
        leaf: int
        shows_volts: bool

        def draw(self, paint: Painter) -> None: ...

        def key(self, button: str, layout: Layout) -> str: ...

        def action(self, key: str) -> Action | None: ...

        def decides(self, key: str) -> bool: ...

        def repeated(self, key: str) -> Action | None: ...

        def way_back(self) -> Action | None: ...


class Table:
    def __init__(self, storage: Storage, say: "Callable[..., str]") -> None:
        self.storage, self.settings, self.say = storage, storage.settings, say
        self.game: Game | None = None
        self.view: View | None = None
        # The lowest is the game's screen, or the new-game screen. A change to the game closes
        # them all, so no page ever holds an outdated view.
        self.pages: list[Screen] = []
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
        self.own_history: Callable[[Table], Screen] | None = None

    def open(self, page: "Screen") -> None:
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
