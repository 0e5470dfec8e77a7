"""A game at one moment: what the screens show of the Automa."""

from .automa import Placement
from .cards import Points
from .corrections import CorrectableAutoma


class View:
    # These stay so until a side has crossed, and meanwhile take no room in a Pico's memory.
    closing_gain: Points | None = None
    crossed = result = evident_result = ""
    you_crossed = both_crossed = is_overruled = False

    def __init__(
        self,
        automa: CorrectableAutoma,
        offered: list[str],
        last_answer: str,
        answered: Placement,
        rewards: tuple[int, int],
    ) -> None:
        self.setup = automa.setup
        self.stage = automa.stage
        self.offered = offered
        self.first = automa.first
        self.round, self.fame, self.money = automa.round, automa.fame, automa.money
        self.workers = automa.workers
        self.empty_stacks = set(automa.empty_stacks)
        self.past_bridge = automa.past_bridge

        self.placed = automa.placed[:]  # this round, before the present worker
        self.placement = automa.placement()
        self.sailed = automa.sailed + self.placement.boat  # in this game, with the present move
        self.on_last_worker = automa.on_last_worker()
        self.is_out_of_workers = automa.is_out_of_workers()

        self.last_answer = last_answer  # empty at the start
        self.answered = answered  # the placement that was up when it was given
        self.rewards = rewards  # the workers and boat moves that it gave, or took if negative

        self.hand = automa.deck.hand[:]  # the card last drawn, once there is one
        self.gain, self.bonuses = automa.gain, automa.bonuses[:]  # once it has scored this round

        self.lead, self.has_crossed = automa.lead(), automa.has_crossed()
        if automa.crossed:
            self.crossed, self.result = automa.crossed, automa.result
            self.closing_gain, self.evident_result = automa.closing_gain, automa.evident_result()
            self.you_crossed, self.both_crossed = automa.you_crossed, automa.both_crossed
            said_so = automa.crossed == "automa" or automa.both_crossed
            self.is_overruled = automa.denied >= 0 or (said_so and self.lead < 0)
