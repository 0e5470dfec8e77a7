import errno
import os

import pytest

from rajas_automa.rules import PUBLISHED_DECK
from rajas_automa.storage import Storage, files
from rajas_automa.storage.files import DataFile, Folder
from rajas_automa.storage.lines import seal
from rajas_automa.storage.settings import DEFAULTS
from storage.saves import (
    FORMAT_4,
    NAMES,
    entries,
    finished,
    lay_out,
    played_to,
    rewrite,
    room_for,
    wake,
)
from support import contents, stored
from workshop.player import Player


@pytest.mark.parametrize("name", NAMES)
def test_a_file_cut_anywhere_is_set_aside_and_what_is_sound_is_kept(saves, sample, name):
    (earlier := saves.with_name("earlier")).mkdir()
    sound, (record, values, history, _) = contents(sample), stored(saves)
    whole = sound[name]
    line_ends = [at + 1 for at, byte in enumerate(whole[:-1]) if byte == ord("\n")]
    for length in [*range(0, len(whole), 7), *line_ends]:
        if length in line_ends and name in ("steps.dat", "history.dat"):
            continue  # that is the file as it was a moment earlier
        kept = stored(lay_out(saves, {**sound, name: whole[:length]}))
        assert ("damaged", name + ".bad1") in kept[3]
        assert (saves / (name + ".bad1")).read_bytes() == whole[:length]
        lines = entries(sample / name)[1 : max(1, whole[:length].count(b"\n"))]
        if name == "settings.dat":
            assert kept[1] == DEFAULTS | dict(lines)
        elif name == "history.dat":
            rewrite(earlier / name, entries(sample / name)[: 1 + len(lines)])
            assert kept[2] == stored(earlier)[2]
            assert {played.id for played in kept[2]} == {line[0] for line in lines}
        elif name == "game.dat" and any("totals" in line or type(line) is list for line in lines):
            assert kept[0][1] == record[1][: len(kept[0][1])]
            steps = [answer for line in lines if type(line) is list for answer in line[1]]
            assert len(kept[0][1]) == len(steps) - 2 * steps.count("undo")
        assert kept[0] == record or name in ("game.dat", "steps.dat")
        assert kept[1] == values or name == "settings.dat"
        assert kept[2] == history or name == "history.dat"
        assert stored(saves) == (*kept[:3], [])  # mended, so that it is reported only once


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    "header", [b"noise\n", *map(seal, [{}, {"format": 0}, {"format": True}])], ids=len
)
def test_a_damaged_header_costs_no_line_of_any_format(saves, sample, name, header):
    expected, sound = stored(saves), contents(sample)
    kept = stored(lay_out(saves, {**sound, name: header + sound[name].split(b"\n", 1)[1]}))
    assert kept[:3] == expected[:3]
    assert ("damaged", name + ".bad1") in kept[3]
    storage, _ = wake(saves)
    assert (storage.deck, storage.folder.notices) == (PUBLISHED_DECK[:10], [])


@pytest.mark.parametrize(
    "length", [1, 490, 500, 501, 502, 1013, 1100, 5000]
)  # some end with a block
def test_a_line_of_any_length_is_read_and_held_to_its_checksum(tmp_path, length):
    def read(middle):
        (tmp_path / "deck.dat").write_bytes(seal({"format": 1}) + seal("a") + middle + seal("z"))
        file = DataFile(Folder(str(tmp_path)), "deck.dat")
        return list(file.read(str)), file.damaged

    line = seal("m" * length)
    assert read(line) == (["a", "m" * length, "z"], False)
    for wrong in (line.replace(b'm"', b'n"'), line.replace(b" ", b"_"), b"~" * length + b"\n"):
        assert read(wrong) == (["a", "z"], True)
    assert read(line[:-1]) == (["a"], True)


@pytest.mark.parametrize("length", range(40, 72))
def test_reading_backwards_finds_the_same_lines_wherever_the_blocks_end(tmp_path, length):
    file, lines = DataFile(Folder(str(tmp_path)), "deck.dat"), [f"{n:{length}}" for n in range(30)]
    file.write(lines)
    assert (list(file.read(str, backwards=True)), file.damaged) == (lines[::-1], False)
    (tmp_path / "deck.dat").write_bytes((tmp_path / "deck.dat").read_bytes()[:-1])
    assert (list(file.read(str, backwards=True)), file.damaged) == (lines[-2::-1], True)


