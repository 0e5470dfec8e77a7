"""The new-game screen and the settings."""

from ..rules import PUBLISHED_DECK
from ..rules.board_values import MOST_RIVER_SPACES, TRACK
from ..rules.setup import HANDICAPS
from ..storage.settings import SETTINGS
from . import guides
from .pack import languages
from .pages import Menu, Row, link, number_row
from .painter import CENTRE, Painter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from .app import App
    from .page import Keys

_BRIGHTNESSES = (10, 20, 40, 60, 80, 100)
_SLEEP_MINUTES = (0, 2, 5, 10, 20, 30, 60)


class NewGame(Menu):
    def __init__(self, app: "App") -> None:
        super().__init__(app, "new-game", self._rows, selected=4)
        self.note = "own-deck" if app.storage.deck != PUBLISHED_DECK else ""

    def _rows(self) -> list[Row]:
        app = self.app
        rows = [
            _choice(app, name, SETTINGS[name].allowed) for name in ("level", "first", "navaratnas")
        ]
        return rows + [link(app, "guide", guides.set_up), Row(app.say("item", "start"), app.start)]

    def keys(self) -> "Keys":
        app, keys = self.app, super().keys()
        keys["y"] = ("menu", lambda: app.open(Menu(app, "menu", self._menu_rows)))
        return keys

    def body(self, paint: Painter, top: int) -> None:
        super().body(paint, top)
        if not self.note and not self.app.unsaved:
            paint.picture("riverside", paint.layout.centre, 183, CENTRE)

    def _menu_rows(self) -> list[Row]:
        return common_rows(self.app) + [link(self.app, "help", guides.menu_help)]


def common_rows(app: "App") -> list[Row]:
    return [
        link(app, "settings", _settings),
        link(app, "history", guides.history),
        link(app, "about", guides.about),
    ]


def _choice(app: "App", name: str, choices: "Sequence[Any]") -> Row:
    """A setting that each press moves on to its next choice."""
    settings = app.storage.settings
    value = settings[name]

    def move_on() -> None:
        if value in choices:
            later = choices[choices.index(value) + 1 :]
        else:  # sync can set one in between
            later = [choice for choice in choices if choice > value]
        settings[name] = (later or choices)[0]

    if name == "brightness":
        shown = "%d%%" % value
    elif name == "sleep_minutes":
        shown = app.say("value", "minutes", value) if value else app.say("value", "never")
    elif isinstance(value, bool):
        shown = app.say("value", "on" if value else "off")
    else:
        shown = app.say("value", "language" if name == "language" else value)
    return Row(app.say("choice", name), move_on, shown)


def _number(app: "App", name: str, allowed: range) -> Row:
    settings = app.storage.settings

    def accept(value: int) -> None:
        settings[name] = value

    return number_row(app, app.say("number", name), settings[name], allowed, accept)


def _settings(app: "App") -> Menu:
    codes = languages()

    def rows() -> list[Row]:
        return [
            _choice(app, "language", codes),
            _choice(app, "brightness", _BRIGHTNESSES),
            _choice(app, "sleep_minutes", _SLEEP_MINUTES),
            _choice(app, "upside_down", (False, True)),
            link(app, "board", _board_values),
            link(app, "handicap", _handicaps),
            link(app, "test", guides.TestScreen),
        ]

    return Menu(app, "settings", rows)


def _for_next_game(menu: Menu) -> Menu:
    menu.note = "next-game" if menu.app.game else ""
    return menu


def _handicaps(app: "App") -> Menu:
    def rows() -> list[Row]:
        return [_number(app, name, HANDICAPS) for name in ("handicap_fame", "handicap_money")]

    return _for_next_game(Menu(app, "handicap", rows))


def _board_values(app: "App") -> Menu:
    settings = app.storage.settings

    def rows() -> list[Row]:
        most = SETTINGS["worker_limit"].allowed[-1]
        rows = [
            _number(app, "workers", range(1, settings["worker_limit"] + 1)),
            _number(app, "worker_limit", range(settings["workers"], most + 1)),
        ]
        for name in ("money_first", "money_second", "worker_fame", "worker_money"):
            rows.append(_number(app, name, SETTINGS[name].allowed))
        for name in ("river_fame", "river_money"):
            rows += [_river_space(app, name, place) for place in range(len(settings[name]))]
            if len(settings[name]) < MOST_RIVER_SPACES:
                rows.append(_river_space(app, name, len(settings[name])))
        return rows

    return _for_next_game(Menu(app, "board", rows))


def _river_space(app: "App", name: str, place: int) -> Row:
    """One space of a track's list, or the blank after them. Setting it to 0 removes it."""
    settings = app.storage.settings
    spaces = settings[name]

    def accept(space: int) -> None:
        settings[name] = sorted(spaces[:place] + ([space] if space else []) + spaces[place + 1 :])

    value = spaces[place] if place < len(spaces) else 0
    row = number_row(app, app.say("number", name), value, TRACK, accept)
    row.value = row.value if value else "-"
    return row
