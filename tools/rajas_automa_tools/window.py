"""The gadget in a window: the firmware's own screen, between buttons that take keys and clicks."""

import os
import sys
import time
from collections.abc import Callable

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")  # or the first click is lost
import pygame

from rajas_automa.device.displays import Display
from rajas_automa.ui.app import App
from rajas_automa.ui.draw import colours
from rajas_automa.ui.draw.painter import Painter

from .canvas import RgbCanvas, rgb_of

SCALE = 2
SIDE, TOP, FOOT = 116, 62, 76  # of the case, round the screen
RADIUS = 30
HOLD_MS = 600
KEYS = {
    pygame.K_a: "a",
    pygame.K_b: "b",
    pygame.K_x: "x",
    pygame.K_y: "y",
    pygame.K_SPACE: "a",
    pygame.K_u: "hold",
    pygame.K_UP: "up",
    pygame.K_DOWN: "down",
    pygame.K_LEFT: "left",
    pygame.K_RIGHT: "right",
    pygame.K_RETURN: "centre",
}
BAND, CREAM, GOLD, GROUND, PANEL, SAND = (
    rgb_of(getattr(colours, name)) for name in ("BAND", "CREAM", "GOLD", "GROUND", "PANEL", "SAND")
)


def has_screen() -> bool:
    if os.environ.get("SDL_VIDEODRIVER"):
        return True
    if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys():
        return False
    try:
        pygame.display.init()
    except pygame.error:
        return False
    return pygame.display.get_driver() not in ("offscreen", "dummy")


class Window:
    def __init__(
        self, display: Display, start: Callable[[Painter, Callable[[], object]], App]
    ) -> None:
        pygame.display.init()
        pygame.font.init()
        pygame.display.set_caption("Rajas Automa")
        self.screen = pygame.Rect(SIDE, TOP, display.width * SCALE, display.height * SCALE)
        self.surface = pygame.display.set_mode(
            (self.screen.right + SIDE, self.screen.bottom + FOOT)
        )
        pygame.key.stop_text_input()  # or a held Y offers accents
        self.canvas = RgbCanvas(display.width, display.height)
        self.paint = Painter(self.canvas, display)
        self.down = ""  # the button under a finger
        self.y_down_at: int | None = None
        self.app = start(self.paint, self.draw)

    def run(self) -> None:
        while (event := pygame.event.wait(20)).type != pygame.QUIT:
            self.handle(event, int(time.monotonic() * 1000))
        pygame.quit()

    def handle(self, event: pygame.event.Event, now_ms: int) -> None:
        if event.type == pygame.KEYDOWN and event.key in KEYS:
            self._push(KEYS[event.key], now_ms)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._push(self.button_at(event.pos), now_ms)
        elif event.type in (pygame.KEYUP, pygame.MOUSEBUTTONUP):
            self.down = ""
            if self.y_down_at is not None and getattr(event, "key", pygame.K_y) == pygame.K_y:
                self.y_down_at = None
                self.app.press("y")
        elif self.y_down_at is not None and now_ms - self.y_down_at >= HOLD_MS:
            self.y_down_at = None
            self.app.press("hold")
        if event.type not in (pygame.NOEVENT, pygame.MOUSEMOTION):
            self.draw()

    def _push(self, button: str, now_ms: int) -> None:
        self.down = button
        if button == "y":
            self.y_down_at = now_ms
        elif button:
            self.app.press(button)

    def centre_of(self, button: str) -> tuple[int, int]:
        x, y, _, height = self.paint.layout.tabs[button]
        across = self.screen.right + SIDE // 2 + 4 if x else SIDE // 2 - 4
        return across, TOP + (y + height // 2) * SCALE

    def button_at(self, position: tuple[int, int]) -> str:
        """A click on a button's label on the screen counts too."""
        for button, (x, y, width, height) in self.paint.layout.tabs.items():
            tab = pygame.Rect(SIDE + x * SCALE, TOP + y * SCALE, width * SCALE, height * SCALE)
            cap = pygame.Rect(self.centre_of(button), (0, 0)).inflate(2 * RADIUS, 2 * RADIUS)
            if tab.union(cap).collidepoint(position):
                return button
        push = pygame.Vector2(position) - self._joystick()
        if self.paint.layout.wide or push.length() > RADIUS + 14:
            return ""
        if push.length() < RADIUS - 12:
            return "centre"
        if abs(push.x) > abs(push.y):
            return "right" if push.x > 0 else "left"
        return "down" if push.y > 0 else "up"

    def _joystick(self) -> tuple[int, int]:
        """Where the narrow board has it: on the side without buttons."""
        return self.surface.get_width() - self.centre_of("a")[0], self.screen.centery

    def _label(self, text: str, size: int, centre: tuple[int, int], ink: tuple[int, ...]) -> None:
        label = pygame.font.Font(None, size).render(text, True, ink)
        self.surface.blit(label, label.get_rect(center=centre))

    def draw(self) -> None:
        surface, case = self.surface, self.surface.get_rect().inflate(-12, -12)
        surface.fill(GROUND)
        pygame.draw.rect(surface, BAND, case, border_radius=40)
        pygame.draw.rect(surface, SAND, case, width=2, border_radius=40)
        pygame.draw.rect(surface, "black", self.screen.inflate(24, 24), border_radius=12)
        picture = pygame.image.frombuffer(
            self.canvas.pixels(), (self.canvas.width, self.canvas.height), "RGB"
        )
        surface.blit(pygame.transform.scale_by(picture, SCALE), self.screen)
        self._label("R A J A S   A U T O M A", 28, (case.centerx, 30), GOLD)
        self._label(
            f"U: {self.paint.say('item', 'undo')}", 24, (case.centerx, case.bottom - 30), SAND
        )
        for button in "abxy":
            x, y = self.centre_of(button)
            pygame.draw.aacircle(surface, GROUND, (x, y + 4), RADIUS + 2)
            y += 4 * (button == self.down)
            pygame.draw.aacircle(surface, GOLD if button == "a" else CREAM, (x, y), RADIUS)
            self._label(button.upper(), 38, (x, y + 1), PANEL)
        if not self.paint.layout.wide:
            pygame.draw.aacircle(surface, GROUND, self._joystick(), RADIUS + 6)
            pygame.draw.aacircle(surface, CREAM, self._joystick(), RADIUS - 14)
        pygame.display.flip()
