"""Files of checked lines, the first of which holds the file's format version."""

import errno
import os
import sys

from .lines import BLOCK_BYTES, UNSOUND, entries_backwards, entries_starting, next_entry, seal
from .upgrades import UPGRADES

if False:  # for the type checker
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any, BinaryIO

# The format that this release gives each file.
FORMATS = {"settings.dat": 1, "deck.dat": 1, "game.dat": 4, "steps.dat": 3, "history.dat": 4}
TRACE_FILE = "error.txt"
ON_A_PICO = sys.platform == "rp2"
_ON_A_COMPUTER = sys.implementation.name == "cpython"

_rename = os.replace if _ON_A_COMPUTER else os.rename  # Windows' `rename` replaces no file


def tried(write: "Callable[..., None]", *arguments: object) -> bool:
    """Return False if there was no room for it, on the flash or in memory."""
    try:
        write(*arguments)
    except (OSError, MemoryError):  # opening a file needs a kilobyte in one piece
        return False
    return True


def size_of(path: str) -> int | None:
    try:
        return os.stat(path)[6]
    except OSError:
        return None


def remove(path: str) -> None:
    if size_of(path) is not None:
        os.remove(path)


def _write(path: str, mode: str, parts: "Iterable[bytes]") -> None:
    """It is on the disk when this returns. On a Pico, closing the file sees to that."""
    with open(path, mode) as file:
        for part in parts:
            file.write(part)
        if _ON_A_COMPUTER:
            file.flush()
            os.fsync(file.fileno())


def replace(path: str, parts: "Iterable[bytes]") -> None:
    """The old content stays until the new is whole."""
    try:
        _write(path + ".tmp", "wb", parts)
        _rename(path + ".tmp", path)
    except OSError:
        remove(path + ".tmp")
        raise


def unused_name(path: str) -> str:
    number = 1
    while size_of("%s.bad%d" % (path, number)) is not None:
        number += 1
    return "%s.bad%d" % (path, number)


class Folder:
    def __init__(self, path: str) -> None:
        self.path = path
        self.notices: list[tuple[str, str]] = []  # (what happened, to which file), for the screen
        if size_of(path) is None:
            tried(os.mkdir, path)  # or else every save will fail, and the screen will say so

    def save_trace(self, trace: str) -> bool:
        return tried(replace, self.path + "/" + TRACE_FILE, [trace.encode()])


class DataFile:
    def __init__(self, folder: Folder, name: str) -> None:
        self.folder, self.name, self.version = folder, name, FORMATS[name]
        self.path = folder.path + "/" + name
        self.stored_version = 0  # as last read or written; 0 while there is no such file
        self.damaged = False
        self._is_set_aside = False  # since it was last written. One copy of it is enough
        self._owes_copy = False  # it was to be set aside when there was no room

    def exists(self) -> bool:
        return size_of(self.path) is not None

    def is_older(self) -> bool:
        return 0 < self.stored_version < self.version

    def is_newer(self) -> bool:
        return self.stored_version > self.version

    def read(
        self, parse: "Callable[[Any], Any]", backwards: bool = False, starting: bytes = b""
    ) -> "Iterator[Any]":
        """Yield what `parse` makes of each sound entry, and note in `damaged` if any is not.

        With `starting`, it reads only the lines whose JSON starts so.
        The entries of an older file come in today's format. Reading changes no file.
        """
        upgrade = UPGRADES.get(self.name)
        try:
            for entry in self._entries(backwards, starting):
                try:
                    if entry is None:
                        raise ValueError("a damaged line")
                    for todays in upgrade(entry) if upgrade and self.is_older() else [entry]:
                        yield parse(todays)
                except UNSOUND:
                    self.damaged = True
        except OSError:
            self.damaged = True

    def _entries(self, backwards: bool, starting: bytes) -> "Iterator[Any]":
        """Those after the header, and none if the file is newer than this release."""
        size = size_of(self.path)
        if size is None or self.is_newer():
            return
        with open(self.path, "rb") as file:
            self._take_header(next_entry(file))
            if self.is_newer():
                self.folder.notices.append(("newer", self.name))
                return
            if starting:
                yield from entries_starting(file, starting)
                return
            start = file.tell()
            while not backwards and file.tell() < size:
                yield next_entry(file)
        if backwards:
            del file  # even a closed one holds a kilobyte, and the caller may take its time
            yield from entries_backwards(self.path, start, size)

    def _take_header(self, header: object) -> None:
        version = header.get("format") if isinstance(header, dict) else None
        if type(version) is not int or version < 1:
            # Format 1 is the safe guess, since upgrading leaves newer entries as they are.
            self.damaged, version = True, 1
        self.stored_version = version

    def expect(self, is_whole: object) -> None:
        """No checksum shows that a file was cut off between two lines, but what it lacks does."""
        self.damaged |= not is_whole and self.exists() and not self.is_newer()

    def write(self, entries: "Iterable[object]") -> None:
        def lines() -> "Iterator[bytes]":
            yield seal({"format": self.version})
            for entry in entries:
                yield seal(entry)

        self.prepare_to_change()
        replace(self.path, lines())
        self.stored_version = self.version
        self.damaged = self._is_set_aside = False

    def append(self, entries: "Iterable[object]") -> None:
        """All of them or none."""
        size = os.stat(self.path)[6]
        try:
            _write(self.path, "ab", [b"".join(map(seal, entries))])
        except OSError:
            if _ON_A_COMPUTER:  # whose full disk keeps half a line. A Pico's keeps nothing
                os.truncate(self.path, size)
            raise

    def remove(self) -> None:
        self.prepare_to_change()
        remove(self.path)
        self.stored_version = 0
        self.damaged = self._is_set_aside = False

    def set_aside(self, why: str = "damaged") -> None:
        """Keep a copy under another name. The caller then writes back what was sound."""
        if self._is_set_aside:
            return
        self._is_set_aside = True
        try:
            name = self._copy()
        except OSError:
            name, self._owes_copy = self.name, True
        self.folder.notices.append((why, name))

    def _copy(self) -> str:
        copy = unused_name(self.path)
        with open(self.path, "rb") as file:
            replace(copy, _blocks(file))
        self._owes_copy = False
        return copy.split("/")[-1]

    def prepare_to_change(self) -> None:
        """Set it aside if it is damaged. Raise OSError if it must not be overwritten."""
        if self.is_newer():
            raise OSError(errno.EPERM, self.name + " is left as it is")
        if self.damaged and self.exists():
            self.set_aside()
        if self._owes_copy:
            self._copy()


def _blocks(file: "BinaryIO") -> "Iterator[bytes]":
    while block := file.read(BLOCK_BYTES):
        yield block
