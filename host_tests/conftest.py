import os
import shutil

import pytest
from hypothesis import HealthCheck, settings

from workshop import ROOT
from workshop.emulator.pico import MICROPYTHON_UF2, which_micropython
from workshop.player import Player

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("pico"):
            item.add_marker(pytest.mark.timeout(900))


def pytest_runtest_setup(item):
    installed = shutil.which("node") and (ROOT / "tools/workshop/emulator/node_modules").exists()
    if not installed and any(mark.name in ("micropython", "pico") for mark in item.iter_markers()):
        pytest.skip("real MicroPython needs Node.js, and then `make test` or `make test-pico`")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and os.environ.get("NO_SKIPS"):
        report.outcome = "failed"
    return report


def pytest_terminal_summary(terminalreporter, config):
    if config.option.markexpr == "pico" and MICROPYTHON_UF2.exists():
        terminalreporter.write_line(which_micropython(), bold=True)


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """No test may touch the saved game or the sync folder of whoever runs it."""
    home = tmp_path_factory.mktemp("home")
    for name in ("HOME", "XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(home))


@pytest.fixture
def player(tmp_path):
    """On the new-game screen of a first power-up."""
    return Player(tmp_path / "saves")
