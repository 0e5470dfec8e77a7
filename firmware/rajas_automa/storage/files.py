"""Files of checked lines: `<CRC-32> <JSON>`, the first of which holds the file's format version."""

import errno
import gc
import json
import os
import sys
from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any, BinaryIO

# The format that this release gives each file. That of settings.dat follows from its settings.
FORMATS = {"deck.dat": 1, "game.dat": 2, "steps.dat": 1, "history.dat": 2}
ON_A_PICO = sys.implementation.name == "micropython"
TRACE_FILE = "error.txt"
# What reading raises when a line's checksum is right but its content is not.
UNSOUND = (ValueError, TypeError, LookupError, OverflowError, RuntimeError)
_BLOCK_BYTES = 512  # a Pico's heap has few large gaps
_LONGEST_DECK = 4600  # the longest line of today's formats
_LONGEST_LINE = 24_000  # format 1 could hold a whole game in a line
_SEAL_BYTES = 9  # the checksum and a space

_rename = getattr(os, "replace", os.rename)  # MicroPython's rename replaces; Windows' does not


def sweep() -> None:
    """Call it before making what stays in memory, which then fills gaps instead of making them."""
    if ON_A_PICO:
        gc.collect()


def _seal_of(checksum: int) -> bytes:
    return ("%08x " % checksum).encode()


def seal(entry: object) -> bytes:
    text = json.dumps(entry, separators=(",", ":")).encode()
    return _seal_of(crc32(text)) + text + b"\n"


def _entries(file: "BinaryIO", end: int) -> "Iterator[Any]":
    """The entry of each line that begins by byte `end`, or None for a line that is damaged.

    MicroPython's own readline fetches a byte at a time, and has no bound.
    """
    at, rest = file.tell(), b""
    while at <= end and (block := file.read(_BLOCK_BYTES)):
        lines = (rest + block).split(b"\n")
        rest = lines.pop()
        for line in lines:
            if at <= end:
                text = line[_SEAL_BYTES:]
                yield _loaded(text) if line.startswith(_seal_of(crc32(text))) else None
            at += len(line) + 1
        if len(rest) > _BLOCK_BYTES and at <= end:
            yield _long_entry(file, at)
            at, rest = file.tell(), b""
    if rest and at <= end:
        yield None  # a line without its end is damaged: the next append would run into it


def _loaded(text: bytes) -> "Any":
    try:
        return json.loads(text)
    except UNSOUND:
        return None


def _long_entry(file: "BinaryIO", at: int) -> "Any":
    """Check the line first and fetch it after, so that it is held once, and noise not at all."""
    file.seek(at)
    sealed, checksum, length, line_end = file.read(_SEAL_BYTES), 0, 0, b""
    while not line_end:
        part, line_end, _ = file.read(_BLOCK_BYTES).partition(b"\n")
        if not (part or line_end):
            return None
        checksum, length = crc32(part, checksum), length + len(part)
    entry = None
    if sealed == _seal_of(checksum) and length <= _LONGEST_LINE:
        file.seek(at + _SEAL_BYTES)
        if length <= _LONGEST_DECK:
            entry = _loaded(file.read(length))
        else:
            from .upgrades import load_in_pieces

            entry = load_in_pieces(file, length, sweep)
    file.seek(at + _SEAL_BYTES + length + 1)
    return entry


def size_of(path: str) -> int | None:
    try:
        return os.stat(path)[6]
    except OSError:
        return None


def remove(path: str) -> None:
    if size_of(path) is not None:
        os.remove(path)


def replace(path: str, parts: "Iterable[bytes]") -> None:
    """The old content stays until the new is whole."""
    try:
        with open(path + ".tmp", "wb") as file:
            for part in parts:
                file.write(part)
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
        try:
            if size_of(path) is None:
                os.mkdir(path)
        except OSError:
            pass  # every save will fail, and the screen will say so

    def save_trace(self, trace: str) -> bool:
        try:
            replace(self.path + "/" + TRACE_FILE, [trace.encode()])
        except OSError:
            return False
        return True


class DataFile:
    def __init__(self, folder: Folder, name: str, version: int = 0) -> None:
        self.folder, self.name, self.version = folder, name, version or FORMATS[name]
        self.path = folder.path + "/" + name
        self.stored_version = 0  # as last read or written; 0 while there is no such file
        self.damaged = False
        self._owes_copy = False  # it was to be set aside when there was no room

    def exists(self) -> bool:
        return size_of(self.path) is not None

    def is_older(self) -> bool:
        return 0 < self.stored_version < self.version

    def is_newer(self) -> bool:
        return self.stored_version > self.version

    def takes_appends(self) -> bool:
        """If not, it has to be written anew."""
        return self.stored_version == self.version and not self.damaged

    def read(self, parse: "Callable[[Any], Any]", start: int = 0, end: int = 0) -> "Iterator[Any]":
        """Yield what `parse` makes of each sound entry, and note in `damaged` if any is not.

        An `end` limits it to the lines that begin after `start` and by `end`. An older file is
        always read whole, and its entries come in today's format. Reading changes no file.
        """
        size = size_of(self.path)
        if size is None:
            return
        try:
            with open(self.path, "rb") as file:
                entries, upgrade = _entries(file, size), None
                self._read_version(entries)
                if self.is_newer():
                    self.folder.notices.append(("newer", self.name))
                    return
                if self.is_older():
                    from .upgrades import upgrader

                    upgrade = upgrader(self.name, self.stored_version)
                elif end:
                    file.seek(start)
                    entries = _entries(file, end)
                    next(entries)  # the header, or the end of some line
                for entry in entries:
                    try:
                        if entry is None:
                            raise ValueError("a damaged line")
                        for upgraded in upgrade(entry) if upgrade else (entry,):
                            yield parse(upgraded)
                    except UNSOUND:
                        self.damaged = True
        except OSError:
            self.damaged = True

    def _read_version(self, entries: "Iterator[Any]") -> None:
        try:
            version = next(entries)["format"]
        except UNSOUND + (StopIteration,):
            version = 0
        if type(version) is not int or version < 1:
            self.damaged, version = True, 1  # each upgrade passes on what needs none
        self.stored_version = version

    def write(self, entries: "Iterable[object]", version: int = 0) -> None:
        """Give a `version` only if the entries are of an older one than today's."""

        def lines() -> "Iterator[bytes]":
            yield seal({"format": version or self.version})
            for entry in entries:
                yield seal(entry)

        self.prepare_to_change()
        replace(self.path, lines())
        self.stored_version, self.damaged = version or self.version, False

    def append(self, entries: "Iterable[object]") -> None:
        """All of them or none."""
        assert self.takes_appends()
        lines, size = b"".join([seal(entry) for entry in entries]), os.stat(self.path)[6]
        try:
            with open(self.path, "ab") as file:
                file.write(lines)
        except OSError:
            if hasattr(os, "truncate"):  # a full disk keeps half a line; littlefs keeps nothing
                os.truncate(self.path, size)
            raise

    def remove(self) -> None:
        self.prepare_to_change()
        remove(self.path)
        self.stored_version, self.damaged = 0, False

    def set_aside(self, why: str = "damaged") -> None:
        """Keep a copy under another name. The caller then writes back what was sound."""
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
        """Raise OSError if it holds something that must not be overwritten."""
        if self.is_newer():
            raise OSError(errno.EPERM, self.name + " is left as it is")
        if self._owes_copy:
            self._copy()


def _blocks(file: "BinaryIO") -> "Iterator[bytes]":
    while block := file.read(_BLOCK_BYTES):
        yield block
