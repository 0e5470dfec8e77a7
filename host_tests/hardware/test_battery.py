"""What the firmware makes of its supply, against a stand-in for the pins."""

import importlib.util
import re
import sys
from types import SimpleNamespace

import pytest

from workshop import ROOT


class Board:
    """Stands in for `machine`. It has no way to reach a radio, only to see that there is one."""

    def __init__(self, radio, volts):
        self.radio, self.volts = radio, volts
        self.mem32, self.high = {0x50110048: 0}, set()

        def pin(number, mode, value=0):
            assert radio and number == 25
            self.high |= {number} if value else set()

        pin.OUT = "out"
        pin.board = SimpleNamespace(WL_GPIO2=None) if radio else SimpleNamespace()
        self.Pin = pin

    def ADC(self, number):
        assert number == 29
        return self

    def read_u16(self):
        return round(self.volts / 9.9 * 65535) if 25 in self.high or not self.radio else 0

    def charges(self, *volts):
        """After each reading."""
        seen = []
        for self.volts in volts:
            self.battery.measure()
            seen.append(self.battery.charge)
        return seen


@pytest.fixture(params=[False, True], ids=["plain", "radio"])
def power_up(request, monkeypatch):
    def power_up(volts):
        board = Board(request.param, volts)
        monkeypatch.setitem(sys.modules, "machine", board)
        spec = importlib.util.find_spec("rajas_automa.device.battery")
        module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        board.battery = module.Battery()
        return board

    return power_up


def test_the_steps_are_the_manuals(power_up):
    manual = (ROOT / "hardware/battery.md").read_text(encoding="utf-8")
    steps = re.findall(r"\| (\d)[^|]*\| ([\d.]+) V or more", manual)
    assert len(steps) == 3
    for charge, least in steps:
        assert power_up(float(least) + 0.01).battery.charge == int(charge)
        assert power_up(float(least) - 0.01).battery.charge == int(charge) - 1


def test_the_manuals_hours_follow_from_its_currents():
    manual = (ROOT / "hardware/battery.md").read_text(encoding="utf-8")
    [usable_mah] = re.findall(r"allow (\d+) mAh", manual)
    states = re.findall(r"\| ([\d.]+) \| (\d+) \|", manual)
    assert len(states) == 3
    for current_ma, hours in states:
        assert int(hours) == pytest.approx(int(usable_mah) / float(current_ma), rel=0.02)


def test_a_cell_that_runs_down_under_a_changing_load_goes_through_each_step_once(power_up):
    volts = [4.2 - tick / 1000 - 0.07 * (tick // 30 % 2) for tick in range(800)]
    seen = power_up(4.2).charges(*volts)
    assert seen == sorted(seen, reverse=True) and set(seen) == {0, 1, 2, 3}


def test_one_dip_changes_nothing_and_a_true_recovery_shows(power_up):
    board = power_up(3.8)
    assert board.charges(3.4, 3.8, 3.8) == [2, 2, 2]
    assert board.charges(*[4.1] * 20)[-1] == 3


def test_on_usb_there_is_no_charge_and_a_pulled_cable_shows_the_cells_at_once(power_up):
    board = power_up(4.8)
    assert (board.battery.charge, round(board.battery.volts, 2)) == (None, 4.8)
    assert board.charges(3.6) == [1]
    assert board.charges(4.8) == [None]


def test_a_computers_weak_port_is_not_taken_for_a_cell(power_up):
    board = power_up(4.2)
    board.mem32[0x50110048] += 500
    assert board.charges(4.2) == [None]


def test_a_board_that_cannot_read_vsys_plays_as_on_usb(power_up):
    battery = power_up(0.1).battery
    assert (battery.charge, battery.volts) == (None, None)
