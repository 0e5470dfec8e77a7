"""`sync --this-computer`, for a player without a Pico."""

import shutil

import platformdirs
import pytest

from rajas_automa.rules import PUBLISHED_DECK
from rajas_automa_tools.cli import main
from rajas_automa_tools.files.deck_file import deck_csv
from rajas_automa_tools.files.own_saves import own_saves
from rajas_automa_tools.play.save_file import SaveFile
from support import command
from syncing import PlayedSaves, edit, rows


@pytest.fixture
def window():
    with own_saves() as saves:
        return PlayedSaves(saves)


@pytest.fixture
def sync(tmp_path, capsys):
    def run(status=0):
        assert main(["sync", str(tmp_path), "--this-computer", "--no-share-games"]) == status
        said = capsys.readouterr()
        return said.err if status else said.out.splitlines()[:-1]

    return run


def test_play_takes_the_folders_settings_and_deck(tmp_path, sync):
    assert "computer -> folder: settings.toml (edit it, then sync again)" in sync()
    edit(tmp_path / "settings.toml", 'level = "medium"', 'level = "hard"')
    (tmp_path / "deck.csv").write_bytes(deck_csv(PUBLISHED_DECK[:3]))
    assert sync() == [
        "folder -> computer: deck.csv (3 cards)",
        'folder -> computer: level = "hard"',
    ]
    assert command("play", "--terminal", stdin="a\n").returncode == 0
    assert sync() == ["computer -> folder: game.json"]
    setup = SaveFile(tmp_path / "game.json").load().setup
    assert (setup.level, setup.deck) == ("hard", PUBLISHED_DECK[:3])
    (tmp_path / "deck.csv").unlink()
    assert sync()[-1] == "folder -> computer: the published deck"
    assert sync() == []


def test_a_pico_and_the_computer_share_a_folder(tmp_path, window, sync):
    pico = PlayedSaves(tmp_path / "saves")
    pico.set(level="hard")
    pico.finish("won")
    pico.sync(tmp_path)
    window.finish("lost")
    sync()
    assert window.settings["level"] == "hard"
    assert [row["result"] for row in rows(tmp_path)] == ["won", "lost"]
    assert pico.sync(tmp_path) == sync() == []


def test_a_game_that_is_undone_on_the_pico_and_won_here_is_won(tmp_path, sync):
    pico = PlayedSaves(tmp_path / "saves")
    pico.finish("lost")
    pico.sync(tmp_path)
    pico.answer("undo", "undo")
    pico.sync(tmp_path)
    assert [row["result"] for row in rows(tmp_path)] == ["withdrawn"]
    save = ("--save", tmp_path / "game.json")
    command("play", "--json", *save, stdin="set fame 40\nyou-crossed\nwon")
    assert command("play", "--terminal", *save).returncode == 0
    assert sync() == ["computer -> folder: history.csv (new results: 0, changed: 1)"]
    [row] = rows(tmp_path)
    fame = SaveFile(save[1]).load().view().fame
    assert (row["result"], row["undos"], row["automa_fame"]) == ("won", "2", str(fame))
    assert pico.sync(tmp_path) == sync() == []


def test_a_game_that_is_withdrawn_on_the_pico_stays_so_though_it_was_opened_here(tmp_path, sync):
    pico = PlayedSaves(tmp_path / "saves")
    pico.finish()
    pico.sync(tmp_path)
    command("play", "--terminal", "--save", tmp_path / "game.json")
    pico.withdraw()
    pico.sync(tmp_path)
    sync()
    assert pico.sync(tmp_path) == sync() == []
    assert [row["result"] for row in rows(tmp_path)] == ["withdrawn"]


def test_of_two_endings_of_one_game_one_counts_and_the_other_is_named_and_kept(tmp_path, sync):
    pico = PlayedSaves(tmp_path / "saves")
    _, fame, money, _ = pico.start("done", "you-crossed").totals()
    pico.sync(tmp_path)
    save = ("--save", tmp_path / "game.json")
    command("play", "--json", *save, stdin="lost")
    command("play", "--terminal", *save)
    pico.answer("won")
    assert "kept as game-kept1.json" in pico.sync(tmp_path)[1]
    [row], said = rows(tmp_path), sync()
    [counts] = [row["result"] for row in rows(tmp_path)]
    [other] = {"won", "lost"} - {counts}
    totals = f"in round 1, with the Automa at {fame} fame and {money} money."
    assert said[0] == (
        f"Game {row['game_id']} has more than one ending. "
        f"This counts: {counts} {totals} Kept in .synced: {other} {totals}"
    )
    assert pico.sync(tmp_path) == sync() == []
    pico.sync(tmp_path, share=True)
    endings = [one.what["ended"][0] for one in pico.storage.history.changes()]
    assert endings == [other, counts]


def test_saves_that_were_removed_get_the_folders_settings_back(window, sync):
    window.set(level="hard")
    sync()
    shutil.rmtree(window.saves)
    assert sync() == ['folder -> computer: level = "hard"']


def test_the_folder_is_in_the_documents_unless_one_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(platformdirs, "user_documents_path", lambda: tmp_path)
    assert main(["sync", "--this-computer"]) == 0
    assert (tmp_path / "Rajas Automa/settings.toml").exists()


def test_it_is_refused_while_play_is_open(tmp_path, sync):
    with own_saves():
        assert "already open" in sync(status=1)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["game.dat", "history.dat", "sync-id.txt", "error.txt"])
def test_a_file_that_a_crash_has_emptied_takes_no_game_from_the_folder(
    tmp_path, window, sync, name
):
    window.finish("won")
    sync()
    (window.saves / name).write_bytes(b"")
    sync()
    assert [row["result"] for row in rows(tmp_path)] == ["won"]
    assert SaveFile(next(tmp_path.glob("game*.json"))).load().view().result == "won"


def test_a_damaged_file_is_left_for_play_to_set_aside(window, sync):
    (window.saves / "settings.dat").write_bytes(b"noise")
    assert "start `rajas-automa play` once" in sync(status=1)
