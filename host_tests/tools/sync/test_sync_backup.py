"""`sync --backup`, for a player with a phone."""

import json

import pytest

from rajas_automa.rules import PUBLISHED_DECK
from rajas_automa.storage.lines import seal
from rajas_automa_tools.cli import main
from rajas_automa_tools.files.backup import LARGEST, packed, unpacked
from rajas_automa_tools.files.deck_file import deck_csv
from support import SAMPLES, contents
from syncing import Gadget, edit, rows

SAMPLE = (SAMPLES / "backup-1.json").read_text()
FILES, MADE = unpacked(SAMPLE)[0], "2027-03-05T22:30:00-03:00"


class Phone(Gadget):
    def __init__(self, root, capsys):
        super().__init__(root / "saves")
        self.file, self.folder, self.capsys = root / "backup.json", root / "folder", capsys
        self.file.write_text(SAMPLE)
        self.restore()

    def back_up(self):
        self.file.write_text(packed(contents(self.saves), MADE))
        return self

    def restore(self):
        self.erase()
        for name, content in unpacked(self.file.read_text())[0].items():
            (self.saves / name).write_bytes(content)
        return self

    def sync(self, status=0):
        assert main(["sync", str(self.folder), "--backup", str(self.file)]) == status
        said = self.capsys.readouterr()
        return said.err if status else said.out


@pytest.fixture
def phone(tmp_path, capsys):
    return Phone(tmp_path, capsys)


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
    for name in ("game.dat", "steps.dat", "history.dat"):
        assert contents(phone.saves)[name] == FILES[name]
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
        "folder -> backup: the published deck",
        'folder -> backup: level = "medium"',
        'backup -> folder: first = "you"',
        "backup -> folder: game.json",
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
