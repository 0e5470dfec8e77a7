import time

import pytest
from PIL import Image, ImageChops, ImageStat

from rajas_automa.storage import Storage
from rajas_automa.ui.app import HOLD_MS
from rajas_automa.ui.draw.pack import languages
from rajas_automa_tools import cli
from rajas_automa_tools.play.computer_app import ComputerApp
from rajas_automa_tools.play.window import Window, pygame
from workshop.player import NARROW, OF_WIDTH, WIDE, Player


class Hands:
    """At a window, beside a `twin` that gets the presses which the window ought to make."""

    def __init__(self, folder, width=NARROW, scale=2, **settings):
        self.twin = Player(folder / "twin", width, **settings)
        storage = Storage(str(folder / "window"))
        for name, value in settings.items():
            storage.settings[name] = value
        self.app = ComputerApp(storage, OF_WIDTH[width], seed=1)
        self.window = Window(self.app, scale)
        self.now_ms, self.pause_ms = 0, 1000  # the time, and how long it looks before a press

    def send(self, kind, after_ms=0, **details):
        is_press = kind in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN)
        self.now_ms += after_ms + self.pause_ms * is_press
        self.window.handle(pygame.Event(kind, **details), self.now_ms)

    def key(self, key, mod=0, scancode=0, kinds=(pygame.KEYDOWN, pygame.KEYUP)):
        for kind in kinds:
            self.send(kind, key=ord(key) if type(key) is str else key, mod=mod, scancode=scancode)

    def click(self, point, button=pygame.BUTTON_LEFT):
        for kind in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.send(kind, button=button, pos=self.window.pixel_at(point))

    def both(self, buttons):
        for button in buttons.split():
            self.app.press(button)
            self.twin.press(button)

    def resize(self, size):
        self.window.frame.size = size
        self.send(pygame.WINDOWSIZECHANGED)

    def screen(self):
        corner, far = map(self.window.pixel_at, ((0, 0), self.window.case.screen.size))
        part = self.window.surface.subsurface(corner, far - corner)
        return Image.frombytes("RGB", part.size, pygame.image.tobytes(part, "RGB"))

    def pressed(self, buttons=""):
        for button in buttons.split():
            self.twin.press(button)
        assert self.app.paint.lines() == self.twin.paint.lines()
        return True


@pytest.fixture(autouse=True)
def no_real_screen(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    yield
    pygame.quit()


@pytest.fixture
def hands(tmp_path):
    return Hands(tmp_path, scale=1)


@pytest.mark.parametrize("width", [NARROW, WIDE])
@pytest.mark.parametrize("upside_down", [False, True])
def test_it_takes_keys_and_clicks_and_shows_the_firmwares_pixels(tmp_path, width, upside_down):
    hands = Hands(tmp_path, width, upside_down=upside_down)
    hands.key(pygame.K_RETURN)
    hands.key("a")
    hands.click(hands.window.case.caps["b"].center)
    hands.click(hands.window.case.caps["a"].center, pygame.BUTTON_RIGHT)
    hands.click(pygame.Rect(hands.app.paint.layout.tabs["y"]).center)
    expected = hands.twin.press("a a b y").image().resize((width * 2, 480), Image.NEAREST)
    assert hands.screen().tobytes() == expected.tobytes()


def test_the_joystick_takes_clicks(hands):
    for button, push in [("up", (0, -25)), ("down", (0, 25)), ("left", (-25, 0)), ("a", (0, 0))]:
        hands.click(hands.window.case.joystick + push)
        assert hands.pressed(button)


@pytest.mark.parametrize(
    ("label", "place", "button"),
    [
        ("ф", "A", "a"),  # Russian
        ("и", "B", "b"),
        ("ч", "X", "x"),
        ("н", "Y", "y"),
        ("ש", "A", "a"),  # Hebrew
        ("a", "Q", "a"),  # AZERTY
        ("q", "A", ""),
        ("y", "Z", "y"),  # QWERTZ
        ("z", "Y", ""),
        ("ç", "B", ""),  # Turkish F, which has its B elsewhere
    ],
)
def test_a_letter_key_works_on_any_layout(hands, label, place, button):
    hands.both("a a")
    hands.key(label, scancode=getattr(pygame, f"KSCAN_{place}"))
    assert hands.pressed(button)


@pytest.mark.parametrize(
    ("key", "mod", "button"),
    [
        ("a", pygame.KMOD_LCTRL, ""),
        ("a", pygame.KMOD_LGUI, ""),
        ("y", pygame.KMOD_LALT, ""),
        ("a", pygame.KMOD_CAPS | pygame.KMOD_NUM | pygame.KMOD_LSHIFT, "a"),
        (" ", 0, "a"),
        ("u", 0, "hold"),
        ("z", pygame.KMOD_RCTRL, "hold"),
        ("я", pygame.KMOD_LCTRL, "hold"),
        ("z", pygame.KMOD_LGUI, "hold"),
        ("z", pygame.KMOD_LCTRL | pygame.KMOD_LSHIFT, ""),  # which is redo elsewhere
        (pygame.K_ESCAPE, 0, ""),
    ],
)
def test_the_usual_shortcuts_during_a_game(hands, key, mod, button):
    hands.both("a a")
    hands.key(key, mod, pygame.KSCAN_Z if key == "я" else 0)
    assert hands.pressed(button)


@pytest.mark.parametrize("language", languages())
def test_escape_leaves_every_page_and_opens_none(tmp_path, language):
    hands = Hands(tmp_path, scale=1, language=language)
    hands.key(pygame.K_KP_ENTER)
    assert hands.pressed("a")
    game_screen = hands.app.paint.lines()
    hands.both("y")
    for name in ("settings", "test"):
        hands.both(" ".join(hands.twin.way_to("item", name)))
    for _ in range(4):
        hands.key(pygame.K_ESCAPE)
    assert hands.app.paint.lines() == game_screen


def test_a_click_chooses_a_line_at_any_size_and_the_wheel_moves(hands):
    hands.resize((1000, 450))
    label = hands.twin.table.say("choice", "level")
    hands.click(hands.twin.paint.boxes(dict(hands.twin.paint.texts)[label])[0][:2])
    hands.twin.choose("choice.level")
    assert hands.pressed()
    assert hands.app.storage.settings["level"] == "hard"
    for turn, button in ((-1, "down"), (-3, "down"), (1, "up"), (0, "")):
        hands.send(pygame.MOUSEWHEEL, y=turn)
        assert hands.pressed(button)


def test_neither_the_wheel_nor_a_click_on_the_picture_plays_a_turn(hands):
    hands.both("a a")
    hands.click((100, 100))
    for turn in (1, -1):
        hands.send(pygame.MOUSEWHEEL, y=turn)
    assert hands.pressed()


def test_holding_y_undoes_once_and_a_quick_typist_keeps_the_order(hands):
    hands.both("a a a")
    hands.key("y", kinds=[pygame.KEYDOWN])
    hands.pause_ms = 400
    for after_ms, button in ((HOLD_MS - 1, ""), (1, "hold"), (2 * HOLD_MS, "")):
        hands.send(pygame.NOEVENT, after_ms)
        assert hands.pressed(button)
    hands.key("y", kinds=[pygame.KEYUP])
    assert hands.pressed()
    hands.key("y", kinds=[pygame.KEYDOWN])
    hands.key("x")
    hands.key("y", kinds=[pygame.KEYUP])
    assert hands.pressed("y x")


def test_the_loop_notices_a_held_y_without_another_event(hands, monkeypatch):
    hands.both("a a")
    monkeypatch.setattr("rajas_automa.ui.app.HOLD_MS", 50)
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_y, mod=0, scancode=0))
    wait, give_up = pygame.event.wait, time.monotonic() + 10

    def until_undone(ms):
        over = hands.app.table.game.undos or time.monotonic() > give_up
        return pygame.Event(pygame.QUIT) if over else wait(ms)

    monkeypatch.setattr(pygame.event, "wait", until_undone)
    hands.window.run()
    assert hands.pressed("hold")


