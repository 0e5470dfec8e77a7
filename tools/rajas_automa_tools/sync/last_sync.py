"""`.synced/<id>.json`: what the folder and one partner have agreed on.

What sync sends may never arrive: a cable is pulled, or a backup is not restored. So each delivery
has a random mark, which goes into a log among the saves, and the folder remembers the settings
under each mark. The saves themselves then show which agreement holds for them.
"""

import contextlib
import json
import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Self, TypeVar

from rajas_automa.storage.lines import UNSOUND
from rajas_automa.storage.settings import check_setting

from ..errors import UserError
from ..files.disk import MEGABYTE, is_there, read_file, write_file
from .merge import Values

FORMAT = 3
_Value = TypeVar("_Value")
Log = dict[str, dict[str, Any]]  # each delivery's mark, with the settings that it replaced


@contextlib.contextmanager
def remembered(path: Path, newest_format: int) -> Iterator[Any]:
    """The JSON of a file in `.synced`. If the block cannot make sense of it, it is damaged."""
    try:
        memory = json.loads(read_file(path, 500 * MEGABYTE) or b"")
        if memory["format"] > newest_format:
            raise UserError(f"{path} is from a newer rajas-automa; upgrade to use it")
        yield memory
    except (*UNSOUND, AttributeError):
        raise UserError(f"{path} is damaged; remove it, and sync again") from None


def _checked(log: Log) -> Log:
    for values in dict.values(log):
        for name, value in dict.items(values):
            check_setting(name, value)
    return log


def log_in(content: bytes) -> Log:
    """It opens with the empty mark, for saves that were never sent anything."""
    with contextlib.suppress(*UNSOUND):
        return {"": {}} | _checked(json.loads(content))
    return {"": {}}


def latest(by_mark: dict[str, _Value], log: Log, default: _Value) -> _Value:
    """What holds for the saves with this log. It may end with other folders' marks."""
    return next((by_mark[mark] for mark in reversed(log) if mark in by_mark), default)


@dataclass
class LastSync:
    settings: Log = field(default_factory=dict)  # by mark
    deck_crc: dict[str, int] = field(default_factory=dict)  # by mark: of the folder's deck, or 0
    saves_id: str = ""  # the Pico has the same id until it is erased
    phone: str = ""
    age: list[float] = field(default_factory=list)  # the partner's, then its number of games
    set_aside: list[str] = field(default_factory=list)  # the partner's copies of damaged files
    shares: dict[str, bool] = field(default_factory=dict)  # whether it gets each other's games
    game_file: str = ""  # where its game is fetched to
    game_crc: int = 0  # of the game that was fetched
    last_result: str = ""  # only from an older format: the last game that it gave history.csv

    def agree(self, log: Log, settings: Values, deck_crc: int) -> None:
        """These hold once all of the log has arrived. Until then, what it replaces still does."""
        self.deck_crc[[*log][-1]] = deck_crc
        for mark in reversed(log):
            self.settings[mark] = dict(settings)
            settings = {**settings, **log[mark]}

    @classmethod
    def load(cls, path: Path) -> Self:
        if not is_there(path):
            return cls()
        with remembered(path, FORMAT) as record:
            if record.pop("format") < 3:  # it had one agreement, and kept no history
                record["settings"] = {"": record["settings"]}
                record["deck_crc"] = {"": record.get("deck_crc", 0)}
                record["last_result"] = record.get("last_result") or "unknown"
            last = cls(**record)
            kinds = [[*map(type, vars(one).values())] for one in (last, cls())]
            is_sound = kinds[0] == kinds[1] and {*map(type, last.set_aside)} <= {str}
            is_sound &= {*map(type, last.age)} <= {int, float}
            if not (is_sound and re.fullmatch(r"(game(-[0-9]+)?\.json)?", last.game_file)):
                raise ValueError("it is not what sync writes")
            _checked(last.settings)
            return last

    def save(self, path: Path) -> None:
        write_file(path, json.dumps({"format": FORMAT, **asdict(self)}).encode())
