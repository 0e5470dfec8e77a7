"""Pythons for which a package has no wheel, and `make` with a Python that will not do."""

import os
import shutil
import sys
import tomllib

import pytest
from packaging.requirements import Requirement

from pico_stand_ins import refusal_of
from rajas_automa_tools.pico import payload
from support import command, refusal
from workshop import ROOT

COMPILED = {"littlefs-python", "mpy-cross"}


@pytest.mark.parametrize(
    ("python", "system", "machine", "left_out"),
    [
        ("3.11", "linux", "x86_64", set()),
        ("3.13", "darwin", "arm64", set()),
        ("3.14", "win32", "AMD64", set()),
        ("3.13", "win32", "ARM64", {"mpy-cross"}),
        ("3.15", "darwin", "arm64", {"littlefs-python"}),
    ],
)
def test_a_plain_install_takes_each_package_that_has_a_wheel(python, system, machine, left_out):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    here = {"python_version": python, "sys_platform": system, "platform_machine": machine}
    needs = map(Requirement, project["dependencies"])
    taken = {need.name for need in needs if not need.marker or need.marker.evaluate(here)}
    assert COMPILED - taken == left_out


def test_play_and_sync_start_without_them():
    code = (
        "import sys; sys.modules.update(littlefs=None, mpy_cross=None);"
        "from rajas_automa_tools import cli; import rajas_automa_tools.sync.command;"
        "sys.exit(cli.main())"
    )
    done = command("play", "--json", program=[sys.executable, "-c", code])
    assert (done.returncode, done.stderr) == (0, "") and "prompt" in done.stdout


def test_install_and_image_name_the_cure(bus, monkeypatch, tmp_path, capsys):
    flags = ("--display", "waveshare-1.3", "--board", "pico")
    monkeypatch.setitem(sys.modules, "littlefs", None)
    said = refusal_of(capsys, "image", *flags, "-o", tmp_path / "out.uf2")
    assert "needs littlefs-python" in said and '3.13 ".[pico]"' in said
    monkeypatch.setitem(sys.modules, "mpy_cross", None)
    monkeypatch.setattr(payload, "_package", payload._package.__wrapped__)
    assert "needs mpy-cross" in refusal_of(capsys, "install", *flags)


# Answers as a Python of its own name's version would, without the half minute of a real install.
PYTHON = """#!/bin/sh
case "$*" in
    *version_info*) exit {too_old};;
    "-m venv .venv") mkdir -p .venv/bin; cp -n "$0" .venv/bin/python;;
    "-m pip install"*) [ -z "$OFFLINE" ] && [ {too_old} = 0 ] || exit 1
        printf '#!/bin/sh\\nexec .venv/bin/python "$@"' > .venv/bin/rajas-automa
        chmod +x .venv/bin/rajas-automa; echo installed;;
    play) echo playing;;
esac
"""


@pytest.fixture
def make(tmp_path):
    if not shutil.which("make"):
        pytest.skip("needs make")
    for name in ("Makefile", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    for version, too_old in (("3.9", 1), ("3.11", 0)):
        (tmp_path / version).write_text(PYTHON.format(too_old=too_old))
        (tmp_path / version).chmod(0o755)
    return lambda version, **more: command(
        "-s",
        "play",
        f"PYTHON=./{version}",
        program=["make"],
        cwd=tmp_path,
        env={"PATH": os.environ["PATH"], **more},
    )


def test_make_names_the_python_that_it_needs_and_then_works(make, tmp_path):
    assert "3.11 or later is needed" in refusal(make("3.9"))
    assert not (tmp_path / ".venv").exists()
    assert make("3.11").stdout == "installed\nplaying\n"
    assert make("3.9").stdout == "playing\n"  # the .venv has its own


def test_make_keeps_no_broken_venv(make, tmp_path):
    python = tmp_path / ".venv/bin/python"
    assert make("3.11", OFFLINE="yes").returncode and not (tmp_path / ".venv").exists()
    python.parent.mkdir(parents=True)
    shutil.copy(tmp_path / "3.9", python)  # as release 1.0.0 left it
    assert make("3.11").stdout == "installed\nplaying\n"
    python.unlink()  # as after an upgrade of the system
    assert make("3.11").stdout == "installed\nplaying\n"
