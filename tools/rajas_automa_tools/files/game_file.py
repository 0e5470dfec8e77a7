"""One game as JSON: what `play --save` keeps, and what `sync` fetches as game.json."""

import contextlib
import json
import zlib
from typing import Any

from rajas_automa.rules import Game
from rajas_automa.storage.join import continues
from rajas_automa.storage.lines import UNSOUND
from rajas_automa.storage.record import restore
from rajas_automa.storage.saved_game import options_of

FORMAT = 3


def checksum(record: dict[str, Any]) -> str:
    """It covers the content and not the bytes, so that an editor may change the layout."""
    return f"{zlib.crc32(json.dumps(record, sort_keys=True).encode()):08x}"


def game_json(game_id: int, game: Game) -> bytes:
    record = {"format": FORMAT, "id": game_id, "setup": options_of(game), "answers": game.answers}
    record |= {"undos": game.undos, "totals": game.totals()}
    record["checksum"] = checksum(record)
    lines = [f" {json.dumps(key)}: {json.dumps(value)}" for key, value in record.items()]
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def is_ahead(content: bytes, other: bytes) -> bool:
    """Whether it is the same game as the other, as far on or further."""
    with contextlib.suppress(*UNSOUND):
        ours, theirs = json.loads(content), json.loads(other)
        return ours["id"] == theirs["id"] and continues(restore(ours)[0], restore(theirs)[0])
    return False
