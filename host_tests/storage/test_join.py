"""Random play, undo, mends, old copies and restores on three devices, beside a model."""

import itertools
import json
import random

import pytest

from rajas_automa.storage import saved_game
from rajas_automa.storage.changes import entry_of, games, parse_change
from rajas_automa.storage.join import joined
from rajas_automa.storage.lines import seal
from storage.devices import Device
from storage.model import Modelled
from storage.saves import FORMAT_1, FORMAT_2, FORMAT_3
from workshop.emulator.webassembly import run_on_micropython

SEEDS = range(25)


def three_devices(root, seed, monkeypatch):
    """After 200 events, each of which has been checked."""
    chance = random.Random(seed)
    ids = itertools.count(2)  # so two games in a row have one id
    monkeypatch.setattr(saved_game, "random_number", lambda: next(ids) // 2)
    devices = [Modelled(root / name, chance) for name in "abc"]
    backups = [(devices[0].backup(), frozenset())]
    for step in range(200):
        device, roll = chance.choice(devices), chance.random()
        device.now = f"2027-03-05T22:{step // 60:02}:{step % 60:02}-03:00"
        files, events = chance.choice(backups[-12:])
        if roll < 0.45:
            device.play()
        elif roll < 0.65:
            device.mend_one()
        elif roll < 0.82:
            device.load(files)
        else:
            device.join(files, events)
        device.check()
        backups.append((device.backup(), device.events))
    return devices


@pytest.mark.parametrize("seed", SEEDS)
def test_no_game_or_mend_is_lost_or_doubled_and_in_the_end_all_agree(tmp_path, monkeypatch, seed):
    devices = three_devices(tmp_path, seed, monkeypatch)
    for device, other in itertools.permutations(devices, 2):
        device.join(other.backup(), other.events)
        device.check()
    assert len({device.backup()["history.dat"] for device in devices}) == 1
    assert len(devices[0].games()) > 5


def with_older_ones(tmp_path, monkeypatch, seed):
    histories = [list(one.history.changes()) for one in three_devices(tmp_path, seed, monkeypatch)]
    for sample in (FORMAT_1, FORMAT_2, FORMAT_3):
        older = Device(tmp_path / sample.parent.name)
        (older.folder / "history.dat").write_bytes((sample / "history.dat").read_bytes())
        histories.append(list(older.history.changes()))
    return histories


@pytest.mark.parametrize("seed", SEEDS[:8])
def test_the_join_is_commutative_associative_and_idempotent(tmp_path, monkeypatch, seed):
    histories = with_older_ones(tmp_path, monkeypatch, seed)
    for a in histories:
        assert joined(a, a) == joined(joined(a)) == joined(joined(a), a) == joined(a)
        assert list(games(reversed(joined(a)))) == list(games(reversed(a)))
    for a, b, c in itertools.combinations(histories, 3):
        assert joined(a, b) == joined(b, a) == joined(joined(a, b), b)
        assert joined(joined(a, b), c) == joined(a, joined(b, c)) == joined(c, a, b)


@pytest.mark.micropython
def test_the_page_and_the_command_come_to_the_same_join(tmp_path, monkeypatch):
    histories = with_older_ones(tmp_path, monkeypatch, 0)
    files = {
        f"/{number}/history.dat": b"".join(map(seal, [{"format": 4}, *map(entry_of, history)]))
        for number, history in enumerate(histories)
    }
    lines = run_on_micropython(
        "import json",
        "from rajas_automa.storage import Storage, changes, join",
        f"all = join.joined(*[Storage('/%d' % n).history.changes() for n in range({len(files)})])",
        "for change in all: print(json.dumps(changes.entry_of(change)))",
        files=files,
    )
    assert [parse_change(json.loads(line)) for line in lines] == joined(*histories)
