import ctypes
import io
import os
import re
import select
import signal
import subprocess
import sys
import unicodedata
from types import SimpleNamespace

import pytest

from rajas_automa.storage import Storage
from rajas_automa.ui.draw.pack import languages
from rajas_automa_tools import cli
from rajas_automa_tools.files.own_saves import own_saves
from rajas_automa_tools.play import keyboard, terminal
from rajas_automa_tools.play.gadget import Gadget
from support import command
from workshop.player import NARROW, OF_WIDTH, WIDE, Player
from workshop.scenes import scenes

RULE = "-" * 40 + "\n"


def lines_of(paint):
    return [f"> {line[1:].lstrip()}" if line[:1] == ">" else line for line in paint.lines()]


def buttons_of(paint):
    return [f"[{button}] {paint.keys[button]}" for button in sorted(paint.keys)]


def as_piped(paint):
    return "\n".join(lines_of(paint)) + "\n\n" + "   ".join(buttons_of(paint)) + "\n"


def seen(output):
    """The lines that a terminal shows after this output."""
    lines, row = [], 0
    for part in re.findall(r"\x1b\[\d*[A-Za-z]|[^\x1b\n]+|\n", output.replace("\r", "")):
        lines += [""] * (row + 1 - len(lines))
        if part == "\n":
            row, column = row + 1, 0
        elif not part.startswith("\x1b"):
            lines[row], column = part + lines[row][len(part) :], len(part)
        elif part[-1] == "A":
            row, column = row - int(part[2:-1]), 0
        elif part[-1] == "K":
            lines[row] = lines[row][:column]
        elif part[-1] == "J":
            del lines[row:]
    return [line.strip() for line in lines if line.strip(" ─")]


def in_place(paint):
    other = f"[u] {paint.say('item', 'undo')}   [q] {paint.say('key', 'quit')}"
    return [*map(str.strip, lines_of(paint)), *buttons_of(paint), other]


@pytest.fixture
def piped(monkeypatch, capsys):
    def run(keys, *flags):
        lines = "\n".join(keys.split()).encode()
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(lines)))
        assert cli.main(["play", "--terminal", *map(str, flags)]) == 0
        output, errors = capsys.readouterr()
        assert output.startswith("[u] ")
        return output.split(RULE)[1:], errors

    return run


def test_a_pipe_gets_a_whole_game_one_screen_after_another(player):
    keys, expected = ["a"], [as_piped(player.paint), as_piped(player.press("a").paint)]
    for presses in (player.usual_game(12), player.usual_ending()):
        for button in presses:
            keys.append(button)
            expected.append(as_piped(player.paint))
    done = command("play", "--terminal", "--seed", 1, stdin="\n".join(keys))
    assert (done.returncode, done.stderr, player.view.stage) == (0, "", "end")
    assert done.stdout.split(RULE)[1:] == expected


def test_a_pipe_resumes_undoes_and_is_told_of_a_wrong_key(piped, tmp_path):
    screens, _ = piped("a x a a", "--seed", 1, "--language", "it")
    assert len(screens) == 4  # the start screen has no X, so that press shows nothing
    resumed, errors = piped("z u q a")
    undone = Player(tmp_path, language="it").press("a a a hold")
    assert resumed == [screens[-1], as_piped(undone.paint)]
    assert "'z'" in errors


def test_the_terminal_and_json_share_a_save_file(piped, tmp_path):
    command("play", "--json", "--seed", 1, "--save", tmp_path / "g.json", stdin="done")
    assert "Quarry" in piped("b", "--save", tmp_path / "g.json")[0][0]
    assert '"room-4"' in command("play", "--json", "--save", tmp_path / "g.json").stdout


