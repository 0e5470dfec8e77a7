"""What sync moves, with a folder for a Pico. host_tests/pico has it over USB."""

import contextlib
import os
import shutil

import pytest

from rajas_automa.rules import PUBLISHED_DECK
from rajas_automa.storage.files import seal
from rajas_automa.storage.settings import DEFAULTS, save_deck
from rajas_automa_tools.errors import UserError
from rajas_automa_tools.files.deck_file import deck_csv, read_deck
from rajas_automa_tools.play.save_file import SaveFile
from rajas_automa_tools.sync.settings_file import TEMPLATE, SettingsFile
from storage.saves import lay_out
from support import contents
from syncing import CablePulled, PlayedSaves, edit, rows
from workshop import ROOT


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "my folder"


@pytest.fixture
def pico(tmp_path):
    return PlayedSaves(tmp_path / "saves")


@pytest.fixture
def second(tmp_path):
    return PlayedSaves(tmp_path / "second", "02")


def test_each_side_gets_the_others_changes_and_a_second_run_moves_nothing(pico, folder):
    pico.set(level="hard")
    pico.start()
    assert "Pico -> folder: settings.toml (edit it, then sync again)" in pico.sync(folder)
    assert read_deck(folder / "published-deck.csv") == PUBLISHED_DECK
    edit(folder / "settings.toml", "brightness = 80", "brightness = 35  # my lamp")
    pico.set(upside_down=True)
    game = contents(pico.saves)["game.dat"]

    assert pico.sync(folder) == [
        "Pico -> folder: upside_down = true",
        "folder -> Pico: brightness = 35",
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
    with pytest.raises(
        UserError, match=r'^both .* level \(device "hard", folder "easy"\).*--prefer'
    ):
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


def test_workers_alone_in_the_file_go_by_the_picos_limit(pico, folder):
    pico.set(worker_limit=7)
    pico.sync(folder)
    (folder / "settings.toml").write_text("workers = 6")
    assert pico.sync(folder)[-1] == "folder -> Pico: workers = 6"


def test_each_pico_has_its_own_last_sync(pico, second, folder):
    pico.set(level="hard")
    pico.sync(folder)
    assert second.sync(folder) == ['folder -> Pico: level = "hard"']


def test_the_deck_goes_to_the_pico_and_removing_it_restores_the_published_one(pico, folder):
    pico.sync(folder)
    (folder / "Deck.CSV").write_bytes(deck_csv(PUBLISHED_DECK[:5]))
    assert pico.sync(folder) == ["folder -> Pico: deck.csv (5 cards)"]
    assert pico.summary.startswith("Synced")
    assert pico.sync(folder) == []
    assert pico.storage.deck == PUBLISHED_DECK[:5]
    (folder / "Deck.CSV").unlink()
    assert pico.sync(folder) == [
        "Pico -> folder: deck-from-device.csv (the deck that it had; to edit it, name it deck.csv)",
        "folder -> Pico: the published deck",
    ]
    assert pico.storage.deck == PUBLISHED_DECK
    assert read_deck(folder / "deck-from-device.csv") == PUBLISHED_DECK[:5]


def test_the_game_is_fetched_and_one_played_on_here_is_never_overwritten(pico, folder):
    on_pico = pico.start("done")
    pico.sync(folder)
    file = SaveFile(folder / "game.json")
    game = file.load()
    assert game.prompt() == on_pico.prompt()
    game.answer("taken")
    file.save(game)
    assert pico.sync(folder) == []
    pico.answer("done")
    pico.sync(folder)
    assert SaveFile(folder / "game-kept1.json").load().answers == ["done", "taken"]
    assert SaveFile(folder / "game.json").load().answers == ["done", "done"]
    pico.abandon()
    pico.sync(folder)
    assert not (folder / "game.json").exists()


@pytest.mark.parametrize("put_back", ["an earlier turn", "an earlier game", "noise"])
def test_a_game_file_that_is_not_the_picos_any_more_is_kept_and_fetched_anew(
    pico, folder, put_back
):
    held = {"noise": b"noise"}
    for name in ("an earlier game", "an earlier turn"):
        pico.start("done")
        pico.sync(folder)
        held[name] = contents(folder)["game.json"]
    pico.answer("undo")
    pico.sync(folder)
    (folder / "game.json").write_bytes(held[put_back])
    assert pico.sync(folder)[-1] == "Pico -> folder: game.json"
    assert contents(folder)["game-kept1.json"] == held[put_back]
    assert SaveFile(folder / "game.json").load().undos == 1


def test_a_trace_is_written_over_no_file(pico, folder):
    pico.sync(folder)
    (folder / "error.txt").write_text("mine")
    pico.storage.folder.save_trace("Traceback")
    assert pico.sync(folder) == ["Pico -> folder: error-2.txt (for a bug report)"]
    assert pico.sync(folder) == []
    assert (folder / "error.txt").read_text() == "mine"


def test_an_errors_trace_is_fetched(pico, folder):
    pico.storage.folder.save_trace("Traceback")
    assert "Pico -> folder: error.txt (for a bug report)" in pico.sync(folder)
    assert (folder / "error.txt").read_text() == "Traceback"


def test_a_newer_file_on_the_pico_stops_the_sync(pico, folder):
    (pico.saves / "settings.dat").write_bytes(seal({"format": 99}))
    with pytest.raises(UserError, match="newer"):
        pico.sync(folder)
    assert not folder.exists()


def settings_in(folder):
    return SettingsFile(folder / "settings.toml").values


def test_a_first_sync_makes_the_documented_files(pico, folder):
    assert pico.sync(folder / "deep") == [
        "Pico -> folder: history.csv (new results: 0)",
        "Pico -> folder: settings.toml (edit it, then sync again)",
    ]
    assert pico.summary == f"Synced {folder / 'deep'}."
    assert set(contents(folder)) == {
        "settings.toml",
        "published-deck.csv",
        "history.csv",
        "01.json",
        "history.written",
    }
    assert contents(folder)["settings.toml"] == TEMPLATE.encode()
    assert pico.sync(folder / "deep") == []
    assert pico.summary == f"Nothing to move for {folder / 'deep'}."


def test_the_same_change_on_both_sides_is_no_conflict(pico, folder):
    pico.sync(folder)
    pico.set(level="hard")
    edit(folder / "settings.toml", 'level = "medium"', 'level = "hard"')
    assert pico.sync(folder) == []
    assert pico.settings["level"] == "hard"


def test_a_deleted_setting_comes_back_with_the_picos_value(pico, folder):
    pico.set(level="hard", workers=4)
    pico.sync(folder)
    edit(folder / "settings.toml", 'level = "hard"', "")
    edit(folder / "settings.toml", "workers = 4", "")
    pico.set(workers=2)
    assert pico.sync(folder) == ["Pico -> folder: workers = 2", 'Pico -> folder: level = "hard"']
    assert pico.settings == settings_in(folder) == DEFAULTS | {"level": "hard", "workers": 2}


def test_a_setting_put_back_to_its_default_on_the_pico_is_fetched(pico, folder):
    pico.set(level="hard")
    pico.sync(folder)
    pico.set(level="medium")
    assert pico.sync(folder) == ['Pico -> folder: level = "medium"']


@pytest.mark.parametrize("name", ["settings.dat", "deck.dat"])
@pytest.mark.parametrize("prefer", [None, "folder"])
def test_a_damaged_file_on_the_pico_is_left_for_it_to_set_aside(pico, folder, name, prefer):
    pico.set(level="hard")
    give(pico, PUBLISHED_DECK[:5])
    pico.sync(folder)
    edit(folder / "settings.toml", "brightness = 80", "brightness = 50")
    edit(pico.saves / name, "hard" if name == "settings.dat" else "river", "xxx")
    before = contents(folder), contents(pico.saves)
    with pytest.raises(UserError, match="on the Pico is damaged; read its screen"):
        pico.sync(folder, prefer)
    assert (contents(folder), contents(pico.saves)) == before


def test_a_setting_that_the_pico_lost_to_damage_is_given_back(pico, folder):
    pico.set(level="hard")
    pico.sync(folder)
    edit(pico.saves / "settings.dat", "hard", "hxrd")
    pico.set(brightness=40)
    assert pico.sync(folder) == [
        "Pico -> folder: brightness = 40",
        'folder -> Pico: level = "hard"',
    ]
    pico.set(level="medium")
    assert pico.sync(folder) == ['Pico -> folder: level = "medium"']


def test_settings_that_were_removed_from_the_pico_are_given_back(pico, folder):
    pico.set(level="hard")
    pico.sync(folder)
    (pico.saves / "settings.dat").unlink()
    assert pico.sync(folder) == ['folder -> Pico: level = "hard"']


@pytest.mark.parametrize("restarted", [False, True])
def test_a_game_that_the_pico_lost_to_damage_keeps_its_file(pico, folder, restarted):
    pico.start("done")
    pico.sync(folder)
    game = contents(folder)["game.json"]
    (pico.saves / "game.dat").write_bytes(b"noise")
    if restarted:
        pico.abandon()
    pico.sync(folder)
    assert contents(folder)["game.json"] == game


@pytest.mark.parametrize("prefer", [None, "device", "folder"])
@pytest.mark.parametrize("chosen_since", [{}, {"language": "it", "brightness": 40}])
def test_an_erased_pico_gets_everything_back(pico, folder, prefer, chosen_since):
    pico.set(brightness=40)
    pico.start("done")
    pico.sync(folder)
    edit(folder / "settings.toml", "worker_fame = 15", "worker_fame = 16")
    (folder / "deck.csv").write_bytes(deck_csv(PUBLISHED_DECK[:5]))
    pico.sync(folder)
    game = contents(folder)["game.json"]

    pico.erase()
    pico.set(**chosen_since)
    assert "has been erased" in pico.sync(folder, prefer)[0]
    wanted = DEFAULTS | {"brightness": 40, "worker_fame": 16} | chosen_since
    assert pico.settings == settings_in(folder) == wanted
    assert pico.storage.deck == PUBLISHED_DECK[:5]
    assert pico.sync(folder) == []
    assert contents(folder)["game.json"] == game

    pico.start()
    assert pico.sync(folder) == [
        "The Pico lacks what game.json held; it is kept as game-kept1.json.",
        "Pico -> folder: game.json",
    ]
    assert contents(folder)["game-kept1.json"] == game


def test_each_folder_learns_of_an_erasing_for_itself(pico, folder, tmp_path):
    pico.sync(tmp_path / "other")
    pico.set(level="hard")
    pico.sync(folder)
    pico.erase()
    pico.set(brightness=20)
    pico.sync(tmp_path / "other")
    pico.sync(folder)
    assert pico.settings == settings_in(folder) == DEFAULTS | {"level": "hard", "brightness": 20}


def test_an_erased_pico_does_not_carry_one_folders_old_value_over_anothers(pico, folder, tmp_path):
    pico.set(level="easy")
    pico.sync(tmp_path / "other")
    pico.set(level="hard")
    pico.sync(folder)
    pico.erase()
    pico.sync(tmp_path / "other")
    with pytest.raises(UserError, match=r'level \(device "easy", folder "hard"\)'):
        pico.sync(folder)


def test_a_folder_that_has_forgotten_its_picos_calls_none_erased(pico, second, folder):
    pico.finish()
    pico.sync(folder)
    shutil.rmtree(folder / ".synced")
    assert second.sync(folder) == []


def test_a_file_is_no_folder(pico, folder):
    folder.write_text("mine")
    with pytest.raises(UserError, match="is a file; name a folder"):
        pico.sync(folder)


def test_a_full_pico_still_gives_up_its_games(pico, folder):
    pico.finish()
    pico.sync(folder, free=0)
    assert len(rows(folder)) == 1
    assert pico.sync(folder, free=0) == pico.sync(folder) == []


def give(pico, deck):
    save_deck(pico.storage.folder, deck)


def test_two_picos_keep_their_own_decks_and_the_folder_gets_both(pico, second, folder):
    give(pico, PUBLISHED_DECK[:5])
    give(second, PUBLISHED_DECK[:6])
    assert pico.sync(folder)[1:3] == [
        "Pico -> folder: deck-from-device.csv (the deck that it had; to edit it, name it deck.csv)",
        "It keeps that deck. For the published one, copy published-deck.csv to deck.csv.",
    ]
    second.sync(folder)
    assert pico.sync(folder) == second.sync(folder) == []
    assert read_deck(folder / "deck-from-device.csv") == pico.storage.deck == PUBLISHED_DECK[:5]
    assert read_deck(folder / "deck-from-device-2.csv") == second.storage.deck == PUBLISHED_DECK[:6]

    (folder / "deck.csv").write_bytes(contents(folder)["published-deck.csv"])
    assert pico.sync(folder) == ["folder -> Pico: the published deck"]


def test_a_deck_goes_only_when_the_folder_that_had_it_drops_it(pico, folder, tmp_path):
    other = tmp_path / "other"
    pico.sync(folder)
    pico.sync(other)
    (folder / "deck.csv").write_bytes(deck_csv(PUBLISHED_DECK[:5]))
    for each in (folder, other, other):
        pico.sync(each)
        assert pico.storage.deck == PUBLISHED_DECK[:5]
    (folder / "deck.csv").unlink()
    pico.sync(folder)
    assert pico.sync(other) == []
    assert pico.storage.deck == PUBLISHED_DECK


def test_a_deck_that_is_replaced_has_one_copy(pico, folder):
    pico.sync(folder)
    for size in (3, 4, 3, 12):
        (folder / "deck.csv").write_bytes(deck_csv(PUBLISHED_DECK[:size]))
        pico.sync(folder)
        assert pico.storage.deck == PUBLISHED_DECK[:size]
    copies = {path.name: len(read_deck(path)) for path in folder.glob("deck-*")}
    assert copies == {"deck-from-device.csv": 3, "deck-from-device-2.csv": 4}


def test_a_copy_that_has_gone_since_is_made_again_before_the_deck_goes(pico, folder):
    give(pico, PUBLISHED_DECK[:5])
    pico.sync(folder)
    (folder / "deck-from-device.csv").write_bytes(deck_csv(PUBLISHED_DECK[:2]))
    (folder / ".deck-from-device-2.csv.icloud").touch()
    shutil.copy(folder / "published-deck.csv", folder / "deck.csv")
    pico.sync(folder)
    assert read_deck(folder / "deck-from-device-3.csv") == PUBLISHED_DECK[:5]


def test_a_dropped_deck_goes_wherever_the_cable_was_pulled_before(pico, folder):
    pico.sync(folder)
    for steps in range(12):
        (folder / "deck.csv").write_bytes(deck_csv(PUBLISHED_DECK[:5]))
        pico.sync(folder)
        (folder / "deck.csv").unlink()
        with contextlib.suppress(CablePulled):
            pico.sync(folder, steps=steps)
        pico.sync(folder)
        assert pico.storage.deck == PUBLISHED_DECK


def test_game_json_goes_to_the_first_pico_with_a_game_and_comes_back_if_removed(
    pico, second, folder
):
    pico.sync(folder)
    second.start()
    assert second.sync(folder) == ["Pico -> folder: game.json"]
    (folder / "game.json").unlink()
    assert second.sync(folder) == ["Pico -> folder: game.json"]


def test_a_game_played_on_here_is_kept_when_the_picos_ends(pico, folder):
    pico.start()
    pico.sync(folder)
    edit(folder / "game.json", "{\n", "{\n\n")
    pico.abandon()
    assert pico.sync(folder) == [
        "The Pico lacks what game.json held; it is kept as game-kept1.json."
    ]
    assert pico.summary.startswith("Synced")


def test_two_picos_in_a_game_have_a_file_each(pico, second, folder):
    pico.start()
    second.start("done")
    assert "Pico -> folder: game.json" in pico.sync(folder)
    assert second.sync(folder) == ["Pico -> folder: game-2.json"]
    assert pico.sync(folder) == second.sync(folder) == []
    pico.abandon()
    second.answer("done")
    assert pico.sync(folder) == ["Pico -> folder: no game is in progress, so game.json is removed"]
    assert second.sync(folder) == ["Pico -> folder: game-2.json"]
    assert [path.name for path in folder.glob("game*")] == ["game-2.json"]
    assert SaveFile(folder / "game-2.json").load().answers == ["done", "done"]


@pytest.mark.parametrize(
    ("name", "cure"),
    [
        ("deck.csv.txt", "name it deck.csv"),
        ("deck.csv.csv", "name it deck.csv"),
        ("deck", "name it deck.csv"),
        ("published-deck - Copy.csv", "name it deck.csv"),
        ("My Deck.CSV", "name it deck.csv"),
        ("deck.xlsx", "save it in the CSV format as deck.csv"),
        ("deck.numbers", "save it in the CSV format as deck.csv"),
        ("settings.toml.txt", "save it as plain text named settings.toml"),
        ("settings (1).toml", "save it as plain text named settings.toml"),
    ],
)
def test_a_file_that_is_not_read_is_named_at_every_sync(pico, folder, name, cure):
    pico.sync(folder)
    (folder / name).write_text("mine")
    for _ in range(2):
        assert pico.sync(folder) == [f"{name} is not read; to use it, {cure}."]
        assert pico.summary.startswith("Nothing else to move")


@pytest.mark.parametrize("mistake", ["\n13,", "\nx,"])
def test_a_published_deck_edited_in_place_is_named_and_kept(pico, folder, mistake):
    pico.sync(folder)
    edit(folder / "published-deck.csv", "\n12,", mistake)
    assert pico.sync(folder) == [
        "published-deck.csv was changed, but is never sent; to use it, name it deck.csv."
    ]
    assert mistake in (folder / "published-deck.csv").read_text()


def test_a_spare_is_named_only_if_it_is_newer_than_the_file_in_use(pico, folder):
    pico.sync(folder)
    spares = ["deck.xlsx", "old settings.toml", "deck.csv.txt"]
    for name in (*spares, "~$deck.xlsx", "._deck.csv", "deck.csv~", "deck.pdf", "notes.txt"):
        (folder / name).write_text("mine")
    for name in spares:
        os.utime(folder / name, (0, 0))
    for name in ("deck.csv", "published-deck.csv"):
        (folder / name).write_bytes(deck_csv(PUBLISHED_DECK[:5]))
    assert [line.split()[0] for line in pico.sync(folder)[1:]] == ["deck.csv.txt"]
    os.utime(folder / "deck.csv", (0, 0))
    assert [line.split()[0] for line in pico.sync(folder)] == ["deck.csv.txt", "deck.xlsx"]


@pytest.mark.parametrize("name", ["settings.toml", "history.csv", "game.json"])
def test_a_file_that_is_open_on_windows_is_named_and_the_next_sync_carries_on(
    pico, folder, name, monkeypatch
):
    pico.start()
    pico.sync(folder)
    pico.set(level="hard")
    pico.finish()
    with monkeypatch.context() as windows:
        windows.setattr(os, "replace", refusing(name))
        with pytest.raises(UserError, match=f"{name} cannot be written: .*; close {name}, and"):
            pico.sync(folder)
    assert not list(folder.glob("*.tmp"))
    pico.set(level="medium")
    pico.answer("undo", "won")
    assert not any("kept" in line for line in pico.sync(folder))
    assert settings_in(folder)["level"] == "medium"
    assert [row["result"] for row in rows(folder)] == ["won"]
    assert SaveFile(folder / "game.json").load().prompt()["result"] == "won"


def test_a_mend_that_an_open_file_has_refused_does_not_count_as_written(pico, folder, monkeypatch):
    pico.finish()
    pico.sync(folder)
    pico.mend(result="lost")
    with monkeypatch.context() as windows, pytest.raises(UserError, match=r"close history\.csv"):
        windows.setattr(os, "replace", refusing("history.csv"))
        pico.sync(folder)
    assert pico.sync(folder) == ["Pico -> folder: history.csv (new results: 0, changed: 1)"]


def refusing(name, replace=os.replace):
    def as_on_windows(source, target):
        if os.path.basename(target) == name:
            raise PermissionError(13, "Access is denied", str(source), None, str(target))
        replace(source, target)

    return as_on_windows


def test_older_firmware_gives_all_that_it_has_and_gets_nothing_until_install(pico, folder):
    pico.sync(folder)
    pico.finish()
    pico.set(level="hard")
    edit(folder / "settings.toml", "brightness = 80", "brightness = 50")
    (folder / "deck.csv").write_bytes(deck_csv(PUBLISHED_DECK[:5]))
    before = contents(pico.saves)
    for _ in range(2):
        assert pico.sync(folder, version="1.2.0")[-1] == (
            "The Pico has firmware 1.2.0; "
            "run `rajas-automa install` before anything can be sent to it."
        )
    assert contents(pico.saves) == before
    assert (len(rows(folder)), settings_in(folder)["level"]) == (1, "hard")
    assert pico.sync(folder) == [
        "folder -> Pico: deck.csv (5 cards)",
        "folder -> Pico: brightness = 50",
    ]


def test_an_old_settings_file_that_is_put_back_is_an_edit_as_the_manual_says(pico, folder):
    pico.sync(folder)
    old = contents(folder)["settings.toml"]
    pico.set(level="hard")
    pico.sync(folder)
    (folder / "settings.toml").write_bytes(old)
    assert pico.sync(folder) == ['folder -> Pico: level = "medium"']
    manual = " ".join((ROOT / "docs/sync.md").read_text(encoding="utf-8").split())
    assert "Putting an old copy back is an edit, so the device takes its values." in manual


def test_saves_from_last_week_take_nothing_away(pico, folder, tmp_path):
    pico.finish()
    pico.sync(folder)
    last_week = contents(pico.saves)
    pico.set(level="hard")
    edit(folder / "settings.toml", "brightness = 80", "brightness = 50")
    pico.mend(yours=[40, 70])
    pico.finish("lost", seed=2)
    pico.start("done", seed=3)
    pico.sync(folder)
    today, files = (pico.settings, pico.storage.history.last_games()), contents(folder)
    lay_out(pico.saves, last_week)
    pico.sync(folder)
    assert (pico.settings, pico.storage.history.last_games()) == today
    assert contents(folder)["game-kept1.json"] == files["game.json"]
    for name in ("history.csv", "settings.toml"):
        assert contents(folder)[name] == files[name]


def test_a_game_file_that_is_further_on_than_the_pico_stays_or_is_kept(pico, folder):
    pico.start("done")
    earlier = contents(pico.saves)
    pico.answer("done")
    pico.sync(folder)
    further = contents(folder)["game.json"]
    lay_out(pico.saves, earlier)
    pico.sync(folder)
    assert contents(folder)["game.json"] == further
    pico.answer("set fame 9")
    pico.sync(folder)
    assert contents(folder)["game-kept1.json"] == further
