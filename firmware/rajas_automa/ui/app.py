"""The gadget without its hardware: a press becomes an answer, then a picture, then a save."""

from ..rules import Game
from ..storage import Storage
from ..storage.saved_game import random_number
from .draw_frame import BELOW_BAR, key, title_bar
from .page import Page
from .painter import Painter
from .play import GamePage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# A resumed game needs none of the menus, so they are imported where they are first used.


class App:
    def __init__(
        self,
        storage: Storage,
        paint: Painter,
        show: "Callable[[], object]",
        trace_of: "Callable[[Exception], str]",
    ) -> None:
        self.storage, self.paint, self.show, self.trace_of = storage, paint, show, trace_of
        self.say = paint.say
        self.game: Game | None = None
        self.home: Page | None = None  # the game's screen, or the new-game screen
        self.pages: list[Page] = []  # open above it
        self.next_seed: int | None = None
        self.unsaved = False
        self.failed = True  # until `press` has loaded the game

    def press(self, button: str) -> None:
        """Act on a button. The first call, with none, shows the screen that the game was on."""
        try:
            if self.failed:
                self._wake(button)
            else:
                action = self.page().action(button)
                if not action:
                    return
                action()
            self._draw()
            # Drawing comes first, so the player never waits for flash, and an answer whose
            # screen cannot be drawn is never stored.
            warned, self.unsaved = self.unsaved, not self.storage.save(self.game)
            if self._open_notices() or warned != self.unsaved:
                self._draw()
        except Exception as error:
            self._show_error(error)

    def idle(self) -> bool:
        """Between presses, check a little of the history. Return whether there was any left."""
        try:
            return not self.failed and self.storage.history.look_back()
        except Exception as error:
            self._show_error(error)
            return False

    def page(self) -> Page:
        if self.pages:
            return self.pages[-1]
        if self.home is None and self.game:
            self.home = GamePage(self, self.game)
        elif self.home is None:
            from .options import NewGame

            self.home = NewGame(self)
        return self.home

    def _wake(self, button: str) -> None:
        if self.unsaved:
            self._set_game(self.game)  # it exists nowhere else
        else:
            self._set_game(self.storage.saved_game.load())
        self.failed = False
        if button == "y" and self.game:  # the way out, if the game's own screen keeps failing
            self.open_menu()
        self._open_notices()

    def _open_notices(self) -> bool:
        notices = self.storage.folder.notices
        if not notices:
            return False
        from .pages import notice

        while notices:
            self.open(notice(self, *notices.pop()))
        return True

    def _begin_frame(self) -> None:
        settings = self.storage.settings
        self.paint.configure(settings["language"], settings["upside_down"])
        self.paint.clear()

    def _draw(self) -> None:
        self._begin_frame()
        self.page().draw(self.paint)
        self.show()

    def _show_error(self, error: Exception) -> None:
        """It stays until a press, so an error that comes again cannot become a loop."""
        from .draw_pages import message

        self.failed, self.pages, paint = True, [], self.paint
        traced = self.storage.folder.save_trace(self.trace_of(error))
        self._begin_frame()
        title_bar(paint, self.say("item", "error"))
        key(paint, "a", "next", *paint.layout.tabs["a"])
        key(paint, "y", "menu", *paint.layout.tabs["y"])
        text = self.say("notice", "error" if traced else "error-unsaved")
        message(paint, text, "%s: %s" % (type(error).__name__, error), BELOW_BAR)
        self.show()

    # What pages can do

    def open(self, page: Page) -> None:
        self.pages.append(page)

    def open_menu(self) -> None:
        from .game_menus import game_menu

        assert self.game
        self.open(game_menu(self, self.game))

    def open_ending(self) -> None:
        from .game_menus import automa_crossed, result

        assert self.game
        self.open(result(self) if self.game._automa.stage == "over" else automa_crossed(self))

    def back(self) -> None:
        self.pages = self.pages[:-1]

    def close_menus(self) -> None:
        self.pages = []

    def answer(self, *answers: str) -> None:
        assert self.game
        for answer in answers:
            self.game.answer(answer)
        self.close_menus()

    def undo(self) -> None:
        if self.game and self.game.answers:
            self.answer("undo")

    def start(self) -> None:
        settings = self.storage.settings
        seed = random_number() if self.next_seed is None else self.next_seed
        self.next_seed = None
        self._set_game(
            Game(
                seed,
                level=settings["level"],
                first=settings["first"],
                navaratnas=settings["navaratnas"],
                handicap=(settings["handicap_fame"], settings["handicap_money"]),
                board=settings.board(),
                deck=self.storage.deck,
            )
        )

    def leave_game(self) -> None:
        self._set_game(None)

    def _set_game(self, game: Game | None) -> None:
        self.game, self.home, self.pages = game, None, []
