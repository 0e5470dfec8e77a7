"""From release 1.0.0 and what it stored, to today's firmware and commands."""

import json
import os
import pickle
import shutil
import subprocess
import sys

import pytest

from rajas_automa.rules import PUBLISHED_DECK
from rajas_automa_tools.pico.payload import firmware_files
from rajas_automa_tools.play.save_file import SaveFile
from storage.saves import FORMAT_1, entries, rewrite, wake
from support import command, contents, filled, stored
from workshop import ROOT
from workshop.emulator.pico import Pico, flash_with, installed, on_device
from workshop.player import Player

pytestmark = pytest.mark.pico
RELEASE, DISPLAY = "9069fc9", "waveshare-1.3"


@pytest.fixture(scope="module")
def released_firmware(tmp_path_factory):
    """Compiled by that release's own code."""
    tree = tmp_path_factory.mktemp("release")
    archive = command("archive", RELEASE, "-o", tree / "release.tar", program=["git"], cwd=ROOT)
    if archive.returncode:
        pytest.skip("release 1.0.0 comes from git, so this needs a clone with its history")
    shutil.unpack_archive(tree / "release.tar", tree)
    code = (
        "import pickle, sys; from rajas_automa_tools.payload import firmware_files;"
        f"pickle.dump(firmware_files({DISPLAY!r}), sys.stdout.buffer)"
    )
    env = os.environ | {"PYTHONPATH": f"{tree / 'firmware'}{os.pathsep}{tree / 'tools'}"}
    return pickle.loads(subprocess.check_output([sys.executable, "-c", code], env=env))


@pytest.fixture
def saves(tmp_path):
    return shutil.copytree(FORMAT_1, tmp_path / "saves")


def over_usb(pico, *arguments):
    pico.run(300)
    pico.panel.frames.clear()
    done = command(*arguments, "--port", pico.serve())
    assert done.returncode == 0, done.stderr
    pico.run(0)
    return done.stdout


def test_install_keeps_all_that_was_stored_and_its_folder_still_syncs(
    released_firmware, saves, tmp_path
):
    assert released_firmware != firmware_files(DISPLAY)
    folder = shutil.copytree(FORMAT_1.parent / "sync", tmp_path / "sync")
    before = contents(folder)
    kept = {f"/saves/{name}": content for name, content in contents(saves).items()}
    player = Player(saves)
    with Pico(flash_with(released_firmware | kept)) as pico:
        assert kept.items() <= pico.boot().files().items()
        over_usb(pico, "install", "--display", DISPLAY)
        assert pico.boot().panel.picture() == player.image()
        assert pico.files().keys() == firmware_files(DISPLAY).keys() | kept.keys()

        over_usb(pico, "sync", folder)
        header, games = before["history.csv"].split(b"\r\n", 1)
        history = header + b",your_fame,your_money,date\r\n" + games.replace(b"\r\n", b",,,\r\n")
        assert (
            contents(folder).items()
            > {"deck.csv": before["deck.csv"], "history.csv": history}.items()
        )
        prompt = json.loads((FORMAT_1.parent / "prompt.json").read_text())
        assert SaveFile(folder / "game.json").load().prompt() == prompt

        pico.boot()
        for button in player.usual_ending():
            pico.press(button)
        assert pico.panel.picture() == player.image()
        toml = folder / "settings.toml"
        toml.write_text(toml.read_text().replace('language = "it"', 'language = "de"'))
        over_usb(pico, "sync", folder)
        after = pico.boot().copy_saves(tmp_path / "after")

    rows = (folder / "history.csv").read_bytes().removeprefix(history)
    assert [b"955719043" in row for row in rows.splitlines()] == [True]
    storage, game = wake(after)
    assert (game.answers, storage.deck) == (player.game.answers, PUBLISHED_DECK[:10])
    assert storage.settings.values == player.storage.settings.values | {"language": "de"}
    assert storage.history.tally().levels["hard"] == (3, 3, 0, 3)
    assert not [name for name in contents(after) if "bad" in name or "error" in name]


def test_a_power_cut_at_each_flash_operation_of_the_upgrade_loses_nothing(saves, tmp_path):
    flash, before = installed(saves), stored(saves)
    after = stored(Player(saves).press("a").folder)

    def power_up_and_press(cut_at=None):
        with Pico(flash) as pico:
            if cut_at:
                pico.cut_power_at(cut_at, half_way=True)
            pico.boot()
            if pico.powered:
                pico.press("a")
            assert pico.powered == (not cut_at)
            return pico.copy_saves(tmp_path / str(cut_at)), len(pico.flash_operations)

    upgraded, operations = power_up_and_press()
    assert entries(upgraded / "game.dat")[0]["format"] == 4
    assert stored(upgraded) == after
    for cut_at in range(1, operations + 1):
        assert stored(power_up_and_press(cut_at)[0]) in (before, after)


def test_an_upgrade_on_a_full_flash_plays_on_and_loses_nothing(saves, tmp_path):
    history = (
        saves / "history.dat"
    )  # too long to fit beside its name, as littlefs keeps small files
    header, *lines = history.read_bytes().splitlines(keepends=True)
    history.write_bytes(header + lines[0] * 9 + lines[1])
    flash, before, player = filled(installed(saves)), contents(saves), Player(saves)
    with Pico(flash) as pico:
        assert pico.boot().panel.picture() == player.image()
        player.storage.save = lambda _: False
        pico.press("a")
        assert pico.panel.picture() == player.press("a").image()
        assert contents(pico.copy_saves(tmp_path / "after")) == before


def test_a_pico_w_with_2000_games_from_release_1_2_0_counts_them_and_adds_more(saves, tmp_path):
    """Its flash has no room for them twice."""
    line = ["won", "medium", "automa", False, False, 0, 0, 8, 35, 52, 0, 1 << 29, None, None, False]
    games = [[number * 500_003, *line] for number in range(2000)]
    rewrite(saves / "history.dat", [{"format": 3}, *games])
    heap = {"/boot.py": on_device("pico_w_heap.py")}
    flash, player = installed(saves, more=heap, model="pico-w"), Player(saves)
    with Pico(flash, model="pico-w") as pico:
        pico.boot()
        for button in (*player.usual_ending(), "y"):
            pico.press(button)
        for button in player.press("y").way_to("item", "history"):
            pico.press(button)
            player.press(button)
        assert pico.panel.picture() == player.image()
        assert "2000 su 2000" in player.says() and player.storage.history.tally().run == 2001
        assert stored(pico.copy_saves(tmp_path / "after"))[2] == stored(saves)[2]
