"""Text as people, Windows and spreadsheets save it, and files written whole or not at all."""

import contextlib
import errno
import os
import re
from collections.abc import Iterator
from pathlib import Path

import charset_normalizer

from ..errors import UserError

MEGABYTE = 1_000_000
LINE_END = re.compile(r"\r{0,2}\n|\r")  # two returns are a Windows line end converted twice
_OFFICE_DOCUMENTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf")
# Latin-1 fits any bytes, and stands in for every other code page. That does no harm: the names and
# words that we read are ASCII, and the owner's notes go back as the bytes that they came from.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]


class TextFile:
    """A file of the owner's. Whatever is not changed in `text` keeps its bytes when it is saved."""

    def __init__(self, path: Path, largest: int = MEGABYTE, may_be_absent: bool = False) -> None:
        self.path, self._data = path, b""
        if path.exists() or not may_be_absent:
            with path.open("rb") as file:
                self._data = file.read(largest + 1)
        if len(self._data) > largest:
            raise UserError(f"{path}: it is over {largest // MEGABYTE} MB, which is too much")
        if self._data.startswith(_OFFICE_DOCUMENTS):
            raise UserError(f"{path}: it is an office document; save it as CSV or plain text")

        # With a sample of no size, the first encoding that fits is taken. A larger one is judged
        # by how much it looks like prose, and sound UTF-8 with a few symbols in it can lose.
        match = charset_normalizer.from_bytes(
            self._data, steps=1, chunk_size=0, cp_isolation=_ENCODINGS, preemptive_behaviour=False
        )[0]
        self._encoding = match.encoding
        self._whole = self._data.decode(self._encoding)
        # Without a byte-order mark, whole or garbled, and the marks that old programs end with.
        self.text = self._whole.lstrip("\ufeffï»¿").rstrip("\x1a\0")
        if self.text.count("\0") > len(self.text) / 3:
            raise UserError(f"{path}: it is not text, or its encoding is unknown; save it as UTF-8")
        self.is_empty = not self.text.strip()

    def save(self, text: str) -> None:
        if self.path.exists() and self.path.read_bytes() != self._data:
            raise UserError(f"{self.path} was changed just now, and is left as it is; sync again")
        write_file(self.path, text.encode() if self.is_empty else self._as_it_came(text))

    def _as_it_came(self, text: str) -> bytes:
        """In the file's own encoding, and between its own marks."""
        whole = self._whole.replace(self.text, text, 1)
        if self._whole.encode(self._encoding) == self._data:
            return whole.encode(self._encoding)
        # Python writes UTF-16 and UTF-32 in the one byte order, and this file has the other.
        return ("\ufeff" + whole).encode(f"{self._encoding}_be")


def lines_of(text: str) -> Iterator[str]:
    """Each with its own line end. `splitlines` would also part them at a form feed, and more."""
    return (line[0] for line in re.finditer(rf"[^\r\n]*(?:{LINE_END.pattern})|[^\r\n]+", text))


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


def write_file(path: Path, content: bytes) -> bool:
    """Write it whole or not at all. Return whether it changed."""
    with writing(path):
        if path.is_file() and path.read_bytes() == content:
            return False
        target = path.resolve()  # so that a link is not replaced with a file
        temporary = target.with_name(f"{target.name}.{os.getpid()}.tmp")
        try:
            with temporary.open("wb") as file:
                file.write(content)
            os.replace(temporary, target)
        finally:
            with contextlib.suppress(OSError):
                temporary.unlink()
    return True
