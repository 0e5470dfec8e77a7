"""The game in progress: a snapshot, then a step for each press: [number, answers, *totals].

Appending is cheap on littlefs only while a file is under 512 bytes. So steps go to a small file,
and when it fills they are joined into one line of the large file. If the power fails half way
through that, both files hold the same answers; the number, which counts answers, shows it.
"""

import os

from ..rules import Game, RuleError
from ..rules.game import MOST_ANSWERS
from .files import UNSOUND, DataFile, Folder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

GAME_FILE = "game.dat"
STEPS_FILE = "steps.dat"
_STEPS_IN_SMALL_FILE = 13
_LARGEST = 1 << 30
_TOTALS = ("round", "fame", "money", "workers")


def random_number() -> int:
    return int.from_bytes(os.urandom(4), "big") >> 2  # 30 bits: a small integer on the Pico


def snapshot(game_id: int, game: Game) -> "dict[str, Any]":
    given = game.setup
    setup: dict[str, Any] = dict(seed=given.seed, level=given.level, first=given.first)
    setup.update(board=given.board, navaratnas=given.navaratnas, handicap=list(given.handicap))
    setup["deck"] = [list(card) for card in given.deck]
    return dict(
        id=game_id, setup=setup, answers=game.answers, undos=game.undos, totals=game.totals()
    )


def restore(record: "dict[str, Any]") -> tuple[Game, bool]:
    """Replay a snapshot. Return the game, and whether today's rules came to the saved totals.

    If they did not, the game goes on from the saved totals. An unsound record raises UNSOUND.
    """
    answers, totals, setup = record["answers"], record["totals"], record["setup"]
    counts = [record["id"], record["undos"]] + totals
    if len(counts) != 6 or not all(type(n) is int and 0 <= n < _LARGEST for n in counts):
        raise ValueError("the id, the undos or the totals are not counts")
    if type(answers) is not list or len(answers) > 2 * MOST_ANSWERS or len(setup) != 7:
        raise ValueError("the answers or the set-up are not those of a game")
    if not isinstance(setup["board"], dict) or not 1 <= totals[3] <= 9:
        raise ValueError("the board or the workers are not those of a game")
    game, agrees = Game(**setup), True
    for answer in answers:
        if type(answer) is not str or answer == "undo":
            raise ValueError("%r is no answer" % (answer,))
        if answer.startswith("set "):  # also those added below, which go beyond a player's
            _, total, value = answer.split(" ")
            limit = 10 if total == "workers" else _LARGEST
            if total not in _TOTALS or not 0 <= int(value) < limit:
                raise ValueError("%r is no correction" % answer)
            game.play(answer)
            continue
        try:
            game.answer(answer)
        except RuleError:
            agrees = False
    game.undos = record["undos"]
    for total, saved, replayed in zip(_TOTALS, totals, game.totals()):
        if saved != replayed:
            game.play("set %s %d" % (total, saved))
            agrees = False
    return game, agrees


class SavedGame:
    def __init__(self, folder: Folder) -> None:
        self.large = DataFile(folder, GAME_FILE)
        self.small = DataFile(folder, STEPS_FILE)
        self.id = 0
        self.game: Game | None = None  # the game that `id` belongs to
        self.stored = False  # whether the files hold that game, up to its last save
        self.answers = self.undos = 0  # how many of each they hold
        self.number = 0  # of the latest step
        self.recent: list[list[Any]] = []  # the steps that only the small file holds

    def load(self) -> Game | None:
        record = self._read()
        if self.large.locked or self.small.locked:
            self.large.locked = self.small.locked = self.stored = True
            return None
        game, agrees = None, True
        try:
            if record:
                game, agrees = restore(record)
                self.id = record["id"]
        except UNSOUND:
            pass
        if game is None:
            self.large.damaged = self.large.exists()
        self.game, self.stored = game, True
        for file in (self.large, self.small):
            if file.exists() and (file.damaged or self.large.damaged or not agrees):
                file.set_aside("damaged" if agrees else "replayed")
                self.stored = False
        if game:
            self.answers, self.undos = len(game.answers), game.undos
        return game

    def _read(self) -> "dict[str, Any]":
        """The snapshot, brought up to date by the steps that follow it without a gap."""
        record: dict[str, Any] = {}

        def take(entry: "Any") -> bool:
            number = entry["step"] if isinstance(entry, dict) else entry[0]
            if type(number) is not int:
                raise ValueError("a step has no number")
            self.number = max(self.number, number)
            if isinstance(entry, dict):
                record.update(entry)
            elif record and number - len(entry[1]) == record["step"]:
                for answer in entry[1]:
                    if answer == "undo":
                        record["undos"] += 1
                        list.pop(record["answers"])
                    else:
                        list.append(record["answers"], answer)
                record["step"], record["totals"] = number, entry[2:]
                return True
            return False

        for _ in self.large.read(take):
            pass
        self.recent = [step for step in self.small.read(lambda s: take(s) and s) if step]
        if record and record["step"] < self.number and not self.small.damaged:
            self.large.damaged = True  # cut off between two lines
        return record

    def save(self, game: Game | None) -> None:
        if game is not self.game:
            self.game, self.id, self.stored = game, random_number(), False
        stored, self.stored = self.stored, False  # after a failure, write everything anew
        if game is None:
            if not stored:
                self.large.remove()
                self.small.remove()
        elif stored:
            self._add_step(game)
        else:
            self.number += 1  # which outdates whatever the small file holds
            self.large.write([dict(snapshot(self.id, game), step=self.number)])
            self.small.remove()
            self.recent = []
        if game:
            self.answers, self.undos = len(game.answers), game.undos
        self.stored = True

    def _add_step(self, game: Game) -> None:
        undos = game.undos - self.undos
        answers = ["undo"] * undos + game.answers[self.answers - undos :]
        if not answers:
            return
        self.number += len(answers)
        step: list[Any] = [self.number, answers]
        step += game.totals()
        if len(self.recent) >= _STEPS_IN_SMALL_FILE:
            joined = self.recent[-1][:]
            joined[1] = [answer for earlier in self.recent for answer in earlier[1]]
            self.large.append([joined])
            self.recent = []
        (self.small.append if self.recent else self.small.write)([step])
        self.recent.append(step)
