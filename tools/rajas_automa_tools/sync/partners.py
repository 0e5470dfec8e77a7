"""The other side of a sync: the saves on a Pico, on this computer, or in the page's backup."""

import contextlib
import functools
import json
import re
import sys
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path

from rajas_automa import VERSION
from rajas_automa.storage import DEVICE_FOLDER
from rajas_automa.storage.files import FORMATS, TRACE_FILE
from rajas_automa.storage.history import HISTORY_FILE

from ..errors import UserError
from ..files import backup
from ..files.backup import ID_FILE, LOG_FILE, new_id
from ..files.disk import read_file, write_file, writing
from ..pico.payload import MAIN
from ..pico.picos import SPARE_BLOCKS, blocks_for
from ..pico.usb import Pico

_FETCHED = (*FORMATS, TRACE_FILE, ID_FILE, LOG_FILE)


class Partner:
    name: str
    how_to_mend: str
    id: str  # which names its files in `.synced`
    files: dict[str, bytes]  # its saves. A copy of a damaged file may stand here empty
    most_games = sys.maxsize
    refusal = ""  # why nothing can be sent to it
    is_backup, phone = False, ""
    age: tuple[float, ...] = ()  # which is less for an earlier backup

    @property
    def saves_id(self) -> str:
        return re.sub(r"\W", "", self.files.get(ID_FILE, b"").decode("ascii", "ignore"))[:16]

    def put(self, files: Mapping[str, bytes]) -> None:
        """In this order. An empty one is removed, and must come first."""
        raise NotImplementedError

    def leave_id(self) -> None:
        if not self.saves_id:
            self.files[ID_FILE] = new_id()
            self.put({ID_FILE: self.files[ID_FILE]})

    def has_room_for(self, history: bytes) -> bool:
        return True


class OnPico(Partner):
    name, how_to_mend, most_games = "Pico", "read its screen", 2000

    def __init__(self, pico: Pico) -> None:
        version = pico.firmware_version()
        if not version or not pico.files(MAIN):
            raise UserError("this Pico lacks the firmware; run `rajas-automa install` first")
        if version != VERSION:
            self.refusal = f"has firmware {version}; run `rajas-automa install`"
        self.pico, self.id = pico, pico.unique_id()
        self.free_blocks = functools.cache(pico.free_blocks)
        paths = {path.removeprefix(f"{DEVICE_FOLDER}/"): path for path in pico.files(DEVICE_FOLDER)}
        self.files = {name: pico.read(paths[name]) if name in _FETCHED else b"" for name in paths}

    def put(self, files: Mapping[str, bytes]) -> None:
        for name in [name for name in files if not files[name]]:
            self.pico.remove(f"{DEVICE_FOLDER}/{name}")
        self.pico.put({f"{DEVICE_FOLDER}/{name}": files[name] for name in files if files[name]})

    def leave_id(self) -> None:
        if not (self.saves_id or self.refusal) and self.free_blocks() > 0:
            super().leave_id()

    def has_room_for(self, history: bytes) -> bool:
        """Beside the old one, which stays until the new one is whole."""
        return blocks_for([len(history)], folders=0) + SPARE_BLOCKS <= self.free_blocks()


class OnThisComputer(Partner):
    name, how_to_mend = "computer", "start `rajas-automa play` once"

    def __init__(self, saves: Path) -> None:
        self.saves, self.files = saves, {path.name: b"" for path in saves.iterdir()}
        for name in self.files.keys() & _FETCHED:
            self.files[name] = read_file(saves / name, sys.maxsize) or b""
        self.leave_id()  # a computer has no serial number to tell it from others
        self.id = f"computer-{self.saves_id}"

    def put(self, files: Mapping[str, bytes]) -> None:
        for name, content in files.items():
            with writing(path := self.saves / name):
                if content:
                    write_file(path, content)
                else:
                    path.unlink()


class InBackup(Partner):
    """A phone gets what is sent here only if its owner restores the file."""

    name, how_to_mend, most_games, is_backup = "backup", "back up anew on the page", 10_000, True
    _WHY = {  # noqa: RUF012
        "wrong": 'is no backup of the page; make one with "Back up" in its Settings',
        "damaged": "is damaged; back up anew on the page",
        "newer": "is from a newer version; upgrade rajas-automa",
    }

    def __init__(self, path: Path) -> None:
        content = read_file(path, backup.LARGEST)
        if content is None:
            raise UserError(f"{path} is not there; name the file that the page has downloaded")
        try:
            text = content.decode(json.detect_encoding(content), "replace")
            self.files, self.made = backup.unpacked(text)
        except backup.Refused as refused:
            raise UserError(f"{path} {self._WHY[refused.args[0]]}") from None
        self.path, self.id, self.is_changed = path, f"backup-{self.saves_id}", False
        count, time = 0, 0.0  # the count comes first, since a phone's clock may be set back
        if words := re.fullmatch(rb"\w+ (\w{16}) (\d{1,9})", self.files.get(ID_FILE, b"")):
            self.phone, count = words[1].decode(), int(words[2])
        with contextlib.suppress(ValueError, OSError):
            time = datetime.fromisoformat(self.made).timestamp()
        self.age = count, time

    def put(self, files: Mapping[str, bytes]) -> None:
        kept = {name: content for name, content in {**self.files, **files}.items() if content}
        write_file(self.path, backup.packed(kept, self.made).encode())
        self.is_changed = True

    def leave_id(self) -> None:
        pass  # the page gives itself one

    def has_room_for(self, history: bytes) -> bool:
        """With a tenth to spare, or the phone's next backup could be too large to restore."""
        return len(backup.packed(self.files | {HISTORY_FILE: history}, "")) < backup.LARGEST * 0.9
