"""A history in which any place in the list is found at once, however long that is."""

import json

from rajas_automa.storage.changes import Played, games
from rajas_automa.storage.history import History

if False:  # for the type checker
    from collections.abc import Iterator

    from rajas_automa.storage.changes import Key, What

BLOCK = 20  # games that are kept, and shown, together
_FILE = "/tmp/games-%d.json"  # in the page's memory, and not among the saves


class ListedHistory(History):
    """As the tally is counted between presses, the games go to a file for each block.

    A list would be simpler, but thousands of games on MicroPython's heap slow every press down.
    """

    _is_listed = False

    def games(self) -> "Iterator[Played]":
        if not self._is_listed:
            yield from self._listing()
            return
        for first in range(0, self._length, BLOCK):
            yield from self.block(first)

    def _listing(self) -> "Iterator[Played]":
        self._mended: dict[Key, Played] = {}  # since they were listed
        self._length, block = 0, []
        for played in super().games():
            block.append(list(played))
            if len(block) == BLOCK:
                self._keep(block)
            yield played
        self._keep(block)
        self._is_listed = True

    def _keep(self, block: list[list[object]]) -> None:
        with open(_FILE % self._length, "w") as file:
            file.write(json.dumps(block))
        self._length += len(block)
        block.clear()

    def length(self) -> int:
        """Ask this first, since it finishes the listing."""
        self.tally()
        return self._length

    def block(self, first: int) -> list[Played]:
        """The newest game is number 0, and `first` is a multiple of BLOCK."""
        with open(_FILE % first) as file:
            kept = json.loads(file.read())
        return [self._mended.get((fields[0], fields[1])) or Played(*fields) for fields in kept]

    def _add(self, key: "Key", news: "list[What]") -> None:
        """A mend leaves each game in its place, so the others need not be read again."""
        super()._add(key, news)
        if any("ended" in what or "undone" in what for what in news):
            self._is_listed = False
        elif news and self._is_listed:
            for played in games(reversed(self._changes_of(key))):
                self._mended[key] = played
