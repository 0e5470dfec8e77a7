"""Every screen, reached by pressing buttons. The gallery shows them, and tests check them."""

import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from rajas_automa.rules import PUBLISHED_DECK, Card
from rajas_automa.rules.automa import Placement
from rajas_automa.rules.cards import BALCONIES, MARKETS, ROOMS, TERRACES
from rajas_automa.rules.game import MOST_ANSWERS
from rajas_automa.rules.view import View
from rajas_automa.storage.lines import seal
from rajas_automa.ui.draw.words import area_of

from .player import Player

Scenes = Iterator[tuple[str, Player]]
NewPlayer = Callable[..., Player]
# The published deck never takes a blue die: that face is on the back of its only balcony card.
DECK = (*PUBLISHED_DECK, PUBLISHED_DECK[0]._replace(card=13, balcony="take-blue"))


def scenes(width: int, **settings: Any) -> Scenes:
    """Each is a name and a player who is looking at that screen, until the next is asked for."""
    with tempfile.TemporaryDirectory() as root:

        def new(folder: Path | None = None, seed: int = 1, **more: Any) -> Player:
            return Player(
                folder or Path(tempfile.mkdtemp(dir=root)), width, seed, **settings, **more
            )

        for group in (_before, _placements, _scores, _menus, _endings, _troubles):
            yield from group(new)


def _playing(
    new: NewPlayer,
    wanted: Callable[[View], object],
    *cycle: str,
    deck: tuple[Card, ...] = DECK,
    **more: Any,
) -> Player:
    """A player whose game has come to what is wanted, by giving these answers in turn."""
    player = new(**more)
    player.storage.deck = deck
    for seed in range(1, 200):
        player.table.next_seed = seed
        player.table.start()
        game = player.game
        for turn in range(60):
            answer = (cycle or ("done",))[turn % (len(cycle) or 1)]
            game.answer(answer if answer in game.offered() else "done")
            if wanted(game.view()):
                player.table.set_game(game)
                return player.redraw()
    raise LookupError("no game comes to that screen")


def _leaves(name: str, player: Player) -> Scenes:
    leaflet, number = player.app.page, 1
    while player.app.page is leaflet:
        yield f"{name} {number}", player
        player.press("a")
        number += 1


def _before(new: NewPlayer) -> Scenes:
    yield "new game", new()
    yield from _leaves("guide", new(navaratnas=True).choose("guide"))
    player = new(river_fame=[24, 31])
    yield "other board values", player
    yield "use the printed ones?", player.choose("printed")
    player = new(handicap_fame=-3, handicap_money=-3)
    player.storage.deck = tuple(card._replace(medium_fame=3, medium_money=3) for card in DECK)
    player.table.leave_game()
    yield "no points", player.redraw()
    player = new()
    player.storage.deck = PUBLISHED_DECK[:6]
    player.table.leave_game()
    yield "own deck", player.redraw().choose("choice.level", "choice.first", "choice.navaratnas")
    player.storage.settings["handicap_fame"], player.storage.settings["handicap_money"] = 2, -1
    yield "own deck and handicap", player.press("y y")
    yield "handicap", player.choose("handicap")
    yield "number", player.choose("number.handicap_fame").press("down down")
    yield "first menu", player.press("y y y")
    yield "menu help", player.choose("help")
    yield from _leaves("about", player.press("y").choose("about"))
    yield "no history", player.choose("history")
    yield "settings", player.press("y").choose("settings")
    yield "never asleep", new(sleep_minutes=0, brightness=100).press("y").choose("settings")
    yield "languages", player.choose("choice.language")
    player.table.volts = 3.87
    yield "test screen", player.press("y").choose("test").press("b b")
    for first in ("you", "automa"):
        yield f"start {first}", new(first=first).press("a")
    yield from _leaves("help start", new().press("a y").choose("help"))


def _again(view: View, area: str) -> bool:
    spaces = [placement.space for placement in (*view.placed, view.placement)]
    return view.stage == "place" and [area_of(space) for space in spaces] == [area] * 2


def _near_the_bridge(view: View) -> bool:
    return "bridge" in view.offered and view.sailed > 9 and view.last_answer == "taken"


