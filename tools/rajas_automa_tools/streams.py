"""Standard input and output that may be closed, full, or a pipe whose reader has left."""

import contextlib
import errno
import io
import os
import sys
from collections.abc import Callable, Iterator
from typing import Any, TextIO

from .errors import UserError

READER_LEFT = (errno.EPIPE, errno.EINVAL)  # the second is how Windows says it


class _ClosedInput(io.RawIOBase):
    def readable(self) -> bool:
        return True

    def readinto(self, _: object) -> int:
        raise UserError("standard input is closed, so no answer can be read")


class _Output:
    """Remembers why it could not be written."""

    def __init__(self, stream: TextIO, closed: bool, essential: bool) -> None:
        self._stream, self._closed, self._essential = stream, closed, essential
        self.failure: OSError | None = None

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        if self._closed:
            self._fail(OSError(errno.EBADF, "it is closed"))
        self._try(self._stream.write, text)
        return len(text)

    def flush(self) -> None:
        self._try(self._stream.flush)

    def _try(self, action: Callable[..., object], *arguments: str) -> None:
        try:
            action(*arguments)
        except OSError as error:
            with open(os.devnull, "wb") as nowhere:  # or Python would complain again at exit
                os.dup2(nowhere.fileno(), self._stream.fileno())
            self._fail(error)

    def _fail(self, error: OSError) -> None:
        self.failure = error
        if self._essential:
            raise error


@contextlib.contextmanager
def guarded(output_is_essential: bool) -> Iterator[None]:
    """A game ends when nobody can see it. Other work goes on, and the failure is named after it."""
    if sys.stdin is None:
        sys.stdin = io.TextIOWrapper(io.BufferedReader(_ClosedInput()))
    if sys.stderr is None:  # print() would take standard output in its place
        sys.stderr = io.StringIO()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # an old console lacks our symbols
    output = _Output(sys.stdout or io.StringIO(), sys.stdout is None, output_is_essential)
    try:
        with contextlib.redirect_stdout(output):
            yield
    except OSError as error:
        if error is not output.failure:
            raise
    finally:
        with contextlib.suppress(OSError):
            output.flush()
    if output.failure and output.failure.errno not in READER_LEFT:
        raise UserError(f"standard output cannot be written: {output.failure.strerror}")
