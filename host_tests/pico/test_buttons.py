"""Every press once. The saved answers show what the firmware counted."""

import pytest

from rajas_automa.ui.app import UNSEEN_MS
from support import stored
from workshop.emulator.pico import COMPUTER, Pico, installed
from workshop.player import Player

pytestmark = pytest.mark.pico
BOUNCE = (0, 0.3, 0.9, 1.1, 2.6, 4.4, 5)


def tap(button, at=0, length=40):
    """With 5 ms of bounce going down, and again coming up."""
    return [
        (at + start + offset, button, down == (index % 2 == 0))
        for start, down in ((0, True), (length, False))
        for index, offset in enumerate(BOUNCE)
    ]


def counted(pico, edges, look_ms=UNSEEN_MS):
    pico.run(look_ms)
    before = len(pico.panel.frames)
    pico.run(max(at for at, _, _ in edges) + 20, edges)
    pico.rest()
    return len(pico.panel.frames) - before


@pytest.fixture
def pico(playing):
    with Pico(installed(playing.folder)) as pico:
        yield pico.boot()


def answers(pico, tmp_path):
    return stored(pico.copy_saves(tmp_path / "copy"))[0][1]


def test_bounce_and_a_hold_of_10_seconds_are_one_press(pico, tmp_path):
    assert counted(pico, tap("a")) == 1
    assert counted(pico, tap("a", length=10_000)) == 1
    assert counted(pico, tap("y", length=10_000)) == 1
    assert answers(pico, tmp_path) == ["done", "done"]


def test_a_double_tap_or_two_buttons_together_are_one_step(pico, tmp_path):
    assert counted(pico, tap("x") + tap("b", at=0.5)) == 1
    assert counted(pico, tap("a") + tap("a", at=295)) == 1
    assert counted(pico, tap("a") + tap("a", at=305)) == 2
    assert answers(pico, tmp_path) == ["done", "empty", "done", "done", "done"]


def test_a_press_has_the_time_of_its_edge_and_not_of_when_it_is_taken_up(playing, tmp_path):
    playing.table.answer(*["done"] * 300)
    with Pico(installed(playing.redraw().folder)) as pico:
        began = pico.boot().now
        assert counted(pico, tap("y", length=650) + tap("a", at=700), look_ms=0) == 1
        assert pico.panel.frames[-1] - began > 600 + UNSEEN_MS  # so long does that undo take
        assert len(answers(pico, tmp_path)) == 300


def test_a_held_button_steps_a_number_and_stops_when_it_is_let_go(pico, playing):
    for button in ["y", *playing.press("y").way_to("item", "correct"), "a"]:
        pico.press(button)
    steps = counted(pico, tap("b", length=2500))
    pico.run(1000)
    assert steps > 15
    assert pico.panel.picture() == playing.choose("correct").press("a" + " b" * steps).image()


ERASING = b"""
from rajas_automa.storage import Storage
import rp2
save = Storage.save
def save_and_erase(self, game):
    rp2.Flash().ioctl(6, -1)  # the unused block just below the files
    return save(self, game)
Storage.save = save_and_erase
"""


@pytest.fixture
def counting(tmp_path):
    """On the test screen, which counts presses, with an erase after every redraw."""
    player = Player(tmp_path)
    player.table.volts = COMPUTER.volts
    with Pico(installed(more={"/boot.py": ERASING})) as pico:
        pico.boot()
        for name in (None, "settings", "test"):
            for button in player.way_to("item", name) if name else ["y"]:
                pico.press(button)
                player.press(button)
        pico.run(UNSEEN_MS)  # since A has brought this screen up
        yield pico, player


@pytest.mark.parametrize(
    ("erase_ms", "second", "offsets"),
    [
        (45, "b", range(1, 110, 2)),
        (45, "a", range(60, 130, 2)),
        (400, "b", [*range(21, 45, 2), 200, *range(381, 445, 4)]),
    ],
)
def test_a_tap_at_every_offset_across_a_redraw_and_an_erase(counting, erase_ms, second, offsets):
    pico, player = counting
    pico.set_erase_ms(erase_ms)
    for offset in offsets:
        # The first tap's own release moves across the start of the erase too.
        edges = tap("a", length=22 + offset % 19) + tap(second, at=offset)
        assert counted(pico, edges, look_ms=0) == 2, offset
        assert pico.panel.picture() == player.press(f"a {second}").image(), offset


def test_a_finger_that_lifts_and_taps_again_is_never_missed_for_a_collection(counting):
    pico, _ = counting
    pico.set_erase_ms(1)
    for length in range(25, 100, 4):  # across all the work that follows the first tap's screen
        edges = tap("a", length=length) + tap("a", at=length + 19, length=20)
        assert counted(pico, edges, look_ms=0) == 2, length


def test_a_second_tap_just_as_an_erase_ends(counting):
    """The first is let go just before the erase, so the timer has yet to see that."""
    pico, _ = counting
    pico.set_erase_ms(45)
    starts = 30  # after the first tap, as each round then measures it
    for hundredths in range(0, 150, 5):
        began, erases = pico.now, len(pico.flash_operations)
        edges = tap("a", length=starts - 8) + tap("a", at=starts + 45 + hundredths / 100)
        assert counted(pico, edges, look_ms=0) == 2, hundredths
        starts = pico.flash_operations[erases][0] - began


def test_presses_and_a_hold_across_the_wrap_of_ticks_ms(playing, tmp_path):
    clock = b"""
import sys, time
class Late:
    sleep_ms, ticks_add, ticks_diff = time.sleep_ms, time.ticks_add, time.ticks_diff
    def ticks_ms(now=time.ticks_ms, add=time.ticks_add):
        return add(now(), -%d)
sys.modules["time"] = Late
"""
    for wrap_after in (2, 42, 400):  # in a press's bounce, in a release's, and during a hold
        with Pico(
            installed(playing.folder, more={"/boot.py": clock % (1500 + wrap_after)})
        ) as pico:
            pico.boot().run(1500 - pico.now)
            edges = tap("a") + tap("a", at=100) + tap("y", at=200, length=700) + tap("b", at=1200)
            assert counted(pico, edges, look_ms=0) == 3
            assert answers(pico, tmp_path) == ["done", "taken"]
            assert pico.light > 0.5


def test_the_buttons_go_on_when_their_timer_stops(playing, tmp_path):
    stall = b"""
from rajas_automa.device.buttons import Buttons
wait = Buttons.wait
Buttons.wait = lambda self, ms: self.timer.deinit() or wait(self, ms)
"""
    with Pico(installed(playing.folder, more={"/boot.py": stall})) as pico:
        pico.boot()
        for button, length in (("a", 40), ("a", 300), ("y", 700), ("a", 40), ("y", 40), ("y", 40)):
            assert counted(pico, tap(button, length=length)) == 1
        assert answers(pico, tmp_path) == ["done"] * 3
        busy = pico.busy_ms
        pico.run(500)
        assert pico.busy_ms - busy < 150  # and the processor still rests