def _placements(new: NewPlayer) -> Scenes:
    helped = set()
    for space in ("quarry", "harbour", *MARKETS, *ROOMS, *BALCONIES, *TERRACES, None):
        player = _playing(
            new,
            lambda view: view.stage == "place" and view.placement.space == space,  # noqa: B023
            *(("done", "done", "done", "taken") if space else ("taken",)),
        )
        yield space or "pass", player
        if area_of(space) not in helped:
            helped.add(area_of(space))
            yield from _leaves(f"help {area_of(space)}", player.press("y").choose("help"))
    yield "empty", _playing(new, lambda view: view.last_answer == "empty", "empty")
    for space in ("quarry", "room-5"):
        yield (
            f"{space} without a tile",
            _playing(
                new,
                lambda view: view.placement.space == space and not view.placement.tile,  # noqa: B023
                "empty",
            ),
        )
    yield "bridge", _playing(new, lambda view: view.last_answer == "bridge", "bridge")
    yield (
        "taken balcony",
        _playing(
            new,
            lambda view: view.answered.space == BALCONIES[0] and view.last_answer == "taken",
            "done",
            "taken",
        ),
    )
    for area in ("quarry", "market", "palace"):
        yield f"{area} again", _playing(new, lambda view: _again(view, area))  # noqa: B023
    player = _playing(new, lambda view: view.placement.space == "harbour")
    yield "bridge mended", player.press("y").choose("correct", "passed-bridge")
    yield "bridge taken back", player.press("y").choose("correct", "before-bridge")
    yield "undone turn", player.press("a hold")
    for charge in range(4):
        player.table.charge = charge
        yield f"charge {charge}", player.press("a")

    for space in ("harbour", "room-6"):
        yield (
            f"{space} near the bridge",
            _playing(
                new,
                lambda view: _near_the_bridge(view) and view.placement.space == space,  # noqa: B023
                "done",
                "taken",
            ),
        )
    yield (
        "taken room",
        _playing(
            new,
            lambda view: view.answered.space == "room-4" and view.last_answer == "taken",
            "done",
            "taken",
        ),
    )
    crowd: dict[str, Any] = dict(workers=8, worker_limit=8, navaratnas=True, money_first=150)
    yield "many workers", _playing(new, lambda view: view.round == 3, **crowd)


def _scoring(new: NewPlayer, bonuses: int, **more: Any) -> Player:
    return _playing(
        new,
        lambda view: view.stage == "score" and len(view.bonuses) == bonuses,
        **more,
    )


def _scores(new: NewPlayer) -> Scenes:
    yield "score", _scoring(new, 0, level="easy")
    yield "score with a bonus", (player := _scoring(new, 1, worker_money=100))
    yield from _leaves("help score", player.press("y").choose("help"))
    yield "score after the bridge", player.press("x")
    yield "undone scoring", player.press("hold hold")
    yield "undone to the score", player.press("a a hold")
    yield (
        "score near the bridge",
        _playing(new, lambda view: view.bonuses and "bridge" in view.offered and view.sailed > 9),
    )
    yield "score near the end", _playing(new, lambda view: view.stage == "score" and view.lead > -6)
    yield (
        "score with handicap near the bridge",
        _playing(
            new,
            lambda view: view.bonuses and "bridge" in view.offered and view.sailed > 9,
            handicap_fame=1,
        ),
    )
    player = _scoring(new, 3, level="hard", river_fame=[14], river_money=[21])
    yield "score with bonuses", player
    yield "undone scoring with bonuses", player.press("hold")
    yield "score with handicap", _scoring(new, 2, handicap_fame=5, handicap_money=-3)
    rivers = {"river_fame": [1, 2, 3], "river_money": [101, 102, 103], "handicap_money": 5}
    money = {"money_first": 100, "money_second": 100, "worker_fame": 1}
    yield "score with every bonus", _scoring(new, 8, **rivers, **money)


def _menus(new: NewPlayer) -> Scenes:
    player = _playing(new, lambda view: view.round == 4 and len(view.placed) == 3)
    yield "menu", player.press("b y")
    yield "menu end", player.press("up")
    yield "abandon", player.choose("abandon")
    yield "this round", player.press("y").choose("round")
    yield "corrections", player.press("y").choose("correct")
    yield "correct money", player.choose("number.money")
    yield "corrected", player.press("up a")
    player = _playing(new, lambda view: view.on_last_worker and view.workers == 4)
    player.table.answer("correct fame 9", "correct money 19")
    yield "out of workers", player.redraw()
    for name, answers in (("start", 0), ("placement", 2), ("score", 4)):
        player = new(river_fame=[16]).press("a" + " a" * answers)
        player.table.answer("correct fame 15")
        yield f"{name} with a worker corrected", player.redraw()
        player.table.answer("correct fame 16", "correct fame 9")
        yield f"{name} with both corrected", player.redraw()
        yield f"{name} with both undone", player.press("hold")


def _when(new: NewPlayer, wanted: Callable[[View], object], **more: Any) -> Player:
    return _playing(new, wanted, deck=PUBLISHED_DECK, **more)


