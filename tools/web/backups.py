"""Back up and Restore, as lines of Settings. restore.py works out what a restore does."""

# mypy: disable-error-code="import-not-found"
import browser  # from gadget.js
from restore import OURS, THEIRS, Restore, files_in

from rajas_automa.rules import PUBLISHED_DECK
from rajas_automa.rules.board_values import BOARD_VALUES
from rajas_automa.storage.files import replace
from rajas_automa.storage.settings import SETTINGS
from rajas_automa.ui.draw.menus import Row
from rajas_automa.ui.draw.pack import languages
from rajas_automa.ui.flow.menu import NOTHING, Link, Menu, ask
from rajas_automa.ui.flow.options import shown
from rajas_automa.ui.flow.table import Table
from rajas_automa_tools.files.backup import ID_FILE, Refused, next_id, packed, unpacked

if False:  # for the type checker
    from typing import Any

    from rajas_automa.rules import Card, Game
    from rajas_automa.ui.flow.table import Action, Keys


def rows(table: Table) -> list[Row]:
    def copy(when: str) -> Row:
        def offer_it() -> None:
            offer(table, browser.keptCopy(when), when, is_kept=True)

        return Link(table.say("item", "from-before"), offer_it, "", [when])

    return [
        Row(table.say("item", "back-up"), lambda: browser.backUp(_backup(table))),
        Row(table.say("item", "restore"), lambda: browser.pickFile()),
    ] + [copy(when) for when in browser.keptTimes()]


def _backup(table: Table) -> str:
    folder = table.storage.folder.path
    files = files_in(folder)
    files[ID_FILE] = next_id(files.get(ID_FILE, b""))
    replace(folder + "/" + ID_FILE, [files[ID_FILE]])
    return packed(files, browser.now())


def offer(table: Table, backup: str | None, name: str, is_kept: bool = False) -> None:
    """Say what it will change, and ask. It is None if it was too large to read.

    A copy that release 1.2.0 made `is_kept` under its time, and may come back even if damaged.
    """
    notices, say = table.storage.folder.notices, table.say
    try:
        if backup is None:
            raise Refused("oversized")
        files, made = unpacked(backup)
        restore = Restore(table.storage.folder.path, files, browser.emptyFolder())
        if restore.is_damaged and not is_kept:
            raise Refused("damaged")
    except Refused as refused:
        notices.append(("backup-" + refused.args[0], name))
        return

    def finish(whose_game: str) -> None:
        restore.finish(whose_game)
        if not browser.replace(name if is_kept else ""):
            table.close_menus()
            notices.append(("backup-no-room", name))

    def game(whose: str, label: str) -> Row:
        details = [_game(table, restore.games[whose])]
        return Row(say("item", label), lambda: finish(whose), "", details)

    def which_game() -> None:
        answers = [game(OURS, "here"), game(THEIRS, "in-file")]
        asked = [say("question", "which-game")]
        table.open(Menu(table, "restore", lambda: answers, NOTHING, asked))

    def confirm() -> None:
        whose = restore.whose_game()
        yes = (lambda: finish(whose)) if whose else which_game
        table.open(ask(table, "restore", yes, table.close_menus))

    table.open(_Preview(table, _changes(table, restore, name if is_kept else made), confirm))


class _Preview(Menu):
    """A list that is only read."""

    def __init__(self, table: Table, lines: list[Row], then: "Action") -> None:
        super().__init__(table, "restore", lambda: lines)
        self.then = then

    def keys(self) -> "Keys":
        return dict(super().keys(), a=("next", self.then))


def _changes(table: Table, restore: Restore, made: str) -> list[Row]:
    say, ours, theirs = table.say, restore.ours, restore.theirs
    when = made[:16].replace("T", " ") or say("note", "undated")
    lines = [
        Row(say("item", "made"), None, when),
        Row(say("number", "added"), None, str(restore.added)),
        Row(say("number", "changed"), None, str(restore.changed)),
    ]

    def replaces(label: str, old: str, new: str) -> None:
        lines.append(Row(label, None, old + " → " + new))

    if restore.whose_game() == THEIRS:
        replaces(say("item", "game"), *[_game(table, restore.games[at]) for at in (OURS, THEIRS)])
    if ours.deck != theirs.deck:
        replaces(say("item", "deck"), _deck(table, ours.deck), _deck(table, theirs.deck))
    for name in sorted(SETTINGS):
        if ours.settings[name] != theirs.settings[name]:
            values = [_value(table, name, side.settings[name]) for side in (ours, theirs)]
            replaces(_label(table, name), *values)
            if name in BOARD_VALUES:  # by its name in settings.toml, the one place to change it
                lines[-1].details = [name]
    return lines


def _game(table: Table, game: "Game | None") -> str:
    return table.say("note", "game-in", game.view().round) if game else table.say("note", "no-game")


def _deck(table: Table, deck: "tuple[Card, ...]") -> str:
    is_own = deck != PUBLISHED_DECK
    return table.say("note", "cards", len(deck)) if is_own else table.say("note", "published")


def _label(table: Table, name: str) -> str:
    if SETTINGS[name].menu == "handicap":
        return table.say("item", "handicap") + (" ★" if name == "handicap_fame" else " ◉")
    return table.say("item", "board") if name in BOARD_VALUES else table.say("choice", name)


def _value(table: Table, name: str, value: "Any") -> str:
    if name == "language":
        return table.say("language", value if value in languages() else "en")
    if SETTINGS[name].steps:
        return shown(table, name, value)
    return (", ".join(map(str, value)) or "-") if isinstance(value, list) else str(value)
