"""`rajas-automa play`: opens the saved game, then hands over to a window, a terminal or JSON."""

import sys
import traceback
from argparse import Namespace
from collections.abc import Callable

from rajas_automa.device.displays import DISPLAYS
from rajas_automa.rules import PUBLISHED_DECK, Game
from rajas_automa.storage import Storage
from rajas_automa.storage.saved_game import random_number
from rajas_automa.ui.app import App
from rajas_automa.ui.draw.painter import Painter

from . import play_json, terminal
from .deck_file import read_deck
from .game_file import GameFile
from .own_saves import own_saves

GAME_FLAGS = ("level", "first", "navaratnas")


def _given(flags: Namespace, *names: str) -> dict[str, object]:
    return {name: getattr(flags, name) for name in names if getattr(flags, name) is not None}


def run(flags: Namespace) -> None:
    deck = read_deck(flags.deck) if flags.deck else PUBLISHED_DECK
    file = GameFile(flags.save) if flags.save else None
    game = file.load() if file else None
    if file and file.notice:
        print("rajas-automa:", file.notice, file=sys.stderr)
        file.save(game)
    if flags.json:
        if game is None:
            seed = random_number() if flags.seed is None else flags.seed
            level, first = flags.level or "medium", flags.first or "random"
            game = Game(
                seed, level=level, first=first, navaratnas=bool(flags.navaratnas), deck=deck
            )
        play_json.play(game, file)
        return

    with own_saves() as saves:
        storage = Storage(str(saves), file)
        if flags.deck:
            storage.deck = deck
        _play(storage, flags)


def _play(storage: Storage, flags: Namespace) -> None:
    for name, value in _given(flags, "language", *GAME_FLAGS).items():
        storage.settings[name] = value

    def start(paint: Painter, show: Callable[[], object]) -> App:
        app = App(storage, paint, show, lambda error: "".join(traceback.format_exception(error)))
        app.table.next_seed = flags.seed
        app.wake()
        while app.idle():
            pass
        if app.table.game and _given(flags, "seed", "deck", *GAME_FLAGS):
            print("rajas-automa: resuming a game; the flags are for the next one", file=sys.stderr)
        return app

    display = DISPLAYS[flags.display]
    if not flags.terminal:
        from . import window

        if window.has_screen():
            window.Window(display, start).run()
            return
    terminal.play(display, start)
