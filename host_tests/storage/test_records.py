"""Records only go forward: no copy of an earlier moment takes a game or a mend away."""

import pytest

from rajas_automa.storage import saved_game
from rajas_automa.storage.history import HISTORY_FILE
from rajas_automa.storage.lines import seal
from rajas_automa_tools.files.backup import Refused
from storage.devices import OURS, THEIRS, Device
from storage.saves import entries

SAO_PAULO, A_YEAR_BEFORE = "2027-03-05T22:30:00-03:00", "2026-03-05T22:30:00-03:00"


@pytest.fixture
def phone(tmp_path):
    return Device(tmp_path / "phone", SAO_PAULO)


@pytest.fixture
def other(tmp_path):
    return Device(tmp_path / "other")


# Old copies of a game


@pytest.mark.parametrize("answers", ["", "done", "done you-crossed", "done you-crossed lost"])
def test_opening_an_earlier_copy_changes_nothing(phone, answers):
    copy = phone.start().press(answers).backup()
    phone.press("undo " * len(answers.split()) + "you-crossed won").mend(yours=[40, 70])
    before = phone.finish("tied").backup()[HISTORY_FILE]
    assert phone.open_copy(copy).backup()[HISTORY_FILE] == before
    assert phone.results() == ["tied", "won"]


def test_nor_does_an_earlier_ending_that_only_another_device_has_seen(phone, other):
    won = other.finish().backup()
    assert phone.open_copy(other.press("undo lost").backup()).open_copy(won).results() == ["lost"]


def test_playing_and_undoing_in_an_earlier_copy_takes_no_other_ending_back(phone):
    copy = phone.start().press("done").backup()
    phone.press("you-crossed won").mend(result="tied").finish("lost")
    assert phone.open_copy(copy).press("undo done done").results() == ["lost", "tied"]
    assert phone.press("you-crossed won").results() == ["won", "lost"]
    assert phone.press("undo").results() == ["lost", "tied"]


def test_undoing_in_a_copy_of_an_ending_that_does_not_count_leaves_the_one_that_does(phone):
    copy = phone.start().backup()
    won = phone.press("you-crossed won").backup()
    phone.open_copy(copy).press("you-crossed lost")
    assert phone.open_copy(won).press("undo").results() == ["lost"]


def test_an_ending_that_was_undone_counts_again_only_by_a_press(phone):
    copy = phone.start().backup()
    won = phone.press("you-crossed won").backup()
    assert phone.press("undo").open_copy(won).results() == []
    assert phone.history.played(phone.key[0], phone.game).withdrawn
    assert phone.open_copy(copy).press("you-crossed won").results() == ["won"]


def test_loading_adds_an_ending_that_a_power_cut_kept_out_and_gives_it_no_date(phone, other):
    won = other.finish().backup()
    (played,) = phone.open_copy(won).open_copy(won).games()
    assert (played.result, played.date) == ("won", "")


def test_waking_leaves_a_mend_however_many_games_came_behind_it(phone, other):
    phone.finish().mend(result="lost", yours=[40, 70])
    for _ in range(50):
        other.finish()
    before = phone.restore(other.leave().backup()).backup()
    assert phone.wake().backup() == before
    played = phone.history.played(phone.key[0], phone.game)
    assert (played.result, played.your_fame, played.your_money) == ("lost", 40, 70)
    assert phone.games().index(played) > 40


# Dates, and who crossed


def test_an_ending_has_its_time_and_who_crossed_and_a_mend_keeps_them(phone):
    phone.finish().start().press("done done done done automa-crossed lost").now = A_YEAR_BEFORE
    phone.mend(result="won", yours=[40, 70], withdrawn=True)
    assert [(played.crossed, played.date) for played in phone.games()] == [
        ("automa", SAO_PAULO),
        ("you", SAO_PAULO),
    ]


def test_without_a_clock_a_game_has_no_date_until_the_player_gives_one(other):
    assert other.finish().games()[0].date == ""
    assert other.mend(date="2027-03-01").press("undo lost").games()[0].date == "2027-03-01"


def test_a_clock_that_is_set_back_decides_nothing(phone):
    backup = phone.finish("lost").finish().backup()
    phone.restore(backup).restore(backup).now = A_YEAR_BEFORE
    phone.finish().restore(backup).restore(backup)
    assert [played.date for played in phone.games()] == [A_YEAR_BEFORE, SAO_PAULO, SAO_PAULO]
    assert phone.history.tally().run == 2


# Two devices


def test_four_restores_in_a_row_lose_no_game(phone, tmp_path):
    phone.finish("tied")
    for name in "abcd":
        phone.restore(Device(tmp_path / name).finish().backup())
    assert sorted(phone.results()) == ["tied", *["won"] * 4]


def test_two_games_with_one_id_are_two_games(phone, other, monkeypatch):
    monkeypatch.setattr(saved_game, "random_number", lambda: 7)
    phone.finish(seed=1).restore(other.finish("lost", seed=2).backup())
    assert phone.mend(withdrawn=True).results() == ["withdrawn", "won"]


def test_two_devices_can_mend_different_things_and_the_later_mend_of_one_thing_holds(phone, other):
    other.restore(phone.finish().backup())
    phone.mend(result="lost").mend(date="2027-03-01").mend(yours=[1, 2])
    other.mend(yours=[40, 70]).mend(withdrawn=True)
    (played,) = other.restore(phone.backup()).games()
    assert (played.result, played.date, played.verdict) == ("lost", "2027-03-01", "withdrawn")
    assert (played.withdrawn, played.your_fame, played.your_money) == (True, 1, 2)
    assert other.mend(withdrawn=False).results() == ["lost"]


