"""What the storage tests share."""

import contextlib
import errno
import json

import pytest

from rajas_automa.rules import PUBLISHED_DECK, Game
from rajas_automa.storage import Storage, files
from rajas_automa.storage.lines import seal
from support import SAMPLES

NAMES = ["deck.dat", "game.dat", "history.dat", "settings.dat", "steps.dat"]
FORMAT_1, FORMAT_2, FORMAT_3, FORMAT_4 = (SAMPLES / f"format-{n}/saves" for n in (1, 2, 3, 4))
LARGEST_DECK = tuple(
    PUBLISHED_DECK[n % 12]._replace(card=n + 1, hard_money=n // 12) for n in range(60)
)


def entries(path):
    return [json.loads(line[9:]) for line in path.read_bytes().splitlines()]


def rewrite(path, lines):
    path.write_bytes(b"".join(map(seal, lines)))


def wake(folder):
    """The storage and its game, as a power-up finds them before it writes anything."""
    storage = Storage(str(folder))
    return storage, storage.saved_game.load()


def played_to(answers, **options):
    game = Game(1, **options)
    for _ in range(answers):
        game.answer("done")
    return game


def finished(result="won", rounds=1, seed=1, **options):
    game = Game(seed, **options)
    game.play(f"set round {rounds}")
    game.answer("you-crossed")
    game.answer(result)
    return game


def all_of(game):
    return vars(game.setup), game.answers, game.undos, game.prompt()


@contextlib.contextmanager
def room_for(room):
    """A disk that takes this many more bytes. Like a computer's, it keeps half a write."""

    @contextlib.contextmanager
    def limited(path, mode):
        with open(path, mode) as file:
            yield file if mode == "rb" else Filling(file)

    class Filling:
        def __init__(self, file):
            self.file, self.flush, self.fileno = file, file.flush, file.fileno

        def write(self, data):
            nonlocal room
            self.file.write(data[: max(room, 0)])
            room -= len(data)
            if room < 0:
                raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(files, "open", limited, raising=False)
        yield


def lay_out(folder, files):
    """Make the folder hold just these files. It costs much less than a copy in a new folder."""
    for path in folder.iterdir():
        path.unlink()
    for name, content in files.items():
        (folder / name).write_bytes(content)
    return folder
