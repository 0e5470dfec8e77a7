"""Games come back to a partner that has lost them, and go to others only if the owner says so."""

import io
import json
import sys

import pytest

from rajas_automa.storage import Storage
from rajas_automa.storage.lines import seal
from rajas_automa_tools.cli import main
from rajas_automa_tools.errors import UserError
from rajas_automa_tools.files.backup import LARGEST, packed, unpacked
from support import contents
from syncing import PlayedSaves, edit, give_games, rows

OFFER = "The Pico 01 has games for this Pico: 2."


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "folder"


@pytest.fixture
def pico(tmp_path, folder):
    pico = PlayedSaves(tmp_path / "saves")
    pico.finish(seed=1)
    pico.finish("lost", seed=2)
    pico.mend(yours=[40, 70])
    pico.sync(folder)
    return pico


@pytest.fixture
def second(tmp_path):
    second = PlayedSaves(tmp_path / "second", "02")
    second.finish("tied", seed=3)
    return second


@pytest.fixture
def terminal(monkeypatch):
    """Call it with what the owner types."""

    class Typed(io.StringIO):
        def isatty(self):
            return True

    def typing(answers):
        monkeypatch.setattr(sys, "stdin", Typed(answers))
        monkeypatch.setattr(io, "StringIO", Typed)  # which PlayedSaves.sync prints to

    return typing


def games(device):
    return device.storage.history.last_games(99_999)


def seeds(device):
    return {played.seed for played in games(device)}


def test_an_erased_pico_gets_its_own_games_back_unasked_and_no_others(pico, second, folder):
    second.sync(folder)
    had = games(pico)
    pico.erase()
    pico.finish(seed=9)
    assert "folder -> Pico: games (new or changed: 2)" in pico.sync(folder, share=None)
    assert [played for played in games(pico) if played.seed != 9] == had
    assert seeds(pico) == {1, 2, 9}


def test_a_game_that_a_damaged_line_cost_comes_back_once_the_pico_has_a_copy(pico, folder):
    had = games(pico)
    edit(pico.saves / "history.dat", '"won"', "noise")
    damaged = contents(pico.saves)
    pico.sync(folder)
    assert contents(pico.saves) == damaged
    pico.storage.history.tally()
    pico.sync(folder)
    assert games(pico) == had
    assert contents(pico.saves)["history.dat.bad1"] == damaged["history.dat"]


def test_a_damaged_history_in_the_folder_is_kept_and_made_whole_again(pico, folder):
    whole = contents(folder)["01.dat"]
    edit(folder / ".synced/01.dat", '"won"', "noise")
    damaged = contents(folder)["01.dat"]
    assert pico.sync(folder) == []
    assert (contents(folder)["01.dat"], contents(folder)["01.dat.bad1"]) == (whole, damaged)


@pytest.mark.parametrize(
    ("name", "content"), [("01.dat", seal({"format": 99})), ("history.written", b'{"format": 99}')]
)
def test_a_newer_memory_stops_the_sync(pico, second, folder, name, content):
    (folder / ".synced" / name).write_bytes(content)
    with pytest.raises(UserError, match=f"{name} is from a newer"):
        second.sync(folder)


def test_those_that_share_show_the_same_games_and_tally(pico, second, folder):
    second.sync(folder, share=True)
    pico.sync(folder, share=True)
    second.mend(back=[played.seed for played in games(second)].index(1), withdrawn=True)
    for each in (second, pico):
        each.sync(folder, share=None)  # the yes holds
    assert games(pico) == games(second) and seeds(pico) == {1, 2, 3}
    assert pico.storage.history.tally() == second.storage.history.tally()
    assert pico.storage.history.tally().levels["medium"].games == 2
    assert pico.sync(folder, share=None) == second.sync(folder, share=None) == []


def test_with_nobody_to_answer_nothing_is_shared_and_the_question_stays_open(pico, second, folder):
    for _ in range(2):
        said = second.sync(folder, share=None)
        assert said[0] == f"{OFFER} Add --share-games or --no-share-games."
        assert (seeds(second), len(rows(folder))) == ({3}, 3)


