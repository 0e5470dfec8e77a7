"""`.synced/<id>.dat`: every history that a partner has shown, joined. They only ever grow."""

import sys
from collections.abc import Iterator
from pathlib import Path

from rajas_automa.storage.changes import Change, entry_of, outcome_in
from rajas_automa.storage.files import FORMATS, Folder, unused_name
from rajas_automa.storage.history import HISTORY_FILE, History, standing
from rajas_automa.storage.join import joined, listed
from rajas_automa.storage.lines import seal

from ..errors import UserError
from ..files.disk import is_there, read_file, write_file

Key = tuple[int, int]


def join(*histories: list[Change]) -> list[Change]:
    """Each is a join already, so there is often nothing to do."""
    first, *rest = [history for history in histories if history] or [[]]
    return joined(first, *rest) if any(other != first for other in rest) else first


def news_in(history: list[Change], older: list[Change]) -> int:
    """How many games it adds or changes."""
    return len(dict(listed(history).items() ^ listed(older).items()))


def file_of(history: list[Change]) -> bytes:
    return seal({"format": FORMATS[HISTORY_FILE]}) + b"".join(map(seal, map(entry_of, history)))


class Histories:
    def __init__(self, path: Path, shown: list[Change]) -> None:
        """`shown` is the history that the partner has now, and `path` where the folder keeps it."""
        self.path, self.shown = path, shown
        self._damaged = b""  # what that file held, if some of its lines are unsound
        self.others = {file.stem: self._read(file) for file in sorted(path.parent.glob("*.dat"))}
        self._stored = self.others.pop(path.stem) if is_there(path) else []
        self.own = join(self._stored, shown)
        self.all = join(self.own, *self.others.values())
        self.by_game: dict[Key, list[Change]] = {}
        for change in self.all:
            self.by_game.setdefault(change.game, []).append(change)

    def _read(self, path: Path) -> list[Change]:
        content = is_there(path) and read_file(path, sys.maxsize)  # or the cause is named
        history = History(Folder(str(path.parent)))
        history.file.path = str(path)
        changes = list(history.changes())
        if history.file.is_newer():
            raise UserError(f"{path} is from a newer rajas-automa; upgrade to use it")
        if history.file.damaged and path == self.path:
            self._damaged = content or b""
        return joined(changes) if history.file.damaged else changes

    def save(self) -> None:
        if self._damaged:
            write_file(Path(unused_name(str(self.path))), self._damaged)
        if self.own != self._stored or self._damaged:
            write_file(self.path, file_of(self.own))

    def rivals(self) -> Iterator[str]:
        """A line for each game with two endings, if the partner has just brought one of them."""
        known = {(one.game, *outcome_in(one)) for one in self._stored}
        endings = (one for one in self.shown if "ended" in one.what and self.by_game[one.game][1:])
        for key in {one.game: 0 for one in endings if (one.game, *outcome_in(one)) not in known}:
            *kept, counts = dict.fromkeys(map(_in_words, standing(self.by_game[key]))) or [""]
            if kept:
                yield (
                    f"Game {key[0]} has more than one ending. This counts: {counts}. "
                    f"Kept in {self.path.parent.name}: {'; '.join(kept)}."
                )


def _in_words(ending: Change) -> str:
    result, _, rounds, fame, money = outcome_in(ending)
    return f"{result} in round {rounds}, with the Automa at {fame} fame and {money} money"
