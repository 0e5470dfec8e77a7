"""A new Pico, and Picos in a bad way, through to the firmware's first screen."""

import contextlib
import shutil

import pytest

from pico_stand_ins import RELEASES, output_of
from rajas_automa_tools.pico import uf2
from rajas_automa_tools.pico.payload import firmware_files
from workshop.emulator.pico import MICROPYTHON_UF2, PICO, Pico, flash_with, installed

pytestmark = pytest.mark.pico
FIRMWARE = firmware_files("waveshare-1.3")
INSTALL = ("install", "--display", "waveshare-1.3")


@pytest.mark.parametrize("is_blank", [True, False], ids=["fresh from its bag", "with saves"])
def test_one_command_takes_a_pico_from_bootsel_mode_to_its_game(
    is_blank, player, bus, mirror, capsys
):
    shutil.copy(MICROPYTHON_UF2, mirror.folder / RELEASES["pico"])
    flash = b"\xff" * (2 << 20) if is_blank else installed(player.press("a a").folder)
    picos = []
    with contextlib.ExitStack() as switched_on:

        def start(file):
            code = uf2.unpack(file)[2].ljust(PICO.files_offset, b"\xff")
            picos.append(switched_on.enter_context(Pico(code + flash[PICO.files_offset :])))
            picos[0].run(1000)
            return picos[0].serve()

        bus.add_new_pico(start)
        assert "verified" in output_of(capsys, *INSTALL, "--board", "pico")
        picos[0].run(0)
        picos[0].panel.frames.clear()
        with Pico(picos[0].flash()) as pico:
            assert pico.boot().panel.picture() == player.image()


STUBBORN = "while True:\n try: time.sleep(1)\n except: pass"


@pytest.mark.parametrize("work", [STUBBORN, STUBBORN.replace("pass", "print('oops')")])
def test_it_gets_past_a_main_py_that_swallows_ctrl_c(work, capsys):
    main_py = f"import time\n{work}\n".encode()
    with Pico(flash_with(FIRMWARE | {"/main.py": main_py})) as pico:
        pico.run(600)
        assert "verified" in output_of(capsys, *INSTALL, "--port", pico.serve())
        assert pico.files()["/main-backup1.py"] == main_py


@pytest.mark.parametrize("work", ["time.sleep(15)", "while True: time.sleep(1)", STUBBORN])
def test_a_boot_py_that_holds_up_the_start_is_set_aside(work, player, capsys):
    boot_py = f"import time\n{work}\n".encode()
    with Pico(installed()) as pico:  # USB starts after boot.py, so this one is written afterwards
        pico.boot().run(50, serial="\x03")
        pico.run(300, serial=f"f = open('boot.py', 'wb'); f.write({boot_py!r}); f.close()\r")
        assert "/boot-backup1.py" in output_of(capsys, *INSTALL, "--port", pico.serve())
        pico.run(0)
        assert pico.files()["/boot-backup1.py"] == boot_py and "/boot.py" not in pico.files()
        pico.run(2000)
        assert pico.light and pico.panel.picture() == player.image()


def test_a_quick_boot_py_stays_and_an_erased_sector_and_an_emptied_folder_go(capsys):
    """An early Pico 2 erases a sector when it is given a UF2."""
    mine = {"/boot.py": b"print('hello')"}
    path, content = "/rajas_automa/device/strips_fallback.py", b"old " * 4000
    old = {path: content, "/rajas_automa/gone/deeper/old.mpy": b"old"}
    flash = bytearray(flash_with(FIRMWARE | mine | old))
    sector = flash.rindex(content[:2000]) // 4096 * 4096
    flash[sector : sector + 4096] = b"\xff" * 4096
    with Pico(bytes(flash)) as pico:
        pico.run(300)
        said = output_of(capsys, *INSTALL, "--port", pico.serve())
        assert "1 files copied, 1 removed" in said
        assert {p: c for p, c in pico.files().items() if "/saves/" not in p} == FIRMWARE | mine
        pico.run(2000)
        pico.run(50, serial="\x03")
        pico.serial = ""
        pico.run(300, serial="import os; os.listdir('rajas_automa')\r")
        assert "'rules'" in pico.serial and "gone" not in pico.serial


def test_stray_characters_do_not_lock_a_computer_out(playing, tmp_path, capsys):
    with Pico(installed(playing.folder)) as pico:
        pico.boot().run(600, serial="x" * 600)
        assert "game.json" in output_of(capsys, "sync", tmp_path / "sync", "--port", pico.serve())
