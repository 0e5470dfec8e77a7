"""What to do now, as plain data for a program. docs/json.md is its contract."""

from .automa import Automa
from .cards import LEVELS, points

if False:  # for the type checker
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
        space, tile, boat = automa.placement()
        prompt.update(action=deck.red.action if space else "pass", space=space)
        prompt.update(tile=tile and list(tile), boat=boat)
    elif automa.stage == "score":
        prompt.update(red=deck.red.card, gain=list(automa.gain or ()), lead=automa.lead())
        prompt["points"] = {level: list(points(deck.red, level)) for level in LEVELS}
        prompt["bonuses"] = [bonus.gives for bonus in automa.bonuses]
    elif automa.stage == "over":
        prompt.update(crossed=automa.crossed, lead=automa.lead())
        if automa.crossed == "you":
            prompt.update(red=deck.red.card, gain=list(automa.closing_gain or ()))
    else:
        prompt["result"] = automa.result
    return prompt
