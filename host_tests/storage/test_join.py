"""Random play, undo, mends, old copies and restores on three devices, beside a model."""

import itertools
import json
import random
from dataclasses import dataclass

import pytest

from rajas_automa.rules.game import RESULTS
from rajas_automa.storage import saved_game
from rajas_automa.storage.changes import entry_of, games, parse_change
from rajas_automa.storage.join import joined
from rajas_automa.storage.lines import seal
from storage.devices import OURS, THEIRS, Device
from storage.saves import FORMAT_1, FORMAT_2, FORMAT_3
from workshop.emulator.webassembly import run_on_micropython

SEEDS = range(25)


@dataclass(frozen=True, eq=False)
class Event:
    """The model has no numbers. It knows only which events each one has seen."""

    game: tuple
    kind: str
    value: object
    seen: frozenset


def outcome(game):
    view = game.view()
    return (game.undos, view.round, view.fame, view.money), view.result


def mended(played):
    yours = [played.your_fame, played.your_money]
    return dict(result=played.result, withdrawn=played.withdrawn, yours=yours, date=played.date)


class Modelled(Device):
    def __init__(self, folder, chance):
        super().__init__(folder)
        self.chance, self.events = chance, frozenset()

    def note(self, game, kind, value):
        seen = frozenset(event for event in self.events if event.game == game)
        self.events |= {Event(game, kind, value, seen)}

    def has(self, game, *kinds):
        return [event for event in self.events if event.game == game and event.kind in kinds]

    def answer(self, answer):
        before = outcome(self.game)
        self.press(answer)
        if before[1]:
            self.note(self.key, "undone", before)
        elif answer in RESULTS:
            self.note(self.key, "pressed", outcome(self.game))
            assert (self.games()[0][:2], self.results()[0]) == (self.key, answer)

    def play(self):
        if not self.game or self.chance.random() < 0.3:
            self.start(self.chance.randrange(2))
        for _ in range(self.chance.randint(1, 4)):
            offered = [a for a in self.game.offered() if a in ("done", "you-crossed", *RESULTS)]
            if offered or self.chance.random() < 0.4:
                undo = ["undo"] * bool(self.game.given)
                self.answer(self.chance.choice(offered * 3 + undo))

    def mend_one(self):
        values = dict(result=RESULTS, withdrawn=(False, True), date=("2027-01-01", "2027-02-02"))
        values["yours"] = [[self.chance.randrange(200), 70]]
        if listed := self.games():
            back, kind = self.chance.randrange(len(listed)), self.chance.choice(sorted(values))
            if (value := self.chance.choice(values[kind])) != mended(listed[back])[kind]:
                self.mend(back, **{kind: value}).note(listed[back][:2], kind, value)
                assert mended(self.games()[back]) == mended(listed[back]) | {kind: value}

    def finds_an_ending(self):
        """As it wakes."""
        if not (self.game and self.game.view().result):
            return False
        had = [event.value for event in self.has(self.key, "pressed", "found")]
        undos = max([ending.value[0][0] for ending in self.standing(self.key)], default=0)
        if is_new := outcome(self.game) not in had and self.game.undos >= undos:
            self.note(self.key, "found", outcome(self.game))
        return is_new

    def load(self, backup):
        before = list(self.history.changes())
        added = self.open_copy(backup).finds_an_ending()
        after = list(self.history.changes())
        assert (after[: len(before)], len(after)) == (before, len(before) + added)

    def join(self, backup, events):
        self.restore(backup, self.chance.choice([OURS, THEIRS])).events |= events
        self.finds_an_ending()

    def standing(self, game):
        undone = self.has(game, "undone")
        return [
            ending
            for ending in self.has(game, "pressed", "found")
            if not any(
                undo.value == ending.value and (ending in undo.seen or ending.kind == "found")
                for undo in undone
            )
        ]

    def check(self):
        listed = {played[:2]: played for played in self.games()}
        assert len(listed) == len(self.games()), "a game is doubled"
        assert listed.keys() == {event.game for event in self.events if self.standing(event.game)}
        for game, played in listed.items():
            endings = [one for one in self.standing(game) if one.value[0] == played[3:7]]
            assert endings, "an ending counts that was undone"
            for kind, value in mended(played).items():
                mends = self.has(game, kind)
                last = [one for one in mends if not any(one in other.seen for other in mends)]
                ended_since = any(one in ending.seen for one in last for ending in endings)
                if last and (kind == "date" or not ended_since):
                    assert value in [one.value for one in last], "a mend is lost"
                elif kind == "result" and not mends:
                    assert value in [ending.value[1] for ending in endings]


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
