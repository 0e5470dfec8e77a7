"""Folders and Picos that earlier releases left behind."""

import json
import shutil

import pytest

from rajas_automa.rules import PUBLISHED_DECK
from rajas_automa_tools.errors import UserError
from rajas_automa_tools.files.deck_file import read_deck
from support import SAMPLES, contents
from syncing import Gadget, edit

RELEASED = SAMPLES / "format-1"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(RELEASED / "sync", tmp_path / "folder")


@pytest.fixture
def pico(tmp_path):
    return Gadget(shutil.copytree(RELEASED / "saves", tmp_path / "saves"))


def owners_files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


NEW_COLUMNS = "Pico -> folder: history.csv (new results: 0, new columns: your_fame and your_money)"


def with_new_columns():
    """The released folder's files, as they are once history.csv has gained its two columns."""
    files = owners_files(RELEASED / "sync")
    header, rows = files["history.csv"].split(b"\r\n", 1)
    grown = header + b",your_fame,your_money\r\n" + rows.replace(b"\r\n", b",,\r\n")
    return files | {"history.csv": grown}


def add_record(folder, device_id, **changes):
    record = json.loads((folder / ".synced/01.json").read_text())
    (folder / f".synced/{device_id}.json").write_text(json.dumps(record | changes))


def test_a_format_1_folder_opens_whole_and_becomes_the_sample_of_format_2(pico, folder):
    shutil.copy(SAMPLES / "sync-format-2/sync-id.txt", pico.saves)
    before = contents(pico.saves)
    assert pico.sync(folder) == [NEW_COLUMNS]
    assert owners_files(folder) == with_new_columns()
    assert contents(pico.saves) == before
    assert contents(folder)["01.json"] == (SAMPLES / "sync-format-2/01.json").read_bytes()


def test_a_format_2_folder_opens_whole(pico, folder):
    shutil.copy(SAMPLES / "sync-format-2/sync-id.txt", pico.saves)
    shutil.copy(SAMPLES / "sync-format-2/01.json", folder / ".synced")
    before = contents(folder)
    assert pico.sync(folder) == [NEW_COLUMNS]
    assert contents(folder) == before | with_new_columns()
    (folder / "deck.csv").unlink()
    assert pico.sync(folder)[-1] == "folder -> Pico: the published deck"


def test_a_cloud_drives_second_copy_of_a_record_does_no_harm(pico, folder):
    pico.sync(folder)
    shutil.copy(folder / ".synced/01.json", folder / ".synced/01 (conflicted copy).json")
    assert pico.sync(folder) == []


def test_an_erased_pico_gets_the_very_files_that_release_1_wrote(pico, folder):
    pico.erase()
    assert "has been erased" in pico.sync(folder)[0]
    sent, released = contents(pico.saves), contents(RELEASED / "saves")
    del sent["sync-id.txt"]
    assert sent == {name: released[name] for name in ("settings.dat", "deck.dat")}
    assert owners_files(folder) == with_new_columns()


def test_format_1_knows_an_erased_pico_by_its_missing_settings(pico, folder):
    add_record(folder, "02", game_crc=0)
    pico.erase()
    assert "has been erased" in pico.sync(folder)[0]


def test_format_1_knows_an_erased_pico_by_its_missing_games(pico, folder):
    wanted = pico.settings | {"brightness": 20}
    pico.erase()
    pico.set(brightness=20)
    assert "has been erased" in pico.sync(folder)[0]
    assert pico.settings == wanted
    assert contents(folder)["game.json"] == contents(RELEASED / "sync")["game.json"]


@pytest.mark.parametrize("removed", ["game.json", "history.csv"])
def test_format_1_knows_the_same_pico_by_one_of_its_games(pico, folder, removed):
    (folder / removed).unlink()
    pico.set(level="medium")
    assert 'Pico -> folder: level = "medium"' in pico.sync(folder)


