"""What to do now, as plain data for a program. docs/json.md is its contract."""

from .automa import Automa
from .cards import LEVELS, points

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def prompt_of(automa: Automa, offered: list[str]) -> "dict[str, Any]":
    deck = automa.deck
    prompt: dict[str, Any] = {"prompt": automa.stage, "answers": offered[:], "round": automa.round}
    prompt.update(fame=automa.fame, money=automa.money, workers=automa.workers)
    prompt["cards"] = [move[:] for move in deck.moves]
    if automa.stage == "start":
        prompt["first"] = automa.first
    elif automa.stage == "place":
        prompt.update(worker=len(automa.placed) + 1, red=deck.red.card, blue=deck.blue.card)
        prompt.update(action=deck.red.action if automa.space else "pass", space=automa.space)
        prompt.update(tile=automa.tile and list(automa.tile), boat=automa.boat)
    elif automa.stage == "score":
        prompt.update(red=deck.red.card, gain=list(automa.gain or ()))
        prompt["points"] = {level: list(points(deck.red, level)) for level in LEVELS}
        prompt["bonuses"] = [bonus.gives for bonus in automa.bonuses]
    elif automa.stage == "over":
        prompt["crossed"] = automa.crossed
        if automa.crossed == "you":
            prompt.update(red=deck.red.card, gain=list(automa.closing_gain or ()))
    else:
        prompt["result"] = automa.result
    return prompt
