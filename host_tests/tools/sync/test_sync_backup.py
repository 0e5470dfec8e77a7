"""`sync --backup`, for a player with a phone."""

import json
import os

import pytest

from rajas_automa.rules import PUBLISHED_DECK
from rajas_automa.storage.lines import seal
from rajas_automa_tools.cli import main
from rajas_automa_tools.files.backup import LARGEST, packed, unpacked
from rajas_automa_tools.files.deck_file import deck_csv
from rajas_automa_tools.sync.settings_file import SettingsFile
from storage.devices import OURS, THEIRS, Device
from storage.saves import lay_out
from support import SAMPLES, contents
from syncing import PlayedSaves, edit, killed_after, rows

SAMPLE = (SAMPLES / "backup-1.json").read_text()
FILES, MADE = unpacked(SAMPLE)[0], "2027-03-05T22:30:00-03:00"


class PhoneSaves(PlayedSaves):
    """It backs up and restores with the page's own code."""

    def __init__(self, root, capsys, name="backup"):
        super().__init__(root / f"{name} saves")
        self.file, self.folder, self.capsys = root / f"{name}.json", root / "folder", capsys
        self.file.write_text(SAMPLE)
        lay_out(self.saves, FILES)

    def back_up(self, made=MADE):
        self.file.write_text(packed(Device(self.saves).back_up(), made))
        return self

    def restore(self, backup=None, if_asked=OURS):
        Device(self.saves).restore(unpacked(backup or self.file.read_text())[0], if_asked)
        return self

    def sync(self, *flags, status=0, folder=None):
        flags = ("--backup", str(self.file), *(flags or ["--no-share-games"]))
        assert main(["sync", str(folder or self.folder), *flags]) == status
        said = self.capsys.readouterr()
        return said.err if status else said.out


def level_in(folder):
    return SettingsFile(folder / "settings.toml").values["level"]


@pytest.fixture
def phone(tmp_path, capsys):
    return PhoneSaves(tmp_path, capsys)


def test_a_backup_that_only_gives_is_left_as_it_is(phone):
    assert "Restore" not in phone.sync()
    assert phone.file.read_text() == SAMPLE
    assert [(row["level"], row["result"]) for row in rows(phone.folder)] == [("hard", "won")]
    assert json.loads((phone.folder / "game.json").read_text())["totals"] == [4, 15, 27, 5]
    phone.set(level="easy")
    phone.finish("lost")
    assert 'backup -> folder: level = "easy"' in phone.back_up().sync()
    assert len(rows(phone.folder)) == 2 and not list(phone.folder.glob("game-*"))


def test_settings_and_a_deck_go_into_it_and_all_else_stays(phone):
    phone.sync()
    edit(phone.folder / "settings.toml", 'level = "hard"', 'level = "easy"')
    (phone.folder / "deck.csv").write_bytes(deck_csv(PUBLISHED_DECK[:3]))
    assert phone.sync().endswith('"Restore" backup.json on the page.\n')
    assert (phone.restore().settings["level"], phone.storage.deck) == ("easy", PUBLISHED_DECK[:3])
    for name in ("game.dat", "steps.dat", "history.dat", "sync-id.txt"):
        assert unpacked(phone.file.read_text())[0][name] == FILES[name]
    assert phone.back_up().sync().startswith("Nothing to move")

    phone.set(level="hard")  # back to what it was, which is a choice, since it had the other
    (phone.folder / "deck.csv").unlink()
    assert 'backup -> folder: level = "hard"' in phone.back_up().sync()
    assert phone.restore().storage.deck == PUBLISHED_DECK
    assert unpacked(phone.file.read_text())[1] == MADE


