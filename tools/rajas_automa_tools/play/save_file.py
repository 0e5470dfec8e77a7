"""The file of `play --save`, which other programs may read or replace while a game is on."""

import json
import re
import shutil
import tempfile
from pathlib import Path
from typing import Any

from rajas_automa.rules import Game
from rajas_automa.storage import files
from rajas_automa.storage.lines import UNSOUND
from rajas_automa.storage.record import restore
from rajas_automa.storage.saved_game import random_number

from ..errors import UserError, warn
from ..files.disk import is_folder, is_there, read_file, replace, writing
from ..files.game_file import FORMAT, checksum, game_json

# Every saved game starts so. A damaged one is set aside only if it still does.
_OURS = re.compile(rb'\s*\{\s*"format".{,40}"id".{,40}"setup"\W*"seed"', re.DOTALL)


class SaveFile:
    """Stands in for the firmware's SavedGame."""

    def __init__(self, path: Path) -> None:
        is_there(path)  # a link that leads nowhere can be named only before it is followed
        self.path = path.resolve()
        self.id, self.content = 0, b""
        self.game: Game | None = None

    def load(self) -> Game | None:
        if not is_folder(self.path.parent):
            raise UserError(f"there is no folder {self.path.parent}; make it, or save elsewhere")
        if (content := read_file(self.path)) is None:
            return None
        self.content = content
        aside = files.unused_name(str(self.path))
        try:
            record = self._parse()
            self.game, agrees = restore(record)
        except UNSOUND as error:
            if not _OURS.match(content):
                raise UserError(
                    f"{self.path} is no saved game, and is left as it is; name another file"
                ) from None
            with writing(self.path):
                self.path.rename(aside)
            raise UserError(
                f"{self.path} is damaged ({str(error)[:80]}); "
                f"it is kept as {aside}, so run this again for a new game"
            ) from None
        self.id = record["id"]
        if not agrees:
            with writing(self.path):
                replace(Path(aside), content)
                shutil.copymode(self.path, aside)
                self.save(self.game)
            warn(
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
        if record.pop("checksum", None) != checksum(record):
            raise ValueError("its checksum is wrong")
        return record

    def check_writable(self) -> None:
        with writing(self.path), tempfile.TemporaryFile(dir=self.path.parent):
            pass

    def save(self, game: Game | None) -> None:
        if game is not self.game:
            self.game, self.id = game, random_number()
        content = game_json(self.id, game) if game else b""
        if content == self.content:
            return
        # A lock would shut out the programs that only read the file.
        if read_file(self.path) not in (self.content, None):
            raise UserError(
                f"another program has changed {self.path}, so this step is not saved; "
                "run this again to go on from that file"
            )
        if game:
            replace(self.path, content)
        else:
            self.path.unlink(missing_ok=True)
        self.content = content
