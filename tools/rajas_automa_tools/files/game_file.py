"""One game in one JSON file: what `play --save` keeps, and what `sync` fetches as game.json."""

import json
import zlib
from pathlib import Path
from typing import Any

from rajas_automa.rules import Game
from rajas_automa.storage import files, lines
from rajas_automa.storage.record import restore
from rajas_automa.storage.saved_game import options_of, random_number

from ..errors import UserError

FORMAT = 1
LARGEST = 1 << 20


def _checksum(record: dict[str, Any]) -> str:
    """It covers the content and not the bytes, so that an editor may change the layout."""
    return f"{zlib.crc32(json.dumps(record, sort_keys=True).encode()):08x}"


def game_json(game_id: int, game: Game) -> bytes:
    record = {"format": FORMAT, "id": game_id, "setup": options_of(game), "answers": game.answers}
    record |= {"undos": game.undos, "totals": game.totals()}
    record["checksum"] = _checksum(record)
    lines = [f" {json.dumps(key)}: {json.dumps(value)}" for key, value in record.items()]
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


class GameFile:
    """Stands in for the firmware's SavedGame."""

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()  # so that saving does not replace a link with a file
        self.id = 0
        self.game: Game | None = None
        self.content = b""
        self.notice = ""

    def load(self) -> Game | None:
        if not self.path.parent.is_dir():
            raise UserError(f"there is no folder {self.path.parent}; make it, or save elsewhere")
        if not self.path.exists():
            return None
        if not self.path.is_file():
            raise UserError(f"{self.path} is not a file; name a file to save the game in")
        with self.path.open("rb") as file:
            self.content = file.read(LARGEST)
        try:
            record = self._parse()
            self.game, agrees = restore(record)
        except lines.UNSOUND as error:
            aside = files.unused_name(str(self.path))
            self.path.rename(aside)
            raise UserError(
                f"{self.path} is damaged or is no saved game ({str(error)[:80]}); "
                f"it is kept as {aside}, so run this again for a new game"
            ) from None
        self.id = record["id"]
        if not agrees:
            aside = files.unused_name(str(self.path))
            files.replace(aside, [self.content])
            self.notice = (
                f"{self.path} replays differently under this version's rules; "
                f"it is kept as {aside}, and play goes on from its saved totals"
            )
        return self.game

    def _parse(self) -> dict[str, Any]:
        record = json.loads(self.content)
        if not isinstance(record, dict) or "format" not in record:
            raise ValueError("it names no format")
        if record["format"] > FORMAT:
            raise UserError(f"{self.path} is from a newer rajas-automa; upgrade to open it")
        if record.pop("checksum", None) != _checksum(record):
            raise ValueError("its checksum is wrong")
        return record

    def save(self, game: Game | None) -> None:
        if game is None:
            if self.game:
                self.path.unlink(missing_ok=True)
            self.game = None
            return
        if game is not self.game:
            self.game, self.id = game, random_number()
        content = game_json(self.id, game)
        if content != self.content:
            files.replace(str(self.path), [content])
            self.content = content
