"""Checked lines: `<CRC-32> <JSON>`. A line's entry is its JSON, or None if it is damaged.

A line that lacks its end is damaged too, since the next one to be appended would run into it.
"""

import json
from binascii import crc32

if False:  # for the type checker
    from collections.abc import Iterator
    from typing import Any, BinaryIO

# What reading raises when a line's checksum is right but its content is not.
UNSOUND = (ValueError, TypeError, LookupError, OverflowError, RuntimeError)
BLOCK_BYTES = 512  # is read at once, since a Pico's free memory is mostly in small pieces
_LONGEST_LINE = 24_000  # format 1 could hold a whole game in a line
_SEAL_BYTES = 9  # the checksum and a space


def _seal_of(checksum: int) -> bytes:
    return ("%08x " % checksum).encode()


def seal(entry: object) -> bytes:
    text = json.dumps(entry, separators=(",", ":")).encode()
    return _seal_of(crc32(text)) + text + b"\n"


def _loaded(text: bytes) -> "Any":
    try:
        return json.loads(text)
    except UNSOUND:
        return None


def next_entry(file: "BinaryIO") -> "Any":
    """The line is checked in blocks before it is fetched, so that noise cannot fill the memory."""
    start, part = file.tell(), file.readline(BLOCK_BYTES)
    sealed, checksum = part[:_SEAL_BYTES], crc32(part[_SEAL_BYTES:].rstrip(b"\n"))
    while part and not part.endswith(b"\n"):
        part = file.readline(BLOCK_BYTES)
        checksum = crc32(part.rstrip(b"\n"), checksum)
    length = file.tell() - start - _SEAL_BYTES
    if not part or sealed != _seal_of(checksum) or length - 1 > _LONGEST_LINE:
        return None
    file.seek(start + _SEAL_BYTES)
    return _loaded(file.read(length))


def entries_starting(file: "BinaryIO", start: bytes) -> "Iterator[Any]":
    """Those whose JSON starts so. Searching whole blocks is far quicker than reading each line."""
    wanted = b" " + start  # the only space in a line follows its checksum
    while len(block := file.read(BLOCK_BYTES)) >= len(wanted):
        at = block.find(wanted)
        if at < 0:
            file.seek(1 - len(wanted), 1)  # it may begin in this block and end in the next
            continue
        found = file.tell() - len(block) + at + 1
        file.seek(max(0, found - _SEAL_BYTES))
        yield next_entry(file)
        file.seek(found)


def _between(path: str, start: int, end: int) -> bytes:
    """Apart from its caller, which would hold the closed file's kilobyte while it waits."""
    with open(path, "rb") as file:
        file.seek(start)
        return file.read(end - start)


def entries_backwards(path: str, start: int, end: int) -> "Iterator[Any]":
    """Those between two bytes of a file of short lines, the last first.

    The file is closed between blocks, so the caller may take its time, or stop early.
    """
    rest = b""
    while end > start:
        at = max(start, end - BLOCK_BYTES)
        lines = (_between(path, at, end) + rest).split(b"\n")
        if lines.pop():  # anything after the last line end is a torn line
            yield None
        # The first line may begin in the block before. Only noise is longer than a block.
        rest = lines.pop(0)[:BLOCK_BYTES] + b"\n" if lines and at > start else b""
        for line in reversed(lines):
            text = line[_SEAL_BYTES:]
            yield _loaded(text) if line.startswith(_seal_of(crc32(text))) else None
        end = at
