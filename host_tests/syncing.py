"""A Pico for the tests of sync: a folder of saves, played on through the firmware's own code."""

import contextlib
import csv
import io
import tempfile
from pathlib import Path

from rajas_automa.rules import Game
from rajas_automa.storage import Storage
from rajas_automa_tools.sync import Sync


class FolderPico:
    """Stands in for usb.Pico, with a folder of the host's as its saves."""

    def __init__(self, saves, device_id="01"):
        self.saves, self.device_id = saves, device_id

    def _file(self, path):
        return self.saves / path.removeprefix("/saves/")

    def firmware_version(self):
        return "1.0.0"

    def unique_id(self):
        return self.device_id

    def files(self, *_):
        return ["/main.py", *(f"/saves/{path.name}" for path in self.saves.iterdir())]

    def read(self, path):
        return self._file(path).read_bytes()

    def put(self, files):
        for path, content in files.items():
            self._file(path).write_bytes(content)

    def remove(self, path):
        self._file(path).unlink()


class Gadget:
    """Every method powers it up anew, as a Pico starts again after a sync."""

    def __init__(self, saves, device_id="01"):
        self.saves, self.device_id = saves, device_id
        saves.mkdir(exist_ok=True)

    @property
    def storage(self):
        return Storage(str(self.saves))

    @property
    def settings(self):
        return self.storage.settings.values

    def set(self, **values):
        storage = self.storage
        for name, value in values.items():
            storage.settings[name] = value
        storage.settings.save()

    def start(self, *answers, **options):
        storage = self.storage
        storage.saved_game.load()
        assert storage.save(Game(1, **{"first": "you", "deck": storage.deck} | options))
        return self.answer(*answers)

    def answer(self, *answers):
        storage = self.storage
        game = storage.saved_game.load()
        for answer in answers:
            game.answer(answer)
            assert storage.save(game)
        return game

    def finish(self, result="won", **options):
        return self.start("done", "you-crossed", result, **options)

    def abandon(self):
        storage = self.storage
        storage.saved_game.load()
        assert storage.save(None)

    def sync(self, folder, prefer=None):
        """The lines that it prints."""
        with (
            contextlib.redirect_stdout(io.StringIO()) as said,
            tempfile.TemporaryDirectory() as copy,
        ):
            Sync(folder).run(FolderPico(self.saves, self.device_id), Path(copy), prefer)
        return said.getvalue().splitlines()


def edit(path, old, new):
    assert old.encode() in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))


def rows(folder, encoding="utf-8-sig", **options):
    with (folder / "history.csv").open(encoding=encoding, newline="") as file:
        return list(csv.DictReader(file, **options))
