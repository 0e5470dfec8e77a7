"""`.synced/<id>.json`: what the folder and one Pico agreed on last time."""

import contextlib
import json
import re
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Self

from rajas_automa.storage.settings import DEFAULTS, check_setting

from ..errors import UserError
from ..files.disk import is_there, read_file, write_file, writing

FORMAT = 2
GAME = "game.json"


@dataclass
class LastSync:
    settings: dict[str, Any] = field(default_factory=lambda: dict(DEFAULTS))
    saves_id: str = ""  # the Pico has the same id until it is erased; format 1 has none
    set_aside: list[str] = field(default_factory=list)  # the Pico's copies of damaged files
    deck_crc: int = 0  # of the folder's deck, if it had one
    game_file: str = ""  # where this Pico's game is fetched to
    game_crc: int = 0  # of the game that was fetched
    last_result: str = ""  # the last line of the Pico's history that was merged

    @classmethod
    def load(cls, path: Path) -> Self:
        if not is_there(path):
            return cls()
        try:
            record = json.loads(read_file(path) or b"")
            if record["format"] > FORMAT:
                raise UserError(f"{path} is from a newer rajas-automa; upgrade to use it")
            if record.pop("format") == 1:  # in format 1, every Pico's game went to game.json
                record["game_file"] = GAME if record["game_crc"] else ""
            last = cls(**record | {"settings": DEFAULTS | record["settings"]})
            last._check()
        except (ValueError, TypeError, LookupError, RecursionError):
            raise UserError(f"{path} is damaged; remove it, and sync again") from None
        return last

    def _check(self) -> None:
        for name, value in self.settings.items():
            check_setting(name, value)
        if any(
            type(value) is not type(vars(LastSync())[name]) for name, value in vars(self).items()
        ):
            raise TypeError("a value is of the wrong kind")
        if not all(isinstance(name, str) for name in self.set_aside):
            raise TypeError("a name is no text")
        if not re.fullmatch(r"(game(-[0-9]+)?\.json)?", self.game_file):
            raise ValueError("the game's file is not one of ours")

    @classmethod
    def beside(cls, path: Path) -> list[Self]:
        """Those of the folder's other Picos. A damaged one stops only the sync of its own."""
        others = []
        for other in set(path.parent.glob("*.json")) - {path}:
            with contextlib.suppress(UserError):
                others.append(cls.load(other))
        return others

    def save(self, path: Path) -> None:
        with writing(path):
            path.parent.mkdir(exist_ok=True)
        write_file(path, json.dumps({"format": FORMAT, **asdict(self)}, indent=1).encode())