@pytest.mark.parametrize("width", [NARROW, WIDE])
@pytest.mark.parametrize(("desktop", "least"), [((1024, 600), 1.5), ((3840, 2160), 4)])
def test_it_opens_at_a_size_that_suits_the_screen(tmp_path, monkeypatch, width, desktop, least):
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [desktop])
    hands = Hands(tmp_path, width, scale=None)
    assert hands.window.surface.width < desktop[0]
    assert hands.window.surface.height <= desktop[1] - 70  # a title bar and a task bar
    assert hands.screen().height >= 240 * least


@pytest.mark.parametrize("size", [(1100, 777), (700, 900)])
def test_a_drag_scales_it_and_the_picture_stays_crisp(hands, size):
    assert hands.window.frame.resizable
    hands.resize(size)
    whole = hands.window.case.whole
    drawn = hands.window.pixel_at(whole.bottomright) - hands.window.pixel_at(whole.topleft)
    assert min(size[0] - drawn.x, size[1] - drawn.y) == pytest.approx(0, abs=1)

    shown, picture = hands.screen(), hands.twin.image()
    blocks = picture.resize((2400, 2400), Image.NEAREST).resize(shown.size, Image.BOX)
    blurred = picture.resize(shown.size, Image.BILINEAR)

    def distance(image):
        return sum(ImageStat.Stat(ImageChops.difference(image, blocks)).rms)

    assert distance(shown) < 0.7 * distance(blurred)


def test_f11_fills_the_screen_and_escape_leaves_a_menu_first(hands):
    small, desktop = hands.window.frame.size, pygame.display.get_desktop_sizes()[0]
    hands.both("y")
    for key, size in [("F11", desktop), ("F11", small), ("F11", desktop), ("ESCAPE", desktop)]:
        hands.key(getattr(pygame, f"K_{key}"))
        assert hands.window.frame.size == size
    assert hands.pressed("y")
    hands.key(pygame.K_ESCAPE)
    assert hands.window.frame.size == small


def test_a_window_that_cannot_open_gets_one_line(monkeypatch, capsys):
    monkeypatch.setenv("SDL_VIDEODRIVER", "absent")
    assert cli.main(["play"]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert "absent" in line and "--terminal" in line


def test_a_double_tap_or_click_is_one_step(hands):
    def twice(act):
        for hands.pause_ms in (1000, 299):
            act()

    twice(lambda: hands.key("a"))
    twice(lambda: hands.click(hands.window.case.caps["a"].center))
    twice(lambda: hands.key("z", pygame.KMOD_LCTRL))
    assert hands.pressed("a a hold")
    hands.both("y")
    twice(lambda: hands.click((100, 75)))  # "My markers crossed", and then the question's Yes
    assert hands.pressed("down a")


@pytest.mark.parametrize("key", ["b", pygame.K_UP])
def test_a_held_key_repeats_until_it_is_let_go(hands, key):
    hands.both("a y down down a a")
    for kind in (pygame.KEYDOWN, pygame.KEYUP):
        hands.key(key, kinds=[kind])
        for _ in range(50):
            hands.send(pygame.NOEVENT, 20)
    assert hands.pressed("up " * 8)
    hands.key("y", kinds=[pygame.KEYDOWN])
    hands.send(pygame.NOEVENT, 500)
    assert hands.pressed()
