"""The firmware as it ships, seen only through its pins."""

from itertools import chain

import pytest

from rajas_automa.displays import DISPLAYS
from rajas_automa_tools.pico.payload import PACKAGE_ON_DEVICE
from support import follow, stored
from workshop.bench import free_heap, start_game
from workshop.emulator.pico import Pico, installed
from workshop.player import Player

pytestmark = pytest.mark.pico
RADIO = {23, 25}  # its power and its chip select, on a Pico W
# From the makers' drivers.
REGISTERS = {
    0x3A: "05",
    0xB2: "0C0C003333",
    0xB7: "35",
    0xC0: "2C",
    0xC2: "01",
    0xC3: "12",
    0xC4: "20",
    0xC6: "0F",
    0xD0: "A4A1",
    0x21: "",
}
OF_MAKER = {
    "waveshare": {
        0xBB: "19",
        0xE0: "D0 04 0D 11 13 2B 3F 54 4C 18 0D 0B 1F 23",
        0xE1: "D0 04 0C 11 13 2C 3F 44 51 2F 1F 1F 20 23",
    },
    "pimoroni": {
        0xBB: "1F",
        0xB0: "00C0",
        0xE0: "D0 08 11 08 0C 15 39 33 50 36 13 14 29 2D",
        0xE1: "D0 08 10 08 06 06 39 44 51 0B 16 14 2F 31",
    },
}


def test_a_whole_game_with_a_power_off_in_the_middle_has_the_windows_pixels(
    installed_on_either, player, tmp_path
):
    with Pico(installed_on_either()) as pico:
        assert pico.boot().panel.picture() == player.image()
        start_game(pico, player)
        follow(pico, player, player.usual_game(30))
        flash = pico.flash()
    with Pico(flash) as pico:
        assert pico.boot().panel.picture() == player.image()
        player.press("hold")
        follow(pico, player, chain(["hold"], player.usual_game(), player.usual_ending()))
        [played] = stored(pico.copy_saves(tmp_path / "copy"))[2]
    assert (played.result, played.undos, played.fame) == ("won", 1, player.game._automa.fame)


@pytest.mark.parametrize("upside_down", [False, True])
@pytest.mark.parametrize("display", DISPLAYS)
def test_each_display_either_way_up_and_the_pins_that_it_touches(tmp_path, display, upside_down):
    board = DISPLAYS[display]
    player = Player(tmp_path, board.width, upside_down=upside_down, language="fr").press("a")
    with Pico(installed(tmp_path, display), display) as pico:
        pico.boot()
        for button in ["a", "x", "b", "y", "down" if "down" in board.buttons else "x"]:
            pico.press(button)
            assert pico.panel.picture() == player.press(button).image().rotate(180 * upside_down)
        pins, panel = pico.pins(), pico.panel
    assert (panel.faults, panel.awake, panel.on) == ([], True, True)
    bits_a_second = 16_000 * board.width * board.height / (panel.frames[0] - panel.first_pixels[0])
    assert board.spi_hz / 2 < bits_a_second < board.spi_hz
    for register, data in (REGISTERS | OF_MAKER[board.maker]).items():
        assert panel.registers[register] == bytes.fromhex(data)
    outputs = {board.sck, board.mosi, board.cs, board.dc, board.reset, board.backlight, *board.leds}
    assert {number for number, pin in enumerate(pins) if pin["driven"]} == outputs - {None}
    assert not any(pins[number]["used"] for number in RADIO)
    assert all(pins[number]["pulledUp"] for number in board.buttons.values())
    assert all(pins[number]["high"] for number in board.leds)


def test_without_a_displays_name_it_drives_no_pin_and_prints_the_cure():
    with Pico(installed(more={"/display.txt": b"oled"})) as pico:
        pico.run_until(lambda: ">>>" in pico.serial)
        assert "'oled'" in pico.serial and "install --display" in pico.serial
        assert not any(pin["used"] for pin in pico.pins())


def test_the_tuned_canvas_is_compiled_on_the_pico_if_its_compiled_copy_is_refused(playing):
    refused = {f"{PACKAGE_ON_DEVICE}/device/strips.mpy": b"M\x07\x00\x1f"}  # a later format
    with Pico(installed(playing.folder, more=refused)) as pico:
        pico.boot()
        for button in "baaaaayxxa":
            follow(pico, playing.press(button), [button])


def test_20_power_ups_deal_20_different_games(tmp_path):
    flash, orders = installed(), set()
    for noise in range(20):  # the ring oscillator is all that differs
        with Pico(flash, noise=noise) as pico:
            player = Player(tmp_path / str(noise))
            start_game(pico.boot(), player)
        orders.add(tuple(player.game._automa.deck.pile))
    assert len(orders) == 20


def test_the_wide_display_plays_on_a_pico_ws_heap():
    assert min(free_heap(games=2)) > 0  # `make bench` has the figure; this fails on any error


def test_it_dims_then_sleeps_and_a_double_tap_only_wakes_it(tmp_path):
    player = Player(tmp_path, sleep_minutes=1).press("a a")
    with Pico(installed(tmp_path)) as pico:
        bright, busy = pico.boot().light, pico.busy_ms
        pico.run(29_000)
        assert pico.light == bright
        assert pico.busy_ms - busy < 29_000 / 5  # the processor mostly sleeps
        pico.run(2000)
        assert 0 < pico.light < bright / 2
        pico.run(30_000)
        assert (pico.light, pico.panel.awake) == (0, False)
        pico.run(300, [(0, "a", True), (40, "a", False), (200, "a", True), (240, "a", False)])
        pico.run(200)
        assert (pico.light, pico.panel.awake) == (bright, True)
        assert pico.panel.picture() == player.image()
        follow(pico, player.press("a"), ["a"])
