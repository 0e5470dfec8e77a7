import threading
import time

import pytest

from rajas_automa.storage import Storage
from rajas_automa.ui.app import App
from rajas_automa_tools.window import SCALE, Window, pygame
from support import command
from workshop.player import OF_WIDTH, Player


def terminal(keys, *flags):
    done = command("play", "--terminal", *flags, stdin="\n".join(keys.split()))
    assert done.returncode == 0
    return done.stdout.split("-" * 40)[1:], done.stderr


def test_the_terminal_plays_a_whole_game_from_a_pipe():
    screens, errors = terminal("a a a a a b a a x a", "--seed", 1)
    assert "[X]  [ ]  [ ]  [ ]  Row 1, column 1" in screens[2]
    assert "[b] Taken, or full   [x] Stack is empty" in screens[2]
    assert "Victory" in screens[-1]
    assert errors == ""


def test_the_terminal_resumes_undoes_and_names_a_wrong_key():
    screens, _ = terminal("a a a", "--seed", 1, "--language", "it")
    resumed, errors = terminal("z u q a")
    assert "Cava" in resumed[0]
    assert resumed == [screens[-1], screens[-2]]
    assert "'z'" in errors


def test_the_terminal_and_json_share_a_save_file(tmp_path):
    command("play", "--json", "--seed", 1, "--save", tmp_path / "g.json", stdin="done")
    assert "Quarry" in terminal("b", "--save", tmp_path / "g.json")[0][0]
    assert '"room-4"' in command("play", "--json", "--save", tmp_path / "g.json").stdout


def test_with_no_display_it_plays_in_the_terminal(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("sys.platform", "linux")
    from rajas_automa_tools import cli, terminal

    widths = []
    monkeypatch.setattr(terminal, "play", lambda display, _: widths.append(display.width))
    assert cli.main(["play", "--display", "pimoroni-2.8"]) == 0
    assert widths == [320]


@pytest.fixture(params=[240, 320])
def window(request, tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")

    def start(paint, show):
        app = App(Storage(str(tmp_path / "window")), paint, show, repr)
        app.table.next_seed = 1
        app.wake()
        return app

    yield Window(OF_WIDTH[request.param], start)
    pygame.quit()


def test_the_window_takes_keys_and_clicks_and_shows_the_firmwares_pixels(window, tmp_path):
    for key in (pygame.K_RETURN, pygame.K_a):
        window.handle(pygame.Event(pygame.KEYDOWN, key=key), 0)
    for button in "by":
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            window.handle(pygame.Event(kind, button=1, pos=window.centre_of(button)), 0)
    expected = Player(tmp_path / "other", window.canvas.width).press("a a b y").image()
    shown = pygame.image.tobytes(window.surface.subsurface(window.screen), "RGB")
    assert shown == expected.resize((expected.width * SCALE, 240 * SCALE), 0).tobytes()


def test_holding_y_in_the_window_undoes_once(window):
    def hand():
        for key in (pygame.K_a, pygame.K_a, pygame.K_a, pygame.K_y):
            pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key))
        for _ in range(100):
            time.sleep(0.1)
            if window.app.table.game and window.app.table.game.undos:
                break
        pygame.event.post(pygame.Event(pygame.KEYUP, key=pygame.K_y))
        pygame.event.post(pygame.Event(pygame.QUIT))

    threading.Thread(target=hand).start()
    window.run()
    assert (window.app.table.game.answers, len(window.app.table.pages)) == (["done"], 1)
