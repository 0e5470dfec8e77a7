"""What the Automa does: its turns, its scoring and the end. Slips are for corrections.py."""

from collections import namedtuple

from .board_values import Bonus, track_bonuses
from .cards import BALCONIES, ROOMS, TERRACES, Card, Points, gain
from .deck import Chance, Deck
from .race import lead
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
        self.denied = -1  # the highest lead at which the player has said that it had not crossed
        self.crossed = ""  # the side that did so first
        self.you_crossed = self.both_crossed = False
        self.closing_gain: Points | None = None
        self.result = ""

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

    def can_gain_at_bridge(self) -> bool:
        return self.boat > 0 and not self.past_bridge and self.workers < self.worker_limit

    def pass_bridge(self) -> None:
        self._gain_worker()
        self.past_bridge = self.just_bridged = True

    # Scoring and new workers

    def _gain_points(self) -> Points:
        points = gain(self.deck.red, self.setup.level, self.setup.handicap)
        self.fame += points.fame
        self.money += points.money
        return points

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

    def _score(self) -> None:
        self.stage, self.boat = "score", 0
        self.gain = self._gain_points()
        for bonus in self.bonuses_ahead[:]:
            if (self.fame if bonus.track == "fame" else self.money) < bonus.space:
                continue
            self.bonuses_ahead.remove(bonus)  # R6: on or past, once a game
            if self._give(bonus):
                self.bonuses.append(bonus)

    # The end

    def lead(self) -> int:
        return lead(self.fame, self.money)

    def has_crossed(self) -> bool:
        """By the formula, unless the player has overruled it for these very markers."""
        return self.lead() > self.denied

    def crossed_first(self, side: str) -> None:
        self.stage, self.crossed = "over", side
        # R9: if its own crossed, any last move is the player's, and changes nothing here.
        if side == "you":  # R8: one more card, even if it has scored this round
            self.deck.draw()
            self.you_crossed, self.closing_gain = True, self._gain_points()

    def yours_crossed(self) -> None:
        self.crossed_first("automa" if self.has_crossed() else "you")
        self.you_crossed = True

    def yours_crossed_too(self) -> None:
        self.you_crossed = self.both_crossed = True

    def evident_result(self) -> str:
        """Empty, if the player has to count on the board. Equal counts go to the first side."""
        if not self.you_crossed:
            return "lost"
        is_beaten = not self.has_crossed() or (self.crossed == "you" and self.lead() == 0)
        return "won" if is_beaten and not self.both_crossed else ""

    def finish(self, result: str) -> None:
        self.stage, self.result = "end", result
