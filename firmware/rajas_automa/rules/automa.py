"""What the Automa does: its turns, its scoring and the end of the game."""

from collections import namedtuple

from .board_values import Bonus, track_bonuses
from .cards import BALCONIES, ROOMS, TERRACES, Card, Points
from .deck import Chance, Deck
from .setup import Setup

MASTER_BUILDER, PORTUGUESE = "room-5", "room-6"
ONE_WORKER_SPACES = ROOMS + BALCONIES + TERRACES

Placement = namedtuple("Placement", ("space", "tile", "boat"))


def space_for(action: str, blue: Card) -> str:
    """Where the red face's action sends the worker, given the blue face on top of the pile."""
    if action == "build":
        return "quarry"
    if action == "river":
        return "harbour"
    if action == "palace":
        return ROOMS[int(blue.room) - 1]
    space: str = blue.market if action == "market" else blue.balcony
    return space


class Automa:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        board, chance = setup.board, Chance(setup.seed)
        self.deck = Deck(setup.deck, chance)
        drawn_first = ("you", "automa")[chance.below(2)]
        self.first = drawn_first if setup.first == "random" else setup.first

        # For the game
        self.stage = "start"  # then place and score in turn, then over and end
        self.round, self.fame = 1, 0
        self.money: int = board["money_first" if self.first == "automa" else "money_second"]
        self.workers: int = board["workers"]
        self.worker_limit: int = board["worker_limit"] + (1 if setup.navaratnas else 0)
        self.over_limit = 0  # the workers that it has earned and may not have
        self.bonuses_ahead = track_bonuses(board)
        self.bonus_moves = 0  # those that the tracks have given its boat
        self.empty_stacks: set[tuple[int, int]] = set()
        self.sailed = 0  # the spaces that its boat has moved, before the present move
        self.past_bridge = False

        # For the round
        self.taken: set[str | None] = set()  # the spaces that the player has said are taken
        self.own_spaces: set[str] = set()
        self.placed: list[Placement] = []
        self.gain: Points | None = None  # once it has scored
        self.bonuses: list[Bonus] = []

        # For the turn
        self.space: str | None = None  # where the present worker goes; nowhere, on a pass
        self.tile: tuple[int, int] | None = None
        self.boat = 0
        self.just_bridged = False  # the boat has moved, so it is too late to call the space taken

        # For the end
        self.closing_gain: Points | None = None
        self.crossed = self.result = ""

    # A turn

    def move_on(self) -> None:
        self.sailed += self.boat
        if self.stage == "score":
            self._next_round()
        elif self.stage == "place":
            was_last = self.on_last_worker()
            self.placed.append(self.placement())
            if self.space in ONE_WORKER_SPACES:
                self.own_spaces.add(self.space)
            if was_last:
                self._score()
                return
        self.stage, self.just_bridged = "place", False
        self.deck.draw()
        self._find_space()

    def _next_round(self) -> None:
        self.round += 1
        self.taken, self.own_spaces, self.placed = set(), set(), []
        self.gain, self.bonuses = None, []

    def placement(self) -> Placement:
        return Placement(self.space, self.tile, self.boat)

    def on_last_worker(self) -> bool:
        """R7: a worker gained at the bridge counts at once."""
        return self.stage == "place" and len(self.placed) + 1 >= self.workers

    def _is_free(self, space: str) -> bool:
        return space not in self.taken and space not in self.own_spaces

    def _is_full(self, red: Card) -> bool:
        """R2: only another card's blue face can name the space."""
        for blue in self.deck.cards:
            if blue is not red and self._is_free(space_for(red.action, blue)):
                return False
        return True

    def _find_space(self) -> None:
        deck = self.deck
        self.space, self.tile, self.boat = None, None, 0
        while self._is_full(deck.red):
            if all(self._is_full(card) for card in deck.cards):
                return  # R2: it passes
            deck.draw()
        while not self._is_free(space_for(deck.red.action, deck.blue)):
            deck.discard()

        # R4: it pays nothing, and a space gives it no more than a tile or a boat move.
        self.space = space_for(deck.red.action, deck.blue)
        if self.space == "harbour":
            self.boat = deck.blue.river  # R5: the player moves it, like any boat
        elif self.space == PORTUGUESE:
            self.boat = 6
        self._find_tile()

    def _has_tiles(self, blue: Card) -> bool:
        return (blue.tile_row, blue.tile_column) not in self.empty_stacks

    def _find_tile(self) -> None:
        """R3: the worker stays where it is, while the cards move on to a stack with tiles."""
        deck = self.deck
        self.tile = None
        if self.space not in ("quarry", MASTER_BUILDER):
            return
        while not self._has_tiles(deck.blue):
            if not any(self._has_tiles(card) for card in deck.cards if card is not deck.red):
                return
            deck.discard()
        self.tile = (deck.blue.tile_row, deck.blue.tile_column)

    # What the player tells it

    def space_is_taken(self) -> None:
        self.taken.add(self.space)
        self._find_space()

    def stack_is_empty(self) -> None:
        self.empty_stacks.add((self.deck.blue.tile_row, self.deck.blue.tile_column))
        self._find_tile()

    def forget(self) -> None:
        self.taken, self.empty_stacks = set(), set()
        if self.stage == "place" and self.space:
            self._find_tile()
        elif self.stage == "place":
            self._find_space()

    def can_gain_at_bridge(self) -> bool:
        return self.boat > 0 and not self.past_bridge and self.workers < self.worker_limit

    def pass_bridge(self) -> None:
        self._gain_worker()
        self.past_bridge = True

    # Scoring and new workers

    def _gain_points(self) -> Points:
        gain = self.setup.gain(self.deck.red, self.setup.level)
        self.fame += gain.fame
        self.money += gain.money
        return gain

    def _gain_worker(self) -> bool:
        below_limit = self.workers < self.worker_limit
        self.workers += below_limit
        self.over_limit += not below_limit
        return below_limit

    def _move_boat(self, spaces: int) -> None:
        """For a bonus. On the score it is the present move, which may pass the bridge."""
        self.bonus_moves += spaces
        if self.stage == "score" and self.boat + spaces >= 0:
            self.boat += spaces
        else:
            self.sailed += spaces

    def _give(self, bonus: Bonus) -> bool:
        """Return whether it gained by it."""
        if bonus.gives == "worker":
            return self._gain_worker()
        self._move_boat(1)
        return True

    def _take_back(self, bonus: Bonus) -> None:
        if bonus.gives == "river":
            self._move_boat(-1)
        elif self.over_limit:  # a worker that it had to go without takes that one's place
            self.over_limit -= 1
        else:
            self.workers = max(1, self.workers - 1)

    def _score(self) -> None:
        self.stage, self.boat = "score", 0
        self.gain = self._gain_points()
        for bonus in self.bonuses_ahead[:]:
            if (self.fame if bonus.track == "fame" else self.money) < bonus.space:
                continue
            self.bonuses_ahead.remove(bonus)  # R6: on or past, once a game
            if self._give(bonus):
                self.bonuses.append(bonus)

    def correct(self, track: str, space: int) -> None:
        """Move a marker. The bonuses on its way are given, or taken back and due again."""
        old, was_ahead, self.bonuses_ahead = getattr(self, track), self.bonuses_ahead, []
        setattr(self, track, space)
        for bonus in track_bonuses(self.setup.board):
            due = bonus in was_ahead
            if bonus.track == track and due and old < bonus.space <= space:
                self._give(bonus)
            elif bonus.track == track and not due and space < bonus.space <= old:
                self._take_back(bonus)
                self.bonuses_ahead.append(bonus)
            elif due:
                self.bonuses_ahead.append(bonus)
        self.bonuses = [bonus for bonus in self.bonuses if bonus not in self.bonuses_ahead]

    # The end

    def crossed_after(self) -> None:
        """The player crossed after its last worker's scoring, or by a new round's first move."""
        if self.stage == "score":
            self._next_round()
        else:
            self.move_on()
        self.markers_crossed("you")

    def markers_crossed(self, side: str) -> None:
        self.stage, self.crossed = "over", side
        # R9: if its own crossed, any last move is the player's, and changes nothing here.
        if side == "you":  # R8: one more card, even if it has scored this round
            self.deck.draw()
            self.closing_gain = self._gain_points()

    def finish(self, result: str) -> None:
        self.stage, self.result = "end", result