def test_what_was_sent_but_never_restored_is_sent_again(phone):
    phone.sync()
    (phone.folder / "deck.csv").write_bytes(deck_csv(PUBLISHED_DECK[:3]))
    phone.sync()
    phone.restore()
    edit(phone.folder / "settings.toml", 'level = "hard"', 'level = "medium"')
    (phone.folder / "deck.csv").unlink()
    phone.sync()
    phone.set(first="you")
    phone.answer("done")
    assert phone.back_up().sync().splitlines()[:-2] == [
        "backup -> folder: game.json",
        'backup -> folder: first = "you"',
        "folder -> backup: the published deck",
        'folder -> backup: level = "medium"',
    ]
    assert [phone.restore().settings[name] for name in ("level", "first")] == ["medium", "you"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_one_that_an_editor_has_saved_anew_is_as_good(phone, encoding):
    text = json.dumps(json.loads(SAMPLE), indent=2, sort_keys=True)
    phone.file.write_text(text, encoding=encoding, newline="\r\n")
    assert "history.csv (new results: 1)" in phone.sync()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "is not there"),
        ("", "is no backup"),
        ((SAMPLES / "format-3/game.json").read_text(), "is no backup"),
        (SAMPLE[:500], "is damaged"),
        (SAMPLE.replace("game.dat", "fame.dat"), "is damaged"),
        (SAMPLE.replace('backup": 1', 'backup": "1"'), "is damaged"),
        ('["rajas-automa-backup",' + "[" * 99_999, "is damaged"),
        (packed(FILES | {"../outside": b""}, MADE), "is damaged"),
        (packed(FILES | {"settings.dat": b"noise"}, MADE), "is damaged"),
        (SAMPLE.replace('backup": 1', 'backup": 3'), "newer version"),
        (packed(FILES | {"game.dat": seal({"format": 99})}, MADE), "newer version"),
        (packed(FILES, MADE).replace("2027", "2028"), "is damaged"),
        (SAMPLE.ljust(LARGEST + 1), "over 2 MB"),
    ],
    ids=range(13),
)
def test_a_file_that_will_not_do_is_named_and_nothing_is_written(phone, tmp_path, content, cause):
    phone.file.unlink() if content is None else phone.file.write_text(content)
    before = contents(tmp_path)
    assert cause in phone.sync(status=1)
    assert contents(tmp_path) == before and not phone.folder.exists()


@pytest.mark.parametrize("restored_by", ["this release", "release 1.2.0"])
def test_a_phone_that_restores_anothers_backup_is_still_another(
    phone, tmp_path, capsys, restored_by
):
    second = PhoneSaves(tmp_path, capsys, "second")  # 1.2.0 has given it the first one's id
    phone.sync()
    if restored_by == "this release":
        second.erase()
        second.restore(phone.back_up().file.read_text())
    phone.set(brightness=40)
    second.set(sleep_minutes=5)
    second.answer("done")
    for each in (phone, second, phone):
        each.back_up().sync()
        each.restore()
    for each in (phone, second):
        assert (each.settings["brightness"], each.settings["sleep_minutes"]) == (40, 5)
        assert each.back_up().sync().startswith("Nothing to move")
    assert {path.name for path in phone.folder.glob("game*")} == {"game.json", "game-2.json"}


@pytest.mark.parametrize("then", ["2027-02-26T22:30:00-03:00", "2028-01-01T10:00:00-03:00", ""])
def test_last_weeks_backup_only_adds_games(phone, then):
    """Whatever the phone's clock said, and also if release 1.2.0 made it."""
    last_week = (phone.back_up(then) if then else phone).file.read_text()
    phone.set(level="easy")
    (phone.saves / "history.dat").unlink()
    phone.finish("lost")
    phone.back_up().sync()
    edit(phone.folder / "settings.toml", "brightness = 80", "brightness = 50")
    before = contents(phone.folder)
    phone.file.write_text(last_week)
    assert phone.sync().splitlines()[:2] == [
        "backup -> folder: history.csv (new results: 1)",
        "This backup is older than the last from that phone, so only its games count.",
    ]
    for name in ("settings.toml", "game.json"):
        assert contents(phone.folder)[name] == before[name]
    assert phone.file.read_text() == last_week


