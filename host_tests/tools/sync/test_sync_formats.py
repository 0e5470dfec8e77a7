"""Folders and Picos that earlier releases left behind."""

import json
import shutil

import pytest

from rajas_automa import VERSION
from rajas_automa.rules import PUBLISHED_DECK
from rajas_automa.storage.lines import seal
from rajas_automa_tools.errors import UserError
from rajas_automa_tools.files.deck_file import read_deck
from rajas_automa_tools.play.save_file import SaveFile
from support import SAMPLES, contents
from syncing import PlayedSaves, edit, rows

RELEASED = SAMPLES / "format-1"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(RELEASED / "sync", tmp_path / "folder")


@pytest.fixture
def pico(tmp_path):
    return PlayedSaves(shutil.copytree(RELEASED / "saves", tmp_path / "saves"))


def owners_files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


NEW_COLUMNS = (
    "Pico -> folder: history.csv (new results: 0, new columns: your_fame, your_money, date)"
)
GAME = "Pico -> folder: game.json"  # in today's format
RELEASES = {"1.0.0": "format-1", "1.1.0": "format-2", "1.2.0": "format-3"}


def sample(name, tmp_path):
    """A Pico and the folder that it was last synced with."""
    shutil.copytree(SAMPLES / name, tmp_path / name)
    if name != "format-1":
        shutil.copy(SAMPLES / "sync-id.txt", tmp_path / name / "saves")
    return PlayedSaves(tmp_path / name / "saves"), tmp_path / name / "sync"


def add_record(folder, device_id, **changes):
    record = json.loads((folder / ".synced/01.json").read_text())
    (folder / f".synced/{device_id}.json").write_text(json.dumps(record | changes))


@pytest.mark.parametrize("firmware_is_upgraded", [False, True])
@pytest.mark.parametrize("release", RELEASES)
def test_a_folder_of_each_release_opens_whole(tmp_path, release, firmware_is_upgraded):
    pico, folder = sample(RELEASES[release], tmp_path)
    saves, files, table = contents(pico.saves), owners_files(folder), rows(folder)
    prompt = SaveFile(folder / "game.json").load().prompt()
    said = pico.sync(folder, version=VERSION if firmware_is_upgraded else release)
    assert said[0].startswith("Pico -> folder: history.csv (new results: 0, new columns: ")
    assert [line for line in said[1:] if line != GAME and "install" not in line] == []
    assert rows(folder) == [dict(your_fame="", your_money="", date="") | row for row in table]
    assert SaveFile(folder / "game.json").load().prompt() == prompt
    assert (
        owners_files(folder) | {name: files[name] for name in ("game.json", "history.csv")} == files
    )
    assert contents(pico.saves).items() >= saves.items()
    assert pico.sync(folder) == []
    if release != "1.0.0":
        (folder / "deck.csv").unlink()
        assert pico.sync(folder)[-1] == "folder -> Pico: the published deck"


def test_todays_sample_is_what_is_written_and_opens_unchanged(tmp_path):
    pico, folder = sample("format-4", tmp_path)
    before = contents(folder)
    assert (pico.sync(folder), contents(folder)) == ([], before)
    shutil.rmtree(folder / ".synced")
    pico.sync(folder)
    assert contents(folder) == before


@pytest.mark.parametrize("spelling", ["{:.2E}", "{:.5E}", "{:,}", "###"])
@pytest.mark.parametrize("release", RELEASES)
def test_its_first_sync_adds_no_row_twice_even_with_rounded_ids(tmp_path, release, spelling):
    pico, folder = sample(RELEASES[release], tmp_path)
    table = rows(folder)
    for row in table:
        edit(folder / "history.csv", row["game_id"], f'"{spelling.format(int(row["game_id"]))}"')
    pico.finish("tied", seed=77)
    for _ in range(2):
        pico.sync(folder)
        assert [row["seed"] for row in rows(folder)] == [*(row["seed"] for row in table), "77"]


