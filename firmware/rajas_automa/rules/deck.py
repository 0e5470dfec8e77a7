"""The deck on the table: the pile with its blue faces up, the discards, and the card in hand."""

from .cards import Card

SPAN = 1 << 32


def _scramble(number: int) -> int:
    """MurmurHash3's finaliser. It makes neighbouring seeds give unrelated games."""
    number = (number ^ number >> 16) * 0x85EBCA6B % SPAN
    number = (number ^ number >> 13) * 0xC2B2AE35 % SPAN
    return number ^ number >> 16


class Chance:
    """The game's own random numbers. Saved games replay through them: never change this."""

    def __init__(self, seed: int) -> None:
        self.state = _scramble(seed)

    def below(self, count: int) -> int:
        while True:
            self.state = (self.state + 0x9E3779B9) % SPAN
            number = _scramble(self.state) >> 8
            if number < (1 << 24) // count * count:  # the remainder would favour low results
                return number % count


class Deck:
    def __init__(self, cards: tuple[Card, ...], chance: Chance) -> None:
        self.cards = cards
        self.chance = chance
        self.pile: list[Card] = []
        self.discards = list(cards)
        self.hand: list[Card] = []  # the card last drawn
        self.moves: list[list[str | int]] = []  # what the last answer did to the deck
        self._shuffle()

    @property
    def red(self) -> Card:
        return self.hand[0]

    @property
    def blue(self) -> Card:
        return self.pile[-1]

    def draw(self) -> None:
        self.discards += self.hand
        self.hand = [self.pile.pop()]
        self._moved("draw", self.red)

    def discard(self) -> None:
        self.discards.append(self.pile.pop())
        self._moved("discard", self.discards[-1])

    def _moved(self, move: str, card: Card) -> None:
        self.moves.append([move, card.card])
        if not self.pile:  # R1: at once, and without the card in hand
            self._shuffle()
            self.moves.append(["shuffle"])

    def _shuffle(self) -> None:
        while self.discards:
            self.pile.append(self.discards.pop(self.chance.below(len(self.discards))))
