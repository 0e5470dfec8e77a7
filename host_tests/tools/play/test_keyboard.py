"""Keys typed at the command, on a pseudo-terminal whose screen the tests read."""

import os
import select
import signal
import subprocess
import sys
import time
from types import SimpleNamespace

import pyte
import pytest
from prompt_toolkit.application import Application, create_app_session
from prompt_toolkit.input import create_pipe_input

from rajas_automa.displays import DISPLAYS
from rajas_automa.storage import Storage
from rajas_automa.ui.app import UNSEEN_MS
from rajas_automa_tools.files.own_saves import own_saves
from rajas_automa_tools.play import keyboard
from rajas_automa_tools.play import terminal as text_front_end
from rajas_automa_tools.play.computer_app import ComputerApp
from support import command

termios = pytest.importorskip("termios")
UP, DOWN, LEFT, ESCAPE = "\x1b[A", "\x1bOB", "\x1b[D", "\x1b"
CTRL_C, CTRL_D, CTRL_Z = "\x03", "\x04", "\x1a"
LOCAL_MODES = 3  # among a terminal's settings: those for echoing and for editing a line


def text_of(paint):
    buttons = [f"[{button}] {paint.keys[button]}" for button in sorted(paint.keys)]
    return "".join([*paint.lines(), *buttons]).replace(" ", "")


class Terminal:
    """The command is a job of its own in it, which can be stopped."""

    def __init__(self, *flags, columns=80, kind="xterm"):
        self.keys, self.tty = os.openpty()
        termios.tcsetwinsize(self.tty, (40, columns))
        self.usual = termios.tcgetattr(self.tty)
        self.screen = pyte.Screen(columns, 40)
        self.stream = pyte.ByteStream(self.screen)
        self.job = subprocess.Popen(
            [sys.executable, "-m", "rajas_automa_tools", "play", "--terminal", *flags],
            **dict.fromkeys(("stdin", "stdout", "stderr"), self.tty),
            process_group=0,
            env=os.environ | {"TERM": kind, "PYTHONUTF8": "1", "COLUMNS": "", "LINES": ""},
        )

    def type(self, keys):
        """All at once, after a look at the screen."""
        time.sleep(UNSEEN_MS / 1000)
        os.write(self.keys, keys.encode())
        return self

    def text(self):
        """Without spaces and line ends, so that it is the same however it is wrapped."""
        return "".join(self.screen.display).replace(" ", "").replace("─", "")

    def comes_to(self, condition):
        while not condition(self.text()):
            assert select.select([self.keys], [], [], 30)[0], "\n".join(self.screen.display)
            self.stream.feed(os.read(self.keys, 1 << 16))
        return True

    def shows(self, player, complaint=""):
        """That screen, and nothing that is left of an earlier one."""
        expected = text_of(player.paint) + "[u]Undo[q]Quit" + complaint.replace(" ", "")
        return self.comes_to(lambda text: text == expected)

    def is_as_it_was(self):
        return termios.tcgetattr(self.tty) == self.usual


@pytest.fixture
def start():
    opened = []

    def start(*flags, **options):
        opened.append(Terminal(*(flags or ("--seed", "1")), **options))
        return opened[-1]

    yield start
    for terminal in opened:
        terminal.job.kill()
        terminal.job.wait()
        os.close(terminal.keys)
        os.close(terminal.tty)


@pytest.mark.parametrize("columns", [80, 20])
def test_each_key_acts_at_once_and_its_screen_replaces_the_last(start, player, columns):
    terminal = start(columns=columns)
    assert terminal.shows(player)
    for keys, buttons in [
        (UP, "up"),
        (DOWN, "down"),
        ("\r", "a"),
        (" ", "a"),
        ("Y", "y"),
        (ESCAPE, "y"),
        ("ф", "a"),  # the A key of a Russian layout
        ("u", "hold"),
        ("y", "y"),
        (LEFT, "y"),
        ("y", "y"),
        ("\x1bOM", "a"),  # the number pad's Enter
        (ESCAPE * 2, "y"),  # a double tap
        (ESCAPE, "y"),
        ("\x1b[200~yx\x1b[201~", "y x"),  # pasted
    ]:
        assert terminal.type(keys).shows(player.press(buttons)), keys
    wrong = "'z' is no key here; use a, b, x, y, u to undo or q to quit"
    assert terminal.type("z").shows(player, wrong)
    assert terminal.type("y").shows(player.press("y"))


