"""The gadget without its hardware: a press becomes an answer, then a picture, then a save.

A front end makes an App and calls `wake`. For a button that can be held it then calls `push`,
`still_down` and `let_go`, and for any other `press`. It calls `idle` when it has time. One that
shows text gives it a `Narrator` for its painter, and one that has clicks or taps hands what they do
to `take`.

A press answers the screen that the player saw, so each comes with its time, `at`, in milliseconds.
A program gives none, and loses no press.
"""

from ..storage import Storage
from .draw.painter import Painter
from .flow.notices import ErrorPage, Notice, StoppedPage
from .flow.play import GamePage, later_pages
from .flow.table import Page, Table

if False:  # for the type checker
    from collections.abc import Callable

    from .flow.table import Action

UNSEEN_MS = 300  # a press that follows so soon cannot be meant for the new screen
HOLD_MS, REPEAT_AFTER_MS, REPEAT_MS = 600, 400, 100
_CLOCK = 0x3FFFFFFF  # after this, a Pico's milliseconds start again from 0


class App:
    page: Page  # the one that is shown, from `wake` on

    def __init__(
        self,
        storage: Storage,
        paint: Painter,
        show: "Callable[[], object]",
        trace_of: "Callable[[Exception], str]",
    ) -> None:
        """`show` is called whenever the painter's canvas holds a new screen."""
        self.storage, self.paint, self.show, self.trace_of = storage, paint, show, trace_of
        self.table = Table(storage, paint.say)
        self.ahead: GamePage | None = None  # the page on the canvas, if A has yet to show it
        self.shown_by = ""  # the button that brought this screen up
        self.shown_at: int | None = None  # and when it did
        self.held, self.held_at, self.repeat_ms = "", 0, 0  # which key, since when, and its pause
        self.y_down_at: int | None = None  # while it may yet be either a tap or a hold

    def wake(self) -> None:
        """Show the screen that the saved game was on."""
        self._carry_out(self._resume)

    def press(self, button: str, at: int | None = None, lasted: int = 0) -> None:
        """`button` is a, b, x, y, `hold` for Y held down, or up, down, left, right or centre.

        A tap on Y or on a phone counts only as the finger lifts, which is `lasted` ms after `at`.
        """
        page, key = self.page, self.page.key(button, self.paint.layout)
        drawn = self.ahead if key == "a" else None
        self.take(page.action(key), button, page.decides(key), at, lasted, drawn)
        self.held, self.held_at, self.repeat_ms = key, at or 0, REPEAT_AFTER_MS

    def push(self, button: str, at: int) -> None:
        self.let_go(at)  # a quick hand presses the next button before Y is up
        if button == "y":
            self.y_down_at = at
        else:
            self.press(button, at)

    def let_go(self, at: int | None) -> None:
        """Without a time, it was not meant, and Y does nothing."""
        since, self.y_down_at, self.held = self.y_down_at, None, ""
        if since is None or at is None:
            return
        if (lasted := (at - since) & _CLOCK) < HOLD_MS:
            self.press("y", since, lasted)
        else:
            self.press("hold", since + HOLD_MS)

    def still_down(self, at: int) -> bool:
        """Hold Y or repeat a key, if it is time. Return whether the button may yet do either."""
        if self.y_down_at is not None:
            if (at - self.y_down_at) & _CLOCK >= HOLD_MS:
                self.let_go(at)
            return self.y_down_at is not None
        action = self.page.repeated(self.held)
        if action and (at - self.held_at) & _CLOCK >= self.repeat_ms:
            self.held_at, self.repeat_ms = at, REPEAT_MS
            self._carry_out(action)
        return action is not None

    def redraw(self) -> None:
        """After a change that no button made. An error stays up until a press."""
        if isinstance(self.page, ErrorPage):
            self._draw(self.page)
        else:
            self._carry_out(lambda: None)

    def show_stopped(self) -> None:
        self._draw(StoppedPage(self.table, "stopped"))

    def idle(self) -> bool:
        """Between presses, count a little of the history. Return whether there was any left."""
        try:
            return not isinstance(self.page, ErrorPage) and self.storage.history.count_on()
        except Exception as error:
            self._show_error(error)
            return False

    def draw_ahead(self) -> None:
        """While the player thinks, draw the screen that A leads to, so that A has only to show it.

        The canvas then differs from the display, so show the present screen again by `redraw`.
        """
        page, game = self.page, self.table.game
        if self.ahead or not (game and isinstance(page, GamePage) and page.onward):
            return
        if page.onward == page.view.evident_result:  # its screen shows what the history then holds
            return
        try:
            ahead = GamePage(self.table, game.view_after(page.onward))
            self.lay_out(ahead)
        except Exception:  # A then draws it in the usual way, and shows the error if it comes again
            return
        self.ahead = ahead

    def take(
        self,
        action: "Action | None",
        button: str,
        decides: bool,
        at: int | None,
        lasted: int = 0,
        drawn: GamePage | None = None,
    ) -> None:
        """A press can come too soon if it decides something, or if its button has just led here."""
        page, leaf, self.held = self.page, self.page.leaf, ""
        if action and not (self.is_too_soon(at) and (decides or button == self.shown_by)):
            self._carry_out(action, drawn)
            if decides or self.page is not page or page.leaf != leaf:
                self.shown_by, self.shown_at = button, None if at is None else at + lasted

    def is_too_soon(self, at: int | None) -> bool:
        shown_at = self.shown_at
        return at is not None and shown_at is not None and (at - shown_at) & _CLOCK < UNSEEN_MS

    def _carry_out(self, action: "Action | None", drawn: GamePage | None = None) -> None:
        """`drawn` is the page that the action leads to, if the canvas holds that already."""
        if not action:
            return
        table = self.table
        try:
            if drawn:
                self._show(drawn)
                action()
                table.open(drawn)
            else:
                action()
                self._draw(self._uppermost())
            # Drawing comes first, so the player never waits for flash, and an answer whose
            # screen cannot be drawn is never stored.
            warned, table.unsaved = table.unsaved, not self.storage.save(table.game)
            if self._open_notices() or warned != table.unsaved:
                self._draw(self._uppermost())
        except Exception as error:
            self._show_error(error)

    def _uppermost(self) -> Page:
        table = self.table
        if not table.pages and table.view:
            table.open(GamePage(table, table.view, table.undone))
        elif not table.pages:
            table.open(later_pages().options.NewGame(table))
        return table.pages[-1]

    def _resume(self, in_menu: bool = False) -> None:
        table = self.table
        # A game that could not be saved exists nowhere else.
        table.set_game(table.game if table.unsaved else self.storage.saved_game.load())
        table.undone = table.game.view_undone() if table.game else None
        page = self._uppermost()
        if in_menu and isinstance(page, GamePage):
            page.open_menu()
        self._open_notices()

    def _open_notices(self) -> bool:
        notices = self.storage.folder.notices
        any_new = bool(notices)
        while notices:
            self.table.open(Notice(self.table, *notices.pop()))
        return any_new

    def _draw(self, page: Page) -> None:
        self.lay_out(page)
        self._show(page)

    def lay_out(self, page: Page) -> None:
        """Put it on the canvas. A front end that shows some pages in its own way overrides this."""
        settings = self.storage.settings
        self.paint.begin(settings["language"], settings["upside_down"])
        page.draw(self.paint)

    def _show(self, page: Page) -> None:
        self.page, self.ahead = page, None
        self.show()

    def _show_error(self, error: Exception) -> None:
        """It stays until a press, so an error that comes again cannot become a loop."""
        self.table.pages = []  # which also frees memory, in case that ran out
        traced = self.storage.folder.save_trace(self.trace_of(error))
        self._draw(ErrorPage(self.table, error, traced, self._resume))
