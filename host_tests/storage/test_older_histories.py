"""The lines of releases before 1.3.0, as they are read, added to and joined."""

import pytest

from rajas_automa.storage import changes, history
from rajas_automa.storage.changes import games
from rajas_automa.storage.history import HISTORY_FILE
from rajas_automa.storage.join import joined
from rajas_automa.storage.lines import seal
from storage.devices import Device
from storage.saves import FORMAT_1, FORMAT_2, FORMAT_3, entries, finished, rewrite
from support import contents

WON_HERE = finished().totals()[:3]  # the round and the totals that `Device.finish` comes to


def line(game_id, result="won", yours=(None, None), mended=False, undos=0):
    options = ["medium", "you", False, False, 0, 0]
    return [game_id, result, *options, *WON_HERE, undos, 1, *yours, mended or result == "withdrawn"]


def holding(folder, lines, version=3):
    folder.mkdir()
    rewrite(folder / HISTORY_FILE, [{"format": version}, *lines])
    return Device(folder)


def listed(device):
    """As it is read, which a join must not change."""
    assert list(games(reversed(joined(device.history.changes())))) == device.games()
    return list(zip([played.id for played in device.games()], device.results(), strict=True))


@pytest.fixture
def on_a_pico(monkeypatch):
    for module in (changes, history):
        monkeypatch.setattr(module, "ON_A_PICO", True)


@pytest.mark.parametrize(
    ("sample", "later"),
    [
        (FORMAT_1, []),
        (FORMAT_2, [(700000003, "won"), (700000002, "withdrawn"), (700000001, "won")]),
        (FORMAT_3, [(700000003, "lost"), (700000002, "withdrawn"), (700000001, "won")]),
    ],
)
def test_each_release_keeps_its_order_and_tally_also_through_a_restore(tmp_path, sample, later):
    device, fresh = Device(tmp_path / "device"), Device(tmp_path / "fresh")
    (device.folder / HISTORY_FILE).write_bytes(contents(sample)[HISTORY_FILE])
    fresh.restore(contents(sample)).restore(contents(FORMAT_1))
    assert listed(device) == listed(fresh) == [*later, (215123299, "won"), (656985319, "won")]
    assert device.history.tally() == fresh.history.tally()


def test_a_line_that_only_restates_the_result_overrules_no_mend_of_it(tmp_path):
    first = holding(tmp_path / "first", [line(1), line(1, "lost", mended=True)])
    lines = [line(1), line(2), line(3), line(1, yours=(40, 70), mended=True)]
    played = first.restore(holding(tmp_path / "second", lines).backup()).games()[-1]
    assert (played.result, played.your_fame) == ("lost", 40)


def test_a_mend_lasts_until_its_game_ends_anew_and_the_totals_that_it_kept_stay(tmp_path):
    yours = dict(yours=(40, 70))
    lines = [line(1), line(1, "tied", mended=True, **yours), line(1, "withdrawn", **yours)]
    assert holding(tmp_path / "before", lines).mend(withdrawn=False).results() == ["tied"]
    lines += [line(1, "undone", undos=1, **yours), line(1, "lost", undos=1, **yours)]
    device = holding(tmp_path / "after", lines)
    assert (listed(device), device.games()[0].your_fame) == ([(1, "lost")], 40)


def test_an_older_backup_does_not_bring_back_what_was_undone(tmp_path):
    backup = holding(tmp_path / "then", [line(1), line(2)]).backup()
    device = holding(tmp_path / "now", [line(1), line(2), line(2, "undone", undos=1)])
    assert listed(device.restore(backup)) == [(1, "won")]


def test_a_game_that_1_2_0_dropped_for_an_old_copy_is_not_dropped_from_another_device(tmp_path):
    computer = holding(tmp_path / "computer", [line(2), line(1), line(1, "undone")])
    assert (1, "won") in listed(holding(tmp_path / "pico", [line(1)]).restore(computer.backup()))


def test_a_mend_holds_even_if_the_line_of_its_ending_was_lost(tmp_path):
    device = holding(tmp_path / "device", [line(2), line(1, "tied", mended=True)])
    assert listed(device) == [(2, "won"), (1, "tied")]


def test_such_a_game_is_not_doubled_when_it_is_loaded(tmp_path):
    device = Device(tmp_path / "device").finish()
    rewrite(device.folder / HISTORY_FILE, [{"format": 3}, line(device.key[0], "tied", mended=True)])
    assert len(listed(device.wake())) == 1


@pytest.mark.parametrize("result", ["won", "withdrawn"])
def test_the_game_on_the_table_is_known_by_its_older_lines_and_can_be_undone(tmp_path, result):
    device = Device(tmp_path / "device").finish()
    game_id = device.key[0]
    lines = [line(game_id), line(game_id), line(game_id, result, mended=True)]  # 1.1.0 repeats
    rewrite(device.folder / HISTORY_FILE, [{"format": 3}, *lines])
    before = device.backup()
    assert (listed(device.wake()), device.backup()) == ([(game_id, result)], before)
    assert listed(device.press("undo")) == listed(device.restore(before)) == []
    assert listed(device.press("lost").restore(before)) == [(game_id, "lost")]


@pytest.mark.parametrize("later", [0, 25, 31, 32, 60])
def test_a_line_that_1_1_0_repeated_counts_once_however_many_were_withdrawn(
    tmp_path, on_a_pico, later
):
    lines = [line(game_id) for game_id in range(7)]
    for trial in range(100, 300):
        lines += [line(trial), line(trial, "withdrawn")]
    lines += [line(0, "withdrawn"), *map(line, range(1, 7)), line(299, "withdrawn")]
    lines = [[*one[:13], [0] * 10] for one in (*lines, *map(line, range(500, 500 + later)))]
    assert holding(tmp_path / "pico", lines, 2).history.tally().levels["medium"].games == 6 + later


def test_a_pico_adds_to_an_older_file_and_never_needs_room_for_a_second(tmp_path, on_a_pico):
    pico = holding(tmp_path / "pico", [line(1), line(2)])
    before = pico.backup()[HISTORY_FILE]
    pico.finish("lost").mend(back=2, withdrawn=True).history.tally()
    added = entries(pico.folder / HISTORY_FILE)[3:]
    assert pico.backup()[HISTORY_FILE] == before + b"".join(map(seal, added))
    assert listed(pico.wake()) == [(pico.key[0], "lost"), (2, "won"), (1, "withdrawn")]
    assert pico.storage.folder.notices == []