def _endings(new: NewPlayer) -> Scenes:
    yield "crossed with a bonus", new(seed=5, level="hard", navaratnas=True).press("a" + " a" * 36)
    player = _when(new, lambda view: view.lead > 0, river_fame=[])
    yield "crossed", player
    yield "overruled", player.press("b")
    yield "last move", player.press("hold a")
    yield "lost", player.press("a")
    yield "undone result", player.press("hold")
    yield "compare, second", player.press("b")
    yield "won from behind", player.press("b")
    yield "crossed before you", player.press("hold hold hold y").choose("crossed")
    yield "crossed after you", player.press("b")
    yield "compare, overruled", player.press("a")
    yield "lost though first", player.press("x")
    yield "won as first", player.press("hold b")
    yield "won alone", player.press("hold hold b a")

    player = _when(new, lambda view: view.round == 8 and view.stage == "place" and view.lead < -3)
    yield "compare, first", player.press("y").choose("crossed").press("a")
    player = _when(new, lambda view: view.round == 6 and view.stage == "score", handicap_money=1)
    yield "compare, second and overruled", player.press("b b")
    yield "new round", player.press("hold hold y").choose("crossed")
    yield "you crossed with a handicap", player.press("x")

    player = _when(new, lambda view: view.round == 6 and view.on_last_worker)
    yield "last worker on board", player.press("y").choose("crossed")
    yield "you crossed", player.press("x")
    yield "undone finale", player.press("hold")
    yield "you crossed, both scorings", player.press("y").choose("crossed").press("b")
    yield from _leaves("help over", player.press("y").choose("help"))
    player.table.answer("tied")
    yield "tied", player.redraw()
    yield "won", player.press("hold a")
    yield "who won?", player.press("x")
    yield "changed", player.choose("lost")
    yield "your fame", player.press("x").choose("won").press("b")
    yield "your money", player.press("a")
    yield "totals that disagree", player.press("down " * 4 + "a")
    yield "change your totals?", player.press("b")
    player.choose("change-totals").press("up " * 4 + "a" + " up" * 9 + " a")
    yield "won with your totals", player
    yield from _leaves("help end", player.press("y").choose("help"))
    yield from _history(player)


def _history(player: Player) -> Scenes:
    for number, result in enumerate(("won", "lost", "won", "tied", "lost", "lost", "won", "won")):
        player.storage.settings["level"] = ("easy", "medium", "hard", "medium")[number % 4]
        player.storage.settings["handicap_money"] = number % 2
        player.storage.deck = DECK if number == 7 else PUBLISHED_DECK
        player.table.next_seed = number
        player.press("a a").table.answer(*["done"] * 36, "you-crossed", result)
        player.redraw()
    yield "won with a handicap", player.press("b a up a")
    yield "history", player.press("y").choose("history")
    yield "last games", player.press("a")
    yield "a game of the list", player.press("a")
    player.storage.history.clock = lambda: "2027-03-05T22:30:00-03:00"
    yield "a game's year", player.press("y a").choose("date")
    yield "a game's day", player.press("a a")
    yield "a game with its date", player.press("a a")
    player.storage.history.clock = str
    yield "a withdrawn game in the list", player.press("y a").choose("withdraw")
    yield "a withdrawn game", player.press("a")
    yield "end of the list", player.press("y up")
    yield "older games", player.press("a")
    yield "withdrawn on the screen", player.press("y y y")


def _troubles(new: NewPlayer) -> Scenes:
    player = new().press("a a")
    (player.folder / "settings.dat").write_bytes(b"noise")
    yield "damaged", new(player.folder)
    (player.folder / "game.dat").write_bytes(seal({"format": 99}))
    yield "newer", (player := new(player.folder))
    yield "not saved", player.press("a a a a")
    yield "not saved score", player.press("a a")
    yield "not saved menu", player.press("y")
    yield "not saved history", player.choose("history")
    player = new().press("a a")
    with (player.folder / "steps.dat").open("ab") as steps:
        steps.write(seal([3, ["done"], 1, 9, 9, 3]))
    yield "replayed", new(player.folder)
    player = new().press("a a")
    player.table.answer(*["set fame 1"] * (MOST_ANSWERS - 1))
    yield "too long", player.redraw()
    player.app.show_stopped()
    yield "stopped", player
    richest = [card._replace(medium_fame=20, medium_money=20, easy_fame=20) for card in DECK]
    player = new(workers=1, handicap_fame=5, handicap_money=5)
    player.storage.deck = tuple(richest)
    player.press("a").table.answer(*["done"] * 900)
    while player.view.stage != "score":
        player.press("a")
    yield "largest numbers", player.redraw()
    yield "largest numbers undone", player.press("y").choose("crossed").press("hold")
    yield "largest numbers compared", player.press("a b")
    player = new().press("a a")
    player.expects_errors = True
    player.table.view.placement = Placement("nowhere", None, 0)  # type: ignore[union-attr]
    yield "error", player.redraw()
