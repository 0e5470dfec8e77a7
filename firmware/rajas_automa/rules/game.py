"""A game is its record: a set-up and the player's answers. Everything else is replayed."""

from .answers import Answers
from .automa import Automa
from .cards import PUBLISHED_DECK
from .checks import RuleError, describe
from .deck import Chance, Deck
from .setup import Setup
from .view import View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

RESULTS = ("won", "lost", "tied")
MOST_ANSWERS = 1000  # keeps the record within a Pico's memory
_CORRECTABLE = {"set": ("fame", "money", "workers"), "correct": ("fame", "money")}


class Game:
    """Public: the constructor, `prompt` and `answer`. The other members are internal."""

    def __init__(
        self,
        seed: int,
        *,
        level: str = "medium",
        first: str = "random",
        navaratnas: bool = False,
        handicap: "Sequence[int]" = (0, 0),
        board: "dict[str, Any] | None" = None,
        deck: "Sequence[Sequence[Any]]" = PUBLISHED_DECK,
    ) -> None:
        self.setup = Setup(seed, level, first, navaratnas, handicap, board, deck)
        self.given = Answers()
        self.undos = 0
        self._automa = Automa(self.setup)
        self._answered = self._automa.placement()  # what the last answer was about
        self._gave = (0, 0)  # the workers and the boat's bonus moves that it gave, or took

    def prompt(self) -> "dict[str, Any]":
        """What to do now, as `rajas-automa play --json` prints it."""
        from .prompt import prompt_of  # only now, since a Pico never needs it

        prompt = prompt_of(self._automa, self.offered())
        if self.given.last().startswith("correct"):
            prompt["settled"] = {"worker": self._gave[0], "river": self._gave[1]}
        return prompt

    def answer(self, answer: str) -> None:
        """Give a listed answer, `undo` or a correction. A RuleError leaves the game as it was."""
        if answer == "undo":
            if not self.given:
                raise RuleError("there is nothing to undo")
            self.given.pop()
            self.undos += 1
            self._replay()
            return
        if answer not in self.offered():
            self._check_unlisted(answer)
        self.play(answer)

    @property
    def answers(self) -> list[str]:
        """As one list, for which a Pico may have no room."""
        return list(self.given)

    def view(self) -> View:
        return View(self._automa, self.offered(), self.given.last(), self._answered, self._gave)

    def view_after(self, answer: str) -> View:
        """How the game would stand after an offered answer. The game itself stays as it is."""
        twin: Game = _copy_of(self)
        twin.play(answer)
        return twin.view()

    def totals(self) -> list[int]:
        automa = self._automa
        return [automa.round, automa.fame, automa.money, automa.workers]

    def offered(self) -> list[str]:
        automa = self._automa
        if automa.stage in ("over", "end"):
            return list(RESULTS) if automa.stage == "over" else []
        endings = ["you-crossed", "automa-crossed"] if automa.stage == "score" else ["you-crossed"]
        if len(self.given) >= MOST_ANSWERS:
            return endings
        offered = ["done"] + endings
        if automa.stage == "place" and automa.space and not automa.just_bridged:
            offered.append("taken")
        if automa.stage == "place" and automa.tile:
            offered.append("empty")
        if automa.can_gain_at_bridge():
            offered.append("bridge")
        return offered

    def _check_unlisted(self, answer: str) -> None:
        automa, words = self._automa, str(answer).split(" ")
        if answer == "you-crossed-after" and (automa.stage == "score" or automa.on_last_worker()):
            return
        sets = len(words) == 3 and words[1] in _CORRECTABLE.get(words[0], ())
        if "done" not in self.offered() or not (sets or answer in ("forget", "passed-bridge")):
            choices = ", ".join(self.offered() + ["undo"] * bool(self.given))
            raise RuleError("%r is no answer here; give one of: %s" % (answer, choices))
        if answer == "passed-bridge" and automa.past_bridge:
            raise RuleError("the boat has passed the bridge already")
        if sets and words[2] not in map(str, self.view().correctable(words[1])):
            allowed = describe(self.view().correctable(words[1]))
            raise RuleError("%s is %r, but must be %s" % (words[1], words[2], allowed))

    def play(self, answer: str) -> None:
        """Record an answer that is known to be allowed, and act on it."""
        self.given.append(answer)
        self._act(answer)

    def _replay(self) -> None:
        self._automa = Automa(self.setup)
        for answer in self.given:
            self._act(answer)

    def _act(self, answer: str) -> None:
        automa = self._automa
        automa.deck.moves = []
        self._answered, workers, moves = automa.placement(), automa.workers, automa.bonus_moves
        if answer == "done":
            automa.move_on()
        elif answer == "taken":
            automa.space_is_taken()
        elif answer == "empty":
            automa.stack_is_empty()
        elif answer == "bridge":
            automa.pass_bridge()
            automa.just_bridged = True
        elif answer == "passed-bridge":  # a correction: the boat passed it at an earlier move
            automa.pass_bridge()
        elif answer == "forget":
            automa.forget()
        elif answer in ("you-crossed", "automa-crossed"):
            automa.markers_crossed(answer.split("-")[0])
        elif answer == "you-crossed-after":  # one answer, so that one undo takes it all back
            automa.crossed_after()
        elif answer in RESULTS:
            automa.finish(answer)
        else:
            how, total, value = answer.split(" ")
            if how == "correct":
                automa.correct(total, int(value))
            else:
                setattr(automa, total, int(value))
        self._gave = (automa.workers - workers, automa.bonus_moves - moves)


def _copy_of(part: "Any") -> "Any":
    """Of a game, or any part that an answer can change. MicroPython has no `copy` module."""
    if isinstance(part, list):
        return [_copy_of(item) if isinstance(item, list) else item for item in part]
    if isinstance(part, set):
        return set(part)
    if isinstance(part, (Game, Answers, Automa, Deck, Chance)):
        twin = object.__new__(type(part))
        for name, value in part.__dict__.items():
            setattr(twin, name, _copy_of(value))
        return twin
    return part
