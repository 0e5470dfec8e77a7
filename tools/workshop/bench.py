"""`make bench`: the firmware's speed, wear and memory on an emulated Pico with a Pico W's heap."""

import argparse
import math
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from operator import sub
from pathlib import Path
from statistics import mean, median

from rajas_automa.displays import DISPLAYS
from rajas_automa.rules import Game
from rajas_automa.storage import Storage
from rajas_automa.ui.draw.pack import languages

from .emulator.pico import (
    OLDER_UF2,
    Pico,
    Supply,
    installed,
    on_device,
    which_micropython,
    with_older_micropython,
)
from .player import Player

HOLD_MS, TAP_MS = 600, 40
USUAL, LONG = 55, 550  # answers
SCRATCH = tempfile.TemporaryDirectory()
COUNT_STARTS_MS = 500  # the gadget counts its history once no press has come for this long


def _pico_w(player: Player, display: str = "waveshare-1.3", more_boot: bytes = b"") -> Pico:
    """The slowest board, since it has the least memory and so collects its garbage most often."""
    boot = {"/boot.py": on_device("pico_w_heap.py") + more_boot}
    return Pico(installed(player.folder, display, boot), display)


def _player(earlier_games: int = 12, width: int = 240) -> Player:
    """An owner who has played before, at a pace that lets a game last for USUAL answers."""
    folder = Path(tempfile.mkdtemp(dir=SCRATCH.name))
    storage = Storage(str(folder))
    for seed in range(earlier_games):
        game = Game(seed)
        game.answer("you-crossed")
        game.answer("won")
        storage.save(game)
    storage.save(None)
    return Player(folder, width, level="easy", handicap_fame=-1, handicap_money=-1)


def start_game(pico: Pico, player: Player) -> float:
    latency = timed(pico, "a")
    deal_the_same(pico, player)
    return latency


def deal_the_same(pico: Pico, player: Player) -> None:
    """Start a game on the host with the cards of the one just started on the Pico."""
    with tempfile.TemporaryDirectory() as folder:
        game = Storage(str(pico.copy_saves(Path(folder)))).saved_game.load()
    assert game
    player.table.next_seed = game.setup.seed
    player.press("a")


def timed(pico: Pico, button: str) -> float:
    """From the edge that acts to the last pixel. For Y that is its release, or the hold's end."""
    pico.look()
    edge, frames = pico.now + {"y": TAP_MS, "hold": HOLD_MS}.get(button, 0), len(pico.panel.frames)
    pico.press(button, TAP_MS)
    assert len(pico.panel.frames) == frames + 1, f"{button} gave no screen, or two"
    return pico.panel.frames[-1] - edge


def _erases(pico: Pico) -> int:
    return sum(kind == "erase" for _, kind in pico.flash_operations)


def _percentile(times: list[float], share: float) -> float:
    return sorted(times)[math.ceil(share * len(times)) - 1]


