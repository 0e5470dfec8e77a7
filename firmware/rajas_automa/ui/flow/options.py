"""The new-game screen and the settings."""

from ...rules import PUBLISHED_DECK
from ...rules.board_values import MOST_RIVER_SPACES, TRACK
from ...storage.settings import SETTINGS, listed_in
from ..draw import menus
from ..draw.colours import TEAL
from ..draw.frame import MUST
from ..draw.menus import Row
from ..draw.pack import languages
from ..draw.words import handicap
from . import guides, history
from .menu import Menu, link, number_row
from .table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..draw.painter import Painter
    from .page import Keys


class NewGame(Menu):
    def __init__(self, table: Table) -> None:
        self.start_line = len(listed_in("new-game")) + 2
        super().__init__(table, "new-game", self._rows, self.start_line)

    def _rows(self) -> list[Row]:
        table, say = self.table, self.table.say
        extra = table.settings["handicap_fame"], table.settings["handicap_money"]
        harder = link(table, "handicap", _handicaps)
        harder.value = handicap(*extra) if any(extra) else say("value", "off")
        harder.details = [say("note", "handicap")]
        start = Row(say("item", "start"), table.start)
        if table.storage.deck != PUBLISHED_DECK:
            start.value = say("note", "own-deck")
        guide = Row(say("item", "guide"), self._open_guide)
        return _rows_of(table, "new-game") + [harder, guide, start]

    def _open_guide(self) -> None:
        self.table.open(guides.SetUpGuide(self.table, self._end_guide))

    def _end_guide(self) -> None:
        self.table.back()
        self.selected = self.start_line

    def keys(self) -> "Keys":
        keys = super().keys()
        keys["y"] = ("menu", self._open_menu)
        return keys

    def _open_menu(self) -> None:
        table = self.table
        self.rows = []  # they are made anew, since the menu may change the language
        table.open(
            _First(table, "menu", lambda: [link(table, "help", guides.icons)] + common_rows(table))
        )


class _First(Menu):
    """The menu before a game, which has room for a picture."""

    def body(self, paint: "Painter") -> None:
        super().body(paint)
        menus.riverside(paint)


def common_rows(table: Table) -> list[Row]:
    return [
        link(table, "settings", _settings),
        link(table, "history", history.tally),
        link(table, "about", guides.about),
    ]


def _rows_of(table: Table, menu: str) -> list[Row]:
    """A row for each setting that is declared to be in this menu."""
    return [_row(table, name) for name in listed_in(menu) if name not in table.lacks]


def _row(table: Table, name: str) -> Row:
    if name == "language":
        spoken = table.say("value", "language")
        return Row(table.say("choice", name), lambda: table.open(_languages(table)), spoken)
    return _choice(table, name) if SETTINGS[name].steps else _number(table, name)


def _languages(table: Table) -> Menu:
    """Each in its own name. The list stays open, so a wrong choice is easy to take back."""
    settings, codes = table.settings, languages()

    def row(code: str) -> Row:
        def choose() -> None:
            settings["language"] = code

        return Row(table.say("language", code) + " ✓" * (code == settings["language"]), choose)

    selected = codes.index(settings["language"] if settings["language"] in codes else "en")
    return Menu(table, "language", lambda: [row(code) for code in codes], selected)


def _choice(table: Table, name: str) -> Row:
    """A setting that each press moves on to its next choice."""
    settings = table.settings
    value = settings[name]

    def move_on() -> None:
        choices = SETTINGS[name].steps
        if value in choices:
            later = choices[choices.index(value) + 1 :]
        else:  # sync can set a value between two choices
            later = [choice for choice in choices if choice > value]
        settings[name] = (later or choices)[0]

    return Row(table.say("choice", name), move_on, shown(table, name, value))


def shown(table: Table, name: str, value: "Any") -> str:
    """The value of a setting that has choices."""
    if name == "brightness":
        return "%d%%" % value
    if name == "sleep_minutes":
        return table.say("value", "minutes", value) if value else table.say("value", "never")
    if isinstance(value, bool):
        return table.say("value", "on" if value else "off")
    return table.say("value", value)


def _number(table: Table, name: str, allowed: range | None = None) -> Row:
    settings = table.settings

    def accept(value: int) -> None:
        settings[name] = value

    return number_row(table, name, settings[name], allowed or SETTINGS[name].allowed, accept)


def _settings(table: Table) -> Menu:
    def rows() -> list[Row]:
        rows = _rows_of(table, "settings") + [link(table, "board", _board_values)]
        if "test" not in table.lacks:
            rows.append(link(table, "test", guides.TestScreen))
        return rows + table.own_settings()

    return Menu(table, "settings", rows)


def _handicaps(table: Table) -> Menu:
    what_it_does = table.say("question", "handicap")
    menu = Menu(table, "handicap", lambda: _rows_of(table, "handicap"), text=what_it_does)
    menu.notes = [(MUST, table.say("note", "no-best"), TEAL)]
    return menu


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

    menu = Menu(table, "board", rows)
    if table.game:
        menu.notes = [(MUST, table.say("note", "next-game"), TEAL)]
    return menu


def _river_space(table: Table, name: str, place: int) -> Row:
    """One space of a track's list, or the blank after them. Setting it to 0 removes it."""
    settings = table.settings
    spaces = settings[name]
    others = spaces[:place] + spaces[place + 1 :]

    def accept(space: int) -> None:
        settings[name] = sorted(others + ([space] if space else []))

    value = spaces[place] if place < len(spaces) else 0
    row = number_row(table, name, value, TRACK, accept, others)
    row.value = row.value if value else "-"
    return row
