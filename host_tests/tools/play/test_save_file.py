"""`play --save` beside other programs, and `play` where it cannot read or write."""

import builtins
import errno
import io
import json
import os
import subprocess
import sys
import tempfile
from datetime import UTC, datetime

import pytest

from rajas_automa.storage import Storage
from rajas_automa_tools import cli
from rajas_automa_tools.files.own_saves import own_saves
from rajas_automa_tools.play.save_file import SaveFile
from support import contents

PLAY = [sys.executable, "-m", "rajas_automa_tools", "play"]


@pytest.fixture
def play(monkeypatch, capsys):
    def run(*flags, keys=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(keys.encode())))
        return cli.main(["play", *map(str, flags)]), *capsys.readouterr()

    return run


@pytest.fixture
def refuse_writing(monkeypatch):
    """A stand-in for a read-only or full folder, since rights do not stop the root user."""

    def refuse(folder, code):
        def guarded(real, writes):
            def call(path, how="r", *rest, **options):
                if writes(how) and str(path).startswith(str(folder)):
                    raise OSError(code, os.strerror(code), str(path))
                return real(path, how, *rest, **options)

            return call

        monkeypatch.setattr(builtins, "open", guarded(open, lambda mode: "r" not in mode))
        if code != errno.ENOSPC:  # a full disk still takes an empty file
            monkeypatch.setattr(os, "open", guarded(os.open, lambda flags: flags & os.O_RDWR))
            monkeypatch.setattr(tempfile, "TMP_MAX", 1)

    return refuse


@pytest.mark.parametrize(("mode", "key"), [("--json", "done\n"), ("--terminal", "a\n")])
def test_of_two_runs_on_one_file_the_one_behind_stops(play, tmp_path, mode, key):
    save = tmp_path / "game.json"
    play("--json", "--seed", 1, "--save", save)
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*PLAY, mode, "--save", save], encoding="utf-8", **pipes) as first:
        assert first.stdout.readline()
        assert play("--json", "--save", save, keys="done\ntaken")[0] == 0
        ahead = save.read_bytes()
        (line,) = first.communicate(key)[1].splitlines()
    assert first.returncode == 1
    assert f"another program has changed {save}" in line
    assert contents(tmp_path) == {"game.json": ahead}


def test_a_reader_disturbs_no_run_and_json_needs_no_lock(play, tmp_path):
    save = tmp_path / "game.json"
    line = [*PLAY, "--json", "--save", save]
    with own_saves(), subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as run:
        prompt = json.loads(run.stdout.readline())
        assert json.loads(play("--json", "--save", save)[1]) == prompt
        assert play("--json", keys="done")[0] == 0
        assert list(contents(tmp_path)) == ["game.json"]
        run.communicate(b"done\n")
    assert (run.returncode, SaveFile(save).load().answers) == (0, ["done"])


def complaint(path, code):
    cause = "its folder is read-only; allow changes there or choose another"
    cause = "the disk is full; make room" if code == errno.ENOSPC else cause
    return f"rajas-automa: {path} cannot be written: {cause}, and run this again\n"


@pytest.mark.parametrize("code", [errno.EACCES, errno.EROFS, errno.ENOSPC])
@pytest.mark.parametrize("mode", ["--json", "--terminal"])
def test_a_save_that_fails_names_the_file_and_the_cause(play, refuse_writing, tmp_path, mode, code):
    refuse_writing(tmp_path, code)
    status, output, errors = play(mode, "--save", tmp_path / "game.json", keys="a")
    assert (status, errors) == (1, complaint(tmp_path / "game.json", code))
    # A disk may have room again later, so that game starts, with a warning on its screen.
    assert bool(output) == (mode == "--terminal" and code == errno.ENOSPC)


def test_a_program_still_reads_a_game_in_a_read_only_folder(play, refuse_writing, tmp_path):
    written = play("--json", "--save", tmp_path / "game.json")
    refuse_writing(tmp_path, errno.EROFS)
    assert play("--json", "--save", tmp_path / "game.json") == written


@pytest.mark.parametrize("code", [errno.EACCES, errno.ENOSPC])
def test_saves_that_cannot_be_written_are_named(play, refuse_writing, code):
    with own_saves() as saves:
        refuse_writing(saves, code)
    status, _, errors = play("--terminal", keys="a")
    assert (status, errors) == (1, complaint(saves, code))


def test_finished_files_opened_in_turn_count_once_each(play, tmp_path):
    for seed in (1, 2):
        play("--json", "--seed", seed, "--save", tmp_path / f"{seed}", keys="you-crossed\nwon")
    for seed in (1, 2, 1, 2, 1):
        assert play("--terminal", "--save", tmp_path / f"{seed}")[0] == 0
    with own_saves() as saves:
        assert Storage(str(saves)).history.tally().levels["medium"].games == 2


def test_opening_a_copy_from_mid_game_leaves_the_finished_game_with_its_date(play, tmp_path):
    save, copy = tmp_path / "game.json", tmp_path / "copy.json"
    play("--json", "--save", save, keys="done")
    copy.write_bytes(save.read_bytes())
    play("--json", "--save", save, keys="you-crossed")
    before = datetime.now(UTC).replace(microsecond=0)
    play("--terminal", "--save", save, keys="a\na\nx\na")
    for file in (copy, save):
        assert play("--terminal", "--save", file)[0] == 0
        with own_saves() as saves:
            (played,) = Storage(str(saves)).history.last_games()
        assert played.result == "won"
        assert before <= datetime.fromisoformat(played.date) <= datetime.now(UTC)
