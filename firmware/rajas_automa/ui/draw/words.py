"""What the screens call a space, the markers, and a step of the game."""

from ...rules.automa import MASTER_BUILDER, Placement
from ...rules.cards import BALCONIES, MARKETS, ROOMS, TERRACES

if False:  # for the type checker
    from collections.abc import Callable

    from ...rules.view import View


def area_of(space: str | None) -> str:
    """The part of the board, which names the headline and the help."""
    if space in ROOMS:
        return "palace"
    if space in MARKETS:
        return "market"
    if space in BALCONIES:
        return "balcony"
    return "terrace" if space in TERRACES else space or "pass"


def headline_of(say: "Callable[..., str]", space: str | None) -> str:
    """A room goes by its number, here and wherever else it is named."""
    area = say("headline", area_of(space))
    return area + " " + space[-1] if space and space in ROOMS else area


def goods_or_colour(space: str) -> str:
    """Which market, balcony or terrace it is: its goods, or the colour of its die."""
    return space.split("-")[space in TERRACES]


def detail_of(say: "Callable[..., str]", placement: Placement) -> str:
    """The rest of a placement in one line, for where it has no picture."""
    space, tile, boat = placement
    if tile or boat:
        return say("detail", "tile", *tile) if tile else say("detail", "boat", boat)
    if space in ("quarry", MASTER_BUILDER):
        return say("effect", "no-tile")
    if not space or space in ROOMS:
        return say("subtitle", space or "pass")
    word = say("order", goods_or_colour(space))
    return word + " " + say("subtitle", space) if space in BALCONIES else word


def markers(fame: int, money: int) -> tuple[str, str]:
    """Three digits are all that a screen has room for, and far more than the board has."""
    return "★%d" % min(fame, 999), "◉%d" % min(money, 999)


def handicap(fame: int, money: int) -> str:
    return "★%+d ◉%+d" % (fame, money)


def last_step(say: "Callable[..., str]", view: "View") -> str:
    """A word for what an undo would take back."""
    answer = view.last_answer
    if view.stage in ("over", "end"):
        return say("step", "crossed" if view.stage == "over" else "result")
    if answer == "done" and view.stage == "place":
        return headline_of(say, view.placement.space)
    if answer == "done":
        return say("step", "score")
    return say("step", answer if answer in ("taken", "empty", "bridge") else "correction")


def acknowledgement(say: "Callable[..., str]", view: "View") -> str:
    """What the player has just told it, by name, so that a slip shows at once."""
    answer = view.last_answer
    if answer == "taken":
        space = view.answered.space
        return say("taken", "room", space[-1]) if space in ROOMS else say("taken", space)
    if answer == "empty":
        return say("foot", "empty", *view.answered.tile)
    if answer.startswith("correct") and not any(view.rewards):
        return say("foot", "corrected", *markers(view.fame, view.money))
    if answer in ("passed-bridge", "before-bridge"):
        return say("foot", "workers-now", view.workers)
    return say("foot", "bridge") if answer == "bridge" else ""