def test_of_two_backups_by_release_1_2_0_the_one_with_fewer_games_is_the_older(phone):
    phone.set(level="easy")
    phone.finish()
    phone.file.write_text(packed(contents(phone.saves), ""))
    phone.sync()
    phone.file.write_text(SAMPLE)
    assert "is older" in phone.sync() and level_in(phone.folder) == "easy"


@pytest.mark.parametrize("is_restored", [False, True])
def test_one_backup_goes_through_two_folders(phone, tmp_path, is_restored):
    folders = phone.folder, tmp_path / "other"
    phone.back_up().sync()
    edit(phone.folder / "settings.toml", 'level = "hard"', 'level = "medium"')
    for folder in (*folders, *folders):
        phone.sync(folder=folder)
    if is_restored:
        phone.restore().set(level="easy")
    for folder in reversed(folders):
        phone.back_up().sync(folder=folder)
    wanted = "easy" if is_restored else "medium"
    assert [*map(level_in, folders), phone.restore().settings["level"]] == [wanted] * 3


@pytest.mark.parametrize("is_restored", [False, True])
@pytest.mark.parametrize("writes", range(4))
def test_a_killed_sync_does_not_undo_the_folders_change(phone, writes, is_restored):
    phone.back_up().sync()
    edit(phone.folder / "settings.toml", 'level = "hard"', 'level = "medium"')
    with killed_after(writes):
        phone.sync()
    if is_restored:
        phone.restore()
    edit(phone.folder / "settings.toml", 'level = "medium"', 'level = "easy"')
    phone.back_up().sync()
    assert level_in(phone.folder) == phone.restore().settings["level"] == "easy"


def test_a_backup_that_cannot_be_written_still_gives_what_it_has(phone, monkeypatch):
    def refusing(source, target, replace=os.replace):
        if target == phone.file:
            raise PermissionError(13, "Access is denied", str(source), None, str(target))
        replace(source, target)

    phone.back_up().sync()
    edit(phone.folder / "settings.toml", "brightness = 80", "brightness = 50")
    phone.set(level="easy")
    with monkeypatch.context() as read_only:
        read_only.setattr(os, "replace", refusing)
        assert "backup.json cannot be written" in phone.back_up().sync(status=1)
    assert level_in(phone.folder) == "easy"
    phone.set(level="hard")
    phone.back_up().sync()
    assert (level_in(phone.folder), phone.restore().settings["brightness"]) == ("hard", 50)


def test_a_phones_own_changes_count_though_it_never_restores(phone):
    phone.sync()
    edit(phone.folder / "settings.toml", "brightness = 80", "brightness = 50")
    for level in ("easy", "hard", "medium", "hard"):
        phone.set(level=level)
        phone.back_up()
        for _ in ("the page's file", "that file as sync has changed it"):
            phone.sync()
            assert level_in(phone.folder) == level
    assert phone.restore().settings["brightness"] == 50


def test_a_game_that_is_won_then_restored_and_lost_has_the_ending_that_counts(phone):
    phone.start("done")
    mid_game = phone.back_up().file.read_text()
    phone.answer("you-crossed", "won")
    phone.back_up().sync()
    phone.start()
    phone.restore(mid_game, THEIRS)
    fame = phone.answer("set fame 40", "you-crossed", "lost").view().fame
    assert "This counts: lost in round 1" in phone.back_up().sync()
    assert [(row["result"], row["automa_fame"]) for row in rows(phone.folder)][1:] == [
        ("lost", str(fame))
    ]


def test_restoring_a_backup_from_before_the_folders_change_does_not_undo_that(phone):
    earlier = phone.back_up().file.read_text()
    phone.sync()
    edit(phone.folder / "settings.toml", 'level = "hard"', 'level = "easy"')
    phone.sync()
    assert phone.restore().restore(earlier).settings["level"] == "hard"
    assert 'folder -> backup: level = "easy"' in phone.back_up().sync()
