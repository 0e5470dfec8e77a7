"""Text as people, Windows and spreadsheets save it, and files written whole or not at all."""

import codecs
import contextlib
import errno
import os
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from ..errors import UserError

MEGABYTE = 1_000_000
LINE_END = re.compile(r"\r{0,2}\n|\r")  # two returns are a Windows line end converted twice
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",  # before UTF-16, whose mark begins it
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}


def _decoded(data: bytes) -> tuple[str, str, str]:
    """The text, then the encoding and error handler that turn it back into the very same bytes."""
    encoding = next((name for mark, name in _MARKS.items() if data.startswith(mark)), "")
    if not encoding and data[:200].count(0) > len(data[:200]) // 3:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    errors = {"": "strict", "utf-8": "surrogateescape"}.get(encoding, "surrogatepass")
    try:
        return data.decode(encoding or "utf-8", errors), encoding or "utf-8", errors
    except UnicodeDecodeError:
        # The guess may be wrong, but all that we read is ASCII, and the rest goes back as it came.
        return data.decode("cp1252", "surrogateescape"), "cp1252", "surrogateescape"


class TextFile:
    """A file of the owner's. Whatever is not changed in `text` keeps its bytes when it is saved."""

    def __init__(self, path: Path, largest: int = MEGABYTE, may_be_absent: bool = False) -> None:
        self.path, self._data = path, b""
        if path.exists() or not may_be_absent:
            with path.open("rb") as file:
                self._data = file.read(largest + 1)
        if len(self._data) > largest:
            raise UserError(f"{path}: it is over {largest // MEGABYTE} MB, which is too much")
        if self._data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf")):
            raise UserError(f"{path}: it is an office document; save it as CSV or plain text")
        whole, self._encoding, self._errors = _decoded(self._data)
        unmarked = whole.lstrip("\ufeff")
        self.text = unmarked.rstrip("\x1a\0")  # how some old programs end a file
        self._start, self._end = whole[: len(whole) - len(unmarked)], unmarked[len(self.text) :]

    def save(self, text: str) -> None:
        if self.path.exists() and self.path.read_bytes() != self._data:
            raise UserError(f"{self.path} was changed just now, and is left as it is; sync again")
        if not self.text.strip():  # an empty file's encoding is no choice of the owner's
            content = text.encode()
        else:
            content = (self._start + text + self._end).encode(self._encoding, self._errors)
        write_file(self.path, content)


def lines_of(text: str) -> list[str]:
    """Each with its own line end. `splitlines` would also part them at a form feed, and more."""
    return re.findall(rf"[^\r\n]*(?:{LINE_END.pattern})|[^\r\n]+", text)


@contextlib.contextmanager
def writing(path: Path) -> Iterator[None]:
    """Name the true file and cause of a failure, where the system names a temporary file."""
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
        target = path.resolve()  # a link stays a link
        temporary = target.with_name(f"{target.name}.{os.getpid()}.tmp")
        try:
            with temporary.open("wb") as file:
                file.write(content)
            os.replace(temporary, target)
        finally:
            with contextlib.suppress(OSError):
                temporary.unlink()
    return True


def plain(text: str) -> str:
    """Without the letter case, odd spaces and fancy dashes that editors bring in."""
    text = unicodedata.normalize("NFKC", re.sub("[\u200b\ufeff]", "", text))
    return re.sub("[\u2010-\u2015\u2212]", "-", text).strip().lower()


def name_in(text: str) -> str:
    return re.sub(r"[\s_-]+", "_", plain(text))


def whole_number(text: str) -> int | str:
    """7 for "7", "7,0" or "7e+00"; otherwise the text. "7,000" may mean thousands, and stays."""
    if re.fullmatch(r"[+-]?[0-9]{1,12}([.,](?!000$)[0-9]{0,16})?(e\+?[0-9]{1,2})?", text.lower()):
        number = float(text.replace(",", "."))
        return int(number) if number.is_integer() else text
    return text
