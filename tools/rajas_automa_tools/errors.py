import contextlib
import errno
import os
import sys
from collections.abc import Iterator

_MOST_MISTAKES = 50  # a file with more is likely no such file at all


class UserError(Exception):
    """Mistakes that the user can mend. Each of its `args` is one line: the cause, then the cure."""

    def __str__(self) -> str:
        return "\n".join(self.args)


class ReaderLeft(UserError):
    """Whoever read our output has gone, as `head` does. That needs no line."""


class Mistakes:
    """Names all mistakes at once: it raises those that it has noted, at the end of its `with`."""

    def __init__(self) -> None:
        self.lines: dict[str, None] = {}  # a set that keeps its order

    def __enter__(self) -> "Mistakes":
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        if isinstance(error, UserError):
            self.lines |= dict.fromkeys(error.args)
        if self.lines and isinstance(error, UserError | None):
            raise UserError(*self.lines) from None

    def note(self, error: UserError) -> None:
        self.lines |= dict.fromkeys(error.args)
        if len(self.lines) >= _MOST_MISTAKES:
            raise UserError("there may be more mistakes; mend these first")

    @contextlib.contextmanager
    def noting(self) -> Iterator[None]:
        """A mistake ends only this block."""
        try:
            yield
        except UserError as error:
            self.note(error)


def warn(message: str) -> None:
    print("rajas-automa:", " ".join(message.splitlines()), file=sys.stderr)


def flush_output() -> None:
    try:
        sys.stdout.flush()
    except OSError as error:
        # Or Python would try again as it exits, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno in (errno.EPIPE, errno.EINVAL):  # the second is how Windows says it
            raise ReaderLeft from None
        cause = "it is closed" if error.errno == errno.EBADF else error.strerror
        raise UserError(f"standard output cannot be written: {cause}") from None


def missing_package(name: str) -> UserError:
    """For a package that pyproject.toml leaves out on systems where it would need a compiler."""
    # Windows on Arm lacks mpy-cross, but runs the Python for Intel processors too.
    python = "cpython-3.13-windows-x86_64" if sys.platform == "win32" else "3.13"
    return UserError(
        f"this command needs {name}, which is not ready-made for every Python; "
        f'in the project\'s folder, run: uv tool install --reinstall --python {python} ".[pico]"'
    )
