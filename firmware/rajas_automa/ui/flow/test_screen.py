"""The page that counts presses. It is seldom opened, so a Pico loads it only then."""

from ..draw.test_card import test_card
from .table import Page

if False:  # for the type checker
    from ..draw.layout import Layout
    from ..draw.painter import Painter
    from .table import Action


class TestScreen(Page):
    shows_volts = True
    pressed = ""
    presses = 0

    def key(self, button: str, layout: "Layout") -> str:
        return button

    def action(self, key: str) -> "Action":
        def count() -> None:
            self.presses = self.presses + 1 if key == self.pressed else 1
            self.pressed = key

        return self.table.back if key == "hold" else count

    def decides(self, key: str) -> bool:
        return False  # it counts every press, so that a switch that bounces shows

    def way_back(self) -> "Action":
        return self.table.back

    def draw(self, paint: "Painter") -> None:
        test_card(paint, self.pressed, self.presses, self.table.volts)
