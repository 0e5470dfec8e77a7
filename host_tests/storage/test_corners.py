"""Rare states of the files, and the bounds that keep a Pico's memory and waits small."""

import sys
from types import SimpleNamespace

import pytest

from rajas_automa import storage as package
from rajas_automa.rules import PUBLISHED_DECK
from rajas_automa.storage import files, history, record, saved_game, settings, upgrades
from rajas_automa.storage.files import Folder
from rajas_automa.storage.history import History
from storage.saves import all_of, entries, finished, played_to, rewrite, room_for, wake
from support import contents, stored


def history_of(folder, games):
    kept, game = History(Folder(str(folder))), finished()
    for number in range(games):
        kept.record(number, game)
    kept.save()
    return kept


def test_a_history_cut_after_its_header_is_set_aside(tmp_path):
    rewrite(tmp_path / "history.dat", [{"format": 2}])
    history_of(tmp_path, 0)
    assert list(contents(tmp_path)) == ["history.dat.bad1"]


def test_nothing_is_left_to_check_in_no_history_or_on_a_computer(tmp_path, monkeypatch):
    assert not history_of(tmp_path, 0).look_back()
    history_of(tmp_path, 40)
    monkeypatch.setattr(history, "HOLDS_EVERY_GAME", True)
    assert not history_of(tmp_path, 0).look_back()


@pytest.mark.parametrize("how", ["looking back", "withdrawing"])
def test_damage_that_is_found_later_is_set_aside_at_once(tmp_path, how):
    history_of(tmp_path, 22)
    path = tmp_path / "history.dat"
    path.write_bytes(path.read_bytes().replace(b"[3,", b"[~,"))
    kept = history_of(tmp_path, 0)
    assert kept.file.folder.notices == []
    for game_id in range(21, 11, -1):
        kept.look_back() if how == "looking back" else kept.withdraw(game_id)
    assert kept.file.folder.notices == [("damaged", "history.dat.bad1")]
    assert len({line[0] for line in entries(path)[1:]}) == 21


def test_a_pico_holds_a_few_games_and_a_result_is_written_once(tmp_path):
    kept = history_of(tmp_path, 30)
    kept.record(29, finished())
    kept.save()
    assert (len(kept.games), len(entries(tmp_path / "history.dat"))) == (9, 31)


def test_very_many_withdrawals_keep_the_file_and_the_wait_short(tmp_path):
    kept = history_of(tmp_path, 150)
    for _ in range(100):
        kept.withdraw(kept.last_games()[0].id)
        kept.save()
    assert len(entries(tmp_path / "history.dat")) == 150 + 2 * 100
    assert [played.id for played in history_of(tmp_path, 0).last_games()][:1] == [49]


def test_an_undone_game_is_not_withdrawn(tmp_path):
    kept = history_of(tmp_path, 1)
    kept.record(0, played_to(0))
    kept.withdraw(0)
    kept.record(0, finished())
    assert len(kept.last_games()) == 1


def test_an_older_history_is_read_once_and_its_end_is_held(released):
    header, line, _ = entries(released / "history.dat")
    rewrite(released / "history.dat", [header, *([n, *line[1:]] for n in range(100))])
    with room_for(0):
        kept = history_of(released, 0)
        lines, start = kept._part_before(5000)
    assert ([played.id for played in lines], start) == (list(range(73, 100)), 0)


@pytest.mark.parametrize("presses", [0, 20])
def test_a_game_cut_between_two_lines_is_set_aside_with_its_steps(storage, tmp_path, presses):
    storage.save(game := played_to(50))
    for _ in range(presses):
        game.answer("done")
        storage.save(game)
    rewrite(tmp_path / "game.dat", entries(tmp_path / "game.dat")[:-1])
    kept, *_, notices = stored(tmp_path)
    assert len(kept[1]) == 50
    assert [name for _, name in notices] == ["game.dat.bad1"] + ["steps.dat.bad1"] * bool(presses)


def test_a_game_that_woke_with_only_steps_joins_them_rightly(storage, tmp_path):
    storage.save(game := played_to(0))
    for _ in range(3):
        game.answer("done")
        storage.save(game)
    storage, game = wake(tmp_path)
    for _ in range(20):
        game.answer("done")
        storage.save(game)
    assert (stored(tmp_path)[0][1], stored(tmp_path)[3]) == (["done"] * 23, [])


def test_an_undo_among_the_first_joined_steps(storage, tmp_path):
    storage.save(game := played_to(0))
    for answer in ["done", "undo"] + ["done"] * 20:
        game.answer(answer)
        storage.save(game)
    assert all_of(wake(tmp_path)[1]) == all_of(game)


