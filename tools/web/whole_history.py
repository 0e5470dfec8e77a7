"""A phone has room to keep all its games in memory, so a long log need not be read at each tap."""

from rajas_automa.storage.changes import Played, games
from rajas_automa.storage.history import History

if False:  # for the type checker
    from collections.abc import Iterator, Sequence

    from rajas_automa.storage.changes import Key, What


class WholeHistory(History):
    """The tally's count reads them, between presses. After a new ending, it reads them anew."""

    _listed: "Sequence[Played]" = ()

    def games(self) -> "Iterator[Played]":
        listed = []
        for played in self._listed or super().games():
            listed.append(played)
            yield played
        self._listed = listed

    def listed(self) -> "Sequence[Played]":
        self.tally()
        return self._listed

    def mend(self, played: Played, **mends: object) -> None:
        """It leaves each game in its place, so only that one has to be read again."""
        listed = self._listed
        super().mend(played, **mends)
        for mended in games(reversed(self._changes_of((played.id, played.seed)))):
            self._listed = [mended if one == played else one for one in listed]

    def _add(self, key: "Key", news: "list[What]") -> None:
        super()._add(key, news)
        if news:
            self._listed = ()
