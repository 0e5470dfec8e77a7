"""The firmware on a Pico 2, whose processor, DMA and file system differ from a Pico's."""

import pytest

from rajas_automa_tools import cli
from rajas_automa_tools.pico import uf2
from support import follow
from workshop.bench import start_game
from workshop.emulator.pico import PICO2_UF2, Pico, flash_with

pytestmark = [
    pytest.mark.pico,
    pytest.mark.skipif(
        not PICO2_UF2.exists(),
        reason="there is no MicroPython for a Pico 2: pass UF2_PICO2=FILE, "
        "or delete build/micropython and let `make test-pico` build both",
    ),
]


def test_it_boots_from_the_image_plays_with_the_windows_pixels_and_resumes(player, tmp_path):
    image = tmp_path / "automa.uf2"
    options = ["--board", "pico2", "--display", "waveshare-1.3", "-o", str(image)]
    assert cli.main(["image", "--micropython", str(PICO2_UF2), *options]) == 0
    with Pico(uf2.unpack(image.read_bytes())[2], model="pico2") as pico:
        assert pico.boot().panel.picture() == player.image()
        start_game(pico, player)
        follow(pico, player, player.usual_game(10))
        flash = pico.flash()
    with Pico(flash, model="pico2") as pico:
        assert pico.boot().panel.picture() == player.image()
        follow(pico, player.press("hold"), ["hold"])
        follow(pico, player, player.usual_game(12))


def test_the_emulated_pico_2_wakes_from_a_nap_and_answers_over_usb():
    nap = b"import machine; machine.lightsleep(300)"
    with Pico(flash_with({"/main.py": nap}, "pico2"), model="pico2") as pico:
        pico.run(600)
        pico.run(100, serial="6 * 7\r")
        assert "42" in pico.serial
