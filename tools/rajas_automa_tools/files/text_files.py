"""Text as people, Windows and spreadsheets save it."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

import charset_normalizer

from ..errors import UserError
from .disk import MEGABYTE, read_file, reading

LINE_END = re.compile(r"\r{0,2}\n|\r")  # two returns are a Windows line end converted twice
# `splitlines` would also part lines at a form feed, and more.
_LINE = re.compile(rf"[^\r\n]*(?:{LINE_END.pattern})|[^\r\n]+")
_OFFICE_DOCUMENTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf")
# Latin-1 fits any bytes, and stands in for every other code page. That does no harm: the names and
# words that we read are ASCII, and the owner's notes go back as the bytes that they came from.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]


class TextFile:
    """A file of the owner's. `if_empty` stands in for one that is empty or deleted."""

    def __init__(self, path: Path, if_empty: str = "", largest: int = MEGABYTE) -> None:
        data = read_file(path, largest) or b""
        self.path, self._largest, self._hash = path, largest, hash(data)
        with reading(path):
            # With no sample to judge, it takes the first encoding that fits.
            self._encoding = charset_normalizer.from_bytes(
                data, steps=1, chunk_size=0, cp_isolation=_ENCODINGS, preemptive_behaviour=False
            )[0].encoding
            text = data.decode(self._encoding)
        self.is_empty = not re.search(r"[^\s\ufeff\x1a\0]", text)
        if self.is_empty:
            text, self._encoding = if_empty, "utf_8"
        # The lines lie between a byte-order mark and the marks that old programs end with.
        self._text, self._end = text, len(text.rstrip("\x1a\0"))
        self._start = len(text[:9]) - len(text[:9].lstrip("\ufeffï»¿"))
        if data.startswith(_OFFICE_DOCUMENTS) or text.count("\0", 0, self._end) > self._end / 3:
            cause = "it is an office document, or its encoding is unknown"
            raise UserError(f"{path}: {cause}; save it as CSV or plain text, in UTF-8")

    def lines(self) -> Iterator[str]:
        """Each with its own line end."""
        return (line[0] for line in _LINE.finditer(self._text, self._start, self._end))

    def error(self, line: int, message: str) -> UserError:
        return UserError(f"{self.path}, line {line}: {message}")

    def encoded(self, lines: Iterable[str]) -> bytes:
        """What to save: these lines in the file's own encoding, and between its own marks."""
        parts = chain([self._text[: self._start]], lines, [self._text[self._end :]])
        content = io.BytesIO()
        with reading(self.path):
            content.writelines(codecs.iterencode(parts, self._encoding))
        if hash(read_file(self.path, self._largest) or b"") != self._hash:
            raise UserError(f"{self.path} was changed just now, and is left as it is; sync again")
        return content.getvalue()
