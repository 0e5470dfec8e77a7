import io
import json
import random
import shutil
import subprocess
import sys
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rajas_automa.rules import Game
from rajas_automa_tools.errors import UserError
from rajas_automa_tools.files.game_file import checksum
from rajas_automa_tools.play.play_json import input_lines
from rajas_automa_tools.play.save_file import SaveFile
from support import SAMPLES, command, contents, refusal

SAMPLE = SAMPLES / "format-1/sync/game.json"
COMMON = {"prompt", "answers", "round", "workers", "fame", "money", "cards"}
FURTHER = {
    "start": {"first"},
    "place": {"worker", "red", "blue", "action", "space", "tile", "boat"},
    "score": {"red", "gain", "points", "bonuses", "lead"},
    "over": {"crossed", "red", "gain", "lead"},
    "end": {"result"},
}


def play(*flags, stdin=""):
    done = command("play", "--json", *flags, stdin=stdin)
    assert (done.returncode, done.stderr) == (0, "")
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_a_whole_game_has_each_prompt_with_its_keys_and_touches_no_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    answers = "done\n" * 4 + "you-crossed\nwon\n"
    prompts = play("--seed", 1, "--level", "hard", "--first", "automa", stdin=answers)
    assert {prompt["prompt"]: prompt.keys() - COMMON for prompt in prompts} == FURTHER
    assert prompts[4]["gain"] == prompts[4]["points"]["hard"]
    assert contents(tmp_path) == {}


def test_each_answer_is_saved_before_its_prompt_is_flushed(tmp_path):
    save = tmp_path / "game.json"
    line = [sys.executable, "-m", "rajas_automa_tools", "play", "--json", "--save", save]
    with subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as game:
        for answer in ("done", "taken", "undo", ""):
            assert json.loads(game.stdout.readline()) == (prompt := SaveFile(save).load().prompt())
            print(answer, file=game.stdin, flush=True)
        game.kill()
    assert play("--save", save, "--seed", 5, "--level", "easy") == [prompt]  # its options win


def test_any_bytes_get_one_reply_a_line_and_errors_change_nothing():
    chance = random.Random(1)
    lines = [chance.randbytes(chance.choice([0, 3, 199, 200, 201, 5000])) for _ in range(500)]
    lines = [line.replace(b"\n", b"") for line in lines] + [b"done" + b" " * 500 + b"x"]
    replies = play("--seed", 1, stdin=b"\n".join([*lines, b"\xef\xbb\xbf done \r"]))
    assert [list(reply) for reply in replies[1:-1]] == [["error"]] * len(lines)
    assert replies[-1] == play("--seed", 1, stdin="done")[-1]


def test_a_huge_line_is_never_held_in_memory(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"x" * 20_000_000 + b"\ndone")))
    tracemalloc.start()
    try:
        lines, (_, most) = list(input_lines()), tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert lines[1:] == ["done"] and most < 1_000_000


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--seed", "x"], "whole number"),
        (["--seed", 2**32], "whole number"),
        (["--level", "brutal"], "medium"),
        (["--language", "xx"], "it"),
        (["--terminal"], "not allowed"),
        (["--deck", "absent.csv"], "absent.csv"),
        (["--save", "no/such/folder.json"], "no folder"),
        (["--save", "."], "not a file"),
    ],
)
def test_a_bad_flag_gets_one_line(flags, cause):
    assert cause in refusal(command("play", "--json", *flags))


def test_format_1_opens_whole(tmp_path):
    expected = json.loads((SAMPLES / "format-1/prompt.json").read_text())
    assert play("--save", shutil.copy(SAMPLE, tmp_path)) == [expected]


@pytest.mark.parametrize(
    "content",
    [b"", b"my notes", b"[]", b"[" * 100_000, b'{"format": 1, "id": 7}', b'{"format": "A4"}'],
    ids=len,
)
def test_a_file_that_never_was_a_save_stays_where_it_is(tmp_path, content):
    (tmp_path / "notes.txt").write_bytes(content)
    said = refusal(command("play", "--json", "--save", tmp_path / "notes.txt"))
    assert "notes.txt is no saved game" in said
    assert contents(tmp_path) == {"notes.txt": content}


@pytest.mark.parametrize(
    "damage", [SAMPLE.read_bytes()[:100], SAMPLE.read_bytes().replace(b"hard", b"easy")], ids=len
)
def test_a_damaged_save_is_set_aside(tmp_path, damage):
    (tmp_path / "game.json").write_bytes(damage)
    assert "game.json.bad1" in refusal(command("play", "--json", "--save", tmp_path / "game.json"))
    assert contents(tmp_path) == {"game.json.bad1": damage}


def test_a_newer_save_is_left_as_it_is(tmp_path):
    (tmp_path / "game.json").write_bytes(b'{"format": 3}')
    assert "newer" in refusal(command("play", "--json", "--save", tmp_path / "game.json"))
    assert contents(tmp_path) == {"game.json": b'{"format": 3}'}


def test_a_save_that_replays_differently_goes_on_from_its_totals(tmp_path):
    record = {**json.loads(SAMPLE.read_bytes()), "totals": [3, 20, 30, 4]}
    del record["checksum"]
    (save := tmp_path / "game.json").write_text(
        json.dumps({**record, "checksum": checksum(record)})
    )
    save.chmod(0o600)
    before = save.read_bytes(), save.stat().st_mode
    assert "game.json.bad1" in command("play", "--json", "--save", save).stderr
    kept = tmp_path / "game.json.bad1"
    assert (kept.read_bytes(), kept.stat().st_mode) == before
    assert [play("--save", save)[0][key] for key in ("round", "fame", "money")] == [3, 20, 30]


@settings(max_examples=300)
@given(st.integers(0, len(SAMPLE.read_bytes())), st.binary(max_size=4), st.integers(0, 4))
def test_a_fuzzed_save_is_refused_or_right(tmp_path_factory, at, noise, cut):
    whole, save = SAMPLE.read_bytes(), tmp_path_factory.mktemp("fuzz") / "game.json"
    save.write_bytes(whole[:at] + noise + whole[at + cut :])
    try:
        game = SaveFile(save).load()
    except UserError as error:
        assert "game.json" in str(error)
    else:
        assert isinstance(game, Game)
        assert game.prompt() == json.loads((SAMPLES / "format-1/prompt.json").read_text())
