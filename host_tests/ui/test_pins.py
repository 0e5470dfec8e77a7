import pytest

from workshop import pins
from workshop.gallery import VIEWS, screens_of


@pytest.mark.parametrize("view", VIEWS)
def test_each_screen_has_its_pinned_pixels(view):
    screens = screens_of(view)
    assert not pins.changed(view, screens), (
        f"see {pins.picture_of_difference(view, screens)}; if that is meant, run `make accept`"
    )
