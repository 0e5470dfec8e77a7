"""The player's answers: a list in short pieces, since a Pico's heap soon has no long gap."""

if False:  # for the type checker
    from collections.abc import Iterator

_PIECE = 32


class Answers:
    def __init__(self) -> None:
        self._pieces: list[list[str]] = [[]]  # all but the last are full

    def __len__(self) -> int:
        return _PIECE * (len(self._pieces) - 1) + len(self._pieces[-1])

    def __iter__(self) -> "Iterator[str]":
        for piece in self._pieces:
            yield from piece

    def between(self, start: int, end: int) -> list[str]:
        return [self._pieces[at // _PIECE][at % _PIECE] for at in range(start, min(end, len(self)))]

    def last(self) -> str:
        """Empty, before the first."""
        return self._pieces[-1][-1] if self._pieces[-1] else ""

    def append(self, answer: str) -> None:
        if len(self._pieces[-1]) == _PIECE:
            self._pieces.append([])
        self._pieces[-1].append(answer)

    def pop(self) -> None:
        self._pieces[-1].pop()
        if not self._pieces[-1] and len(self._pieces) > 1:
            self._pieces.pop()
