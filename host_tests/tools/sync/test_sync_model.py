"""A Pico, a phone, a computer and two folders, through random events and beside a model.

Each new choice of the setting is a higher number, so no sync may ever lower it, on either side.
SYNC_SEEDS=500 in the environment runs more households.
"""

import contextlib
import csv
import io
import itertools
import os
import random

import pytest

from rajas_automa.rules import PUBLISHED_DECK
from rajas_automa.storage import saved_game
from rajas_automa.storage.settings import DEFAULTS
from rajas_automa_tools.errors import UserError
from rajas_automa_tools.files.backup import packed, unpacked
from rajas_automa_tools.files.deck_file import deck_csv, read_deck
from rajas_automa_tools.play.save_file import SaveFile
from rajas_automa_tools.sync.command import sync
from rajas_automa_tools.sync.partners import InBackup, OnPico, OnThisComputer
from rajas_automa_tools.sync.settings_file import SettingsFile
from rajas_automa_tools.sync.sync_folder import SyncFolder
from storage.model import Modelled
from storage.saves import lay_out, wake
from syncing import FolderPico, killed_after

SETTING = "worker_fame"
NOTES = ("très serré".encode("mac_roman"), "łatwo".encode("cp1250"), b'a, "b"\nc', b" =1")
SEEDS = itertools.count(1)


class SeededDevice(Modelled):
    def start(self, seed=1):
        return super().start(next(SEEDS))  # so the seed tells the model which game a row is


class ModelledFolder:
    def __init__(self, path):
        self.path, self.events = path, frozenset()
        self.typed, self.precious, self.spoilt = {}, set(), set()
        self.seeds = set()  # of the games that have been given a row
        path.mkdir()

    @property
    def value(self):
        return SettingsFile(self.path / "settings.toml").values.get(SETTING, DEFAULTS[SETTING])

    def rows(self):
        path = self.path / "history.csv"
        text = path.read_bytes().decode("latin-1") if path.exists() else ""
        return list(csv.DictReader(io.StringIO(text, newline="")))

    def check(self):
        rows = {int(row["seed"]): row for row in self.rows()}
        assert len(rows) == len(self.rows()), "a row is doubled"
        assert rows.keys() >= self.seeds, "a row is lost"
        self.seeds = set(rows)
        for (seed, column), cell in self.typed.items():
            assert rows[seed][column] == cell, "a typed cell is lost"
        assert self.precious <= {path.read_bytes() for path in self.path.glob("game*.json")}

    def check_rows_of(self, device):
        """It has all the folder's games."""
        rows = {int(row["seed"]): row for row in self.rows()}
        for played in device.games():
            row, result = rows.pop(played.seed), "withdrawn" if played.withdrawn else played.result
            yours = "" if played.your_fame is None else played.your_fame
            cells = dict(result=result, your_fame=yours, date=played.date[:10], undos=played.undos)
            for column, cell in cells.items():
                if played.seed not in self.spoilt and (played.seed, column) not in self.typed:
                    assert row[column] == str(cell), "a mend has not reached its row"
        for seed in rows.keys() - self.spoilt:
            assert rows[seed]["result"] == self.typed.get((seed, "result"), "withdrawn")


