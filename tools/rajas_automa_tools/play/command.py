"""`rajas-automa play`: opens the saved game, then hands over to a window, a terminal or JSON."""

from argparse import Namespace
from datetime import datetime
from typing import Any

from rajas_automa.displays import DISPLAYS
from rajas_automa.rules import PUBLISHED_DECK, Card, Game
from rajas_automa.storage import Storage
from rajas_automa.storage.saved_game import random_number

from ..errors import warn
from ..files.deck_file import read_deck
from ..files.disk import writing
from ..files.own_saves import own_saves
from . import play_json, terminal
from .computer_app import ComputerApp
from .save_file import SaveFile

GAME_FLAGS = ("level", "first", "navaratnas")


def run(flags: Namespace) -> None:
    deck = read_deck(flags.deck) if flags.deck else None
    file = SaveFile(flags.save) if flags.save else None
    if flags.json:
        play_json.play((file and file.load()) or _new_game(flags, deck or PUBLISHED_DECK), file)
        return

    with own_saves() as saves:
        if file:
            file.load()  # a damaged file gets its one line before a window opens
            file.check_writable()
        storage = Storage(str(saves), file, _now)
        storage.deck = deck or storage.deck
        for name, value in _given(flags, "language", *GAME_FLAGS).items():
            storage.settings[name] = value
        app = ComputerApp(storage, DISPLAYS[flags.display], flags.seed)
        if app.table.game and _given(flags, "seed", "deck", *GAME_FLAGS):
            warn("resuming a game; the flags are for the next one")
        _show(app, flags.terminal)

        if app.table.unsaved:  # try once more, to name the cause, which the screen could not
            with writing(file.path if file else saves):
                storage.saved_game.save(app.table.game)
            with writing(saves):
                storage.history.save()
                storage.settings.save()


def _now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


def _given(flags: Namespace, *names: str) -> dict[str, Any]:
    return {name: getattr(flags, name) for name in names if getattr(flags, name) is not None}


def _new_game(flags: Namespace, deck: tuple[Card, ...]) -> Game:
    seed = random_number() if flags.seed is None else flags.seed
    return Game(seed, deck=deck, **_given(flags, *GAME_FLAGS))


def _show(app: ComputerApp, as_text: bool) -> None:
    if not as_text:
        from . import window  # only now, since pygame is slow to load

        if window.has_screen():
            window.play(app)
            return
    terminal.play(app)
