"""Back up and Restore, as lines of Settings. A backup is read by the firmware's own storage."""

# mypy: disable-error-code="import-not-found"
import os

import browser  # from gadget.js

from rajas_automa.rules import PUBLISHED_DECK
from rajas_automa.storage import Storage
from rajas_automa.storage.files import replace
from rajas_automa.ui.draw.colours import GOLD
from rajas_automa.ui.draw.layout import BELOW_BAR
from rajas_automa.ui.draw.menus import Row
from rajas_automa.ui.draw.painter import BODY, Painter
from rajas_automa.ui.flow.menu import question
from rajas_automa.ui.flow.page import Leaflet
from rajas_automa.ui.flow.table import Table
from rajas_automa_tools.files.backup import ID_FILE, Refused, new_id, packed, unpacked

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rajas_automa.rules import Game
    from rajas_automa.ui.flow.table import Action


def rows(table: Table) -> list[Row]:
    def undo(when: str) -> Row:
        def offer_it() -> None:
            offer(table, browser.replaced(when), when, is_own=True)

        return Row(table.say("item", "unrestore"), offer_it, "", [when])

    return [
        Row(table.say("item", "back-up"), lambda: browser.download(_backup(table))),
        Row(table.say("item", "restore"), lambda: browser.pickFile()),
    ] + [undo(when) for when in browser.restoreTimes()]


def _backup(table: Table) -> str:
    folder, files = table.storage.folder.path + "/", {}
    if ID_FILE not in os.listdir(folder):
        replace(folder + ID_FILE, [new_id()])
    for name in os.listdir(folder):
        with open(folder + name, "rb") as file:
            files[name] = file.read()
    return packed(files)


def offer(table: Table, backup: str | None, name: str, is_own: bool = False) -> None:
    """Say what it holds, and ask. It is None if it was too large to read.

    What an earlier restore replaced `is_own`, and may come back whatever its state.
    """
    notices = table.storage.folder.notices
    try:
        if backup is None:
            raise Refused("oversized")
        folder = browser.emptyFolder()
        for file, content in unpacked(backup).items():
            replace(folder + "/" + file, [content])
        storage = Storage(folder)
        theirs = _summary(table, storage, storage.saved_game.load())
        troubles = [what for what, _ in storage.folder.notices]
        for trouble in ("newer", "damaged"):
            if trouble in troubles and not is_own:
                raise Refused(trouble)
    except Refused as refused:
        notices.append(("backup-" + refused.args[0], name))
        return
    ours = _summary(table, table.storage, table.game)

    def compare(paint: Painter) -> None:
        left, top = paint.layout.left, BELOW_BAR + 4
        for title, summary in (("from-before" if is_own else "in-file", theirs), ("here", ours)):
            paint.text(paint.say("item", title), left, top + 18, GOLD, font=BODY)
            top = paint.paragraph(summary, left, top + 25) + 16

    def restore() -> None:
        if not browser.replace(_backup(table), name if is_own else ""):
            table.close_menus()
            notices.append(("backup-no-room", name))

    def ask() -> None:
        answers: list[tuple[str, Action]] = [("yes", restore), ("no", table.close_menus)]
        table.open(question(table, table.say("question", "restore"), answers, "restore"))

    table.open(Leaflet(table, "restore", [compare], ask))


def _summary(table: Table, storage: Storage, game: "Game | None") -> str:
    say, levels = table.say, storage.history.tally().levels
    is_published = storage.deck == PUBLISHED_DECK
    lines = [
        say("note", "game-in", game.view().round) if game else say("note", "no-game"),
        say("note", "finished", sum([level.games for level in levels.values()])),
        say("note", "published") if is_published else say("note", "cards", len(storage.deck)),
    ]
    return "\n".join(lines)
