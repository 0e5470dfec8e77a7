import pytest

from workshop.emulator.pico import OLDER_UF2, installed, with_older_micropython


@pytest.fixture
def playing(player):
    """At the first placement of a game that is saved in `playing.folder`."""
    return player.press("a a")


@pytest.fixture(params=["today's", "older"])
def installed_on_either(request):
    """Like `installed`. The test runs again on the MicroPython that some owners already have."""
    if request.param != "older":
        return installed
    if not OLDER_UF2.exists():
        pytest.skip("there is no MicroPython 1.25: pass UF2_OLDER=FILE")
    return lambda *saves, **options: with_older_micropython(installed(*saves, **options))
