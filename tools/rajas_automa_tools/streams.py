"""Standard output that may be closed, full, or a pipe whose reader has left."""

import contextlib
import errno
import io
import sys
from collections.abc import Iterator
from typing import Any, TextIO

from .errors import UserError

READER_LEFT = (errno.EPIPE, errno.EINVAL)  # the second is how Windows says it


class _ClosedOutput(io.StringIO):
    def write(self, _: str) -> int:
        raise OSError(errno.EBADF, "it is closed")


class _Output:
    """Once a write has failed, it remembers why and drops all further text."""

    def __init__(self, stream: TextIO, essential: bool) -> None:
        self._stream, self._essential = stream, essential
        self.failure: OSError | None = None

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with self._noting_failure():
            self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with self._noting_failure():
            self._stream.flush()

    @contextlib.contextmanager
    def _noting_failure(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            with contextlib.suppress(OSError):
                self._stream.close()  # or Python would try again as it exits, and complain
            self._stream, self.failure = io.StringIO(), error
            if self._essential:
                raise


@contextlib.contextmanager
def guarded(output_is_essential: bool) -> Iterator[None]:
    """If output fails, a game ends at once. Other commands finish their work, and then say so."""
    if sys.stderr is None:  # print() would take standard output in its place
        sys.stderr = io.StringIO()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # an old console lacks our symbols
    output = _Output(sys.stdout or _ClosedOutput(), output_is_essential)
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
