"""The saves that `play` keeps on this computer, for one command at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock
import platformdirs

from rajas_automa.storage.files import FORMATS

from ..errors import UserError
from .disk import is_there, writing

LOCK_FILE = "in-use.lock"


@contextmanager
def own_saves() -> Iterator[Path]:
    """Their folder. The operating system holds the lock, so it ends with a killed process."""
    folder = platformdirs.user_data_path("rajas-automa", appauthor=False)
    lock = filelock.FileLock(folder / LOCK_FILE)
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire(timeout=0)
        except filelock.Timeout:
            raise UserError(
                "another copy is already open on this computer's saves; "
                "use that one, or close it first"
            ) from None
    try:
        for name in FORMATS:
            is_there(folder / name)  # the firmware would take one that it cannot reach for deleted
        yield folder
    finally:
        lock.release()
