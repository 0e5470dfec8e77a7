"""A game at one moment: all that the screens and the storage may know of the Automa."""

from .automa import Automa, Placement
from .board_values import TRACK


class View:
    def __init__(
        self,
        automa: Automa,
        offered: list[str],
        last_answer: str,
        answered: Placement,
        gave: tuple[int, int],
    ) -> None:
        self.setup = automa.setup
        self.stage = automa.stage
        self.offered = offered
        self.first = automa.first
        self.round, self.fame, self.money = automa.round, automa.fame, automa.money
        self.workers, self.worker_limit = automa.workers, automa.worker_limit
        self.empty_stacks = set(automa.empty_stacks)
        self.sailed = automa.sailed + automa.boat  # in this game, with the present move
        self.past_bridge = automa.past_bridge

        self.placed = automa.placed[:]  # this round, before the present worker
        self.placement = automa.placement()
        self.on_last_worker = automa.on_last_worker()

        self.last_answer = last_answer  # empty at the start
        self.answered = answered  # the placement that was up when it was given
        self.gave = gave  # the workers and the boat's bonus moves that it gave, or took
        # No screen shows these two, but a program written against release 1.1.0 may read them.
        self.shuffles = automa.deck.moves.count(["shuffle"])
        self.cards_moved = len(automa.deck.moves) - self.shuffles

        self.hand = automa.deck.hand[:]  # the card last drawn, once there is one
        self.gain, self.bonuses = automa.gain, automa.bonuses[:]  # once it has scored this round
        self.closing_gain = automa.closing_gain
        self.crossed, self.result = automa.crossed, automa.result  # empty until they are known

    def correctable(self, total: str) -> range:
        return range(1, self.worker_limit + 1) if total == "workers" else TRACK
