"""How far a side's two markers are from crossing. docs/rules.md says where the formula is from."""

from .cards import Card, Points, gain

# In money spaces, two of which are as long as one of fame. It is derived from the rulebook's
# example and has not been checked on a board, so the player can overrule what follows from it.
WHOLE_WAY = 121
LEEWAY = 3  # the fame spaces by which we allow the track's corners to bend the formula


def lead(fame: int, money: int) -> int:
    """In fame spaces. From 0 on, the markers have crossed and are that far past; -7 is 7 to go."""
    return (2 * fame + money - WHOLE_WAY) // 2


def usual_round(deck: tuple[Card, ...], level: str, handicap: Points, money: int) -> int | None:
    """In which the Automa crosses, from that much money. None, if it gains nothing."""
    if money >= WHOLE_WAY:
        return 1
    gains = [gain(red, level, handicap) for red in deck]
    of_all_cards = sum([2 * points.fame + points.money for points in gains])
    return -((money - WHOLE_WAY) * len(deck) // of_all_cards) if of_all_cards else None


def disagrees(result: str, your_lead: int, automas_lead: int) -> bool:
    """Whether the player's totals miss that result by more than the formula may be off."""
    beyond = your_lead - max(0, automas_lead)  # a win takes crossing, and as far as the Automa
    return (beyond < -LEEWAY and result != "lost") or (beyond > LEEWAY and result != "won")
