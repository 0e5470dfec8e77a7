"""The terminal's text, mostly through a pipe. test_keyboard.py has the keys that are typed."""

import io
import json
import sys

import pytest
from prompt_toolkit.utils import get_cwidth

from rajas_automa.ui.draw.pack import languages
from rajas_automa_tools import cli
from rajas_automa_tools.play import terminal
from support import command
from workshop.player import WIDE, Player
from workshop.scenes import scenes

RULE = "-" * 40 + "\n"


def as_piped(paint):
    buttons = [f"[{button}] {paint.keys[button]}" for button in sorted(paint.keys)]
    return "\n".join(paint.lines()) + "\n\n" + "   ".join(buttons) + "\n"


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


def test_a_seed_deals_only_the_first_new_game(piped, tmp_path):
    seed = 2**32 - 1  # larger than any that comes by chance

    def seed_after(keys, save):
        piped(keys, "--seed", seed, "--save", save)
        return json.loads(save.read_bytes())["setup"]["seed"]

    assert seed_after("a", tmp_path / "first.json") == seed
    ending = " ".join(Player(tmp_path / "twin", seed=seed).press("a").usual_ending())
    assert seed_after(f"a {ending} a a", tmp_path / "second.json") != seed


def test_the_terminal_and_json_share_a_save_file(piped, tmp_path):
    command("play", "--json", "--seed", 1, "--save", tmp_path / "g.json", stdin="done")
    assert "Quarry" in piped("b", "--save", tmp_path / "g.json")[0][0]
    assert '"room-4"' in command("play", "--json", "--save", tmp_path / "g.json").stdout


def test_with_no_display_it_plays_in_the_terminal(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("sys.platform", "linux")
    widths = []
    monkeypatch.setattr(terminal, "play", lambda app: widths.append(app.canvas.width))
    assert cli.main(["play", "--display", "pimoroni-2.8"]) == 0
    assert widths == [320]


@pytest.mark.parametrize("language", languages())
def test_every_screen_fits_80_columns_and_24_lines(language, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")  # so that nothing fits by being wrapped
    for name, player in scenes(WIDE, language=language):
        lines = [line.rstrip() for _, line in terminal.styled(player.paint)]
        assert len(lines) < 24, name
        assert max(map(get_cwidth, lines)) <= 78, name


def test_json_and_a_pipe_start_without_the_slow_libraries():
    program = [sys.executable, "-X", "importtime", "-m", "rajas_automa_tools"]
    for mode in ("--json", "--terminal"):
        imports = command("play", mode, program=program).stderr
        assert "rajas_automa.rules" in imports
        assert not [name for name in ("prompt_toolkit", "pygame", "mpremote") if name in imports]