@pytest.mark.parametrize(
    ("answer", "shared"), [("y\n", True), (" Yes\n", True), ("n\n", False), ("\n", False)]
)
def test_a_terminal_is_asked_once(pico, second, folder, terminal, answer, shared):
    terminal(answer + "y\n")
    said = second.sync(folder, share=None)
    assert said[0].startswith(f"{OFFER} Send its games, now and in future? [y/N] ")
    pico.finish(seed=4)
    pico.sync(folder)
    assert not any("?" in line for line in second.sync(folder, share=None))
    assert seeds(second) == ({1, 2, 3, 4} if shared else {3})


def test_the_end_of_the_input_means_no(pico, second, folder, terminal):
    terminal("")
    assert OFFER in second.sync(folder, share=None)[0]
    assert seeds(second) == {3}


def test_a_yes_does_not_cover_a_device_that_comes_later(pico, second, folder, tmp_path):
    second.sync(folder, share=True)
    friend = PlayedSaves(tmp_path / "friend", "03")
    friend.finish(seed=7)
    friend.sync(folder)
    assert second.sync(folder, share=None)[0].startswith("The Pico 03 has games for this Pico: 1.")
    assert seeds(second) == {1, 2, 3}


def test_a_later_no_stops_new_games_and_takes_none_away(pico, second, folder):
    second.sync(folder, share=True)
    pico.finish(seed=4)
    pico.sync(folder)
    assert second.sync(folder, share=False) == []
    assert seeds(second) == {1, 2, 3}


def test_the_flag_says_yes_for_a_script(pico, folder, tmp_path):
    file = tmp_path / "backup.json"
    file.write_text(packed({"sync-id.txt": b"ab"}, ""))
    for flags, lines in ([], 0), (["--share-games"], 4):
        assert main(["sync", str(folder), "--backup", str(file), *flags]) == 0
        assert unpacked(file.read_text())[0].get("history.dat", b"").count(b"\n") == lines


@pytest.mark.parametrize(("own", "gained"), [(1990, 10), (2005, 0)])
def test_a_pico_is_filled_up_to_2000_with_the_newest_and_loses_none(folder, tmp_path, own, gained):
    pico, other = PlayedSaves(tmp_path / "saves"), PlayedSaves(tmp_path / "other", "02")
    give_games(pico.saves, range(own))
    give_games(other.saves, range(5000, 5030))
    other.sync(folder)
    full = f"The Pico has no room for more games; left in the folder: {30 - gained}."
    assert pico.sync(folder, share=True)[-1] == full
    assert {seed - (1 << 29) for seed in seeds(pico)} == {*range(own), *range(5030 - gained, 5030)}
    assert pico.sync(folder, share=True) == [full]


def test_a_pico_with_little_room_gets_its_own_games_first(folder, tmp_path):
    pico, other = PlayedSaves(tmp_path / "saves"), PlayedSaves(tmp_path / "other", "02")
    give_games(pico.saves, range(20))
    give_games(other.saves, range(5000, 5100))
    pico.sync(folder), other.sync(folder)
    had = seeds(pico)
    pico.erase()
    assert pico.sync(folder, share=True, free=9)[-1].endswith("left in the folder: 120.")
    assert not games(pico)
    pico.sync(folder, share=True, free=11)
    assert seeds(pico) > had and 3950 < len(contents(pico.saves)["history.dat"]) <= 4096


@pytest.mark.parametrize(("yours", "least"), [(None, 10_000), ([140, 170], 8_000)])
def test_a_backup_is_filled_up_to_10000_and_can_still_be_restored(folder, tmp_path, yours, least):
    pico, file = PlayedSaves(tmp_path / "saves"), tmp_path / "backup.json"
    give_games(pico.saves, range(10_050), "2027-03-05T22:30:00-03:00", yours)
    pico.sync(folder)
    file.write_text(packed({"sync-id.txt": b"ab"}, ""))
    assert main(["sync", str(folder), "--backup", str(file), "--share-games"]) == 0
    assert file.stat().st_size < 0.91 * LARGEST and json.loads(file.read_text())
    (pico.saves / "history.dat").write_bytes(unpacked(file.read_text())[0]["history.dat"])
    assert least <= Storage(str(pico.saves)).history.tally().levels["medium"].games <= 10_000