def test_a_search_finds_a_line_wherever_the_blocks_end(tmp_path):
    file = DataFile(Folder(str(tmp_path)), "deck.dat")
    for length in range(480, 520):
        file.write(["m" * length, [12, "a"], [123, "b"], [12, "c"]])
        assert list(file.read(list, starting=b"[12,")) == [[12, "a"], [12, "c"]]
    assert not file.damaged


def test_the_old_content_stays_until_the_new_is_whole(tmp_path):
    def parts():
        yield bytes(20_000)  # more than any buffer
        assert (tmp_path / "any").read_bytes() == b"old"

    (tmp_path / "any").write_bytes(b"old")
    files.replace(str(tmp_path / "any"), parts())
    assert (tmp_path / "any").read_bytes() == bytes(20_000)


def test_a_computer_that_loses_its_cache_at_any_moment_keeps_whole_files(
    storage, tmp_path, monkeypatch
):
    on_disk, rename = {}, files._rename  # by inode, what a file held when it was last flushed

    def flush(descriptor):
        (path,) = [p for p in tmp_path.iterdir() if p.stat().st_ino == os.fstat(descriptor).st_ino]
        on_disk[path.stat().st_ino] = path.read_bytes()

    def check():
        for path in tmp_path.glob("*.dat"):
            assert on_disk.get(path.stat().st_ino) == path.read_bytes(), path.name

    monkeypatch.setattr(os, "fsync", flush)
    monkeypatch.setattr(files, "_rename", lambda *paths: (rename(*paths), check()))
    storage.settings["level"] = "hard"
    game = played_to(0)
    for answer in ["done"] * 20 + ["you-crossed", "won", "undo"]:  # past joining the steps
        game.answer(answer)
        assert storage.save(game)
        check()
    assert sorted(contents(tmp_path)) == ["game.dat", "history.dat", "settings.dat", "steps.dat"]


def test_a_line_that_no_pico_could_hold_is_damaged(tmp_path):
    file = DataFile(Folder(str(tmp_path)), "deck.dat")
    file.write(["m" * 23_998, "m" * 23_999, "z"])
    assert (list(file.read(len)), file.damaged) == ([23_998, 1], True)


def test_a_game_goes_back_to_just_before_its_first_damaged_step(storage, tmp_path):
    storage.save(game := played_to(0))
    for _ in range(6):
        game.answer("done")
        storage.save(game)
    steps = tmp_path / "steps.dat"
    steps.write_bytes(steps.read_bytes().replace(b"[5,", b"[6,"))
    woken, game = wake(tmp_path)
    assert (game.answers, woken.folder.notices) == (["done"] * 3, [("damaged", "steps.dat.bad1")])
    woken.save(game)
    assert woken.saved_game.load().answers == game.answers  # as after the error screen
    assert len(woken.folder.notices) == 1


@pytest.mark.parametrize("gone", [1, 2], ids=["the set-up", "some cards"])
def test_a_game_without_its_set_up_or_its_whole_deck_is_set_aside(storage, tmp_path, gone):
    storage.save(played_to(5))
    lines = entries(tmp_path / "game.dat")
    rewrite(tmp_path / "game.dat", lines[:gone] + lines[gone + 1 :])
    assert stored(tmp_path)[::3] == (None, [("damaged", "game.dat.bad1")])
    assert list(contents(tmp_path)) == ["game.dat.bad1"]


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


@pytest.mark.parametrize("step", [[2.0, ["done"], 1, 0, 3, 3], ["2", ["done"]]])
def test_a_step_with_no_whole_number_is_damaged(storage, tmp_path, step):
    storage.save(played_to(0))
    rewrite(tmp_path / "steps.dat", [{"format": 1}, step])
    assert stored(tmp_path)[3] == [("damaged", "steps.dat.bad1")]


@pytest.mark.parametrize("entry", ["answers", "deck"])
def test_a_line_that_is_only_a_word_is_damaged(saves, entry):
    rewrite(saves / "game.dat", [*entries(saves / "game.dat"), entry])
    assert ("damaged", "game.dat.bad1") in stored(saves)[3]


