"""`make bench-history`: the memory and time that sync needs for many games, or a large file."""

import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from rajas_automa.rules import Game
from rajas_automa.storage import Storage
from rajas_automa.storage.lines import seal
from rajas_automa_tools.files.disk import MEGABYTE
from rajas_automa_tools.files.game_cells import COLUMNS
from rajas_automa_tools.sync.history_file import LARGEST

_chance = random.Random(1)


def _game(spelling: str = "{}", note: str = "") -> str:
    seed, game_id = (spelling.format(_chance.getrandbits(30)) for _ in range(2))
    return f"hard,you,no,published,0,0,8,35,52,won,0,{seed},{game_id},,,,{note}\r\n"


# One emoji anywhere makes Python keep four bytes for every letter of the file.
ROWS: dict[str, Callable[[], str]] = {
    "games": _game,
    "games, rounded ids, notes with emoji": lambda: _game("{:.2E}", '"so close,\n🐘"'),
    "a spreadsheet's empty rows": lambda: "," * len(COLUMNS) + "\r\n",
    "empty lines": lambda: "\r\n",
}


def write_history(path: Path, row: Callable[[], str], size: int) -> None:
    with path.open("wb") as file:
        file.write(",".join([*COLUMNS, "note\r\n"]).encode())
        while file.tell() < size - 1000:
            file.write(row().encode())


def _timed(home: str, says: str) -> tuple[float, float]:
    """The seconds and the most megabytes of a sync with the saves in that folder."""
    command = [sys.executable, "-m", "rajas_automa_tools", "sync", home, "--this-computer"]
    started, environment = time.monotonic(), os.environ | {"XDG_DATA_HOME": home}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as sync:
        assert sync.stdout and says in sync.stdout.read()
        usage = os.wait4(sync.pid, 0)[2]
    return time.monotonic() - started, usage.ru_maxrss * 1024 / MEGABYTE


def _sync(row: Callable[[], str], size: int) -> tuple[float, float]:
    """One that adds a game, and so rewrites the file."""
    with tempfile.TemporaryDirectory() as home:
        _timed(home, "Synced")
        game = Game(1)
        for answer in ("you-crossed", "won"):
            game.answer(answer)
        Storage(f"{home}/rajas-automa").save(game)
        write_history(Path(home, "history.csv"), row, size)
        return _timed(home, "(new results: 1)")


def _long_history(games: int) -> None:
    """In the format of release 1.2.0, which takes the most work."""
    ending = ["won", "medium", "you", False, False, 0, 0, 8, 35, 52, 0]
    with tempfile.TemporaryDirectory() as home:
        Path(home, "rajas-automa").mkdir()
        with Path(home, "rajas-automa/history.dat").open("wb") as file:
            file.write(seal({"format": 3}))
            for game_id in _chance.sample(range(1 << 30), games):
                file.write(seal([game_id, *ending, _chance.getrandbits(30), None, None, False]))
        figures = {"the first sync": _timed(home, f"(new results: {games})")}
        figures["the next"] = _timed(home, "Nothing to move")
        csv = Path(home, "history.csv")
        csv.write_text(re.sub(r"\d+(?=,,,$)", _rounded, csv.read_text(), flags=re.M))
        figures["the next, with every id rounded"] = _timed(home, "spoilt")
    for name, (seconds, most) in figures.items():
        print(f"{games} games, {name}: {seconds:.1f} s, {most:.0f} MB", flush=True)


def _rounded(number: re.Match[str]) -> str:
    return f"{int(number[0]):.2E}"


def main() -> None:
    if sys.platform != "linux":
        sys.exit("This needs Linux, where XDG_DATA_HOME keeps it away from your own saves.")
    seconds, least = _sync(_game, 0)
    print(f"With no rows, the command takes {seconds:.1f} s and {least:.0f} MB.")
    for name, row in ROWS.items():
        for size in (5, 15, LARGEST // MEGABYTE):
            seconds, most = _sync(row, size * MEGABYTE)
            print(
                f"{name:<40}{size:3} MB: {seconds:5.1f} s, {seconds / size:.2f} s a MB;"
                f"{most:4.0f} MB, {(most - least) / size:.1f} times the file above that",
                flush=True,
            )
    _long_history(50_000)


if __name__ == "__main__":
    main()