def test_with_no_display_it_plays_in_the_terminal(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("sys.platform", "linux")
    widths = []
    monkeypatch.setattr(terminal, "play", lambda gadget: widths.append(gadget.canvas.width))
    assert cli.main(["play", "--display", "pimoroni-2.8"]) == 0
    assert widths == [320]


@pytest.mark.parametrize("language", languages())
def test_every_screen_fits_80_columns_and_24_lines(language, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")  # so that nothing fits by being wrapped
    for name, player in scenes(WIDE, language=language):
        terminal.InPlace(player.paint).show()
        output = capsys.readouterr().out
        assert output.count("\n") < 24, name
        for line in seen(output):
            assert len(line) + sum(unicodedata.east_asian_width(c) == "W" for c in line) <= 76, name


def test_a_narrow_terminal_gets_short_lines_and_nothing_stays_behind(player, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "20")
    page = terminal.InPlace(player.paint)
    page.complain("a message that takes several lines of this terminal")
    player.press("a a")
    page.show()
    lines = seen(capsys.readouterr().out)
    assert max(map(len, lines)) < 20
    assert "".join(lines).replace(" ", "") == "".join(in_place(player.paint)).replace(" ", "")


@pytest.mark.parametrize(
    ("typed", "keys"),
    [
        ("\x1b[A\x1b[B\x1bOC\x1bOD", ["up", "down", "right", "left"]),
        ("\r\n\x1bOM aф", ["enter", "enter", "enter", " ", "a", "ф"]),
        ("\x1b\x1b", ["escape", "escape"]),
        # Ctrl+Up, Page Down, F2, a console's F1 and Alt+A, some of which end in one of our letters
        ("\x1b[1;5A\x1b[6~\x1bOQ\x1b[[A\x1bab", ["b"]),
    ],
)
def test_an_escape_sequence_is_one_key(typed, keys):
    assert keyboard.keys_in(typed) == keys


@pytest.mark.parametrize("modern", [True, False])
def test_on_windows_a_special_key_is_two_characters(player, tmp_path, monkeypatch, capsys, modern):
    up, down, page_down, f7 = "\xe0H", "\x00P", "\xe0Q", "\x00A"
    typed = iter(up + down + "\r " + page_down + f7 + "ФY" + down + "\x1bq")
    gadget = Gadget(Storage(str(tmp_path / "windows")), OF_WIDTH[NARROW], 1)
    console = SimpleNamespace(
        GetStdHandle=abs,
        GetConsoleMode=lambda *_: 1,
        SetConsoleMode=lambda _, mode: modern and mode,
    )
    with monkeypatch.context() as windows:
        windows.setattr("sys.platform", "win32")
        windows.setitem(sys.modules, "msvcrt", SimpleNamespace(getwch=typed.__next__))
        windows.setattr(ctypes, "windll", SimpleNamespace(kernel32=console), raising=False)
        windows.setattr("sys.stdin", SimpleNamespace(isatty=lambda: True))
        windows.setattr(sys.stdout, "isatty", lambda: True)
        terminal.play(gadget)
    assert gadget.table.game.answers == ["done", "done"]
    output, paint = capsys.readouterr().out, player.press("a a a").paint
    if modern:
        assert seen(output) == in_place(paint)
    else:
        assert "\x1b" not in output
        assert seen(output.split(RULE)[-1]) == in_place(paint)[:-1]


class Session:
    """The command on a pseudo-terminal, as a job that can be stopped."""

    def __init__(self):
        self.keys, self.tty = os.openpty()
        self.output = b""
        line = [sys.executable, "-m", "rajas_automa_tools", "play", "--terminal", "--seed", "1"]
        environment = os.environ | {"TERM": "xterm", "PYTHONUTF8": "1"}
        self.job = subprocess.Popen(
            line, stdin=self.tty, stdout=self.tty, process_group=0, env=environment
        )

    def shows(self, paint):
        while not self.output.endswith(b"\x1b[J") or seen(self.output.decode()) != in_place(paint):
            assert select.select([self.keys], [], [], 30)[0], seen(self.output.decode())
            self.output += os.read(self.keys, 1 << 16)
        return True

    def stop(self, how):
        self.job.send_signal(how)
        assert os.WIFSTOPPED(os.waitpid(self.job.pid, os.WUNTRACED)[1])
        self.output = b""


@pytest.fixture
def termios():
    return pytest.importorskip("termios")


@pytest.fixture
def session(termios):
    session = Session()
    yield session
    session.job.kill()
    session.job.wait()
    os.close(session.keys)
    os.close(session.tty)


def test_a_terminal_takes_single_keys_in_place_before_and_after_ctrl_z(termios, session, tmp_path):
    usual = termios.tcgetattr(session.tty)
    player = Player(tmp_path)
    assert session.shows(player.paint)
    for typed, button in [("\x1b[A", "up"), ("\x1b[B", "down"), ("\r", "a"), (" ", "a")]:
        os.write(session.keys, typed.encode())
        assert session.shows(player.press(button).paint)

    session.stop(signal.SIGTSTP)
    assert termios.tcgetattr(session.tty) == usual
    session.job.send_signal(signal.SIGCONT)
    assert session.shows(player.paint)
    os.write(session.keys, b"y")
    assert session.shows(player.press("y").paint)

    session.stop(signal.SIGSTOP)  # which gives no warning, so the shell resets the terminal
    termios.tcsetattr(session.tty, termios.TCSANOW, usual)
    session.job.send_signal(signal.SIGCONT)
    assert session.shows(player.paint)
    os.write(session.keys, b"\x1b")
    assert session.shows(player.press("y").paint)

    os.write(session.keys, b"q")
    assert (session.job.wait(), termios.tcgetattr(session.tty)) == (0, usual)
    with own_saves() as saves:
        assert Storage(str(saves)).saved_game.load().answers == ["done"]