@pytest.mark.parametrize(
    "key",
    ["\x1ba", "\x1b[1;5A", "\x1b[1;17A", "\x1bOQ", "\r"],
    ids=["Alt+A", "Ctrl+Up", "an unknown one", "F2", "Enter"],
)
def test_another_key_plays_no_turn_though_its_code_ends_in_one_of_our_letters(start, player, key):
    terminal = start()
    assert terminal.shows(player)
    assert terminal.type("a").shows(player.press("a"))
    assert terminal.type("a").shows(player.press("a"))
    terminal.type(key)
    assert terminal.type("y").shows(player.press("y"))


@pytest.mark.parametrize(("key", "status"), [("q", 0), (CTRL_D, 0), (CTRL_C, 130)])
def test_quitting_gives_the_terminal_back_and_later_keys_play_nothing(start, player, key, status):
    terminal = start()
    assert terminal.shows(player) and not terminal.is_as_it_was()
    assert terminal.type("a").shows(player.press("a"))
    assert terminal.type("a" + key + "y").job.wait() == status
    assert terminal.is_as_it_was() and terminal.shows(player.press("a"))
    with own_saves() as saves:
        assert Storage(str(saves)).saved_game.load().answers == ["done"]


def test_ctrl_z_gives_the_terminal_back_until_fg(start, player):
    terminal = start()
    assert terminal.shows(player)
    terminal.type(CTRL_Z)
    assert os.WIFSTOPPED(os.waitpid(terminal.job.pid, os.WUNTRACED)[1])
    assert termios.tcgetattr(terminal.tty)[LOCAL_MODES] == terminal.usual[LOCAL_MODES]
    assert terminal.comes_to(lambda text: not text)
    terminal.job.send_signal(signal.SIGCONT)
    assert terminal.shows(player)
    assert terminal.type("a").shows(player.press("a"))


def test_a_typed_key_comes_with_its_time_and_a_piped_one_with_none(monkeypatch, tmp_path):
    def listen(take, **_):
        for key in "aaaa":
            take(key)

    monkeypatch.setattr(keyboard, "listen", listen)
    monkeypatch.setattr(
        text_front_end, "time", SimpleNamespace(monotonic=iter([1, 1.25, 2, 2.25]).__next__)
    )
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(isatty=lambda: True))
    text_front_end.play(app := ComputerApp(Storage(str(tmp_path)), DISPLAYS["waveshare-1.3"]))
    assert app.table.game.answers == ["done"]
    command("play", "--terminal", stdin="a\n" * 4)
    with own_saves() as saves:
        assert Storage(str(saves)).saved_game.load().answers == ["done"] * 3


def test_on_windows_ctrl_z_quits(monkeypatch):
    monkeypatch.setattr(keyboard, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(Application, "suspend_to_background", None)  # it would stop the tests
    taken = []
    with create_pipe_input() as keys, create_app_session(input=keys):
        keys.send_text("a" + CTRL_Z + "b")
        keyboard.listen(lambda key: taken.append(key) or True, resume=None, text=None)
    assert taken == ["a"]


def test_a_dumb_terminal_gets_one_screen_after_another(start, player):
    terminal, rule = start(kind="dumb"), "-" * 40
    first = "[u]Undo[q]Quit" + rule + text_of(player.paint)
    assert terminal.comes_to(lambda text: text == first)
    second = rule + text_of(player.press("a").paint)
    assert terminal.type("a").comes_to(
        lambda text: text.startswith(first) and text.endswith(second)
    )


def test_an_error_in_a_turn_ends_the_game_with_its_one_line(start, tmp_path):
    save = tmp_path / "game.json"
    command("play", "--json", "--seed", 1, "--save", save)
    terminal = start("--save", save)
    assert terminal.comes_to(lambda text: text.endswith("Quit"))
    command("play", "--json", "--save", save, stdin="done\ntaken")
    assert terminal.type("a").job.wait() == 1
    assert terminal.is_as_it_was()
    assert terminal.comes_to(lambda text: "Quitrajas-automa:anotherprogramhaschanged" in text)