@pytest.mark.parametrize("doubt", ["no game was finished", "the games may be another Pico's"])
@pytest.mark.parametrize(("prefer", "level"), [("device", "medium"), ("folder", "hard")])
def test_format_1_asks_when_nothing_shows_who_reset_a_setting(pico, folder, doubt, prefer, level):
    if doubt == "no game was finished":
        (folder / "history.csv").unlink()
    else:
        add_record(folder, "02", game_crc=0)
    pico.abandon()
    (pico.saves / "history.dat").unlink()
    pico.set(level="medium", language="de")
    with pytest.raises(UserError, match=r"^either you or an .* level \([^)]*\); nothing was"):
        pico.sync(folder)
    assert not any("erased" in line for line in pico.sync(folder, prefer))
    assert (pico.settings["level"], pico.settings["language"]) == (level, "de")
    assert (folder / "game.json").exists()


def test_format_1_does_not_say_which_folder_had_the_deck_so_it_stays(pico, folder):
    (folder / "deck.csv").unlink()
    pico.sync(folder)
    assert read_deck(folder / "deck-from-device.csv") == pico.storage.deck == PUBLISHED_DECK[:10]


def test_a_format_1_pico_without_a_game_has_no_claim_to_game_json(folder, tmp_path):
    add_record(folder, "01", game_crc=0)
    (folder / "game.json").unlink()
    second = Gadget(tmp_path / "second", "02")
    second.start()
    assert "Pico -> folder: game.json" in second.sync(folder)


@pytest.mark.parametrize("played_on", [False, True])
@pytest.mark.parametrize("owner_first", [False, True])
def test_format_1s_one_game_file_goes_to_one_pico(pico, folder, tmp_path, owner_first, played_on):
    second = Gadget(tmp_path / "second", "02")
    second.set(**pico.settings)
    second.start()
    add_record(folder, "02", game_crc=1234)
    add_record(folder, "03", game_crc=5678)
    if played_on:
        edit(folder / "game.json", "{\n", "{\n\n")
    held = contents(folder)["game.json"]
    for each in (pico, second) if owner_first else (second, pico):
        each.sync(folder)
    assert pico.sync(folder) == second.sync(folder) == []
    games = {name: data for name, data in contents(folder).items() if name.startswith("game")}
    kept = "game-kept1.json" if played_on and not owner_first else "game.json"
    assert games.keys() == {"game.json", "game-2.json", kept}
    assert games[kept] == held


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 3}, "from a newer rajas-automa"),
        ({"format": "x"}, "damaged; remove it"),
        ({"settings": {"level": 3}}, "damaged; remove it"),
        ({"set_aside": 3}, "damaged; remove it"),
        ({"set_aside": [[]]}, "damaged; remove it"),
        ({"format": 2, "game_file": "history.csv"}, "damaged; remove it"),
        ({"format": 2, "game_file": "../game.json"}, "damaged; remove it"),
    ],
)
def test_an_unusable_record_stops_only_its_own_pico(pico, folder, tmp_path, change, message):
    add_record(folder, "02", **change)
    with pytest.raises(UserError, match=f"02.json is {message}"):
        Gadget(tmp_path / "second", "02").sync(folder)
    assert pico.sync(folder) == [NEW_COLUMNS]


def test_a_river_space_is_refused_twice_unless_an_earlier_release_stored_it_so(pico, folder):
    edit(folder / "settings.toml", "[24, 31]", "[24, 31, 24]")
    before = contents(folder), contents(pico.saves)
    with pytest.raises(UserError, match=r"toml, line \d+: river_fame has the space 24 more than"):
        pico.sync(folder)
    assert (contents(folder), contents(pico.saves)) == before
    pico.set(river_fame=[24, 31, 24])
    pico.sync(folder)
    pico.erase()
    pico.sync(folder)
    assert pico.settings["river_fame"] == [24, 31, 24]
