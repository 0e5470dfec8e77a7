"""What sync moves, with a folder for a Pico. host_tests/pico has it over USB."""

import shutil

import pytest

from rajas_automa.rules import PUBLISHED_DECK
from rajas_automa.storage.files import seal
from rajas_automa_tools.deck_file import deck_csv, read_deck
from rajas_automa_tools.errors import UserError
from rajas_automa_tools.game_file import GameFile
from support import SAMPLES, contents
from syncing import Gadget, edit, rows


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "my folder"


@pytest.fixture
def pico(tmp_path):
    return Gadget(tmp_path / "saves")


@pytest.fixture
def second(tmp_path):
    return Gadget(tmp_path / "second", "02")


@pytest.fixture
def released(tmp_path):
    return Gadget(shutil.copytree(SAMPLES / "format-1/saves", tmp_path / "released"))


def test_each_side_gets_the_others_changes_and_a_second_run_moves_nothing(pico, folder):
    pico.set(level="hard")
    pico.start()
    assert "Pico -> folder: settings.toml (edit it, then sync again)" in pico.sync(folder)
    assert read_deck(folder / "published-deck.csv") == PUBLISHED_DECK
    edit(folder / "settings.toml", "brightness = 80", "brightness = 35  # my lamp")
    pico.set(upside_down=True)
    game = contents(pico.saves)["game.dat"]

    assert pico.sync(folder) == [
        "folder -> Pico: brightness = 35",
        "Pico -> folder: upside_down = true",
    ]
    text = (folder / "settings.toml").read_text(encoding="utf-8")
    assert all(line in text for line in ('level = "hard"', "35  # my lamp", "upside_down = true"))
    assert pico.settings["brightness"] == 35
    assert contents(pico.saves)["game.dat"] == game
    assert pico.sync(folder) == []


@pytest.mark.parametrize(("prefer", "level"), [("device", "hard"), ("folder", "easy")])
def test_a_setting_changed_on_both_sides_needs_prefer(pico, folder, prefer, level):
    pico.sync(folder)
    pico.set(level="hard", navaratnas=True)
    edit(folder / "settings.toml", 'level = "medium"', 'level = "easy"')
    edit(folder / "settings.toml", "brightness = 80", "brightness = 50")
    before = contents(folder), contents(pico.saves)
    with pytest.raises(UserError, match=r'level \(device "hard", folder "easy"\).*--prefer'):
        pico.sync(folder)
    assert (contents(folder), contents(pico.saves)) == before
    pico.sync(folder, prefer)
    values = pico.settings
    assert (values["level"], values["navaratnas"], values["brightness"]) == (level, True, 50)


def test_two_changes_that_clash_only_together_change_nothing(pico, folder):
    pico.sync(folder)
    pico.set(workers=5)
    edit(folder / "settings.toml", "worker_limit = 5", "worker_limit = 4")
    with pytest.raises(UserError, match="worker_limit"):
        pico.sync(folder)
    assert pico.settings["worker_limit"] == 5


def test_each_pico_has_its_own_last_sync(pico, second, folder):
    pico.set(level="hard")
    pico.sync(folder)
    assert second.sync(folder) == ['folder -> Pico: level = "hard"']


def test_the_deck_goes_to_the_pico_and_removing_it_restores_the_published_one(pico, folder):
    pico.sync(folder)
    (folder / "Deck.CSV").write_bytes(deck_csv(PUBLISHED_DECK[:5]))
    assert pico.sync(folder) == ["folder -> Pico: deck.csv (5 cards)"]
    assert pico.sync(folder) == []
    assert pico.storage.deck == PUBLISHED_DECK[:5]
    (folder / "Deck.CSV").unlink()
    assert pico.sync(folder) == ["folder -> Pico: the published deck"]
    assert pico.storage.deck == PUBLISHED_DECK


def test_a_new_folder_does_not_lose_the_picos_own_deck(released, folder):
    released.sync(folder)
    assert read_deck(folder / "deck-from-device.csv") == PUBLISHED_DECK[:10]


def test_a_format_1_folder_opens_whole(released, folder):
    shutil.copytree(SAMPLES / "format-1/sync", folder)
    assert released.sync(folder) == []
    assert contents(folder) == contents(SAMPLES / "format-1/sync")


def test_the_history_gains_rows_and_keeps_the_owners_own(pico, second, folder):
    game = pico.finish(handicap=(-2, 0))
    pico.sync(folder)
    [row] = rows(folder)
    assert row.pop("game_id").isdigit()
    _, fame, money, _ = game.totals()
    assert ",".join(row.values()) == f"medium,you,no,published,-2,0,1,{fame},{money},won,0,1"

    text = (folder / "history.csv").read_text().replace(",", ";").replace("\n", ";Città\n")
    (folder / "history.csv").write_bytes(text.encode("cp1252"))
    pico.answer("undo", "tied")
    pico.sync(folder)
    second.finish()
    second.sync(folder)
    kept = [(row["result"], row["Città"]) for row in rows(folder, delimiter=";")]
    assert kept == [("tied", "Città"), ("won", "")]


def test_the_game_is_fetched_and_one_played_on_here_is_never_overwritten(pico, folder):
    on_pico = pico.start("done")
    pico.sync(folder)
    file = GameFile(folder / "game.json")
    game = file.load()
    assert game.prompt() == on_pico.prompt()
    game.answer("taken")
    file.save(game)
    assert pico.sync(folder) == []
    pico.answer("done")
    pico.sync(folder)
    assert GameFile(folder / "game-kept1.json").load().answers == ["done", "taken"]
    assert GameFile(folder / "game.json").load().answers == ["done", "done"]
    pico.abandon()
    pico.sync(folder)
    assert not (folder / "game.json").exists()


def test_an_errors_trace_is_fetched(pico, folder):
    pico.storage.folder.save_trace("Traceback")
    pico.sync(folder)
    assert (folder / "error.txt").read_text() == "Traceback"


def test_a_newer_file_on_the_pico_stops_the_sync(pico, folder):
    (pico.saves / "settings.dat").write_bytes(seal({"format": 99}))
    with pytest.raises(UserError, match="newer"):
        pico.sync(folder)
    assert not folder.exists()
