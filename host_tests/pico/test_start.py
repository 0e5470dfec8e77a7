"""A hobbyist edits a module, and copies it to a Pico that has the compiled firmware."""

import re

import pytest

from rajas_automa_tools.pico.payload import PACKAGE, PACKAGE_ON_DEVICE, firmware_files
from support import contents, follow
from workshop.emulator.pico import Pico, flash_with, installed

pytestmark = pytest.mark.pico


@pytest.mark.parametrize("name", ["rules/automa.py", "device/strips.py", "ui/flow/options.py"])
@pytest.mark.parametrize("beside_the_compiled", [True, False])
def test_the_edited_module_runs(playing, name, beside_the_compiled):
    edited = {f"{PACKAGE_ON_DEVICE}/{name}": (PACKAGE / name).read_bytes() + b"print('mine')"}
    files = firmware_files("waveshare-1.3") | edited
    if not beside_the_compiled:
        del files[f"{PACKAGE_ON_DEVICE}/{name[:-3]}.mpy"]
    saves = {f"/saves/{name}": content for name, content in contents(playing.folder).items()}
    with Pico(flash_with(files | saves)) as pico:
        follow(pico.boot(), playing, playing.usual_game(3))
        assert pico.serial.split() == ["mine"]


def test_the_trace_of_an_error_has_the_line_numbers_of_the_source(playing):
    fault = b"from rajas_automa.rules import game\ngame._ACTS['taken'] = None"
    lines = (PACKAGE / "rules/game.py").read_text(encoding="utf-8").splitlines()
    with Pico(installed(playing.folder, more={"/boot.py": fault})) as pico:
        pico.boot().press("b")
        trace = pico.files()["/saves/error.txt"].decode()
    number = int(re.findall(r'"rules/game.py", line (\d+),', trace)[-1])
    assert "_ACTS" in lines[number - 1]


def test_after_ctrl_c_the_prompt_imports_a_file_of_the_owners():
    own = {"/mine.py": b"print('at', 'the top')", "/lib/library.py": b"print('in', 'lib')"}
    with Pico(installed(more=own)) as pico:
        pico.boot().run(1, serial="\x03")
        pico.run_until(lambda: ">>>" in pico.serial)
        pico.run(1, serial="import mine, library\r")
        pico.run_until(lambda: pico.serial.count(">>>") == 2)
        assert "at the top" in pico.serial and "in lib" in pico.serial
