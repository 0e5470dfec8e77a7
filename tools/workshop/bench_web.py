"""`make bench-web`: how soon the page answers a press, side by side with release 1.1.0's."""

import io
import json
import os
import statistics
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, Page

from rajas_automa.ui.app import UNSEEN_MS

from . import ROOT, web
from .browser import chromium, serving, steady_chance

RELEASE, GAMES = "881293b", 1000
# A 41st answer would bring the Automa's markers together, where the two releases part ways.
PRESSES = {"A in a game": "a" * 40, "undo": "u" * 20, "through the menu": "yxxxxxxxxy" * 4}
_PLAY_GAMES = f"""
from rajas_automa.rules import Game
from rajas_automa.storage import Storage
storage = Storage("saves")
for seed in range({GAMES}):
    game = Game(seed)
    game.answer("you-crossed"), game.answer("won")
    storage.save(game)
storage.save(Game(1))
"""
# Until the page has stored the press and laid the screen out, and until that frame is drawn.
_TIME_A_PRESS = """async (key) => {
    await new Promise(requestAnimationFrame), await new Promise((done) => setTimeout(done));
    const start = performance.now();
    for (const type of ["keydown", "keyup"]) {
        document.body.dispatchEvent(new KeyboardEvent(type, { key, bubbles: true }));
    }
    document.body.getBoundingClientRect();
    const answered = performance.now();
    await new Promise(requestAnimationFrame), await new Promise(requestAnimationFrame);
    return [answered - start, performance.now() - start];
}"""


def released(folder: Path) -> Path:
    """Build that release's page with its own code, and play its games. Return the site."""
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
    tarfile.open(fileobj=io.BytesIO(archive)).extractall(folder)  # noqa: SIM115
    modules = web.MICROPYTHON.parents[1]
    (folder / modules.relative_to(ROOT)).symlink_to(modules)
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(["firmware", "tools"])}
    for task in (["-m", "workshop.web"], ["-c", _PLAY_GAMES]):
        subprocess.check_output([sys.executable, *task], cwd=folder, env=environment)
    return folder / "build/web"


def _phone(browser: Browser, url: str, item: str) -> Page:
    page = browser.new_page(viewport={"width": 390, "height": 844}, device_scale_factor=3)
    page.add_init_script(steady_chance(1) + f"localStorage['rajas-automa'] = {json.dumps(item)}")
    page.goto(url)
    page.wait_for_selector("body.playing")
    return page


def main() -> None:
    with tempfile.TemporaryDirectory() as name, serving(Path(name)) as url, chromium() as browser:
        folder = Path(name)
        released(folder).rename(folder / "1.1.0")
        web.write(web.site(), folder / "now")
        saves = (folder / "saves").iterdir()
        item = json.dumps({f"/saves/{file.name}": file.read_text() for file in saves})
        pages = {build: _phone(browser, f"{url}{build}/", item) for build in ("1.1.0", "now")}
        print(f"With {GAMES} games, in ms: median and 95th percentile; the same until drawn")
        for kind, keys in PRESSES.items():
            times: dict[str, list[list[float]]] = {build: [] for build in pages}
            for key in keys:
                for build, page in pages.items():  # in turn, so that both meet the same load
                    page.wait_for_timeout(UNSEEN_MS)
                    times[build].append(page.evaluate(_TIME_A_PRESS, key))
            for build in pages:
                figures = [
                    figure
                    for column in zip(*times[build], strict=True)
                    for figure in (
                        statistics.median(column),
                        statistics.quantiles(column, n=20)[18],
                    )
                ]
                print(f"{kind:<18}{build:<6}" + "".join(f"{figure:7.1f}" for figure in figures))


if __name__ == "__main__":
    main()
