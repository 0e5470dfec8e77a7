"""The JSON files in `.synced`: what was agreed with each partner, and written to history.csv.

What sync sends may never arrive: a cable is pulled, or a backup is not restored. So each delivery
has a random mark, which goes into a log among the saves, and the folder remembers the settings
under each mark. The saves themselves then show which agreement holds for them.
"""

import contextlib
import json
import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from math import inf
from pathlib import Path
from typing import Any, Self, TypeVar

from rajas_automa.storage.changes import Change
from rajas_automa.storage.lines import UNSOUND
from rajas_automa.storage.settings import check_setting

from ..errors import UserError
from ..files.disk import MEGABYTE, is_there, read_file, write_file
from ..files.game_cells import COLUMNS
from .game_rows import Cells
from .merge import Values

LAST_SYNC_FORMAT, WRITTEN_FORMAT = 3, 1
_Value = TypeVar("_Value")
Deliveries = dict[str, dict[str, Any]]  # each delivery's mark, with the settings that it replaced


@contextlib.contextmanager
def _remembered(path: Path, newest_format: int) -> Iterator[Any]:
    """The JSON of a file in `.synced`. If the block cannot make sense of it, it is damaged."""
    try:
        memory = json.loads(read_file(path, 500 * MEGABYTE) or b"")
        if memory["format"] > newest_format:
            raise UserError(f"{path} is from a newer rajas-automa; upgrade to use it")
        yield memory
    except (*UNSOUND, AttributeError):
        raise UserError(f"{path} is damaged; remove it, and sync again") from None


def _checked(log: Deliveries) -> Deliveries:
    for values in dict.values(log):
        for name, value in dict.items(values):
            check_setting(name, value)
    return log


def deliveries_in(content: bytes) -> Deliveries:
    """It opens with the empty mark, for saves that were never sent anything."""
    with contextlib.suppress(*UNSOUND):
        return {"": {}} | _checked(json.loads(content))
    return {"": {}}


def latest(by_mark: dict[str, _Value], log: Deliveries, default: _Value) -> _Value:
    """What holds for the saves with this log. It may end with other folders' marks."""
    return next((by_mark[mark] for mark in reversed(log) if mark in by_mark), default)


@dataclass
class LastSync:
    """`ID.json`, for one partner."""

    settings: Deliveries = field(default_factory=dict)  # by mark
    deck_crc: dict[str, int] = field(default_factory=dict)  # by mark: of the folder's deck, or 0
    saves_id: str = ""  # the Pico has the same id until it is erased
    phone: str = ""
    age: list[float] = field(default_factory=list)  # the partner's, then its number of games
    set_aside: list[str] = field(default_factory=list)  # the partner's copies of damaged files
    shares: dict[str, bool] = field(default_factory=dict)  # whether it gets each other's games
    game_file: str = ""  # where its game is fetched to
    game_crc: int = 0  # of the game that was fetched
    last_result: str = ""  # only from an older format: the last game that it gave history.csv

    def agree(self, log: Deliveries, settings: Values, deck_crc: int) -> None:
        """These hold once all of the log has arrived. Until then, what it replaces still does."""
        self.deck_crc[[*log][-1]] = deck_crc
        for mark in reversed(log):
            self.settings[mark] = dict(settings)
            settings = {**settings, **log[mark]}

    @classmethod
    def load(cls, path: Path) -> Self:
        if not is_there(path):
            return cls()
        with _remembered(path, LAST_SYNC_FORMAT) as fields:
            if fields.pop("format") < 3:  # it had one agreement, and kept no history
                fields["settings"] = {"": fields["settings"]}
                fields["deck_crc"] = {"": fields.get("deck_crc", 0)}
                fields["last_result"] = fields.get("last_result") or "unknown"
            last = cls(**fields)
            kinds = [[*map(type, vars(one).values())] for one in (last, cls())]
            is_sound = kinds[0] == kinds[1] and {*map(type, last.set_aside)} <= {str}
            is_sound &= {*map(type, last.age)} <= {int, float}
            if not (is_sound and re.fullmatch(r"(game(-[0-9]+)?\.json)?", last.game_file)):
                raise ValueError("it is not what sync writes")
            _checked(last.settings)
            return last

    def save(self, path: Path) -> None:
        write_file(path, json.dumps({"format": LAST_SYNC_FORMAT, **asdict(self)}).encode())


def _cells(row: str) -> Cells:
    return dict(zip(COLUMNS, row.split(","), strict=True))


class Written:
    """`history.written`: the cells that sync last wrote to each row of history.csv."""

    def __init__(self, path: Path, csv: Path) -> None:
        self.path, self._is_new = path, not is_there(path)
        self.rows: dict[int, str] = {}  # by game_id. One text takes less memory than its cells
        self.seeds: dict[int, int] = {}
        if not self._is_new:
            with _remembered(path, WRITTEN_FORMAT) as memory:
                # If the new history.csv still lies beside the old, sync was killed before the end.
                new = "staged" in memory and csv.resolve().with_name(memory["staged"])
                for row in memory["before" if new and new.exists() else "rows"]:
                    number = int((cells := _cells(row))["game_id"])
                    self.rows[number], self.seeds[number] = row, int(cells["seed"])
        self._before = dict(self.rows)

    def __getitem__(self, number: int) -> Cells:
        return _cells(self.rows[number]) if number in self.rows else {}

    def note(self, number: int, cells: Cells) -> None:
        cells = self[number] | cells
        self.rows[number] = ",".join([cells.get(name, "") for name in COLUMNS])

    def ids(self, history: list[Change], last: LastSync) -> set[int]:
        """Of all games that may have been given a row, also before this memory began."""
        kinds = {path.suffix for path in self.path.parent.glob("*")}
        is_lost = self._is_new and (".dat" in kinds or ".json" not in kinds)
        # If it is not lost, only an older release was here, whose lines have numbers below 0.
        newest = last.last_result.partition(" ")[0]
        numbers = [one.number for one in history if str(one.game[0]) == newest and one.number < 0]
        limit = max(numbers, default=inf if is_lost else 0)
        return self.rows.keys() | {one.game[0] for one in history if one.number <= limit}

    def save(self, **under_way: object) -> None:
        memory = {"format": WRITTEN_FORMAT, "rows": [*self.rows.values()], **under_way}
        write_file(self.path, json.dumps(memory).encode())

    @contextlib.contextmanager
    def saving_with(self, new_csv: Path) -> Iterator[None]:
        """Around the rename of a new history.csv. Wherever that stops, the two still agree."""
        try:
            self.save(before=[*self._before.values()], staged=new_csv.name)
            yield
        finally:
            if new_csv.exists():
                self.rows = self._before
            self.save()
