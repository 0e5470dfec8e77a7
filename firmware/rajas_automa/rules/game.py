"""A game is its record: a set-up and the player's answers. Everything else is replayed."""

from .answers import Answers
from .board_values import TRACK
from .cards import PUBLISHED_DECK
from .checks import RuleError, describe
from .corrections import CorrectableAutoma
from .deck import Chance, Deck
from .setup import Setup
from .view import View

if False:  # for the type checker
    from collections.abc import Callable, Sequence
    from typing import Any

RESULTS = ("won", "lost", "tied")
MOST_ANSWERS = 1000  # keeps the record within a Pico's memory
_CORRECTABLE = {"set": ("fame", "money", "workers"), "correct": ("fame", "money")}
# What each answer does, apart from the results and the corrections that have a number.
_ACTS: "dict[str, Callable[[CorrectableAutoma], None]]" = {
    "done": CorrectableAutoma.move_on,
    "taken": CorrectableAutoma.space_is_taken,
    "empty": CorrectableAutoma.stack_is_empty,
    "bridge": CorrectableAutoma.pass_bridge,
    "passed-bridge": CorrectableAutoma.passed_bridge_earlier,
    "before-bridge": CorrectableAutoma.take_bridge_back,
    "forget": CorrectableAutoma.forget,
    "you-crossed": lambda automa: automa.crossed_first("you"),
    "automa-crossed": lambda automa: automa.crossed_first("automa"),
    "yours-crossed": CorrectableAutoma.yours_crossed,
    "both-crossed": CorrectableAutoma.yours_crossed_too,
    "not-crossed": CorrectableAutoma.deny_crossing,
}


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
        self.undone = ""  # the answer that has just been taken back
        self._automa = CorrectableAutoma(self.setup)
        self._answered = self._automa.placement()  # what the last answer was about
        self._rewards = (0, 0)  # the workers and boat moves that it gave, or took if negative

    def prompt(self) -> "dict[str, Any]":
        """What to do now, as `rajas-automa play --json` prints it."""
        from .prompt import prompt_of  # only now, since a Pico never needs it

        prompt = prompt_of(self._automa, self.offered())
        if self.given.last().startswith("correct"):
            prompt["settled"] = {"worker": self._rewards[0], "river": self._rewards[1]}
        return prompt

    def answer(self, answer: str) -> None:
        """Give a listed answer, `undo` or a correction. A RuleError leaves the game as it was."""
        if answer == "undo":
            if not self.given:
                raise RuleError("there is nothing to undo")
            self.undone = self.given.last()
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
        last = self.given.last()
        return View(self._automa, self.offered(), last, self._answered, self._rewards)

    def view_after(self, answer: str) -> View:
        """How the game would stand after an allowed answer. The game itself stays as it is."""
        twin: Game = _copy_of(self)
        twin.play(answer)
        return twin.view()

    def view_undone(self) -> View | None:
        """How the game stood before it, if the last step was an undo."""
        if not self.undone:
            return None
        twin: Game = _copy_of(self)
        try:
            twin.answer(self.undone)
        except RuleError:  # it was saved under other rules
            return None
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
        return ["done"] + endings + ([] if automa.is_out_of_workers() else self._about_the_space())

    def _about_the_space(self) -> list[str]:
        automa, answers = self._automa, []
        if automa.stage == "place" and automa.space and not automa.just_bridged:
            answers.append("taken")
        if automa.stage == "place" and automa.tile:
            answers.append("empty")
        if automa.can_gain_at_bridge():
            answers.append("bridge")
        return answers

    def _unlisted(self) -> list[str]:
        """Those without a number."""
        automa, answers = self._automa, []
        if "you-crossed" in self.offered():
            answers.append("yours-crossed")
        if automa.stage == "score" or automa.on_last_worker():
            answers += ["you-crossed-after", "yours-crossed-after"]
        is_open = automa.stage == "over" and not automa.both_crossed
        if is_open:
            answers.append("both-crossed")
        if automa.has_crossed() and (automa.stage == "score" or (is_open and automa.you_crossed)):
            answers.append("not-crossed")
        if "done" in self.offered():
            answers += ["forget", "before-bridge" if automa.past_bridge else "passed-bridge"]
            answers += self._about_the_space()  # 1.2.0 saved them for a worker that was lost
        return answers

    def _check_unlisted(self, answer: str) -> None:
        if answer in self._unlisted():
            return
        words, goes_on = str(answer).split(" "), "done" in self.offered()
        if goes_on and answer == "passed-bridge":
            raise RuleError("the boat has passed the bridge already")
        if goes_on and answer == "before-bridge":
            raise RuleError("the boat has not passed the bridge")
        if not (goes_on and len(words) == 3 and words[1] in _CORRECTABLE.get(words[0], ())):
            choices = ", ".join(self.offered() + ["undo"] * bool(self.given))
            raise RuleError("%r is no answer here; give one of: %s" % (answer, choices))
        allowed = range(1, self._automa.worker_limit + 1) if words[1] == "workers" else TRACK
        if words[2] not in map(str, allowed):
            raise RuleError("%s is %r, but must be %s" % (words[1], words[2], describe(allowed)))

    def play(self, answer: str) -> None:
        """Record an answer that is known to be allowed, and act on it."""
        self.given.append(answer)
        self.undone = ""
        self._act(answer)

    def _replay(self) -> None:
        self._automa = CorrectableAutoma(self.setup)
        for answer in self.given:
            self._act(answer)

    def _act(self, answer: str) -> None:
        automa = self._automa
        automa.deck.moves = []
        self._answered, workers, moves = automa.placement(), automa.workers, automa.bonus_moves
        if answer in _ACTS:
            _ACTS[answer](automa)
        elif answer.endswith("-after"):  # one answer, so that one undo takes it all back
            automa.catch_up()
            _ACTS[answer[: -len("-after")]](automa)
        elif answer in RESULTS:
            automa.finish(answer)
        else:
            how, total, value = answer.split(" ")
            if how == "correct":
                automa.correct(total, int(value))
            else:
                setattr(automa, total, int(value))
        self._rewards = (automa.workers - workers, automa.bonus_moves - moves)


def _copy_of(part: "Any") -> "Any":
    """Of a game, or any part that an answer can change. MicroPython has no `copy` module."""
    if isinstance(part, list):
        return [_copy_of(item) if isinstance(item, list) else item for item in part]
    if isinstance(part, set):
        return set(part)
    if isinstance(part, (Game, Answers, CorrectableAutoma, Deck, Chance)):
        twin = object.__new__(type(part))
        for name, value in part.__dict__.items():
            setattr(twin, name, _copy_of(value))
        return twin
    return part
