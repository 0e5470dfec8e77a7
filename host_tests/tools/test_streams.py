"""Standard input and output that are closed or full, as a shell hands them over."""

import os
import sys

import pytest

from pico_stand_ins import stand_in
from support import command, refusal

pytestmark = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")


@pytest.fixture(autouse=True, params=["", "1"], ids=["buffered", "unbuffered"])
def buffering(request, monkeypatch):
    monkeypatch.setenv("PYTHONUNBUFFERED", request.param)


def in_a_shell(line, **options):
    return command(
        program=["sh", "-c", f'"$0" -m rajas_automa_tools {line}', sys.executable], **options
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("play --json <&-", "standard input is closed"),
        ("play --terminal <&-", "standard input is closed"),
        ("play --json >/dev/full", "standard output cannot be written: No space left"),
        ("play --terminal >/dev/full", "standard output cannot be written: No space left"),
        ("play --json >&-", "standard output cannot be written: it is closed"),
        ("sync --help >/dev/full", "standard output cannot be written: No space left"),
    ],
)
def test_one_line_names_the_true_cause(line, cause):
    assert cause in refusal(in_a_shell(line))


def test_work_that_needs_no_reader_is_done_all_the_same(tmp_path):
    (tmp_path / "in.uf2").write_bytes(stand_in("pico"))
    line = "image --micropython in.uf2 --board pico --display waveshare-1.3 -o out.uf2"
    assert "standard output" in refusal(in_a_shell(f"{line} <&- >/dev/full", cwd=tmp_path))
    assert (tmp_path / "out.uf2").exists()


@pytest.mark.parametrize(
    ("output", "said"),
    [
        (">/dev/full", "standard output cannot be written: No space left on device"),
        (">&-", "standard output cannot be written: it is closed"),
        ("| true", ""),
    ],
)
def test_a_report_that_outgrows_the_usual_buffer_fails_as_a_short_one_does(tmp_path, output, said):
    for number in range(300):  # each gets a line, as a deck that is not read
        (tmp_path / f"deck-{number}.txt").touch()
    assert len(in_a_shell("sync --this-computer .", cwd=tmp_path).stdout) > 2 * 8192
    done = in_a_shell(f"sync --this-computer . {output}", cwd=tmp_path)
    assert done.stderr.strip().removeprefix("rajas-automa: ") == said


def test_a_game_ends_quietly_when_its_reader_leaves():
    done = command(
        program=[
            "sh",
            "-c",
            'yes | "$0" -m rajas_automa_tools play --json | head -1',
            sys.executable,
        ]
    )
    assert (done.stdout.count("\n"), done.stderr) == (1, "")


def test_a_console_that_lacks_a_letter_shows_the_rest():
    done = in_a_shell("play --terminal", env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert (done.returncode, done.stderr) == (0, "") and "[a] ? " in done.stdout


def test_an_error_never_strays_into_standard_output():
    done = in_a_shell("play --json --deck absent.csv 2>&-")
    assert (done.returncode, done.stdout) == (1, "")
