"""The owner's settings, board values among them, and the owner's own deck."""

from ..rules import PUBLISHED_DECK, Card
from ..rules.board_values import BOARD_VALUES, check_board_value, checked_board
from ..rules.cards import LEVELS, Points, checked_deck
from ..rules.checks import check
from ..rules.setup import FIRST_PLAYERS, HANDICAPS
from .files import DataFile, Folder, tried

if False:  # for the type checker
    from collections.abc import Sequence
    from typing import Any

SETTINGS_FILE = "settings.dat"
DECK_FILE = "deck.dat"
_WRITTEN_LAST = "workers"  # by every release, so a file without it was cut short


class Setting:
    def __init__(self, default: "Any", allowed: "Any", menu: str, steps: "Any" = ()) -> None:
        """`menu` is where the device lists it. With `steps`, a press there moves on to the next."""
        self.default, self.allowed, self.menu = default, allowed, menu
        self.steps = allowed if isinstance(allowed, tuple) else steps


# In the order of the menus. A tuple, since MicroPython's dicts keep no order.
_DECLARED = (
    # Any code is allowed, since another release may have other languages.
    ("language", Setting("en", (), "settings")),
    ("level", Setting("medium", LEVELS, "new-game")),
    ("first", Setting("random", FIRST_PLAYERS, "new-game")),
    ("navaratnas", Setting(False, (False, True), "new-game")),
    ("brightness", Setting(80, range(10, 101), "settings", (10, 20, 40, 60, 80, 100))),
    ("sleep_minutes", Setting(10, range(241), "settings", (0, 2, 5, 10, 20, 30, 60))),
    ("upside_down", Setting(False, (False, True), "settings")),
    ("handicap_fame", Setting(0, HANDICAPS, "handicap")),
    ("handicap_money", Setting(0, HANDICAPS, "handicap")),
)
SETTINGS = {name: Setting(*BOARD_VALUES[name], menu="") for name in BOARD_VALUES}
SETTINGS.update(_DECLARED)
DEFAULTS = {name: SETTINGS[name].default for name in SETTINGS}


def listed_in(menu: str) -> list[str]:
    return [name for name, setting in _DECLARED if setting.menu == menu]


def check_setting(name: str, value: object) -> None:
    if name in BOARD_VALUES:
        check_board_value(name, value)
    elif name != "language":
        check(name, value, SETTINGS[name].allowed)
    elif not (isinstance(value, str) and len(value) == 2 and value.isalpha()):
        raise ValueError("language is %r, but must be a code such as en" % (value,))


def _parse_setting(entry: "list[Any]") -> "tuple[str, Any]":
    name, value = entry
    check_setting(name, value)
    return name, value


class Settings:
    def __init__(self, folder: Folder) -> None:
        self.file = file = DataFile(folder, SETTINGS_FILE)
        stored = dict(file.read(_parse_setting))
        self.values = dict(DEFAULTS, **stored)
        try:
            checked_board(self.board())
        except ValueError:
            self.values["worker_limit"] = self.values["workers"]
            file.damaged = True
        file.expect(_WRITTEN_LAST in stored)
        self.changed = file.damaged
        if self.changed:
            file.set_aside()

    def __getitem__(self, name: str) -> "Any":
        return self.values[name]

    def __setitem__(self, name: str, value: object) -> None:
        self.changed = self.changed or value != self.values[name]
        self.values[name] = value

    def handicap(self) -> Points:
        return Points(self.values["handicap_fame"], self.values["handicap_money"])

    def board(self) -> "dict[str, Any]":
        return {name: self.values[name] for name in BOARD_VALUES}

    def save(self) -> None:
        if self.changed:
            names = sorted(self.values, key=lambda name: (name == _WRITTEN_LAST, name))
            self.file.write([(name, self.values[name]) for name in names])
            self.changed = False


def load_deck(folder: Folder) -> "tuple[Card, ...]":
    """The owner's deck if sync has stored one, or else the published deck."""
    file = DataFile(folder, DECK_FILE)
    decks: list[tuple[Card, ...]] = list(file.read(checked_deck))
    file.expect(decks)
    if file.damaged and tried(file.prepare_to_change):  # or else it is named at the next start
        tried(lambda: save_deck(folder, decks[0]) if decks else file.remove())
    return decks[0] if decks else PUBLISHED_DECK


def save_deck(folder: Folder, deck: "Sequence[Card]") -> None:
    DataFile(folder, DECK_FILE).write([[list(card) for card in deck]])
