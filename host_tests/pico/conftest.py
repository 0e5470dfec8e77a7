import random
from functools import partial

import pytest

from rajas_automa.storage import saved_game
from workshop.emulator.pico import OLDER_UF2, installed, with_older_micropython


@pytest.fixture(autouse=True)
def the_same_ids(monkeypatch):
    """The games' ids shape the heap, so with random ones a failure might not come again."""
    monkeypatch.setattr(saved_game, "random_number", partial(random.Random(1).getrandbits, 30))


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
