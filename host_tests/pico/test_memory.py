"""Every stated limit, on the wide display and from a Pico W's heap."""

import re

import pytest

from rajas_automa.rules import Game
from rajas_automa.rules.game import MOST_ANSWERS
from rajas_automa.storage import Storage, saved_game
from rajas_automa.storage.saved_game import options_of
from rajas_automa.storage.settings import save_deck
from storage.saves import LARGEST_DECK, finished, rewrite
from support import filled, stored
from workshop.emulator.pico import Pico, installed, on_device
from workshop.player import WIDE, Player

pytestmark = pytest.mark.pico
DISPLAY = "pimoroni-2.0"
PRINT_ERRORS = b"""
from rajas_automa.storage.files import Folder
Folder.save_trace = print  # which works on a full flash too
"""
MEMORY_INFO = b"""
import micropython
print = lambda _: micropython.mem_info()
"""
TO_OPEN_A_FILE = 1152  # bytes, in one piece


@pytest.fixture
def saves(tmp_path):
    """With 60 cards."""
    save_deck(Storage(str(tmp_path / "saves")).folder, LARGEST_DECK)
    return tmp_path / "saves"


def long_game(answers):
    game = Game(1, deck=LARGEST_DECK)
    for number in range(answers):
        game.answer("taken" if number % 5 == 0 and "taken" in game.offered() else "done")
    return game


def save_at(saves, answers):
    """With the last two as steps."""
    storage, game = Storage(str(saves)), long_game(answers - 2)
    for _ in range(2):
        storage.save(game)
        game.answer("done")
    storage.save(game)


def tear(path):
    path.write_bytes(path.read_bytes() + b"torn")


def flash_of(saves, more_boot=b""):
    boot = on_device("pico_w_heap.py") + on_device("free_heap.py") + PRINT_ERRORS
    return installed(saves, DISPLAY, {"/boot.py": boot + more_boot})


def follow(pico, buttons):
    for button in buttons:
        pico.press(button)


def press(player, buttons):
    player.press(buttons)
    return buttons.split()


def check(pico, player=None):
    assert "Traceback" not in pico.serial, pico.serial[:2000]
    if player:
        assert pico.panel.picture() == player.image()
    print("The least that was free:", min(map(int, pico.serial.split())))  # shown by pytest -rP


def without_room(player):
    """Let it show the screens of a Pico whose flash is full."""
    player.storage.save = lambda _: False
    return player


def test_a_second_game_starts(saves, tmp_path):
    save_at(saves, 15)
    flash, player = flash_of(saves), Player(saves, WIDE)
    with Pico(flash, DISPLAY) as pico:
        follow(pico.boot(), player.usual_game(20))
        follow(pico, player.usual_ending())
        check(pico, player)
        follow(pico, "aaa")
        check(pico)
        record, _, history, _ = stored(pico.copy_saves(tmp_path / "after"))
    assert (record[1], len(history)) == (["done"], 1)


def after_2000_games(saves):
    """The first half are from release 1.2.0. Of the rest, some were undone and some mended."""
    old = ["won", "medium", "you", False, False, 0, 0, 8, 35, 52, 0, 1 << 29, None, None, False]
    lines = [[saved_game.random_number(), *old] for _ in range(1000)]
    rewrite(saves / "history.dat", [{"format": 3}, *lines])
    history = Storage(str(saves)).history
    for number in range(1000):
        history.record(game_id := saved_game.random_number(), game := finished())
        for answer in ("undo", "won") if number % 5 == 0 else ():
            game.answer(answer)
            history.record(game_id, game)
        if number % 3 == 0:
            history.mend(history.played(game_id, game), yours=[40, 70])
        history.save()
    save_at(saves, 250)