def test_a_mend_that_changes_nothing_overrules_no_other(phone, other):
    other.restore(phone.finish().backup()).mend(withdrawn=True)
    phone.finish("tied").mend(back=1, result="lost", withdrawn=False)
    assert phone.restore(other.backup()).results() == ["tied", "withdrawn"]


def test_of_two_endings_the_later_counts_and_the_other_is_kept(phone, other):
    copy = phone.start().backup()
    phone.press("you-crossed won")
    other.finish("tied").open_copy(copy).press("you-crossed lost").restore(phone.backup())
    assert other.results() == ["lost", "tied"]
    assert sorted(other.press("undo").results()) == ["tied", "won"]


def test_an_undo_takes_back_no_ending_that_another_device_pressed(phone, other):
    copy = phone.start().backup()
    phone.press("you-crossed won")
    other.finish("tied").open_copy(copy).press("you-crossed won undo")
    assert sorted(other.restore(phone.backup()).results()) == ["tied", "won"]


def test_the_very_same_ending_on_two_devices_is_undone_by_one_undo(other, tmp_path):
    copy = other.finish().mend(result="tied").start().backup()
    twin = Device(tmp_path / "twin").restore(copy).press("you-crossed lost").mend(result="tied")
    other.press("you-crossed lost").mend(withdrawn=True)
    for device in (twin, other):
        device.press("undo won")  # each with the same number, and voiding another mend
    assert other.restore(twin.backup()).press("undo").results() == ["tied"]


def test_a_finished_game_that_is_opened_elsewhere_keeps_its_place_date_and_mends(phone, other):
    won = phone.finish().backup()
    before = phone.mend(result="tied").finish("lost").games()
    for _ in range(5):
        other.finish()
    phone.restore(other.open_copy(won).backup())
    assert [played for played in phone.games() if played.date] == before
    assert len(phone.games()) == 7


def test_nor_does_it_bring_back_an_ending_that_was_undone(phone, other):
    won = phone.finish().backup()
    other.finish("tied").finish("tied").finish("tied").open_copy(won)
    assert "won" not in phone.press("undo lost").restore(other.backup()).results()


def test_a_change_is_numbered_above_all_that_its_device_knows(phone, other):
    other.finish().finish().mend(back=1, result="lost").mend(back=1, withdrawn=True)
    phone.restore(other.backup()).mend(back=1, withdrawn=False)
    assert [line[2] for line in entries(phone.folder / HISTORY_FILE)[1:]] == [1, 3, 2, 4, 5]


# Restore


def test_it_counts_what_it_adds_and_changes(phone, other):
    other.restore(phone.finish().finish().finish().backup())
    other.mend(back=2, yours=[40, 70]).press("undo").finish()
    phone.finish("lost")
    offers = phone.offer(other.backup()), phone.offer(phone.backup())
    assert [(offer.added, offer.changed) for offer in offers] == [(1, 2), (0, 0)]


@pytest.mark.parametrize(
    ("here", "there", "kept"),
    [
        ("", "", OURS),
        ("done", "", OURS),
        ("", "done", THEIRS),
        ("undo", "", OURS),
        ("", "undo undo done taken", THEIRS),
        ("you-crossed won", "", OURS),
        ("", "you-crossed won", THEIRS),
        ("done", "taken", ""),
        ("undo", "done done", ""),
        ("you-crossed won", "done", ""),
    ],
)
def test_of_two_copies_it_keeps_the_one_that_continues_the_other(phone, other, here, there, kept):
    other.restore(phone.start().press("done done").backup()).press(there)
    assert phone.press(here).offer(other.backup()).whose_game() == kept
    for choice, device in ((OURS, phone), (THEIRS, other)):
        wanted = {OURS: phone, THEIRS: other, "": device}[kept].game.answers
        assert phone.restore(other.backup(), choice).game.answers == wanted


@pytest.mark.parametrize(
    ("here", "there", "kept"),
    [
        ("done", None, OURS),
        (None, "done", THEIRS),
        ("done", "done", ""),
        ("done", "you-crossed won", OURS),
        ("you-crossed won", "done", THEIRS),
        (None, "you-crossed won", THEIRS),
    ],
)
def test_of_two_games_it_asks_only_if_both_are_in_progress(phone, other, here, there, kept):
    for device, answers in ((phone, here), (other, there)):
        if answers:
            device.start().press(answers)
    assert phone.offer(other.backup()).whose_game() == kept


def test_a_game_that_has_been_finished_since_does_not_come_back_unasked(phone):
    backup = phone.start().press("done").backup()
    ended = phone.press("you-crossed won").backup()
    assert [phone.leave().offer(file).whose_game() for file in (backup, ended)] == ["", OURS]


def test_a_newer_history_on_either_side_is_never_joined(phone, other):
    (other.folder / HISTORY_FILE).write_bytes(seal({"format": 99}))
    for device, backup in ((phone, other.backup()), (other, phone.backup())):
        with pytest.raises(Refused, match="newer"):
            device.offer(backup)


def test_damage_on_this_side_is_set_aside_before_the_join_replaces_it(phone, other):
    file = phone.finish().leave().folder / HISTORY_FILE
    file.write_bytes(damaged := file.read_bytes() + b"half a li")
    assert phone.restore(other.finish().backup()).backup()["history.dat.bad1"] == damaged
    assert phone.results() == ["won", "won"]