def test_a_game_since_an_older_releases_last_sync_is_added_beside_rounded_ids(tmp_path):
    pico, folder = sample("format-3", tmp_path)
    line = [
        700000009,
        "tied",
        "hard",
        "you",
        False,
        False,
        0,
        0,
        8,
        35,
        52,
        0,
        77,
        None,
        None,
        False,
    ]
    with (pico.saves / "history.dat").open("ab") as file:
        file.write(seal(line))
    for last_digit in "123":
        edit(folder / "history.csv", f"70000000{last_digit}", "7.00E+08")
    pico.sync(folder)
    assert [row["game_id"] for row in rows(folder)][2:] == ["7.00E+08"] * 3 + ["700000009"]


def test_at_the_first_sync_any_value_that_a_game_once_had_counts_as_written(tmp_path):
    pico, folder = sample("format-3", tmp_path)
    edit(folder / "history.csv", "lost,0,1,700000003", "won,0,1,700000003")  # before its mend
    edit(folder / "history.csv", "won,0,1,656985319", "tied,0,1,656985319")  # which it never was
    edit(folder / "history.csv", "215123299", "12345678")  # a row that only the file has
    said = pico.sync(folder)
    assert "(new results: 1, changed: 1," in said[0] and "from the device on line 2," in said[1]
    results = [row["result"] for row in rows(folder)]
    assert results == ["tied", "won", "won", "withdrawn", "lost", "won"]


def test_a_released_game_file_that_was_played_on_stays(pico, folder):
    game = (file := SaveFile(folder / "game.json")).load()
    game.answer("set fame 9")
    file.save(game)
    assert pico.sync(folder) == [NEW_COLUMNS]
    assert (folder / "game.json").read_bytes() == file.content


def test_a_cloud_drives_second_copy_of_a_record_does_no_harm(pico, folder):
    pico.sync(folder)
    shutil.copy(folder / ".synced/01.json", folder / ".synced/01 (conflicted copy).json")
    assert pico.sync(folder) == []


@pytest.mark.parametrize("release", RELEASES)
def test_a_pico_that_was_erased_gets_the_settings_and_the_deck_back(tmp_path, release):
    pico, folder = sample(RELEASES[release], tmp_path)
    had, game = (pico.settings, pico.storage.deck), contents(folder)["game.json"]
    pico.erase()
    pico.sync(folder)
    assert (pico.settings, pico.storage.deck) == had
    assert contents(folder)["game.json"] == game


@pytest.mark.parametrize(("prefer", "level"), [("device", "medium"), ("folder", "hard")])
def test_format_1_asks_when_nothing_shows_who_reset_a_setting(pico, folder, prefer, level):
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
    second = PlayedSaves(tmp_path / "second", "02")
    second.start()
    assert "Pico -> folder: game.json" in second.sync(folder)


@pytest.mark.parametrize("played_on", [False, True])
@pytest.mark.parametrize("owner_first", [False, True])
def test_format_1s_one_game_file_goes_to_one_pico(pico, folder, tmp_path, owner_first, played_on):
    second = PlayedSaves(tmp_path / "second", "02")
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
    answers = {name: json.loads(data)["answers"] for name, data in games.items()}
    assert sorted([answers["game.json"], answers["game-2.json"]]) == [
        [],
        json.loads(held)["answers"],
    ]
    assert held in games.values() or not played_on


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 4}, "from a newer rajas-automa"),
        ({"format": "x"}, "damaged; remove it"),
        ({"settings": {"level": 3}}, "damaged; remove it"),
        ({"age": ["old"]}, "damaged; remove it"),
        ({"set_aside": 3}, "damaged; remove it"),
        ({"set_aside": [[]]}, "damaged; remove it"),
        ({"format": 2, "game_file": "history.csv"}, "damaged; remove it"),
        ({"format": 2, "game_file": "../game.json"}, "damaged; remove it"),
    ],
)
def test_an_unusable_record_stops_only_its_own_pico(pico, folder, tmp_path, change, message):
    add_record(folder, "02", **change)
    with pytest.raises(UserError, match=f"02.json is {message}"):
        PlayedSaves(tmp_path / "second", "02").sync(folder)
    assert pico.sync(folder) == [NEW_COLUMNS, GAME]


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


def test_a_new_picos_game_is_added_to_an_older_folder_with_spoilt_ids(folder, tmp_path):
    edit(folder / "history.csv", "656985319", "###")
    second = PlayedSaves(tmp_path / "second", "02")
    second.finish(seed=77)
    second.sync(folder)
    assert [row["seed"] for row in rows(folder)] == ["1", "468975978", "77"]
