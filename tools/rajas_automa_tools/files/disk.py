"""The owner's files on the disk: which of them are there, and reading and writing them safely."""

import contextlib
import errno
import os
import re
import secrets
import stat
from collections.abc import Callable, Iterator
from pathlib import Path

from ..errors import UserError

MEGABYTE = 1_000_000
# What iCloud, Nextcloud and ownCloud leave in the place of a file that is only in the cloud.
_PLACEHOLDERS = (".{}.icloud", "{}.nextcloud", "{}.owncloud")
# For a caller that must know whether a rename took place. It is given the file to be renamed.
AroundRename = Callable[[Path], contextlib.AbstractContextManager[object]]


@contextlib.contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn a failure into one line about `path`."""
    try:
        yield
    except MemoryError:
        raise UserError(f"{path} is too large for the memory that is free; make room") from None
    except OSError as error:
        cause = str(error.strerror or error).lower()
        if error.errno == errno.ELOOP:
            cause = "it is a link that leads back to itself"
        raise UserError(f"{path} cannot be read: {cause}; mend that, and run this again") from None


def _status(path: Path) -> os.stat_result | None:
    """None only if nothing stands for it, nor for a folder that it is in."""
    with reading(path):
        with contextlib.suppress(FileNotFoundError):
            return path.stat()
        if path.is_symlink():
            raise UserError(
                f"{path} is a link to {path.readlink()}, which is not there; "
                "put that back, or remove the link"
            )
        if path == path.parent or not _status(path.parent):
            return None
        placeholders = {form.format(path.name).lower() for form in _PLACEHOLDERS}
        if found := [name for name in os.listdir(path.parent) if name.lower() in placeholders]:
            raise UserError(
                f"{path} is only in the cloud, as {found[0]} shows; download it, and run this again"
            )
    return None


def is_there(path: Path) -> bool:
    """False only if the file is plainly deleted. One that cannot be reached is an error."""
    status = _status(path)
    if status and not stat.S_ISREG(status.st_mode):
        raise UserError(f"{path} is not a file; move it away, or use another name")
    return bool(status)


def is_folder(path: Path) -> bool:
    """Likewise for a folder."""
    status = _status(path)
    if status and not stat.S_ISDIR(status.st_mode):
        raise UserError(f"{path} is a file; name a folder")
    return bool(status)


def read_file(path: Path, largest: int = MEGABYTE) -> bytes | None:
    """None if it is plainly deleted. It may be a pipe, as in `--deck <(a program)`."""
    with reading(path):
        if not (path.is_fifo() or is_there(path)):
            return None
        fits = path.is_file() and path.stat().st_size <= largest
        with path.open("rb") as file:  # `read` sets aside as much memory as it is asked for
            content = file.read(-1 if fits else largest + 1)
    if len(content) > largest:
        raise UserError(f"{path}: it is over {largest // MEGABYTE} MB, which is too much")
    return content


@contextlib.contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn a failure into one line about `path`. The system's own may name a temporary file."""
    try:
        yield
    except OSError as error:
        # Windows refuses to rename or remove an open file, and names the source of a rename.
        is_open = getattr(error, "winerror", None) in (32, 33)
        if is_open or (isinstance(error, PermissionError) and error.filename2):
            cause = f"it is open in another program or is read-only; close {path.name}"
        elif error.errno in (errno.ENOSPC, errno.EDQUOT):
            cause = "the disk is full; make room"
        elif error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
            cause = "its folder is read-only; allow changes there or choose another"
        elif error.errno == errno.ENOENT:
            cause = "its folder does not exist; make it"
        else:
            cause = f"{str(error.strerror or error).lower()}; check its name"
        raise UserError(f"{path} cannot be written: {cause}, and run this again") from None


def write_file(path: Path, content: bytes) -> None:
    """Not if it holds that already, so that a cloud has nothing to upload."""
    with writing(path):
        is_as_long = is_there(path) and path.stat().st_size == len(content)
        if not (is_as_long and path.read_bytes() == content):
            replace(path, content)


def replace(
    path: Path, content: bytes, around_rename: AroundRename = contextlib.nullcontext
) -> None:
    """Write it whole or not at all, and keep its owner and its mode. A failure is an OSError."""
    old = path.stat() if is_there(path) else None
    target = path.resolve()  # so that a link is not replaced with a file
    temporary = target.with_name(f"{target.name}.{secrets.randbits(32)}.tmp")
    try:
        with open(temporary, "wb") as file:
            if old and os.name == "posix":
                # A memory stick has no rights to give, and only `sudo` needs to set the owner.
                with contextlib.suppress(OSError):
                    os.chown(temporary, old.st_uid if os.geteuid() == 0 else -1, old.st_gid)
                with contextlib.suppress(OSError):
                    os.chmod(temporary, stat.S_IMODE(old.st_mode))
            file.write(content)
            file.flush()
            os.fsync(file.fileno())  # or a power cut could leave the name on an empty file
        with around_rename(temporary):
            os.replace(temporary, target)
    finally:
        with contextlib.suppress(OSError):  # this one, and any that a killed command has left
            for name in os.listdir(target.parent):
                if re.fullmatch(rf"{re.escape(target.name)}\.[0-9]+\.tmp", name):
                    os.remove(target.with_name(name))
