"""Putting the Automa right when it and the table disagree. None of this is on the rule sheet."""

from .automa import Automa, Placement
from .board_values import track_bonuses


class CorrectableAutoma(Automa):
    lost_a_worker = False  # in this turn

    def correct(self, track: str, space: int) -> None:
        """Move a marker. The bonuses on its way are given, or taken back and due again."""
        old, was_ahead, self.bonuses_ahead = getattr(self, track), self.bonuses_ahead, []
        setattr(self, track, space)
        for bonus in track_bonuses(self.setup.board):
            due = bonus in was_ahead
            if bonus.track == track and due and old < bonus.space <= space:
                self._give(bonus)
            elif bonus.track == track and not due and space < bonus.space <= old:
                self._take_back(bonus.gives)
                self.bonuses_ahead.append(bonus)
            elif due:
                self.bonuses_ahead.append(bonus)
        self.bonuses = [bonus for bonus in self.bonuses if bonus not in self.bonuses_ahead]
        self.denied = -1  # that was said of markers which stood elsewhere

    def _take_back(self, given: str) -> None:
        if given == "river":
            self._move_boat(-1)
        elif self.over_limit:  # a worker that it had to go without takes that one's place
            self.over_limit -= 1
        else:
            self.workers, self.lost_a_worker = max(1, self.workers - 1), True

    def passed_bridge_earlier(self) -> None:
        self._gain_worker()
        self.past_bridge = True

    def take_bridge_back(self) -> None:
        self._take_back("worker")
        self.past_bridge = self.just_bridged = False

    def forget(self) -> None:
        """Which spaces are taken, and which stacks are empty."""
        self.taken, self.empty_stacks = set(), set()
        if self.stage == "place" and self.space:
            self._find_tile()
        elif self.stage == "place":
            self._find_space()

    def deny_crossing(self) -> None:
        self.denied = self.lead()
        if self.crossed == "automa":  # so the player's were the first after all
            self.crossed_first("you")

    def catch_up(self) -> None:
        """With a table that is a step ahead: its last worker has scored, or a new round begun."""
        if self.stage == "score":
            self._next_round()
        else:
            self.move_on()

    # A correction may take away the very worker that it was about to place. Then it only scores.

    def is_out_of_workers(self) -> bool:
        return self.lost_a_worker and self.stage == "place" and len(self.placed) >= self.workers

    def placement(self) -> Placement:
        return Placement(None, None, 0) if self.is_out_of_workers() else super().placement()

    def move_on(self) -> None:
        if self.is_out_of_workers():
            self._score()
        else:
            super().move_on()
        self.lost_a_worker = False
