"""The page's backup: all its saved files in one JSON object.

The page runs this very module on MicroPython, so it imports nothing that MicroPython lacks.
"""

import json
import os
from binascii import crc32

MARK, FORMAT = "rajas-automa-backup", 2  # the mark is the key of the format
LARGEST = 2_000_000  # bytes, which is about what a browser has room for
# Sync knows any saves by this file among them. It leaves one on a Pico, and the page makes its own.
ID_FILE = "sync-id.txt"
LOG_FILE = "sync-log.json"  # what sync has sent them, which travels with their settings


class Refused(Exception):
    """Its one argument says why: `wrong`, `damaged`, `newer` or `oversized`."""


def new_id() -> bytes:
    return os.urandom(8).hex().encode()


def next_id(content: bytes) -> bytes:
    """The page's ID_FILE for its next backup: the id, the phone's own id, and a count of backups.

    There are two ids because Restore in release 1.2.0 copied the first from phone to phone.
    """
    words = content.split()
    if len(words) != 3 or not words[2].isdigit():
        words = [words[0] if words else new_id(), new_id(), b"0"]
    return b" ".join([words[0], words[1], str(int(words[2].decode()) + 1).encode()])


def _checksum(files: dict[str, bytes], made: str) -> int:
    checksum = crc32(made.encode())
    for name in sorted(files):
        checksum = crc32(files[name], crc32(name.encode(), checksum))
    return checksum


def _lines(content: bytes) -> str:
    """A character for each byte, since a damaged file that was set aside may hold any."""
    return ",\n".join([json.dumps("".join(map(chr, line))) for line in content.split(b"\n")])


def _content(lines: list[str]) -> bytes:
    return b"\n".join([bytes(map(ord, line)) for line in lines])


def packed(files: dict[str, bytes], made: str) -> str:
    """Each file is a list of its lines, since MicroPython's JSON is slow with one long text."""
    lists = [json.dumps(name) + ": [\n" + _lines(files[name]) + "]" for name in sorted(files)]
    # The mark comes first, so that it still shows what a file was when that is cut short.
    parts = MARK, FORMAT, json.dumps(made), _checksum(files, made), ",\n".join(lists)
    return '{"%s": %d, "made": %s, "checksum": %d, "files": {%s}}\n' % parts  # noqa: UP031


def unpacked(text: str) -> tuple[dict[str, bytes], str]:
    """Its files, and when it was made. Format 1 does not say that."""
    if f'"{MARK}"' not in text:
        raise Refused("wrong")
    try:
        backup = json.loads(text)
        if backup[MARK] > FORMAT:
            raise Refused("newer")
        files = {name: _content(lines) for name, lines in backup["files"].items()}
        made = backup.get("made", "")
        are_plain = all(name[0].isalpha() and "/" not in name for name in files)
        if are_plain and backup["checksum"] == _checksum(files, made):
            return files, made
    except (ValueError, TypeError, LookupError, AttributeError, RuntimeError):
        pass
    raise Refused("damaged")