def test_steps_left_behind_by_a_game_that_is_gone_are_no_damage(released):
    (released / "game.dat").unlink()
    assert stored(released)[::3] == (None, [])


def test_a_damaged_file_is_named_on_the_screen_and_never_overwrites_an_earlier_one(released):
    for number in (1, 2):
        (released / "settings.dat").write_bytes(b"noise %d" % number)
        player = Player(released)
        assert f"settings.dat.bad{number}" in player.says()
        assert player.press("a").game
        assert not player.in_menu
    assert (released / "settings.dat.bad1").read_bytes() == b"noise 1"


@pytest.mark.parametrize("name", ["game.dat", "steps.dat", "settings.dat", "history.dat"])
def test_damage_with_no_room_for_a_copy_is_kept_until_there_is(saves, name):
    (saves / name).write_bytes((saves / name).read_bytes() + b"torn")
    before = contents(saves)
    with room_for(0):
        storage, _ = wake(saves)
        assert not storage.save(game := finished())
    assert ("damaged", name) in storage.folder.notices
    assert contents(saves) == before
    assert storage.save(game)
    assert storage.save(None)
    assert (saves / (name + ".bad1")).read_bytes() == before[name]
    assert not list(saves.glob("*.bad2"))
    assert stored(saves)[3] == []


@pytest.mark.parametrize("torn", [slice(None), slice(30)], ids=["a sound deck", "no deck"])
def test_a_damaged_deck_with_no_room_for_a_copy_stays(released, torn):
    deck = released / "deck.dat"
    deck.write_bytes(damaged := deck.read_bytes()[torn] + b"torn")
    with room_for(len(damaged) - 1):
        assert Storage(str(released)).folder.notices == [("damaged", "deck.dat")]
    assert deck.read_bytes() == damaged


def test_a_deck_is_not_mended_while_there_is_room_for_it_but_not_for_its_copy(
    released, monkeypatch
):
    def no_room(_):
        raise OSError(errno.ENOSPC)

    monkeypatch.setattr(files.DataFile, "_copy", no_room)
    (released / "deck.dat").write_bytes(damaged := contents(released)["deck.dat"] + b"torn")
    assert len(wake(released)[0].deck) == 10
    assert contents(released)["deck.dat"] == damaged


@pytest.mark.parametrize("name", NAMES)
def test_a_newer_file_is_refused_and_left_as_it_is(released, name):
    version = entries(FORMAT_4 / name)[0]["format"] + 1
    newer = seal({"format": version}) + b"whatever comes next\n"
    (released / name).write_bytes(newer)
    player = Player(released, language="en")
    assert name in player.says()
    assert "newer version" in player.says()
    player.storage.settings["level"] = "easy"
    player.storage.save(finished())
    player.storage.save(None)
    assert (released / name).read_bytes() == newer
    assert not list(released.glob("*.bad*"))


@pytest.mark.parametrize("name", ["game.dat", "steps.dat"])
def test_a_newer_half_of_the_game_keeps_the_other_half_too(saves, name):
    rewrite(saves / name, [{"format": 99}])
    halves = [saves / "game.dat", saves / "steps.dat"]
    before = [half.read_bytes() for half in halves]
    storage, game = wake(saves)
    assert (game, storage.save(None), storage.save(played_to(1))) == (None, True, False)
    assert [half.read_bytes() for half in halves] == before


def test_a_file_that_cannot_be_read_is_named_and_play_goes_on(tmp_path):
    (tmp_path / "settings.dat").mkdir()
    player = Player(tmp_path)
    assert "settings.dat" in player.says()
    assert "Not saved!" in player.press("a a").says()


def test_a_folder_that_cannot_be_made_fails_only_the_saves(tmp_path):
    storage = Storage(str(tmp_path / "no/such"))
    assert (storage.save(played_to(1)), storage.folder.save_trace("trace")) == (False, False)


def test_a_trace_is_kept_as_plain_text(storage, tmp_path):
    assert storage.folder.save_trace("Traceback")
    assert contents(tmp_path) == {"error.txt": b"Traceback"}