class Household:
    def __init__(self, root, chance):
        self.root, self.chance, self.values = root, chance, itertools.count(20)
        self.devices = {
            name: SeededDevice(root / name, chance) for name in ("pico", "phone", "computer")
        }
        self.folders = [ModelledFolder(root / name) for name in "ab"]
        self.backups = []  # each as [file, the events in it]
        self.copies = {}  # of the saves of the Pico and the computer, with their events

    def any_device(self):
        return self.chance.choice(list(self.devices.values()))

    def play(self):
        self.any_device().play()

    def mend(self):
        self.any_device().mend_one()

    def choose(self, device=None):
        device = device or self.any_device()
        device.storage.settings[SETTING] = next(self.values)
        assert device.storage.save(device.game)

    def edit_settings(self):
        text = f"# serr\x8e\n{SETTING} = {next(self.values)}\n".encode("latin-1")
        (self.chance.choice(self.folders).path / "settings.toml").write_bytes(text)

    def edit_deck(self):
        path = self.chance.choice(self.folders).path / "deck.csv"
        path.write_bytes(deck_csv(PUBLISHED_DECK[: self.chance.randint(2, 11)]))
        if self.chance.random() < 0.5:
            path.unlink()

    def edit_history(self):
        folder, chance = self.chance.choice(self.folders), self.chance
        if not (rows := folder.rows()):
            return
        chance.shuffle(rows)
        column = chance.choice(["note", "result", "your_fame", "date"])
        cell = chance.choice(NOTES).decode("latin-1") if column == "note" else "mine"
        rows[0][column] = folder.typed[int(rows[0]["seed"]), column] = cell
        spelling = chance.choice(["{}"] * 5 + ["{:,}"] * 2 + ["{:.2E}"])
        for row in rows:
            row["game_id"] = spelling.format(round(float(row["game_id"].replace(",", ""))))
            folder.spoilt |= {int(row["seed"])} if "E" in spelling else set()
        with (folder.path / "history.csv").open("w", encoding="latin-1", newline="") as file:
            writer = csv.DictWriter(file, rows[0])
            writer.writeheader()
            writer.writerows(rows)

    def play_on_in_a_folder(self):
        folder = self.chance.choice(self.folders)
        for path in sorted(folder.path.glob("game*.json"))[-1:]:
            game = (file := SaveFile(path)).load()
            if "done" in game.offered():
                folder.precious.discard(file.content)
                game.answer("set fame 9")
                file.save(game)
                folder.precious.add(file.content)

    def erase(self):
        device = self.any_device()
        lay_out(device.folder, {})
        device.wake().events = frozenset()
        if device is self.devices["phone"]:
            self.backups.clear()

    def go_back_a_week(self):
        """The owner copies the saves, or puts that copy back. The settings stay today's."""
        name = self.chance.choice(["pico", "computer"])
        device = self.devices[name]
        if copy := self.copies.pop(name, None):
            today = {name: data for name, data in device.backup().items() if name[:2] in "se sy"}
            lay_out(
                device.folder, {k: v for k, v in copy[0].items() if k[:2] not in "se sy"} | today
            )
            device.wake().events = copy[1]
        else:
            self.copies[name] = device.backup(), device.events

    def back_up(self):
        phone, file = self.devices["phone"], self.root / f"backup{next(SEEDS)}.json"
        file.write_text(packed(phone.back_up(), phone.now))
        self.backups.append([file, phone.events])

    def restore(self, backup=None):
        phone = self.devices["phone"]
        if self.backups:
            file, events = backup or self.chance.choice(self.backups[-3:])
            value = phone.storage.settings[SETTING]
            phone.join(unpacked(file.read_text())[0], events)
            if phone.storage.settings[SETTING] < value:  # as the preview has told the owner
                self.choose(phone)

    def sync_any(self):
        name, chance = self.chance.choice(list(self.devices)), self.chance
        if name == "phone" and (not self.backups or chance.random() < 0.5):
            self.back_up()
        writes = chance.choice([99, 99, chance.randrange(9)])
        backup = chance.choice(self.backups[-2:]) if name == "phone" else None
        self.sync(name, chance.choice(self.folders), backup, writes)

    def state_of(self, name, backup):
        """The setting and the deck."""
        saves = self.root / name
        if backup:
            (saves := self.root / "opened").mkdir(exist_ok=True)
            lay_out(saves, unpacked(backup[0].read_text())[0])
        storage, _ = wake(saves)
        return storage.settings[SETTING], storage.deck

    def sync(self, name, folder, backup=None, writes=99):
        device, (value, deck), ours = self.devices[name], self.state_of(name, backup), folder.value

        def run(prefer):
            if backup:
                partner = InBackup(backup[0])
            elif name == "pico":
                partner = OnPico(FolderPico(device.folder, "01"))
            else:
                partner = OnThisComputer(device.folder)
            sync(SyncFolder(folder.path), partner, prefer, share=True)

        with contextlib.redirect_stdout(io.StringIO()) as said, killed_after(writes) as written:
            try:
                run(None)
            except UserError as error:
                assert "choose with --prefer" in str(error) and min(value, ours) > DEFAULTS[SETTING]
                run("device" if value > ours else "folder")

        if any(path.suffix == ".dat" and path.parent.name == ".synced" for path in written):
            folder.events |= backup[1] if backup else device.events
        is_older, is_whole = "is older" in said.getvalue(), f"{folder.path}." in said.getvalue()
        if not is_older and (is_whole or device.folder / "history.dat" in written):
            if backup:
                backup[1] |= folder.events
            else:
                device.events |= folder.events
        elif backup and backup[0] in written:
            backup[1] |= folder.events
        if not backup:
            device.wake().finds_an_ending()

        new_value, new_deck = self.state_of(name, backup)
        assert new_value >= value and folder.value >= ours, "a setting is lost"
        if is_older:
            assert (backup is not self.backups[-1], new_value, folder.value) == (True, value, ours)
        elif is_whole:
            assert new_value == folder.value == max(value, ours)
        copies = [read_deck(path) for path in folder.path.glob("deck*.csv")]
        assert deck in (new_deck, PUBLISHED_DECK, *copies), "a deck is lost"

    def round_of_syncs(self):
        for folder, name in itertools.product(self.folders, self.devices):
            if name == "phone":
                self.back_up()
                self.sync(name, folder, self.backups[-1])
                self.restore(self.backups[-1])
            else:
                self.sync(name, folder)

    def check(self):
        for each in (*self.devices.values(), *self.folders):
            each.check()


EVENTS = dict(play=12, mend=5, choose=3, edit_settings=3, edit_deck=1, edit_history=3, erase=1)
EVENTS |= dict(play_on_in_a_folder=1, go_back_a_week=1, back_up=1, restore=4, sync_any=20)


@pytest.mark.parametrize("seed", range(int(os.environ.get("SYNC_SEEDS", 20))))
def test_nothing_is_lost_or_doubled_and_after_syncing_all_agree(tmp_path, monkeypatch, seed):
    chance = random.Random(seed)
    monkeypatch.setattr(saved_game, "random_number", lambda: chance.getrandbits(30))
    home = Household(tmp_path, chance)
    for step, event in enumerate(chance.choices([*EVENTS], [*EVENTS.values()], k=120)):
        for name in ("phone", "computer"):
            home.devices[name].now = f"2027-03-05T22:{step // 60:02}:{step % 60:02}-03:00"
        getattr(home, event)()
        home.check()

    for _ in range(3):  # a change may go from the last device through both folders to the first
        home.round_of_syncs()
        home.check()
    pico, phone, computer = home.devices.values()
    assert pico.games() == phone.games() == computer.games() != []
    assert pico.events >= home.folders[0].events | home.folders[1].events
    values = {device.storage.settings[SETTING] for device in home.devices.values()}
    assert len(values | {folder.value for folder in home.folders}) == 1
    for folder in home.folders:
        folder.check_rows_of(pico)
