"""Text as people, Windows and spreadsheets save it."""

import codecs
import contextlib
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

import charset_normalizer

from ..errors import UserError
from .disk import MEGABYTE, AroundRename, read_file, reading, replace, writing

LINE_END = re.compile(r"\r{0,2}\n|\r")  # two returns are a Windows line end converted twice
# `splitlines` would also part lines at a form feed, and more.
_LINE = re.compile(rf"[^\r\n]*(?:{LINE_END.pattern})|[^\r\n]+")
# How an office document begins, and anything else that no text editor shows as it is meant.
_NOT_PLAIN = re.compile(r"PK\x03\x04|\xd0\xcf\x11\xe0|\{\\rtf|.?\0")
# Left to guess, the library takes a Windows no-break space for an "á". Latin-1 does for any other
# code page: the words that we read are ASCII, and the owner's notes go back as the same bytes.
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
        if _NOT_PLAIN.match(text):
            cause = "it is an office document, or its encoding is unknown"
            raise UserError(f"{path}: {cause}; save it as CSV or plain text, in UTF-8")
        # The lines lie between a byte-order mark and the marks that old programs end with.
        self._text, self._end = text, len(text.rstrip("\x1a\0"))
        self._start = len(text[:9]) - len(text[:9].lstrip("\ufeffï»¿"))

    def lines(self) -> Iterator[str]:
        """Each with its own line end."""
        return (line[0] for line in _LINE.finditer(self._text, self._start, self._end))

    def error(self, line: int, message: str) -> UserError:
        return UserError(f"{self.path}, line {line}: {message}")

    def save(self, lines: Iterable[str], around: AroundRename = contextlib.nullcontext) -> None:
        """In the file's own encoding, and between its own marks."""
        parts = chain([self._text[: self._start]], lines, [self._text[self._end :]])
        content = io.BytesIO()
        with reading(self.path):
            content.writelines(codecs.iterencode(parts, self._encoding))
        if hash(read_file(self.path, self._largest) or b"") != self._hash:
            raise UserError(f"{self.path} was changed just now, and is left as it is; sync again")
        with writing(self.path):
            replace(self.path, content.getvalue(), around)
