"""A phone or a computer without its screens, which backs up and restores as the page does."""

import runpy
import shutil

from rajas_automa.rules import Game
from rajas_automa.storage import Storage
from rajas_automa.storage.saved_game import GAME_FILE, STEPS_FILE
from rajas_automa_tools.files.backup import ID_FILE, next_id
from storage.saves import lay_out
from support import contents
from workshop import ROOT

_PAGE = runpy.run_path(str(ROOT / "tools/web/restore.py"))
Restore, OURS, THEIRS = _PAGE["Restore"], _PAGE["OURS"], _PAGE["THEIRS"]


class Device:
    def __init__(self, folder, now=""):
        self.folder, self.now = folder, now
        self.wake()

    def wake(self):
        self.storage = Storage(str(self.folder), clock=lambda: self.now)
        self.history, self.game = self.storage.history, self.storage.saved_game.load()
        assert self.storage.save(self.game)
        return self

    @property
    def key(self):
        return self.storage.saved_game.id, self.game.setup.seed

    def start(self, seed=1):
        self.game = Game(seed)
        assert self.storage.save(self.game)
        return self

    def leave(self):
        self.game = None
        assert self.storage.save(None)
        return self

    def press(self, answers):
        for answer in answers.split():
            self.game.answer(answer)
            assert self.storage.save(self.game)
        return self

    def finish(self, result="won", seed=1):
        return self.start(seed).press(f"you-crossed {result}")

    def games(self):
        return self.history.last_games(99_999)

    def results(self):
        return ["withdrawn" if played.withdrawn else played.result for played in self.games()]

    def mend(self, back=0, **mends):
        self.history.mend(self.games()[back], **mends)
        assert self.storage.save(self.game)
        return self

    def backup(self):
        return contents(self.folder)

    def back_up(self):
        """With the page's count of its backups."""
        (self.folder / ID_FILE).write_bytes(next_id(self.backup().get(ID_FILE, b"")))
        return self.backup()

    def open_copy(self, backup):
        """Only its game, as with `play --save`."""
        halves = (GAME_FILE, STEPS_FILE)
        files = {name: content for name, content in self.backup().items() if name not in halves}
        lay_out(self.folder, files | {name: backup[name] for name in halves if name in backup})
        return self.wake()

    def offer(self, backup):
        incoming = self.folder.with_name("incoming")
        shutil.rmtree(incoming, ignore_errors=True)
        incoming.mkdir()
        return Restore(str(self.folder), backup, str(incoming))

    def restore(self, backup, if_asked=OURS):
        restore = self.offer(backup)
        restore.finish(restore.whose_game() or if_asked)
        lay_out(self.folder, contents(self.folder.with_name("incoming")))
        return self.wake()
