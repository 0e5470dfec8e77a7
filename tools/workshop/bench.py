"""`make bench`: the firmware's speed, wear and memory on the emulated Pico."""

import argparse
import math
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from operator import sub
from pathlib import Path
from statistics import mean, median

from rajas_automa.device.displays import DISPLAYS
from rajas_automa.rules import Game
from rajas_automa.storage import Storage
from rajas_automa.ui.draw.pack import languages

from .emulator.pico import Pico, installed, on_device
from .player import Player

HOLD_MS, TAP_MS = 600, 40
USUAL, LONG = 55, 550  # answers
SCRATCH = tempfile.TemporaryDirectory()


def _player(earlier_games: int = 12, width: int = 240) -> Player:
    """An owner who has changed a setting and has played before."""
    folder = Path(tempfile.mkdtemp(dir=SCRATCH.name))
    storage = Storage(str(folder))
    for seed in range(earlier_games):
        game = Game(seed)
        game.answer("you-crossed")
        game.answer("won")
        storage.save(game)
    storage.save(None)
    return Player(folder, width, brightness=60)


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
    yield from _steps(player, "y help a a y round y correct y y")
    yield from player.usual_game(USUAL)
    yield from later
    yield from player.usual_ending()
    yield from _steps(player, "a")


def _whole_games(display: str) -> dict[str, float]:
    """The worst of three games in a row, from a power-up."""
    width = DISPLAYS[display].width
    player, games, wear = _player(width=width), [], []
    with Pico(installed(player.folder, display), display) as pico:
        pico.boot()
        for _ in range(3):
            before = _erases(pico)
            times = [start_game(pico, player)]
            times += [timed(pico, button) for button in _game_with_menus(player)]
            games.append(times)
            wear.append((_erases(pico) - before) / len(times))
        sending = map(sub, pico.panel.frames, pico.panel.first_pixels)
    return {
        f"{width}x240: {name}": figure
        for name, figure in {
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
    with Pico(installed(player.folder)) as pico:
        figures = {"power-on to the screen (ms)": pico.boot().panel.frames[0]}
        figures["undo (ms)"] = timed(pico, "hold")
        player.press("hold")
        before, times = _erases(pico), [timed(pico, b) for b in player.usual_game(answers + 38)]
        figures["press, mean of the next 39 (ms)"] = mean(times)
        figures["erases a press over those"] = (_erases(pico) - before) / len(times)
    where = f"answer {answers}" + f", {earlier_games} games played" * (earlier_games > 12)
    return {f"{where}: {name}": figure for name, figure in figures.items()}


def _sync() -> float:
    """From mpremote's first byte to the game's screen, with one setting to send."""
    player, folder = _player(50).press("a"), Path(SCRATCH.name, "sync")
    list(player.usual_game())
    folder.mkdir()
    (folder / "settings.toml").write_text('language = "it"')
    with Pico(installed(player.folder)) as pico:
        started = pico.boot().now
        command = [sys.executable, "-m", "rajas_automa_tools", "sync", str(folder)]
        subprocess.run([*command, "--port", pico.serve()], check=True, stdout=subprocess.DEVNULL)
        pico.run_until(lambda: len(pico.panel.frames) > 2)  # the second says that it has stopped
        return pico.panel.frames[2] - started


def free_heap(games: int) -> list[int]:
    """The least that is free in each game, on 320x240 and from a Pico W's heap.

    Each of the first games is in another language, with a walk through the other menus in it.
    """
    player, least = _player(width=320), []
    heap = {"/boot.py": on_device("pico_w_heap.py") + b"MeasuringDisplay.frames_left = 1"}
    with Pico(installed(player.folder, "pimoroni-2.0", heap), "pimoroni-2.0") as pico:
        pico.boot()
        others = [language for language in languages() if language != "en"] + ["en"]
        for number in range(games):
            pico.serial = ""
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
    yield from _steps(player, "y history a a y y y about a a a settings board y")
    yield from _steps(player, f"choice.language language.{language} y y y")
    assert not player.in_menu


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2, help="for the heap; each takes about 15 s")
    games = parser.parse_args().games

    def show(figures: dict[str, float]) -> None:
        for name, figure in figures.items():
            print(f"{name:<72}{figure:8.{2 if figure < 1 else 1}f}", flush=True)

    print("An emulated Pico at 125 MHz, with flash cache misses, SPI gaps and 45 ms an erase")
    show(_whole_games("waveshare-1.3"))
    show(_whole_games("pimoroni-2.0"))
    show(_at(USUAL))
    show(_at(LONG))
    show(_at(USUAL, earlier_games=1000))
    show({"a usual sync (ms)": _sync()})
    least = [free / 1000 for free in free_heap(games)]
    show({f"free heap, 320x240, Pico W: least in {games} games (kB)": min(least)})
    if tenth := games // 10:
        show({"  least in the second tenth of them (kB)": min(least[tenth : 2 * tenth])})
        show({"  least in the last tenth (kB)": min(least[-tenth:])})


if __name__ == "__main__":
    main()
