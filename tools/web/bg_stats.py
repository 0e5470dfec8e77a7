"""The link that hands a game to BG Stats, an app in which many players keep their plays.

Its maker describes it at bgstatsapp.com/support/push-plays-to-bg-stats-from-other-apps-or-websites
Developers report that its Android app refuses a play that lacks some optional keys, so we send
all of them, but for a score that we do not know.
"""

# mypy: disable-error-code="import-not-found"
import json

import browser  # from gadget.js

from rajas_automa.storage.changes import Played
from rajas_automa.ui.draw.ending import leads

if False:  # for the type checker
    from collections.abc import Callable

_ADDRESS = "https://app.bgstatsapp.com/createPlay.html?data="
_GAME = dict(name="Rajas of the Ganges", sourceGameId="rajas", bggId=220877, highestWins=True)


def link(say: "Callable[..., str]", played: Played) -> str:
    """As HTML. For a game with no date it is a button, which asks for one."""
    label = say("item", "bg-stats")
    if played.withdrawn:
        return ""
    # A day with no time is sent as its noon here, which the app shows as that same day.
    if utc := played.date and browser.inUtc((played.date + "T12:00:00")[:25]):
        address = _ADDRESS + browser.encoded(json.dumps(_play(say, played, utc)))
        return f'<a class="bg-stats" href="{address}" target="_blank" rel="noreferrer">{label}</a>'
    label += f" <small>{say('note', 'date-first')}</small>"
    return f'<button type="button" class="bg-stats" data-tap="date">{label}</button>'


def _play(say: "Callable[..., str]", played: Played, utc: str) -> dict[str, object]:
    players = [_player(say, played, side) for side in ("you", "automa")]
    return dict(
        sourceName="Rajas Automa",
        sourcePlayId=f"{played.id}-{played.seed}",  # so that a mended game replaces its play
        playDate=utc[:19].replace("T", " "),
        game=dict(_GAME, noPoints=played.your_fame is None),
        players=players,
        board=_board(say, played),
        comments=_comments(say, played),
        location="",
        durationMin=0,  # which means unknown: nobody tells us when the player takes a break
    )


def _player(say: "Callable[..., str]", played: Played, side: str) -> dict[str, object]:
    winner = {"won": "you", "lost": "automa"}.get(played.result)
    player: dict[str, object] = dict(
        name=say("value", side),
        sourcePlayerId=side,
        startPlayer=played.first == side,
        winner=winner == side,
        rank=1 if winner in (side, None) else 2,
        role="",
    )
    if played.your_fame is not None:
        player["score"] = leads(played)[side == "automa"]
    return player


def _points(say: "Callable[..., str]", whose: str, fame: object, money: object) -> str:
    return f"{whose} ({say('number', 'fame')} {fame}, {say('number', 'money')} {money})"


def _board(say: "Callable[..., str]", played: Played) -> str:
    parts = [say("value", played.level)] + [say("choice", "navaratnas")] * played.navaratnas
    if any(extra := (played.handicap_fame, played.handicap_money)):
        parts.append(_points(say, say("label", "handicap"), *[f"{one:+d}" for one in extra]))
    return ", ".join(parts + [say("note", "own-deck")] * played.own_deck)


def _comments(say: "Callable[..., str]", played: Played) -> str:
    lines = [say("foot", "rounds", played.rounds)]
    lines.append(_points(say, say("value", "automa"), played.fame, played.money))
    if played.your_fame is not None:
        lines.append(_points(say, say("value", "you"), played.your_fame, played.your_money))
        lines.append(say("page", "score"))
    return "\n".join(lines)
