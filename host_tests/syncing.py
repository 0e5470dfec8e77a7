"""A Pico for the tests of sync: a folder of saves, played on through the firmware's own code."""

import contextlib
import csv
import functools
import io
import os
import shutil
from pathlib import Path

import pytest

from rajas_automa import VERSION
from rajas_automa.rules import Game
from rajas_automa.storage import Storage
from rajas_automa.storage.lines import seal
from rajas_automa_tools.pico.picos import blocks_for
from rajas_automa_tools.sync.command import sync
from rajas_automa_tools.sync.partners import OnPico
from rajas_automa_tools.sync.sync_folder import SyncFolder


class CablePulled(Exception):
    pass


class FolderPico:
    """Stands in for usb.Pico. Its cable comes out after so many calls, or halves of calls."""

    def __init__(self, saves, device_id, steps=1000, free=300, version=VERSION):
        self.saves, self.device_id, self.steps = saves, device_id, steps
        self.free, self.version = free, version

    def _step(self):
        self.steps -= 1
        if self.steps < 0:
            raise CablePulled

    def _file(self, path):
        return self.saves / path.removeprefix("/saves/")

    def firmware_version(self):
        self._step()
        return self.version

    def unique_id(self):
        self._step()
        return self.device_id

    def free_blocks(self):
        self._step()
        return self.free

    def files(self, *paths):
        self._step()
        held = ["/main.py"] + [f"/saves/{file.name}" for file in self.saves.iterdir()]
        return [path for path in held if path.startswith(paths)]

    def read(self, path):
        self._step()
        return self._file(path).read_bytes()

    def put(self, files):
        assert blocks_for(map(len, files.values()), 0) <= self.free > 0 and self.version == VERSION
        for path, content in files.items():
            self._step()
            self._file(path + ".tmp").write_bytes(content)
        for path in files:
            self._step()
            self._file(path + ".tmp").replace(self._file(path))
            self._step()  # it is done, but the answer is lost

    def remove(self, path):
        self._step()
        self._file(path).unlink()
        self._step()


class PlayedSaves:
    """A device's saves. Every method powers it up anew, as a Pico starts again after a sync."""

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
        assert storage.save(Game(**{"seed": 1, "first": "you", "deck": storage.deck} | options))
        return self.answer(*answers)

    def answer(self, *answers):
        storage = self.storage
        game = storage.saved_game.load()
        assert storage.save(game)
        for answer in answers:
            game.answer(answer)
            assert storage.save(game)
        return game

    def finish(self, result="won", **options):
        return self.start("done", "you-crossed", result, **options)

    def mend(self, back=0, **mends):
        history = self.storage.history
        history.mend(history.last_games()[back], **mends)
        history.save()

    def withdraw(self, back=0):
        self.mend(back, withdrawn=True)

    def abandon(self):
        storage = self.storage
        storage.saved_game.load()
        assert storage.save(None)

    def erase(self):
        shutil.rmtree(self.saves)
        self.saves.mkdir()

    def sync(self, folder, prefer=None, share=False, **pico):
        """The lines that it prints. The last, which sums up, becomes `summary`."""
        with contextlib.redirect_stdout(io.StringIO()) as said:
            ours = SyncFolder(folder)
            sync(ours, OnPico(FolderPico(self.saves, self.device_id, **pico)), prefer, share)
        *lines, self.summary = said.getvalue().splitlines()
        return lines


def edit(path, old, new):
    assert old.encode() in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))


def rows(folder, encoding="utf-8-sig", **options):
    with (folder / "history.csv").open(encoding=encoding, newline="") as file:
        return list(csv.DictReader(file, **options))


class Killed(BaseException):
    pass


@contextlib.contextmanager
def killed_after(writes):
    """After so many, no file is renamed or removed any more. It lists those that were written."""
    done, replace, remove = [], os.replace, os.remove

    def guarded(change, *paths):
        if len(done) >= writes:
            raise Killed
        change(*paths)
        if change is replace:
            done.append(Path(paths[-1]))

    with pytest.MonkeyPatch.context() as patch, contextlib.suppress(Killed):
        patch.setattr(os, "replace", functools.partial(guarded, replace))
        patch.setattr(os, "remove", functools.partial(guarded, remove))
        yield done


def give_games(saves, seeds, date="", yours=None):
    lines = [{"format": 4}]
    for seed in seeds:
        key = [(1 << 29) + seed, (1 << 29) + seed]
        ending = ["won", 0, 8, 35, 52, "you", "medium", "automa", 0, 0, 0, 0, date]
        lines.append([*key, len(lines), {"ended": ending}])
        lines += [[*key, len(lines), {"yours": yours}]] if yours else []
    (saves / "history.dat").write_bytes(b"".join(map(seal, lines)))