def _game_with_menus(player: Player, later: Iterable[str] = ()) -> Iterator[str]:
    """From the start screen to the next new-game screen, with the game's menus half way."""
    yield from player.usual_game(USUAL // 2)
    yield from _steps(player, "y help")
    while player.in_menu:  # a score with a bonus has one more page of help
        yield from _steps(player, "a")
    yield from _steps(player, "y round y correct y y")
    yield from player.usual_game(USUAL)
    yield from later
    yield from player.usual_ending()
    yield from _steps(player, "a")


def _plays_on_a(player: Player) -> bool:
    return bool(player.table.game) and not player.in_menu and "done" in player.view.offered


def _whole_games(display: str) -> dict[str, float]:
    """The worst of three games in a row, from a power-up."""
    width = DISPLAYS[display].width
    player, games, turns, wear = _player(width=width), [], [], []
    with _pico_w(player, display) as pico:
        pico.boot()
        for _ in range(3):
            before = _erases(pico)
            times, of_a = [start_game(pico, player)], []
            could_play = True
            for button in _game_with_menus(player):
                times.append(timed(pico, button))
                if could_play and button == "a":
                    of_a.append(times[-1])
                could_play = _plays_on_a(player)
            games.append(times)
            turns.append(of_a)
            wear.append((_erases(pico) - before) / len(times))
        sending = map(sub, pico.panel.frames, pico.panel.first_pixels)
    return {
        f"{width}x240: {name}": figure
        for name, figure in {
            "A in a game, 95th percentile (ms)": max(_percentile(times, 0.95) for times in turns),
            "press, 95th percentile (ms)": max(_percentile(times, 0.95) for times in games),
            "press, median (ms)": max(map(median, games)),
            "press, slowest (ms)": max(map(max, games)),
            "from the first pixel to the last, median (ms)": median(sending),
            "erases a press": max(wear),
        }.items()
    }


def _at(answers: int, earlier_games: int = 12) -> dict[str, float]:
    player = _player(earlier_games).press("a")
    list(player.usual_game(answers))
    with _pico_w(player) as pico:
        figures = {"power-on to the screen (ms)": pico.boot().panel.frames[0]}
        figures["undo (ms)"] = timed(pico, "hold")
        player.press("hold")
        before, times = _erases(pico), [timed(pico, b) for b in player.usual_game(answers + 38)]
        figures["press, mean of the next 39 (ms)"] = mean(times)
        figures["erases a press over those"] = (_erases(pico) - before) / len(times)
    where = f"answer {answers}" + f", {earlier_games} games played" * (earlier_games > 12)
    return {f"{where}: {name}": figure for name, figure in figures.items()}


def _overruling() -> dict[str, float]:
    """The usual game has none, and it is the one press that draws a whole score at once."""
    player = _player().press("a")
    while not player.view.has_crossed:
        player.press("a")
    with _pico_w(player) as pico:
        return {'"not on my board" (ms)': timed(pico.boot(), "b")}


def _history_at_once(games: int) -> dict[str, float]:
    """History is asked for before any game has been counted."""
    player = _player(games)
    with _pico_w(player) as pico:
        pico.boot()
        times = [timed(pico, button) for button in _steps(player, "y history")]
    return {f"{games} games played: History, straight after power-on (ms)": times[-1]}


def _while_counting(games: int) -> dict[str, float]:
    """Each press comes while the history is being counted."""
    player, times = _player(games).press("a"), []
    with _pico_w(player) as pico:
        pico.boot()
        for press in range(20):
            pico.run(COUNT_STARTS_MS + 100 + press)
            times.append(timed(pico, "a"))
    return {f"{games} games played: A while they are counted, slowest of 20 (ms)": max(times)}


def awake_in_the_dark(pico: Pico, ms: float) -> float:
    """The percentage of that time in which the processor's clocks are not stopped."""
    pico.run_until(lambda: not pico.panel.awake, 70_000)
    pico.run(200)
    before = pico.nap_ms
    pico.run(ms)
    return 100 - 100 * (pico.nap_ms - before) / ms


def _dark_on_a_cell() -> dict[str, float]:
    player = Player(Path(SCRATCH.name, "dark"), sleep_minutes=1).press("a a")
    flash = installed(player.folder, more={"/boot.py": on_device("pico_w_heap.py")})
    flashes, figures = {"": flash}, {}
    if OLDER_UF2.exists():
        flashes[", on the older MicroPython"] = with_older_micropython(flash)
    for which, contents in flashes.items():
        with Pico(contents, supply=Supply(3.8)) as pico:
            name = f"dark on a cell{which}: awake, of ten minutes (%)"
            figures[name] = awake_in_the_dark(pico.boot(), 600_000)
    return figures


def _sync() -> float:
    """From mpremote's first byte to the game's screen, with one setting to send."""
    player, folder = _player(50).press("a"), Path(SCRATCH.name, "sync")
    list(player.usual_game())
    folder.mkdir()
    (folder / "settings.toml").write_text('language = "it"')
    with _pico_w(player) as pico:
        started = pico.boot().now
        command = [sys.executable, "-m", "rajas_automa_tools", "sync", str(folder)]
        subprocess.run([*command, "--port", pico.serve()], check=True, stdout=subprocess.DEVNULL)
        pico.run_until(lambda: len(pico.panel.frames) > 2)  # the second says that it has stopped
        return pico.panel.frames[2] - started


def free_heap(games: int) -> list[int]:
    """The least that is free in each game, on 320x240.

    Each of the first games is in another language, with a walk through the other menus in it.
    """
    player, least = _player(width=320), []
    measure = on_device("free_heap.py") + b"MeasuringDisplay.frames_left = 1"
    with _pico_w(player, "pimoroni-2.0", measure) as pico:
        pico.boot()
        others = [language for language in languages() if language != "en"] + ["en"]
        for number in range(games):
            pico.serial = ""
            pico.run(COUNT_STARTS_MS + 20)
            pico.rest()
            pico.press("a")
            deal_the_same(pico, player)
            walks = number < len(others)
            for button in _game_with_menus(player, _walk(player, others[number]) if walks else ()):
                pico.press(button)
            for button in _guide(player) if walks else ():
                pico.press(button)
            least.append(min(map(int, pico.serial.split())))
        saves = Storage(str(pico.copy_saves(Path(SCRATCH.name, "heap"))))
        assert saves.history.tally() == player.storage.history.tally(), "a game went wrong"
        assert not any("error" in path for path in pico.files())
    return least


def _steps(player: Player, steps: str) -> Iterator[str]:
    """Press and yield the buttons for these: A, Y, or a line of a menu by its name."""
    for step in steps.split():
        section, _, name = step.rpartition(".")
        for button in [step] if step in ("a", "y") else player.way_to(section or "item", name):
            player.press(button)
            yield button


def _guide(player: Player) -> Iterator[str]:
    yield from _steps(player, "guide")
    while player.in_menu:
        yield from _steps(player, "a")


def _walk(player: Player, language: str) -> Iterator[str]:
    """From a game's screen and back to it."""
    yield from _steps(player, "y history a a y y y about a a a settings")
    yield from _steps(player, f"choice.language language.{language} y y y")
    assert not player.in_menu


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2, help="for the heap; each takes about 20 s")
    games = parser.parse_args().games

    def show(figures: dict[str, float]) -> None:
        for name, figure in figures.items():
            print(f"{name:<72}{figure:8.{2 if figure < 1 else 1}f}", flush=True)

    print(which_micropython(), "It has 125 MHz, and a Pico W's heap of 201,280 bytes.", sep="\n")
    show(_whole_games("waveshare-1.3"))
    show(_whole_games("pimoroni-2.0"))
    show(_overruling())
    show(_at(USUAL))
    show(_at(LONG))
    show(_at(USUAL, earlier_games=2000))
    show(_while_counting(2000))
    show(_history_at_once(200))
    show(_dark_on_a_cell())
    show({"a usual sync (ms)": _sync()})
    least = [free / 1000 for free in free_heap(games)]
    show({f"free heap, 320x240: least in {games} games (kB)": min(least)})
    later = least[len(languages()) :]  # those without a walk through the menus
    if half := len(later) // 2:
        show({f"  least in the {half} games after the walks (kB)": min(later[:half])})
        show({f"  least in the last {half} (kB)": min(later[-half:])})


if __name__ == "__main__":
    main()