def test_a_count_of_2000_games_needs_little_memory_and_leaves_room_to_open_a_file(saves):
    after_2000_games(saves)
    flash, player = flash_of(saves, MEMORY_INFO), Player(saves, WIDE)
    with Pico(flash, DISPLAY) as pico:
        follow(pico.boot(), player.usual_game(252))
        pico.serial = ""
        for button in player.usual_game(272):
            pico.press(button)
            pico.run(1300)  # in which it counts a tenth of the games or so
        assert "Traceback" not in pico.serial
    sizes = re.findall(r"free: (\d+).*?max free sz: (\d+)", pico.serial, re.DOTALL)
    free, largest = [int(size) for size, _ in sizes], [16 * int(blocks) for _, blocks in sizes]
    print(
        "The least that was free, and the smallest of the largest pieces:", min(free), min(largest)
    )
    assert min(free) > free[0] - 6000
    assert min(largest) > 4 * TO_OPEN_A_FILE  # a bare fit would be luck


def test_2000_games_are_counted_during_a_long_game_with_the_largest_deck(saves):
    after_2000_games(saves)
    flash, player = flash_of(saves), Player(saves, WIDE)
    with Pico(flash, DISPLAY) as pico:
        follow(pico.boot(), player.usual_game(255))
        follow(pico, player.usual_ending())
        follow(pico, press(player, "y"))
        follow(pico, press(player, " ".join(player.way_to("item", "history"))))
        check(pico, player)
        assert "2001 of 2001" in player.says() and "own deck: 1" in player.says()
        follow(pico, press(player, "a"))
        check(pico, player)


def test_a_full_flash_at_answer_250(saves):
    save_at(saves, 250)
    flash, player = filled(flash_of(saves)), Player(saves, WIDE)
    with Pico(flash, DISPLAY) as pico:
        follow(pico.boot(), without_room(player).usual_game(268))  # past joining the steps
        check(pico, player)
    assert "Not saved!" in player.says()


def test_the_record_grows_past_512_answers(saves):
    save_at(saves, 511)
    flash, player = flash_of(saves), Player(saves, WIDE)
    with Pico(flash, DISPLAY) as pico:
        follow(pico.boot(), player.usual_game(514))
        check(pico, player)


def test_an_undo_at_answer_900(saves):
    save_at(saves, 900)
    flash, player = flash_of(saves), Player(saves, WIDE)
    with Pico(flash, DISPLAY) as pico:
        follow(pico.boot(), press(player, "hold a hold"))
        check(pico, player)


def test_a_power_up_at_answer_1000_with_torn_steps(saves):
    save_at(saves, MOST_ANSWERS)
    tear(saves / "steps.dat")  # so that the whole game is also written anew
    flash, player = flash_of(saves), Player(saves, WIDE)
    for buttons in (press(player, "a hold"), []):
        with Pico(flash, DISPLAY) as pico:
            follow(pico.boot(), buttons)
            check(pico, player if buttons else Player(saves, WIDE))
            flash = pico.flash()


@pytest.mark.parametrize("version", [1, 2])
def test_every_limit_at_once(saves, version):
    storage = Storage(str(saves))
    for number in range(40):
        storage.history.record(number, finished())
    storage.save(game := long_game(MOST_ANSWERS - 1))
    if version == 1:  # in one line of 11 kB
        snapshot = dict(id=1, setup=options_of(game), answers=game.answers, undos=0, step=1)
        rewrite(saves / "game.dat", [{"format": 1}, snapshot | {"totals": game.totals()}])
    save_deck(storage.folder, LARGEST_DECK[::-1])  # synced during the game, so there are two
    (saves / "steps.dat").write_bytes(b"~" * 30_000)
    tear(saves / "history.dat")
    flash, player = filled(flash_of(saves)), without_room(Player(saves, WIDE))
    with Pico(flash, DISPLAY) as pico:
        before = pico.files()
        pico.boot().run(1500)  # in which it counts the history, and finds its damage
        player.storage.history.tally()
        follow(pico, press(player, "a"))
        while player.in_menu:  # the notices
            follow(pico, press(player, "a"))
        follow(pico, press(player, "a hold a"))
        follow(pico, player.usual_ending())
        check(pico, player)
        follow(pico, "aaa")
        check(pico)
        assert pico.files() == before
