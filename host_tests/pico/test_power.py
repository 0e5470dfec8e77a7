"""On a cell, on USB, asleep, and stopped by a computer."""

import pytest

from support import stored
from workshop.bench import awake_in_the_dark
from workshop.emulator.pico import CHARGER, COMPUTER, Pico, Supply, installed
from workshop.player import Player

pytestmark = pytest.mark.pico
# The backlight's minute passes in three seconds.
HASTE = b"""
import time
from rajas_automa.device import backlight
backlight.ticks_ms = lambda: time.ticks_ms() * 20
"""
# A real nap can leave SPI on the 48 MHz clock. The emulator's does not, so this does.
UPSETTING_NAP = b"""
import machine
from rajas_automa.device import buttons
buttons.lightsleep = lambda ms: machine.lightsleep(ms) or machine.freq(125_000_000, 48_000_000)
"""
AS_WITH_A_RADIO = b"from rajas_automa.device import battery\nbattery.HAS_RADIO = True\n"


@pytest.fixture
def drowsy(tmp_path):
    return Player(tmp_path, sleep_minutes=1).press("a a")


def picture_with(player, charge):
    player.table.charge = charge
    return player.redraw().image()


def falls_asleep(pico):
    pico.run_until(lambda: not pico.panel.awake, 5000)
    assert pico.light == 0


@pytest.mark.parametrize("boot", [b"", AS_WITH_A_RADIO], ids=["plain", "radio"])
def test_the_screen_follows_the_supply_and_is_drawn_only_when_it_changes(playing, boot):
    with Pico(installed(playing.folder, more={"/boot.py": boot}), supply=Supply(3.8)) as pico:
        assert pico.boot().panel.picture() == picture_with(playing, 2)
        for supply, charge in ((CHARGER, None), (Supply(3.45), 0), (Supply(3.6), 0)):
            pico.set_supply(supply)
            pico.run(1100)
            assert pico.panel.picture() == picture_with(playing, charge)
        assert len(pico.panel.frames) == 3
        pins = pico.pins()
    assert not pins[23]["used"]  # a radio's power
    assert (pins[24]["used"], pins[25]["high"]) == (False, bool(boot))


def test_the_test_screen_follows_the_volts(player):
    with Pico(installed(), supply=Supply(4.8, usb=True)) as pico:
        pico.boot()
        for name in (None, "settings", "test"):
            for button in player.way_to("item", name) if name else ["y"]:
                pico.press(button)
                player.press(button)
        for volts in (4.8, 4.5):
            pico.set_supply(Supply(volts, usb=True))
            pico.run(600)
            player.table.volts = volts
            assert pico.panel.picture() == player.redraw().image()


def test_a_change_of_charge_is_no_use_and_leaves_an_error_up(drowsy):
    fault = b"from rajas_automa.rules import Game\nGame.undo = Game.answer\n"
    fault += b"Game.answer = lambda game, a: 1 // 0 if a == 'undo' else game.undo(a)\n"
    with Pico(installed(drowsy.folder, more={"/boot.py": HASTE + fault}), supply=CHARGER) as pico:
        pico.boot().press("hold")
        error = pico.panel.picture()
        assert "/saves/error.txt" in pico.files()
        pico.set_supply(Supply(3.8))
        pico.run(1000)
        assert pico.panel.picture() == error
        pico.press("a")
        pressed_at = pico.now
        pico.run(2000)
        pico.set_supply(CHARGER)
        falls_asleep(pico)
        assert pico.now - pressed_at < 3700
        assert pico.panel.picture() == drowsy.image()
        pico.set_supply(Supply(3.45))
        pico.run(1100)
        assert (pico.light, pico.panel.awake) == (0, False)
        pico.press("a")
        pico.run(200)
        assert pico.panel.picture() == picture_with(drowsy, 0)


def test_asleep_on_a_cell_it_naps_until_any_button_and_then_everything_works(
    installed_on_either, drowsy
):
    boot = {"/boot.py": HASTE + UPSETTING_NAP}
    with Pico(installed_on_either(drowsy.folder, more=boot), supply=Supply(3.8)) as pico:
        bright = pico.boot().light
        panel, drowsy.table.charge = pico.panel, 2
        for button in pico.board.buttons:
            assert pico.nap_ms == 0  # while the screen was on
            assert awake_in_the_dark(pico, 1700) < 2
            pico.press(button)
            assert (pico.light, panel.awake) == (bright, True)
            assert panel.picture() == drowsy.redraw().image()
            pico.nap_ms = 0
            pico.press("a")
            assert panel.picture() == drowsy.press("a").image()
            assert panel.frames[-1] - panel.first_pixels[-1] < 25  # a 48 MHz clock would need 42

        falls_asleep(pico)
        pico.run(700)
        pico.set_supply(COMPUTER)
        pico.run(600)
        pico.nap_ms = 0
        pico.run(1200)
        assert pico.nap_ms == 0
        pico.run(300, serial="\x03")
        pico.run(100, serial="import machine; machine.freq()\r")
        assert "125000000" in pico.serial
        assert panel.faults == []


def test_a_usb_pin_that_stays_high_does_not_hide_the_cell(drowsy):
    """As GP24 may on an early Pico 2 (erratum E9)."""
    flash = installed(drowsy.folder, model="pico2")
    with Pico(flash, model="pico2", supply=Supply(3.8, usb=True)) as pico:
        assert pico.boot().panel.picture() == picture_with(drowsy, 2)


def test_on_a_charger_it_never_naps(drowsy):
    with Pico(installed(drowsy.folder, more={"/boot.py": HASTE}), supply=CHARGER) as pico:
        falls_asleep(pico.boot())
        pico.run(1200)
        assert pico.nap_ms == 0


@pytest.mark.parametrize("when", ["awake", "asleep", "drawing"])
def test_a_computer_that_stops_it_leaves_a_lit_screen_that_says_so(drowsy, when, tmp_path_factory):
    with Pico(installed(drowsy.folder, more={"/boot.py": HASTE})) as pico:
        pico.boot()
        if when == "asleep":
            falls_asleep(pico)
        elif when == "drawing":
            pico.run(1, [(0, "a", True)])
            while not 0 < len(pico.panel.data) < 60_000:
                pico.run(1)
        files, whole = pico.files(), [stored(drowsy.folder)]
        pico.run(8, serial="\x03")  # out of step with the buttons' timer, which holds one back
        pico.run(1, serial="\x03")  # as some programs do
        pico.run_until(lambda: pico.serial.endswith(">>> "), 2000)
        pico.run(200, serial="\r\x01\x04")  # mpremote's soft reset, in the raw REPL
        assert "soft reboot" in pico.serial
        drowsy.app.show_stopped()
        assert pico.panel.picture() == drowsy.image()
        assert (pico.panel.awake, pico.panel.faults) == (True, [])
        assert pico.pins()[pico.board.backlight]["high"] and pico.light == 1
        if when == "drawing":  # the Ctrl-C may come before that step's save, or after it
            whole.append(stored(drowsy.redraw().press("a").folder))
            assert whole[0] != whole[1]
            assert stored(pico.copy_saves(tmp_path_factory.mktemp("saves"))) in whole
        else:
            assert pico.files() == files
