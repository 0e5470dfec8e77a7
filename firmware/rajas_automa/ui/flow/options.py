"""The new-game screen and the settings."""

from ...rules import PUBLISHED_DECK
from ...rules.board_values import BOARD_VALUES, is_printed
from ...rules.race import usual_round
from ...storage.settings import SETTINGS, listed_in
from ..draw import menus
from ..draw.colours import MUTED, TEAL
from ..draw.frame import MUST, SHOULD
from ..draw.menus import Row
from ..draw.pack import languages
from ..draw.words import handicap
from . import guides, history
from .menu import LAST, Link, Menu, ask, link, number_row
from .table import Page, Table

if False:  # for the type checker
    from typing import Any

    from ..draw.frame import Note
    from ..draw.painter import Painter
    from .table import Keys


class NewGame(Menu):
    def __init__(self, table: Table) -> None:
        super().__init__(table, "new-game", self._rows, LAST)

    def _rows(self) -> list[Row]:
        table, say, extra = self.table, self.table.say, self.table.settings.handicap()
        self.notes, rows = [_pace(table)], _rows_of(table, "new-game")
        if table.on_phone:  # which has room for the handicap's own menu here
            rows.append(Row(say("item", "handicap"), None, "", [say("question", "handicap")]))
            rows += _rows_of(table, "handicap")
            self.notes += [_no_best(table)] * any(extra)
        else:
            rows.append(link(table, "handicap", _handicaps))
            rows[-1].value = handicap(*extra) if any(extra) else say("value", "off")
        if not is_printed(table.settings.board()):
            rows.append(link(table, "printed", self._ask_for_printed))
            rows[-1].details = [say("note", "not-printed")]
        start = Row(say("item", "start"), table.start)
        if table.storage.deck != PUBLISHED_DECK:
            start.value = say("note", "own-deck")
        return rows + [link(table, "guide", self._guide), start]

    def _to_start(self) -> None:
        self.table.close_menus()
        self.selected, self.top_row, self.rows = LAST, 0, []

    def _guide(self, table: Table) -> guides.SetUpGuide:
        settings = table.settings
        return guides.SetUpGuide(table, settings["navaratnas"], settings["workers"], self._to_start)

    def _ask_for_printed(self, table: Table) -> Menu:
        def use_them() -> None:
            for name, (printed, _) in BOARD_VALUES.items():
                table.settings[name] = printed
            self._to_start()

        return ask(table, "printed", use_them, table.back, "new-game")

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


def _pace(table: Table) -> "Note":
    """What the level, the handicap and the deck come to."""
    settings = table.settings
    money = settings["money_second" if settings["first"] == "you" else "money_first"]
    crosses = usual_round(table.storage.deck, settings["level"], settings.handicap(), money)
    text = ("pace", crosses) if crosses else ("no-pace",)
    return MUST, table.say("small-notes", *text), TEAL


def _no_best(table: Table) -> "Note":
    return SHOULD, table.say("note", "no-best"), MUTED


class _First(Menu):
    """The menu before a game, which has room for a picture."""

    def body(self, paint: "Painter") -> None:
        super().body(paint)
        menus.riverside(paint)


def common_rows(table: Table) -> list[Row]:
    return [
        link(table, "settings", _settings),
        link(table, "history", table.own_history or history.tally),
        link(table, "about", guides.about),
    ]


def _rows_of(table: Table, menu: str) -> list[Row]:
    """A row for each setting that is declared to be in this menu."""
    return [_row(table, name) for name in listed_in(menu) if name not in table.lacks]


def _row(table: Table, name: str) -> Row:
    if name == "language":
        spoken = table.say("value", "language")
        return Link(table.say("choice", name), lambda: table.open(_languages(table)), spoken)
    return Choice(table, name) if SETTINGS[name].steps or table.on_phone else _number(table, name)


def _languages(table: Table) -> Menu:
    """Each in its own name. The list stays open, so a wrong choice is easy to take back."""
    settings, codes = table.settings, languages()

    def row(code: str) -> Row:
        def choose() -> None:
            settings["language"] = code

        row = Row(table.say("language", code), choose)
        row.is_ticked = code == settings["language"]
        return row

    selected = codes.index(settings["language"] if settings["language"] in codes else "en")
    return Menu(table, "language", lambda: [row(code) for code in codes], selected)


class Choice(Row):
    """A setting. A press moves it on to its next choice, and a tap can pick any."""

    def __init__(self, table: Table, name: str) -> None:
        setting, self.table, self.name = SETTINGS[name], table, name
        self.choices, self.chosen = setting.steps or setting.allowed, table.settings[name]
        label = table.say("choice" if setting.steps else "number", name)
        super().__init__(label, self.choose, shown(table, name, self.chosen))

    def choose(self, index: int | None = None) -> None:
        choices, value = self.choices, self.chosen
        if index is None and value in choices:
            index = list(choices).index(value) + 1
        elif index is None:  # sync can set a value between two choices
            index = len([choice for choice in choices if choice < value])
        self.table.settings[self.name] = choices[index % len(choices)]


def shown(table: Table, name: str, value: "Any") -> str:
    """The value of a setting that has choices."""
    if name == "brightness":
        return "%d%%" % value
    if name == "sleep_minutes":
        return table.say("value", "minutes", value) if value else table.say("value", "never")
    if isinstance(value, bool):
        return table.say("value", "on" if value else "off")
    return "%+d" % value if isinstance(value, int) else table.say("value", value)


def _number(table: Table, name: str) -> Row:
    settings = table.settings

    def accept(value: int) -> None:
        settings[name] = value

    return number_row(table, name, settings[name], SETTINGS[name].allowed, accept)


def _settings(table: Table) -> Menu:
    def rows() -> list[Row]:
        rows = _rows_of(table, "settings")
        if "test" not in table.lacks:
            rows.append(link(table, "test", _test_screen))
        return rows + table.own_settings()

    return Menu(table, "settings", rows)


def _test_screen(table: Table) -> Page:
    from .test_screen import TestScreen  # only now, since a Pico has no memory to spare

    return TestScreen(table)


def _handicaps(table: Table) -> Menu:
    def rows() -> list[Row]:
        menu.notes = [_pace(table), _no_best(table)]
        return _rows_of(table, "handicap")

    menu = Menu(table, "handicap", rows, text=[table.say("question", "handicap")])
    return menu
