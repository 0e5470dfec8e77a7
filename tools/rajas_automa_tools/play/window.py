"""The gadget in a window: the firmware's own screen, between buttons that take keys and clicks."""

import math
import os
import sys
import time
from contextlib import suppress

import pygame
from pygame import Vector2

from ..errors import UserError
from .computer_app import KEYS, ComputerApp, click, escape
from .window_case import FULL_SCREEN_MARK, IVORY, TABLE, Case, icon, picture

CONTROL = pygame.KMOD_CTRL | pygame.KMOD_GUI  # the second is a Mac's Command
ALT = pygame.KMOD_ALT | pygame.KMOD_MODE
FIRST_OTHER_SCRIPT = 0x250  # in Unicode, after the Latin letters
MOUSE = "mouse"  # stands for a key's name, when it is the mouse that holds a button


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


def play(app: ComputerApp) -> None:
    try:
        Window(app).run()
    except pygame.error as error:
        raise UserError(f"no window can be shown ({error}); try --terminal") from None
    finally:
        pygame.quit()


def _first_scale(size: tuple[float, float], desktop: tuple[int, int]) -> float:
    """A whole number, which is sharpest, unless the desktop is small. Its bars need room too."""
    fits = min((desktop[0] - 20) / size[0], (desktop[1] - 80) / size[1])
    return min(fits, max(2, int(0.75 * fits)))


def _key_of(event: pygame.Event) -> str:
    """A letter goes by its label. A keyboard without Latin letters goes by QWERTY's places."""
    if event.key >= FIRST_OTHER_SCRIPT and pygame.KSCAN_A <= event.scancode <= pygame.KSCAN_Z:
        return chr(ord("a") + event.scancode - pygame.KSCAN_A)
    return pygame.key.name(event.key)


class Window:
    def __init__(self, app: ComputerApp, scale: float | None = None) -> None:
        """`scale` is the window's pixels to one of the display's, until the user changes it."""
        pygame.display.init()
        pygame.font.init()
        self.app, self.case = app, Case(app.paint.layout)
        size = Vector2(self.case.whole.size)
        scale = scale or _first_scale((size.x, size.y), pygame.display.get_desktop_sizes()[0])
        self.frame = pygame.Window("Rajas Automa", size * scale, resizable=True)
        self.frame.minimum_size = size * min(scale, 1)
        self.frame.set_icon(icon())
        pygame.key.stop_text_input()  # or holding Y would open a menu of accented letters
        self.fills_screen = False
        self.down, self.finger = "", MOUSE  # the button that is held, and the key that holds it
        self.draw()

    def run(self) -> None:
        while (event := pygame.event.wait(20)).type not in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.handle(event, int(time.monotonic() * 1000))

    def handle(self, event: pygame.Event, now_ms: int) -> None:
        before = self.app.screens_shown, self.down
        if event.type == pygame.KEYDOWN:
            self._key_down(_key_of(event), event.mod, now_ms)
        elif event.type == pygame.KEYUP:
            self._let_go(_key_of(event), now_ms)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._click(event.pos, now_ms)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            self._let_go(MOUSE, now_ms)
        elif event.type == pygame.MOUSEWHEEL and event.y:
            self.app.press("up" if event.y > 0 else "down", now_ms)
        elif self.down:
            self.app.still_down(now_ms)

        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP):
            self._point(event.pos)
        changed = (self.app.screens_shown, self.down) != before
        if changed or event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
            self.draw()

    def _key_down(self, key: str, modifiers: int, now_ms: int) -> None:
        if modifiers & (CONTROL | ALT):
            if key == "z" and not modifiers & (ALT | pygame.KMOD_SHIFT):
                self.app.press("hold", now_ms)
        elif key == "f11":
            self._fill_screen(not self.fills_screen)
        elif key == "escape":
            if not escape(self.app, now_ms):
                self._fill_screen(False)
        elif key in KEYS:
            self._push(KEYS[key], key, now_ms)

    def _click(self, position: tuple[int, int], now_ms: int) -> None:
        button, line = self._under(position)
        if button:
            self._push(button, MOUSE, now_ms)
        elif line is not None:
            click(self.app, line, now_ms)

    def _push(self, button: str, finger: str, now_ms: int) -> None:
        self.down, self.finger = button, finger
        self.app.push(button, now_ms)

    def _let_go(self, finger: str, now_ms: int) -> None:
        if finger == self.finger:
            self.down = ""
            self.app.let_go(now_ms)

    def _fill_screen(self, fill: bool) -> None:
        if fill:
            self.frame.set_fullscreen(desktop=True)
        else:
            self.frame.set_windowed()
        self.fills_screen = fill

    def _point(self, position: tuple[int, int]) -> None:
        idle = self._under(position) == ("", None)
        with suppress(pygame.error):  # not every video driver has cursors
            pygame.mouse.set_cursor(
                pygame.SYSTEM_CURSOR_ARROW if idle else pygame.SYSTEM_CURSOR_HAND
            )

    def _under(self, position: tuple[int, int]) -> tuple[str, int | None]:
        """The button and the line of a menu that are at this pixel of the window."""
        point = (position - self.corner) / self.scale
        line = self.app.paint.line_at(math.floor(point.x), math.floor(point.y))
        return self.case.button_at(point), line

    def pixel_at(self, point: Vector2 | tuple[float, float]) -> Vector2:
        """Where the window has this point of the case."""
        return round(self.corner + Vector2(point) * self.scale)

    def draw(self) -> None:
        # The case is made anew, since the setting "upside down" moves the buttons.
        self.case = case = Case(self.app.paint.layout)
        self.surface = surface = self.frame.get_surface()
        self.scale = min(surface.width / case.whole.width, surface.height / case.whole.height)
        # Where the display's top left corner is in the window.
        self.corner = round(Vector2(surface.size) / 2 - Vector2(case.whole.center) * self.scale)

        surface.fill(TABLE)
        for shapes, box in [(case.body(), case.whole), *case.moving_parts(self.down)]:
            surface.blit(picture(shapes, box, self.scale), self.pixel_at(box.topleft))
        surface.blit(self._screen(), self.corner)
        self._draw_hints()
        self.frame.flip()

    def _screen(self) -> pygame.Surface:
        """Crisp and even at any scale: each pixel is a block, and only its edge is blended."""
        canvas = self.app.canvas
        size = (canvas.width, canvas.height)
        pixels = pygame.image.frombuffer(canvas.pixels(), size, "RGB")
        if self.scale.is_integer():
            return pygame.transform.scale_by(pixels, self.scale)
        blocks = pygame.transform.scale_by(pixels, max(4, math.ceil(self.scale)))
        return pygame.transform.smoothscale(blocks, round(Vector2(size) * self.scale))

    def _draw_hints(self) -> None:
        say, control = self.app.paint.say, "Cmd" if sys.platform == "darwin" else "Ctrl"
        text = f"{control}+Z: {say('item', 'undo')}        Esc: {say('key', 'back')}"
        font = pygame.font.Font(None, round(13 * self.scale))
        words = font.render(text + "        F11: ", True, IVORY)
        corners = picture(*FULL_SCREEN_MARK, self.scale)
        box = words.get_rect(center=self.pixel_at(self.case.hints)).move(-corners.width // 2, 0)
        self.surface.blit(words, box)
        self.surface.blit(corners, corners.get_rect(midleft=box.midright))
