"""Pages to read: the set-up guide, help, the history, the credits and the test screen."""

from .. import VERSION
from ..rules import Game
from . import draw_pages
from .colours import GOLD
from .draw_game import area_of
from .page import Page
from .pages import Leaflet, Row, list_of
from .painter import BODY, CENTRE, TITLE, Painter
from .play import GamePage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .app import App
    from .page import Action
    from .pages import Drawing


def _pictured(picture: str, caption: str) -> "Drawing":
    return lambda paint, top: draw_pages.caption(paint, picture, paint.say("caption", caption), top)


def _legend(icons: list[tuple[str, str]], hold: bool) -> "Drawing":
    def leaf(paint: Painter, top: int) -> None:
        keys = [(button, icon, paint.say("key", icon)) for button, icon in icons]
        if hold:
            keys.append(("y", "menu", paint.say("key", "hold")))
        draw_pages.legend(paint, keys, top)

    return leaf


def set_up(app: "App") -> Leaflet:
    leaves = [_pictured("two-players", "players"), _pictured("box", "box")]
    if app.storage.settings["navaratnas"]:
        leaves.append(_pictured("gems", "navaratnas"))
    leaves += [_pictured("stacks", "tiles"), _pictured("elephant", "elephant")]
    first_icons = [("a", "turn"), ("a", "score"), ("b", "taken"), ("y", "menu")]
    return Leaflet(app, "guide", leaves + [_legend(first_icons, True)])


def menu_help(app: "App") -> Leaflet:
    icons = [("a", "choose"), ("b", "up"), ("x", "down"), ("y", "back"), ("y", "menu")]
    return Leaflet(app, "help", [_legend(icons, False)])


def help_for(app: "App", game: Game) -> Leaflet:
    automa = game._automa
    topic = area_of(automa.space) if automa.stage == "place" else automa.stage

    def rule(paint: Painter, top: int) -> None:
        paint.text(paint.say("item", "help"), paint.layout.left, top + 19, GOLD, font=BODY)
        paint.paragraph(paint.say("help", topic), paint.layout.left, top + 25)

    icons = sorted([(button, key[0]) for button, key in GamePage(app, game).keys().items()])
    return Leaflet(app, "help", [rule, _legend(icons, True)], app.close_menus)


def history(app: "App") -> Leaflet:
    say, rows = app.say, []
    for played in app.storage.history.last_games():
        detail = "★%d ◉%d" % (played.fame, played.money)
        if played.handicap_fame or played.handicap_money:
            detail += " (%+d/%+d)" % (played.handicap_fame, played.handicap_money)
        rows.append(Row(say("headline", played.result), None, say("value", played.level), detail))

    def chart(paint: Painter, top: int) -> None:
        draw_pages.chart(paint, app.storage.history.tally(), top)

    then = (lambda: app.open(list_of(app, "last-games", rows))) if rows else None
    return Leaflet(app, "history", [chart], then)


def about(app: "App") -> Leaflet:
    def cover(paint: Painter, top: int) -> None:
        x = paint.layout.centre
        paint.picture("lotus", x, top + 6, CENTRE)
        paint.text("Rajas", x, top + 72, font=TITLE, align=CENTRE)
        paint.text("Automa " + VERSION, x, top + 96, GOLD, font=BODY, align=CENTRE)
        paint.paragraph(paint.say("caption", "project"), paint.layout.left, top + 105)

    credits = [_pictured("end-won", "game"), _pictured("two-players", "variant")]
    return Leaflet(app, "about", [cover] + credits)


class TestScreen(Page):
    pressed = ""
    presses = 0

    def action(self, button: str) -> "Action":
        def count() -> None:
            self.presses = self.presses + 1 if button == self.pressed else 1
            self.pressed = button

        return self.app.back if button == "hold" else count

    def draw(self, paint: Painter) -> None:
        draw_pages.test_card(paint, self.pressed, self.presses)
