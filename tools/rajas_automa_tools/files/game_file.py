"""One game as JSON: what `play --save` keeps, and what `sync` fetches as game.json."""

import contextlib
import json
import zlib
from typing import Any

from rajas_automa.rules import Game
from rajas_automa.storage.lines import UNSOUND
from rajas_automa.storage.saved_game import options_of

FORMAT = 2
_NEW_IN_FORMAT_2 = ("correct ", "you-crossed-after")


def checksum(record: dict[str, Any]) -> str:
    """It covers the content and not the bytes, so that an editor may change the layout."""
    return f"{zlib.crc32(json.dumps(record, sort_keys=True).encode()):08x}"


def game_json(game_id: int, game: Game) -> bytes:
    """In the oldest format that holds the game, so that an older release can open it if it may."""
    version = 2 if any(answer.startswith(_NEW_IN_FORMAT_2) for answer in game.given) else 1
    record = {"format": version, "id": game_id, "setup": options_of(game), "answers": game.answers}
    record |= {"undos": game.undos, "totals": game.totals()}
    record["checksum"] = checksum(record)
    lines = [f" {json.dumps(key)}: {json.dumps(value)}" for key, value in record.items()]
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def progress(content: bytes) -> tuple[int, int] | None:
    """The game's id, and a count that goes up with each answer and each undo. None if no game."""
    with contextlib.suppress(*UNSOUND):
        record = json.loads(content)
        return int(record["id"]), len(record["answers"]) + 2 * int(record["undos"])
    return None
