"""The new-game screen and the settings."""

from ...rules import PUBLISHED_DECK
from ...rules.board_values import MOST_RIVER_SPACES, TRACK
from ...storage.settings import SETTINGS, listed_in
from ..draw import menus
from ..draw.menus import Row
from ..draw.pack import languages
from . import guides
from .menu import Menu, link, number_row
from .table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..draw.painter import Painter
    from .page import Keys


class NewGame(Menu):
    def __init__(self, table: Table) -> None:
        super().__init__(table, "new-game", self._rows, selected=len(listed_in("new-game")) + 1)
        self.note = "own-deck" if table.storage.deck != PUBLISHED_DECK else ""

    def _rows(self) -> list[Row]:
        table = self.table
        start = Row(table.say("item", "start"), table.start)
        return _rows_of(table, "new-game") + [link(table, "guide", guides.set_up), start]

    def keys(self) -> "Keys":
        keys = super().keys()
        keys["y"] = ("menu", self._open_menu)
        return keys

    def body(self, paint: "Painter") -> None:
        super().body(paint)
        if not self.note and not self.table.unsaved:
            menus.riverside(paint)

    def _open_menu(self) -> None:
        table, self.rows = self.table, []  # the language may change there
        table.open(
            Menu(
                table, "menu", lambda: common_rows(table) + [link(table, "help", guides.menu_help)]
            )
        )


def common_rows(table: Table) -> list[Row]:
    return [
        link(table, "settings", _settings),
        link(table, "history", guides.history),
        link(table, "about", guides.about),
    ]


def _rows_of(table: Table, menu: str) -> list[Row]:
    """A row for each setting that is declared to be in this menu."""
    return [
        _choice(table, name) if SETTINGS[name].steps or name == "language" else _number(table, name)
        for name in listed_in(menu)
    ]


def _choice(table: Table, name: str) -> Row:
    """A setting that each press moves on to its next choice."""
    settings = table.settings
    value = settings[name]

    def move_on() -> None:
        choices = SETTINGS[name].steps or languages()
        if value in choices:
            later = choices[choices.index(value) + 1 :]
        else:  # sync can set one in between
            later = [choice for choice in choices if choice > value]
        settings[name] = (later or choices)[0]

    if name == "brightness":
        shown = "%d%%" % value
    elif name == "sleep_minutes":
        shown = table.say("value", "minutes", value) if value else table.say("value", "never")
    elif isinstance(value, bool):
        shown = table.say("value", "on" if value else "off")
    else:
        shown = table.say("value", "language" if name == "language" else value)
    return Row(table.say("choice", name), move_on, shown)


def _number(table: Table, name: str, allowed: range | None = None) -> Row:
    settings = table.settings

    def accept(value: int) -> None:
        settings[name] = value

    return number_row(table, name, settings[name], allowed or SETTINGS[name].allowed, accept)


def _settings(table: Table) -> Menu:
    def rows() -> list[Row]:
        return _rows_of(table, "settings") + [
            link(table, "board", _board_values),
            link(table, "handicap", _handicaps),
            link(table, "test", guides.TestScreen),
        ]

    return Menu(table, "settings", rows)


def _for_next_game(menu: Menu) -> Menu:
    menu.note = "next-game" if menu.table.game else ""
    return menu


def _handicaps(table: Table) -> Menu:
    return _for_next_game(Menu(table, "handicap", lambda: _rows_of(table, "handicap")))


def _board_values(table: Table) -> Menu:
    settings = table.settings

    def rows() -> list[Row]:
        most = SETTINGS["worker_limit"].allowed[-1]
        rows = [
            _number(table, "workers", range(1, settings["worker_limit"] + 1)),
            _number(table, "worker_limit", range(settings["workers"], most + 1)),
        ]
        for name in ("money_first", "money_second", "worker_fame", "worker_money"):
            rows.append(_number(table, name))
        for name in ("river_fame", "river_money"):
            rows += [_river_space(table, name, place) for place in range(len(settings[name]))]
            if len(settings[name]) < MOST_RIVER_SPACES:
                rows.append(_river_space(table, name, len(settings[name])))
        return rows

    return _for_next_game(Menu(table, "board", rows))


def _river_space(table: Table, name: str, place: int) -> Row:
    """One space of a track's list, or the blank after them. Setting it to 0 removes it."""
    settings = table.settings
    spaces = settings[name]

    def accept(space: int) -> None:
        settings[name] = sorted(spaces[:place] + ([space] if space else []) + spaces[place + 1 :])

    value = spaces[place] if place < len(spaces) else 0
    row = number_row(table, name, value, TRACK, accept)
    row.value = row.value if value else "-"
    return row
