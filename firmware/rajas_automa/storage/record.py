"""From stored lines to a game's record (id, set-up, answers, undos, totals), and on to the game."""

from ..rules import Card, Game, RuleError
from ..rules.answers import Answers
from ..rules.game import MOST_ANSWERS
from .lines import UNSOUND

if False:  # for the type checker
    from typing import Any

_OPTIONS_OF_EVERY_GAME = ("seed", "level", "first", "board", "navaratnas", "handicap", "deck")
_LARGEST = 1 << 30
_TOTALS = ("round", "fame", "money", "workers")


def restore(record: "dict[str, Any]") -> tuple[Game, bool]:
    """Replay a record. Return the game, and whether today's rules came to the saved totals.

    If they did not, the game goes on from the saved totals. An unsound record raises UNSOUND.
    """
    _check(record)
    game, agrees = Game(**record["setup"]), True
    for answer in record["answers"]:
        agrees &= _replay(game, answer)
    game.undos = record["undos"]
    for total, saved, replayed in zip(_TOTALS, record["totals"], game.totals()):
        if saved != replayed:
            game.play("set %s %d" % (total, saved))
            agrees = False
    return game, agrees


def _is_total(total: str, value: object) -> bool:
    lowest, limit = (1, 10) if total == "workers" else (0, _LARGEST)
    return type(value) is int and lowest <= value < limit


def _check(record: "dict[str, Any]") -> None:
    answers, totals, setup = record["answers"], record["totals"], record["setup"]
    counts = zip(("id", "undos") + _TOTALS, [record["id"], record["undos"]] + totals)
    # A game that went back to before some damage may have no totals.
    if len(totals) not in (0, len(_TOTALS)) or not all(_is_total(*count) for count in counts):
        raise ValueError("the id, the undos or the totals are not counts")
    if type(answers) not in (list, Answers) or len(answers) > 2 * MOST_ANSWERS:
        raise ValueError("the answers are not those of a game")
    lacking = [name for name in _OPTIONS_OF_EVERY_GAME if name not in setup]
    if lacking or not isinstance(setup["board"], dict):
        raise ValueError("the set-up is not that of a game")


def _replay(game: Game, answer: object) -> bool:
    """Return whether today's rules allow the answer."""
    if type(answer) is not str or answer == "undo":
        raise ValueError("%r is no answer" % (answer,))
    # `restore` may have added a correction that the rules would refuse from a player.
    if answer.startswith("set "):
        _, total, value = answer.split(" ")
        if total not in _TOTALS or not _is_total(total, int(value)):
            raise ValueError("%r is no correction" % answer)
        game.play(answer)
        return True
    try:
        game.answer(answer)
    except RuleError:
        return False
    return True


class Reader:
    """Puts a game's record together from the lines of the two files."""

    def __init__(self) -> None:
        self.record: dict[str, Any] = {}
        self.highest = 0  # the highest number of any step, taken or not
        self.undone = ""  # the answer that the last step took back

    def take_line(self, entry: "Any") -> None:
        if isinstance(entry, list):
            self.take_step(entry)
        elif "deck" in entry:
            self.record["setup"]["deck"] += [Card(*row) for row in entry["deck"]]
        else:
            entry["setup"]["deck"] = []
            self.record = dict(entry, answers=Answers(), totals=[])

    def take_step(self, step: "list[Any]") -> "list[Any] | None":
        """Take and return it only if it follows on, and so is neither old nor beyond a gap."""
        number, answers, record = step[0], step[1], self.record
        if type(number) is not int:
            raise ValueError("a step has no number")
        self.highest = max(self.highest, number)
        if not record or number - len(answers) != record["step"]:
            return None
        for answer in answers:
            self.undone = record["answers"].last() if answer == "undo" else ""
            if answer == "undo":
                record["answers"].pop()
                record["undos"] += 1
            else:
                record["answers"].append(answer)
        record["step"], record["totals"] = number, step[2:]
        return step

    def game(self) -> tuple[Game | None, bool]:
        """As `restore`, but with no game if what was read makes none."""
        try:
            is_whole = len(self.record["setup"]["deck"]) == self.record["cards"]
            return restore(self.record) if is_whole else (None, True)
        except UNSOUND:
            return None, True
