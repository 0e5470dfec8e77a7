"""The files that the site offers, built as its workflow does but on the emulator's MicroPython."""

import os
import re

import pytest

from rajas_automa.displays import DISPLAYS
from rajas_automa_tools.pico import uf2
from rajas_automa_tools.pico.payload import firmware_files
from support import command
from workshop import ROOT
from workshop.emulator.pico import MICROPYTHON_UF2, Pico, installed
from workshop.player import Player

pytestmark = pytest.mark.pico


def make(*arguments, **environment):
    """It leaves the .venv alone, and gets no settings from the make that runs the tests."""
    environment = os.environ | {"MAKEFLAGS": ""} | environment
    return command("-s", "-o", ".venv/dev", *arguments, program=["make"], cwd=ROOT, env=environment)


def offered(folder):
    return re.findall(r'href="([^"]+)" download', (folder / "index.html").read_text("utf-8"))


def dragged(file, flash):
    """As the boot ROM writes it: a sector that the file leaves out stays as it was."""
    flash = bytearray(flash)
    for _, _, _, address, size, _, _, _, data, _ in uf2.LAYOUT.iter_unpack(file.read_bytes()):
        offset = address - uf2.FLASH_START
        flash[offset : offset + size] = data[:size]
    return bytes(flash)


def test_each_file_boots_to_the_first_screen_and_replaces_any_saves(playing, tmp_path):
    folder = tmp_path / "the site"
    done = make("ready-made", f"INTO={folder}", f"MICROPYTHON={MICROPYTHON_UF2}")
    assert done.returncode == 0, done.stderr
    displays = ["waveshare-1.3", "waveshare-2.0", "pimoroni-2.8"]
    assert offered(folder) == [f"rajas-automa-{display}.uf2" for display in displays]
    for display, name in zip(displays, offered(folder), strict=True):
        new_game = Player(tmp_path / display, DISPLAYS[display].width).image()
        for flash in (b"\xff" * (2 << 20), installed(playing.folder)):
            with Pico(dragged(folder / name, flash), display) as pico:
                assert pico.files() == firmware_files(display)
                assert pico.boot().panel.picture() == new_game
                assert pico.panel.faults == []


def test_a_build_that_fails_says_why_and_offers_nothing(tmp_path):
    (tmp_path / "wrong.uf2").write_text("a page that says Not Found")
    done = make("ready-made", f"INTO={tmp_path / 'site'}", f"MICROPYTHON={tmp_path / 'wrong.uf2'}")
    assert done.returncode and "is no usable UF2 file" in done.stderr
    assert list((tmp_path / "site").iterdir()) == []


def test_the_workflow_names_no_micropython_and_so_gets_the_official_one():
    workflow = (ROOT / ".github/workflows/pages.yml").read_text("utf-8")
    assert re.findall(r"run: make (.*)", workflow) == ["web", "ready-made"]
    would_run = make("--dry-run", "ready-made", UF2="mine.uf2", MICROPYTHON="mine.uf2").stdout
    assert would_run.split()[-2:] == ["workshop.ready_made", "'build/web/gadget'"]
