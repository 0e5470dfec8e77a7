"""What makes power-up quick, and what it leaves behind."""

import re

import pytest

from rajas_automa_tools.pico.payload import PACKAGE, PACKAGE_ON_DEVICE, VIPER
from workshop.emulator.pico import Pico, installed


def test_the_short_cut_knows_every_package_and_the_module_that_ships_as_source():
    source = (PACKAGE / "device/short_cut.py").read_text(encoding="utf-8")
    known = re.findall(r'"(/[\w/]+)"', re.search("PACKAGES = .*", source)[0])
    folders = {path.parent.relative_to(PACKAGE) for path in PACKAGE.glob("*/**/__init__.py")}
    assert set(known) == {f"/{folder.as_posix()}" for folder in folders}
    assert f'"/{VIPER}"' in source and f'"{PACKAGE_ON_DEVICE}"' in source


@pytest.mark.pico
def test_the_short_cut_is_gone_once_the_game_runs():
    with Pico(installed()) as pico:
        pico.boot().run(200, serial="\x03")
        pico.run(200, serial="import os; len(os.listdir('/rajas_automa/ui/packs')) > 5\r")
        assert pico.serial.endswith("True\r\n>>> ")