@pytest.mark.parametrize("step", [[2.0, ["done"], 1, 0, 3, 3], ["2", ["done"]]])
def test_a_step_with_no_whole_number_is_damaged(storage, tmp_path, step):
    storage.save(played_to(0))
    rewrite(tmp_path / "steps.dat", [{"format": 1}, step])
    assert stored(tmp_path)[3] == [("damaged", "steps.dat.bad1")]


def test_steps_left_behind_by_a_game_that_is_gone_are_no_damage(released):
    (released / "game.dat").unlink()
    assert stored(released)[::3] == (None, [])


def test_older_steps_are_not_appended_to(saves, monkeypatch):
    monkeypatch.setitem(files.FORMATS, "steps.dat", 2)
    storage, game = wake(saves)
    game.answer("done")
    assert storage.save(game)
    assert all_of(wake(saves)[1]) == all_of(game)


def test_a_pico_frees_the_code_that_read_the_game(released, monkeypatch):
    monkeypatch.setattr(saved_game, "ON_A_PICO", True)
    monkeypatch.setitem(sys.modules, record.__name__, record)  # so that both are put back
    monkeypatch.setattr(package, "record", record)
    assert wake(released)[1]
    assert (record.__name__ in sys.modules, hasattr(package, "record")) == (False, False)


@pytest.mark.parametrize("on_a_pico", [False, True])
def test_only_a_pico_sweeps(monkeypatch, on_a_pico):
    sweeps = []
    monkeypatch.setattr(files, "ON_A_PICO", on_a_pico)
    monkeypatch.setattr(files, "gc", SimpleNamespace(collect=lambda: sweeps.append(1)))
    files.sweep()
    assert len(sweeps) == on_a_pico


@pytest.mark.parametrize(("name", "lines"), [("deck.dat", 1), ("settings.dat", 9)])
def test_a_deck_or_settings_cut_between_two_lines_is_named_once(released, name, lines):
    rewrite(released / name, entries(released / name)[:lines])
    assert (stored(released)[3], stored(released)[3]) == ([("damaged", name + ".bad1")], [])


def test_a_deck_is_not_mended_while_there_is_room_for_it_but_not_for_its_copy(
    released, monkeypatch
):
    def no_room(_):
        raise OSError(28)

    monkeypatch.setattr(files.DataFile, "_copy", no_room)
    (released / "deck.dat").write_bytes(damaged := contents(released)["deck.dat"] + b"torn")
    assert len(wake(released)[0].deck) == 10
    assert contents(released)["deck.dat"] == damaged


def test_the_best_of_an_older_history_is_its_earliest_sound_win(released):
    header, line, _ = entries(released / "history.dat")
    wins = [[n, *line[1:8], rounds, *line[9:]] for n, rounds in enumerate(["x", 9, 6, 8, 9])]
    rewrite(released / "history.dat", [header, *wins])
    assert history_of(released, 0).tally().levels["hard"].best == 6


@pytest.mark.parametrize("entry", ["answers", "deck"])
def test_a_line_that_is_only_a_word_is_damaged(saves, entry):
    rewrite(saves / "game.dat", [*entries(saves / "game.dat"), entry])
    assert ("damaged", "game.dat.bad1") in stored(saves)[3]


def test_an_upgrade_takes_only_the_steps_from_the_files_own_format(monkeypatch):
    steps = [("any", n, lambda entry, _, n=n: [[*entry, n]]) for n in (1, 2, 3)]
    monkeypatch.setattr(upgrades, "STEPS", steps)
    assert upgrades.upgrader("any", 2)([]) == [[2, 3]]


def test_the_published_deck_is_never_copied(storage, tmp_path):
    settings.save_deck(storage.folder, PUBLISHED_DECK)
    assert wake(tmp_path)[0].deck is PUBLISHED_DECK


def test_withdrawn_games_are_not_appended_again_on_a_computer(tmp_path, as_a_computer):
    kept = history_of(tmp_path, 9)
    for game_id in (8, 7, 6):
        kept.withdraw(game_id)
        kept.save()
    kept.record(9, finished())
    kept.withdraw(5)
    assert [played.id for played in kept.unsaved] == [5, 9]


def test_a_first_step_too_large_for_its_file_is_stored(storage, tmp_path):
    storage.save(game := played_to(0))
    for _ in range(100):
        game.answer("done")
    assert storage.save(game)
    assert all_of(wake(tmp_path)[1]) == all_of(game)
