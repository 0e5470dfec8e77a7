"""Install, mip, image and sync, through real mpremote."""

import os
import shutil
import subprocess
import sys

import pytest

from rajas_automa.rules import PUBLISHED_DECK
from rajas_automa.storage import Storage
from rajas_automa_tools.files.deck_file import deck_csv
from rajas_automa_tools.pico import picos, uf2
from rajas_automa_tools.pico.payload import firmware_files
from support import command, contents, filled, follow, refusal, stored
from syncing import give_games
from workshop import ROOT
from workshop.bench import start_game
from workshop.emulator.pico import MICROPYTHON_UF2, PICO, Pico, flash_with, installed
from workshop.player import Player

pytestmark = pytest.mark.pico
FIRMWARE = firmware_files("waveshare-1.3")
FIRMWARE_BYTES = sum(map(len, FIRMWARE.values()))
OWN_HOME = os.path.expanduser("~")
INSTALL = ("install", "--display", "waveshare-1.3")


def over_usb(pico, *arguments, **options):
    pico.run(300)
    pico.panel.frames.clear()
    done = command(*arguments, "--port", pico.serve(), **options)
    pico.run(0)
    return done


def mpremote(pico, *arguments):
    pico.run(300)
    pico.panel.frames.clear()
    done = command(
        "connect", pico.serve(), *arguments, program=(sys.executable, "-m", "mpremote"), cwd=ROOT
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def outside_saves(pico):
    return {path: content for path, content in pico.files().items() if "/saves/" not in path}


def test_an_interrupted_first_install_is_mended_and_a_strangers_main_is_kept(player):
    with Pico(flash_with({"/main.py": b"print('blink')", "/notes.txt": b"mine"})) as pico:
        pico.unplug_after(FIRMWARE_BYTES // 4)
        assert "stopped answering" in refusal(over_usb(pico, *INSTALL))
        flash = pico.flash()
    with Pico(flash) as pico:
        assert "install" in refusal(over_usb(pico, "sync", player.folder / "sync"))
        done = over_usb(pico, *INSTALL)
        assert "verified" in done.stdout and f"{len(FIRMWARE)} files copied" not in done.stdout
        assert outside_saves(pico) == {
            **FIRMWARE,
            "/main-backup1.py": b"print('blink')",
            "/notes.txt": b"mine",
        }
        assert pico.boot().panel.picture() == player.image()


def test_an_upgrade_copies_only_what_changed_and_keeps_the_saves(playing):
    old = {"/rajas_automa/ui/packs/de.pack": b"old", "/rajas_automa/ui/app.py": b"stale"}
    flash = installed(playing.folder, more=old)

    def upgrade(flash, says):
        with Pico(flash) as pico:
            assert says in over_usb(pico, *INSTALL).stdout
            assert outside_saves(pico) == FIRMWARE
            assert pico.boot().panel.picture() == playing.image()
            return pico.bytes_received

    sent = upgrade(flash, "1 files copied, 1 removed")
    with Pico(flash) as pico:
        pico.unplug_after(sent // 2)  # most of what is sent is that pack
        refusal(over_usb(pico, *INSTALL))
        assert "/main.py" not in pico.files()  # half a firmware never starts
        interrupted = pico.flash()
    upgrade(interrupted, "2 files copied")


def test_mip_installs_from_a_checkout(player):
    with Pico(flash_with({})) as pico:
        mpremote(pico, "mip", "install", "package.json")
        mpremote(pico, "exec", "with open('/display.txt', 'w') as f: f.write('waveshare-1.3')")
        flash = pico.flash()
    with Pico(flash) as pico:
        start_game(pico.boot(), player)
        pico.press("a")
        assert pico.panel.picture() == player.press("a").image()


def test_sync_applies_settings_and_brings_the_game_back(playing, tmp_path):
    folder = tmp_path / "sync"
    with Pico(installed(playing.folder)) as pico:
        bright = pico.boot().light
        assert "game.json" in over_usb(pico, "sync", folder).stdout
        assert pico.boot().panel.picture() == playing.image()
        (folder / "settings.toml").write_text('language = "de"\nbrightness = 30')
        assert 'folder -> Pico: language = "de"' in over_usb(pico, "sync", folder).stdout
        assert pico.boot().panel.picture() == Player(playing.folder, language="de").image()
        assert pico.light < bright / 10
        writes = len(pico.flash_operations)
        assert over_usb(pico, "sync", folder).stdout.startswith("Nothing to move")
        assert len(pico.boot().flash_operations) == writes


def test_an_erased_pico_w_gets_2000_games_back_and_counts_them(tmp_path):
    saves, folder = tmp_path / "saves", tmp_path / "sync"
    saves.mkdir()
    give_games(saves, range(2001))
    with Pico(installed(saves)) as pico:
        assert "new results: 2001" in over_usb(pico.boot(), "sync", folder).stdout
    with Pico(installed(model="pico-w"), model="pico-w") as pico:
        said = over_usb(pico.boot(), "sync", folder).stdout
        assert "games (new or changed: 2000)" in said and "left in the folder: 1." in said
        player = Player(pico.boot().copy_saves(tmp_path / "after"))
        assert player.storage.history.tally().run == 2000
        pico.run(60_000)
        for button in ["y", *player.press("y").way_to("item", "history")]:
            pico.press(button)
        assert pico.panel.picture() == player.choose("history").image()
        assert "verified" in over_usb(pico, "install", "--display", "pimoroni-2.0").stdout


def test_a_cable_pulled_at_any_point_of_a_sync_leaves_the_old_settings_or_the_new(
    playing, tmp_path
):
    playing.storage.settings["level"] = "hard"
    flash, old = installed(playing.press("a").folder), stored(playing.folder)
    new = (old[0], old[1] | {"brightness": 30, "workers": 4}, *old[2:])

    def sync(name, prepare):
        (folder := tmp_path / name).mkdir()
        (folder / "settings.toml").write_text("brightness = 30\nworkers = 4")
        (folder / "deck.csv").write_bytes(deck_csv(PUBLISHED_DECK[:3]))
        with Pico(flash) as pico:
            prepare(pico.boot())
            done = over_usb(pico, "sync", folder)
            assert done.returncode == 0 or "again" in refusal(done)
            state = stored(pico.copy_saves(tmp_path / f"{name} saves"))
            return state, pico.bytes_received, len(pico.flash_operations), pico.flash()

    state, sent, operations, _ = sync("whole", lambda _: None)
    assert state == new
    states = []
    for count in [*range(3, sent, sent // 12), sent - 1]:  # the last comes after any write
        states.append(sync(f"byte {count}", lambda pico: pico.unplug_after(count))[0])  # noqa: B023
    for count in range(1, operations + 1):
        state, _, _, cut = sync(f"write {count}", lambda pico: pico.cut_power_at(count, True))  # noqa: B023
        states.append(state)
    assert {(state == old, state == new) for state in states} == {(True, False), (False, True)}

    with Pico(cut) as pico:
        assert over_usb(pico.boot(), "sync", tmp_path / f"write {operations}").returncode == 0
        assert stored(saves := pico.copy_saves(tmp_path / "mended")) == new
    assert Storage(str(saves)).deck == PUBLISHED_DECK[:3]


def test_a_newer_firmware_is_refused_by_both_commands(tmp_path):
    with Pico(installed(more={"/rajas_automa/__init__.py": b"VERSION = '1.10.0'"})) as pico:
        for arguments in (INSTALL, ("sync", tmp_path / "sync")):
            assert "1.10.0, newer" in refusal(over_usb(pico, *arguments))
        assert pico.boot().panel.faults == []


def test_a_full_flash_is_named_and_keeps_its_files(playing, tmp_path):
    film = bytes(PICO.blocks * picos.BLOCK - FIRMWARE_BYTES // 2)
    with Pico(flash_with({"/film": film, "/main.py": b"pass"})) as pico:
        assert "flash is full" in refusal(over_usb(pico, *INSTALL))
        assert sorted(pico.files()) == ["/film", "/main.py"]
    (tmp_path / "settings.toml").write_text("brightness = 30")
    (tmp_path / "deck.csv").write_bytes(deck_csv(PUBLISHED_DECK[:11]))
    with Pico(filled(installed(playing.folder))) as pico:
        before = pico.boot().files()
        assert "flash is full" in refusal(over_usb(pico, "sync", tmp_path))
        assert pico.files() == before and "game.json" in contents(tmp_path)


def presses(player, steps):
    """Press each button or choose each line of a menu, and yield the buttons."""
    for step in steps.split():
        for button in player.way_to("item", step) if len(step) > 1 else [step]:
            player.press(button)
            yield button


# The way to each, and words that it has.
SCREENS = {
    "a placement": ("", "First free space"),
    "the score": ("a a a", "Fame and money to"),
    "the menu": ("y", "My markers crossed"),
    "help": ("y help", "Help Put the Automa's worker"),
    "the result": (None, "Victory"),
    "a new game": ("y abandon yes", "New game"),
    "asleep": ("", "First free space"),
}


@pytest.mark.parametrize("screen", SCREENS)
def test_mpremote_connects_on(tmp_path, screen):
    steps, words = SCREENS[screen]
    player = Player(tmp_path, sleep_minutes=1).press("a a")
    with Pico(installed(player.folder)) as pico:
        buttons = player.usual_ending() if steps is None else presses(player, steps)
        follow(pico.boot(), player, buttons)
        assert words in player.says() and pico.panel.picture() == player.image()
        if screen == "asleep":
            pico.run(61_000)
        assert pico.panel.awake == (screen != "asleep")
        assert "display.txt" in mpremote(pico, "ls")


def test_one_ctrl_c_stops_the_firmware_whenever_it_comes():
    with Pico(installed()) as pico:
        for phase in range(8):  # across the buttons' timer, whose callback could swallow it
            pico.panel.frames.clear()
            pico.boot().run(3 - pico.now % 3 + phase * 0.375)
            pico.serial = ""
            pico.run(1, serial="\x03")
            pico.run_until(lambda: pico.serial.endswith(">>> "), 2000)
            assert "KeyboardInterrupt" in pico.serial
            pico.run(1, serial="\x04")


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_every_command_works_when_installed_outside_the_checkout(source, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.setenv("HOME", OWN_HOME)  # for pip's settings
    python = tmp_path / "venv/bin/python"
    subprocess.run([sys.executable, "-m", "venv", "venv"], check=True)
    if source == "wheel":
        subprocess.run([python, "-m", "pip", "wheel", "-q", "--no-deps", ROOT], check=True)
        package = next(tmp_path.glob("*.whl"))
    else:
        package = f"git+{ROOT.as_uri()}"
    subprocess.run([python, "-m", "pip", "install", "-q", package], check=True)
    monkeypatch.setenv("HOME", str(tmp_path))
    tool = {"program": [python.with_name("rajas-automa")]}

    assert (
        "Quarry"
        in command(
            "play", "--terminal", "--seed", 1, "--save", "g.json", stdin="a\na", **tool
        ).stdout
    )
    shutil.copy(MICROPYTHON_UF2, "in.uf2")
    command(
        "image",
        "--micropython=in.uf2",
        "--board",
        "pico",
        "--display",
        "waveshare-1.3",
        "-o",
        "out.uf2",
        **tool,
    )
    with Pico(uf2.unpack((tmp_path / "out.uf2").read_bytes())[2]) as pico:
        player = Player(tmp_path / "saves")
        start_game(pico.boot(), player)
        pico.press("a")
        assert pico.panel.picture() == player.press("a").image()
        assert "game.json" in over_usb(pico, "sync", "folder", **tool).stdout
        said = over_usb(pico, "install", "--display", "pimoroni-2.0", **tool).stdout
        assert "1 files copied" in said
