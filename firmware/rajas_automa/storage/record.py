"""A game as plain data, and back: its id, set-up, answers, undos and totals."""

from ..rules import Game, RuleError
from ..rules.game import MOST_ANSWERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The options of Game that are stored. A new one goes at the end: a game that was saved without it
# gets Game's default, which must play as before.
OPTIONS = ("seed", "level", "first", "board", "navaratnas", "handicap", "deck")
_OPTIONS_OF_EVERY_GAME = 7
_LARGEST = 1 << 30
_TOTALS = ("round", "fame", "money", "workers")


def options_of(game: Game) -> "dict[str, Any]":
    options = {name: getattr(game.setup, name) for name in OPTIONS}
    options["handicap"] = list(game.setup.handicap)  # MicroPython cannot dump a named tuple
    return options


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
    if type(answers) is not list or len(answers) > 2 * MOST_ANSWERS:
        raise ValueError("the answers are not those of a game")
    lacking = [name for name in OPTIONS[:_OPTIONS_OF_EVERY_GAME] if name not in setup]
    if lacking or not isinstance(setup["board"], dict):
        raise ValueError("the set-up is not that of a game")


def _replay(game: Game, answer: object) -> bool:
    """Return whether today's rules allow the answer."""
    if type(answer) is not str or answer == "undo":
        raise ValueError("%r is no answer" % (answer,))
    if answer.startswith("set "):  # those that `restore` adds go beyond a player's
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
