"""The other side of a sync: the saves on a Pico, on this computer, or in the page's backup."""

import json
from collections.abc import Mapping
from pathlib import Path

from rajas_automa import VERSION
from rajas_automa.storage import DEVICE_FOLDER

from ..errors import UserError
from ..files import backup
from ..files.backup import ID_FILE, new_id
from ..files.disk import is_there, read_file, reading, write_file, writing
from ..pico.payload import MAIN
from ..pico.usb import Pico


def id_in(content: bytes) -> str:
    return "".join(filter(str.isalnum, content.decode("ascii", "ignore")))[:16]


class OnPico:
    name = "Pico"
    how_to_mend = "read its screen"  # the firmware sets a damaged file aside as it starts

    def __init__(self, pico: Pico) -> None:
        self.version = pico.firmware_version()
        if not self.version or not pico.files(MAIN):
            raise UserError("this Pico lacks the firmware; run `rajas-automa install` first")
        self.pico, self.id = pico, pico.unique_id()

    def names(self) -> list[str]:
        return [path.removeprefix(f"{DEVICE_FOLDER}/") for path in self.pico.files(DEVICE_FOLDER)]

    def read(self, name: str) -> bytes:
        return self.pico.read(f"{DEVICE_FOLDER}/{name}")

    def put(self, files: Mapping[str, bytes]) -> None:
        self.pico.put({f"{DEVICE_FOLDER}/{name}": content for name, content in files.items()})

    def remove(self, name: str) -> None:
        self.pico.remove(f"{DEVICE_FOLDER}/{name}")

    def has_room(self) -> bool:
        return self.pico.free_blocks() > 0

    def speaks(self, language: str) -> bool:
        if self.version == VERSION:
            return True
        installed = self.pico.files("/rajas_automa", "/lib/rajas_automa")
        return any(path.endswith(f"/{language}.pack") for path in installed)


class OnThisComputer:
    name, how_to_mend = "computer", "start `rajas-automa play` once"

    def __init__(self, saves: Path) -> None:
        """A computer has no serial number to tell it from others, so its saves' id is used."""
        self.saves = saves
        if not is_there(saves / ID_FILE):
            self.put({ID_FILE: new_id()})
        self.id = f"computer-{id_in(self.read(ID_FILE))}"

    def names(self) -> list[str]:
        return [path.name for path in self.saves.iterdir()]

    def read(self, name: str) -> bytes:
        with reading(self.saves / name):
            return (self.saves / name).read_bytes()

    def put(self, files: Mapping[str, bytes]) -> None:
        for name, content in files.items():
            write_file(self.saves / name, content)

    def remove(self, name: str) -> None:
        with writing(self.saves / name):
            (self.saves / name).unlink()

    def has_room(self) -> bool:
        return True

    def speaks(self, language: str) -> bool:
        return True


class InBackup:
    """A phone gets what is sent here only if its owner restores the file.

    So a change gives the saves a new id, and the next backup shows by its id whether it has that.
    """

    name, how_to_mend = "backup", "back up anew on the page"
    _WHY = {  # noqa: RUF012
        "wrong": 'is no backup of the page; make one with "Back up" in its Settings',
        "damaged": "is damaged; back up anew on the page",
        "newer": "is from a newer version; upgrade rajas-automa",
    }

    def __init__(self, path: Path) -> None:
        content = read_file(path, backup.LARGEST)
        if content is None:
            raise UserError(f"{path} is not there; name the file that the page has downloaded")
        text = content.decode(json.detect_encoding(content), "replace")
        try:
            self.files, self.made = backup.unpacked(text)
        except backup.Refused as refused:
            raise UserError(f"{path} {self._WHY[refused.args[0]]}") from None
        self.path, self.is_changed = path, False
        self.files.setdefault(ID_FILE, new_id())

    @property
    def id(self) -> str:
        return f"backup-{id_in(self.files[ID_FILE])}"

    def names(self) -> list[str]:
        return list(self.files)

    def read(self, name: str) -> bytes:
        return self.files[name]

    def put(self, files: Mapping[str, bytes]) -> None:
        if files:
            self.files |= files
            self._save()

    def remove(self, name: str) -> None:
        del self.files[name]
        self._save()

    def _save(self) -> None:
        self.files[ID_FILE] = new_id()
        write_file(self.path, backup.packed(self.files, self.made).encode())
        self.is_changed = True

    def has_room(self) -> bool:
        return True

    def speaks(self, language: str) -> bool:
        return True


Partner = OnPico | OnThisComputer | InBackup
