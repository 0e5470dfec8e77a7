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
from .menu import Menu, ask, link, number_row
from .table import Table

if False:  # for the type checker
    from typing import Any

    from ..draw.frame import Note
    from ..draw.painter import Painter
    from .page import Keys, Page


class NewGame(Menu):
    def __init__(self, table: Table) -> None:
        super().__init__(table, "new-game", self._rows)
        self._to_start()

    def _rows(self) -> list[Row]:
        table, say = self.table, self.table.say
        self.notes = [_pace(table)]
        harder, extra = link(table, "handicap", _handicaps), table.settings.handicap()
        harder.value = handicap(*extra) if any(extra) else say("value", "off")
        rows = _rows_of(table, "new-game") + [harder]
        if not is_printed(table.settings.board()):
            rows.append(link(table, "printed", self._ask_for_printed))
            rows[-1].details = [say("note", "not-printed")]
        start = Row(say("item", "start"), table.start)
        if table.storage.deck != PUBLISHED_DECK:
            start.value = say("note", "own-deck")
        return rows + [link(table, "guide", self._guide), start]

    def _to_start(self) -> None:
        self.table.close_menus()
        offers_printed = not is_printed(self.table.settings.board())
        self.selected, self.first = len(listed_in("new-game")) + 2 + offers_printed, 0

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


def _test_screen(table: Table) -> "Page":
    from .test_screen import TestScreen  # only now, since a Pico has no memory to spare

    return TestScreen(table)


def _handicaps(table: Table) -> Menu:
    def rows() -> list[Row]:
        menu.notes = [_pace(table), (SHOULD, table.say("note", "no-best"), MUTED)]
        return _rows_of(table, "handicap")

    menu = Menu(table, "handicap", rows, text=table.say("question", "handicap"))
    return menu
