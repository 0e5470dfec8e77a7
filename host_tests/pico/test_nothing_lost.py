import functools
import itertools

import pytest

from rajas_automa.storage.lines import seal
from rajas_automa_tools.pico.picos import INLINE
from support import filled, stored
from workshop.emulator.pico import Pico, installed
from workshop.player import Player

pytestmark = pytest.mark.pico


def at_the_result(player):
    player.press("a a y").choose("crossed")
    return [], "a"


def at_a_later_result(player):
    list(player.press("a").usual_ending())
    return at_the_result(player.press("a"))


def with_the_steps_full(player):
    """One press short of joining the steps into game.dat."""
    ahead = Player(player.folder.with_name("ahead")).press("a")  # the same game, a press ahead
    size = (ahead.folder / "game.dat").stat().st_size
    while (ahead.folder / "game.dat").stat().st_size == size:
        ahead.press("a")
        player.press("a")
    return [], "a"


# Each brings a player to a saved state, and gives the presses that lead up to the one that writes.
ACTIONS = {
    "an answer": lambda player: player.press("a a") and ([], "a"),
    "an answer that moves the steps": with_the_steps_full,
    "an undo": lambda player: player.press("a a a") and ([], "hold"),
    "a new game": lambda player: ([], "a"),
    "a first finished game": at_the_result,
    "a later finished game": at_a_later_result,
    "leaving a finished game": lambda player: list(player.press("a").usual_ending()) and ([], "a"),
    "a change of settings": lambda player: player.choose("choice.level") and (["x"], "a"),
}


@pytest.mark.parametrize("action", ACTIONS)
def test_a_power_cut_at_each_flash_operation_leaves_the_state_before_or_after(
    player, tmp_path, action
):
    lead, button = ACTIONS[action](player)
    flash, folders = installed(player.folder), (tmp_path / str(n) for n in itertools.count())

    def act(cut_at=None, half_way=False):
        with Pico(flash) as pico:
            pico.boot()
            for press in lead:
                pico.press(press)
            before = len(pico.flash_operations)
            if cut_at:
                pico.cut_power_at(cut_at, half_way)
            pico.press(button)
            assert pico.powered == (not cut_at)
            return pico.flash(), len(pico.flash_operations) - before

    @functools.cache  # half a page is often all that was to be written
    def wake(contents):
        with Pico(contents) as pico:
            pico.boot()
            assert not [path for path in pico.files() if "bad" in path or "error" in path]
            return stored(pico.copy_saves(next(folders))), pico.panel.picture()

    finished, operations = act()
    before, after = wake(flash), wake(finished)
    assert before[0] != after[0]
    if "result" in ACTIONS[action].__name__:
        assert len(after[0][2]) == len(before[0][2]) + 1
    woken = [wake(act(n, half)[0]) for n in range(1, operations + 1) for half in (True, False)]
    assert all(state in (before, after) for state in woken)
    assert woken[-1] == after


def test_with_flash_full_play_goes_on_under_a_warning(player):
    with_the_steps_full(player)  # the next step needs a new block
    with Pico(filled(installed(player.folder))) as pico:
        pico.boot()
        player.storage.save = lambda _: False
        for button in "aaa":
            pico.press(button)
            assert pico.panel.picture() == player.press(button).image()
        assert "Not saved!" in player.says()


def test_with_flash_full_a_withdrawn_game_gets_the_warning(player):
    history = player.folder / "history.dat"
    # Until it has a block of its own, so that a line needs a new one.
    while not history.exists() or history.stat().st_size <= INLINE:
        list(player.press("a").usual_ending())
        player.press("a")
    with Pico(filled(installed(player.folder))) as pico:
        pico.boot()
        for step in ("y", "history", "a", "a", "withdraw"):
            for button in player.way_to("item", step) if len(step) > 1 else [step]:
                pico.press(button)
                player.press(button)
        assert "Not saved!" not in player.says()
        player.storage.save = lambda _: False
        assert "Not saved!" in player.redraw().says()
        assert pico.panel.picture() == player.image()


def test_damaged_and_newer_files_are_named_on_the_screen(playing):
    game = playing.folder / "steps.dat"
    game.write_bytes(game.read_bytes() + b"half a li")
    (playing.folder / "settings.dat").write_bytes(seal({"format": 2}))
    flash, woken = installed(playing.folder), Player(playing.folder)
    with Pico(flash) as pico:
        assert pico.boot().panel.picture() == woken.image()
        assert "settings.dat" in woken.says()
        pico.press("a")
        assert pico.panel.picture() == woken.press("a").image()
        assert "steps.dat.bad1" in woken.says()
        assert pico.files()["/saves/settings.dat"] == seal({"format": 2})


def test_an_error_has_a_screen_and_a_trace_and_one_press_returns_to_the_game(playing):
    fault = b"""
from rajas_automa.rules import game
game._ACTS["taken"] = lambda automa: 1 // 0
"""
    with Pico(installed(playing.folder, more={"/boot.py": fault})) as pico:
        pico.boot().press("b")
        frames = len(pico.panel.frames)
        assert pico.panel.picture() != playing.image()
        assert b"ZeroDivisionError" in pico.files()["/saves/error.txt"]
        pico.run(1000)
        assert len(pico.panel.frames) == frames
        pico.press("a")
        assert pico.panel.picture() == playing.image()
