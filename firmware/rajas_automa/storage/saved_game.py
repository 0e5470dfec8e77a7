"""The game in progress: its set-up, its deck, then a step for each press.

A step is [number, answers, *totals]. Appending is cheap on littlefs only while a file is under 512
bytes, so steps go to steps.dat, and when that fills they are joined into one line of game.dat. If
the power fails half way through that, both files hold the same answers. The number shows it, for
it counts on with every answer and every undo.

No line is long, so that neither saving nor waking needs a large piece of memory.
"""

import os

from ..rules import Game
from .files import DataFile, Folder, size_of
from .lines import seal
from .record import Reader

if False:  # for the type checker
    from collections.abc import Iterator
    from typing import Any

GAME_FILE = "game.dat"
STEPS_FILE = "steps.dat"
# The options of Game that are stored. A new one goes at the end: a game that was saved without it
# gets Game's default, which must play as before.
OPTIONS = ("seed", "level", "first", "board", "navaratnas", "handicap", "deck")
_STEPS_FILE_BYTES = 512
_CARDS_IN_A_LINE = 6
_ANSWERS_IN_A_LINE = 40


def random_number() -> int:
    return int.from_bytes(os.urandom(4), "big") >> 2  # up to 30 bits take no heap on a Pico


def options_of(game: Game) -> "dict[str, Any]":
    options = {name: getattr(game.setup, name) for name in OPTIONS}
    options["handicap"] = list(game.setup.handicap)  # MicroPython cannot dump a named tuple
    return options


def _lines(game_id: int, game: Game, number: int) -> "Iterator[object]":
    """A whole game.dat, whose steps count on from `number`. Only the last one has totals."""
    options, answers = options_of(game), game.given
    deck = options.pop("deck")
    back = [game.undone, "undo"] if game.undone else []  # so that the screen can still name it
    yield dict(
        id=game_id, setup=options, cards=len(deck), undos=game.undos - bool(back), step=number
    )
    for at in range(0, len(deck), _CARDS_IN_A_LINE):
        yield {"deck": [list(card) for card in deck[at : at + _CARDS_IN_A_LINE]]}
    for at in range(0, len(answers), _ANSWERS_IN_A_LINE):
        some = answers.between(at, at + _ANSWERS_IN_A_LINE)
        yield [number + at + len(some), some]
    last: list[object] = [number + len(answers) + len(back), back]
    yield last + list(game.totals())


class SavedGame:
    def __init__(self, folder: Folder) -> None:
        self.game_file = DataFile(folder, GAME_FILE)
        self.steps_file = DataFile(folder, STEPS_FILE)
        self.id = 0
        self.game: Game | None = None  # the game that `id` belongs to
        self.stored = False  # whether the files hold that game, up to its last save
        self.answers = self.undos = 0  # how many of each they hold
        self.number = 0  # of the latest step
        self.recent: list[list[Any]] = []  # the steps that only steps.dat holds

    def load(self) -> Game | None:
        game_file, steps_file, reader = self.game_file, self.steps_file, Reader()
        self.game, self.stored = None, True
        for _ in game_file.read(reader.take_line):
            pass
        self.recent = [step for step in steps_file.read(reader.take_step) if step]
        self.number = max(self.number, reader.highest)
        if game_file.is_newer() or steps_file.is_newer():
            return None

        (game, agrees), record = reader.game(), reader.record
        if game:
            self.game, self.id = game, record["id"]
            game.undone = reader.undone if agrees else ""
            self.answers, self.undos = len(game.given), game.undos
        has_gap = record.get("step") != reader.highest and not steps_file.damaged
        game_file.expect(game and record["totals"] and not has_gap)
        for file in (game_file, steps_file):
            if file.exists() and (file.damaged or game_file.damaged or not agrees):
                file.set_aside("damaged" if agrees else "replayed")
                self.stored = False
        return game

    def save(self, game: Game | None) -> None:
        if game is not self.game:
            self.game, self.id, self.stored = game, random_number(), False
        stored, self.stored = self.stored, False  # after a failure, write everything anew
        if not (stored and (game is None or self._add_step(game))):
            self._write(game)
        if game:
            self.answers, self.undos = len(game.given), game.undos
        self.stored = True

    def _write(self, game: Game | None) -> None:
        # If steps.dat must stay as it is, so must the game.dat that its steps belong to.
        self.steps_file.prepare_to_change()
        if game:
            start = self.number + 1  # so that no step left in steps.dat follows on
            self.game_file.write(_lines(self.id, game, start))
            self.number = start + len(game.given) + 2 * bool(game.undone)
        else:
            self.game_file.remove()
        self.steps_file.remove()
        self.recent = []

    def _add_step(self, game: Game) -> bool:
        """Return False if what is new cannot be stored as a step."""
        undos = game.undos - self.undos
        kept = max(0, self.answers - undos)
        answers = ["undo"] * undos + game.given.between(kept, len(game.given))
        if not answers:
            return True
        if undos > self.answers or self.game_file.is_older() or self.steps_file.is_older():
            return False
        self.number += len(answers)
        step: list[Any] = [self.number, answers]
        step += game.totals()
        size = (size_of(self.steps_file.path) or 0) + len(seal(step))
        if self.recent and size >= _STEPS_FILE_BYTES:
            joined = self.recent[-1][:]
            joined[1] = [answer for earlier in self.recent for answer in earlier[1]]
            self.game_file.append([joined])
            self.recent = []
        (self.steps_file.append if self.recent else self.steps_file.write)([step])
        self.recent.append(step)
        return True
