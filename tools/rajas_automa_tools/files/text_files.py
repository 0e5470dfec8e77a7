"""Text as people, Windows and spreadsheets save it."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

import charset_normalizer

from ..errors import UserError
from .disk import MEGABYTE, read_file, reading, write_file

LINE_END = re.compile(r"\r{0,2}\n|\r")  # two returns are a Windows line end converted twice
# `splitlines` would also part lines at a form feed, and more.
_LINE = re.compile(rf"[^\r\n]*(?:{LINE_END.pattern})|[^\r\n]+")
_OFFICE_DOCUMENTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf")
# Latin-1 fits any bytes, and stands in for every other code page. That does no harm: the names and
# words that we read are ASCII, and the owner's notes go back as the bytes that they came from.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]


def _encoding_of(data: bytes) -> str:
    # With a sample of no size, the first encoding that fits is taken. A larger one is judged
    # by how much it looks like prose, and sound UTF-8 with a few symbols in it can lose.
    match = charset_normalizer.from_bytes(
        data, steps=1, chunk_size=0, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    )[0]
    if match.encoding not in ("utf_16", "utf_32"):
        return match.encoding
    # With its byte order named, the file is written back in that order.
    return match.encoding + ("_le" if data.startswith(codecs.BOM_LE) else "_be")


class TextFile:
    """A file of the owner's. The lines that are not changed keep their bytes when it is saved."""

    def __init__(self, path: Path, if_empty: str = "", largest: int = MEGABYTE) -> None:
        """`if_empty` stands in for a file that is empty or deleted."""
        stored = read_file(path, largest)
        self.path, self._largest, self._hash = path, largest, hash(stored)
        data, self.is_deleted = stored or b"", stored is None
        if data.startswith(_OFFICE_DOCUMENTS):
            raise UserError(f"{path}: it is an office document; save it as CSV or plain text")
        with reading(path):
            self._encoding = _encoding_of(data)
            self._text = text = data.decode(self._encoding)
            # We leave out a byte-order mark, whole or garbled, and the marks that old programs end
            # with. They are not cut off, since a copy may take four bytes for each letter.
            self._start = len(text[:9]) - len(text[:9].lstrip("\ufeffï»¿"))
            self._end = len(text.rstrip("\x1a\0"))
        if text.count("\0", 0, self._end) > self._end / 3:
            raise UserError(f"{path}: it is not text, or its encoding is unknown; save it as UTF-8")
        self.is_empty = not re.compile(r"\S").search(text, self._start, self._end)
        if self.is_empty:
            self._text, self._encoding = if_empty, "utf_8"
            self._start, self._end = 0, len(if_empty)

    def lines(self) -> Iterator[str]:
        """Each with its own line end."""
        for number, line in enumerate(_LINE.finditer(self._text, self._start, self._end), 1):
            if line.end() - line.start() > MEGABYTE:
                raise self.error(number, "it has over a million letters, which is too much")
            yield line[0]

    def error(self, line: int, message: str) -> UserError:
        return UserError(f"{self.path}, line {line}: {message}")

    def save(self, lines: Iterable[str]) -> None:
        """In the file's own encoding, and between its own marks."""
        parts = chain([self._text[: self._start]], lines, [self._text[self._end :]])
        content = io.BytesIO()
        with reading(self.path):
            content.writelines(part.encode(self._encoding) for part in parts)
        if hash(read_file(self.path, self._largest)) not in (self._hash, hash(None)):
            raise UserError(f"{self.path} was changed just now, and is left as it is; sync again")
        write_file(self.path, content.getvalue())
