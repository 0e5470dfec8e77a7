"""The page in the system's Chromium, served on the loopback address: for tests and pictures."""

import io
import json
import random
import shutil
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import Browser, ViewportSize, sync_playwright

from rajas_automa.rules.cards import LEVELS
from rajas_automa.rules.race import lead
from rajas_automa.storage.lines import seal
from rajas_automa.ui.app import UNSEEN_MS

from . import ROOT, web

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
# Without these, it calls its maker's servers.
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# In the pictures: the phones' width, and the taps that lead from each to the next.
_WIDTH, _GAP = 380, 24
_TAPS: list[list[str]] = [[], [".main", *["#a"] * 6], ["#y"], ["text=Correct", "text=Money"]]
_LOG_TAPS = [["header button", "text=History"], [".games button"]]


class Host(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def serving(folder: Path, host: type[Host] = Host) -> Iterator[str]:
    """Yield the folder's address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(host, directory=str(folder))) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=CHROMIUM,
            args=FLAGS,
            ignore_default_args=["--disable-back-forward-cache"],  # a phone has that cache
        )


def steady_chance(seed: int) -> str:
    """A script that makes a page deal the same cards at every run."""
    return f"""{{
        let state = {seed};
        const next = () => (state = state * 48271 % 2147483647);
        crypto.getRandomValues = (bytes) => (bytes.set(bytes.map(next)), bytes);
    }}"""


def made_up_history(games: int) -> str:
    """A script that gives a page that many games, of which three in four have your totals."""
    chance = random.Random(5)
    lines: list[object] = [{"format": 4}]
    for older in reversed(range(games)):
        key, level = [chance.getrandbits(30), chance.getrandbits(30)], chance.choice(LEVELS)
        fame, money = chance.randint(33, 40), chance.randint(55, 66)
        yours = [
            fame + chance.randint(-4, 8) - 2 * LEVELS.index(level),
            money + chance.randint(-9, 9),
        ]
        result = "won" if lead(*yours) > lead(fame, money) else "lost"
        rounds = 8 - LEVELS.index(level) + chance.randint(0, 1)
        day = date(2026, 12, 20) - timedelta(days=3 * older + chance.randint(0, 2))
        ending = [result, 0, rounds, fame, money, "automa", level, "you", 0, 0, 0, 0]
        lines.append([*key, len(lines), {"ended": [*ending, f"{day}T21:30:00+01:00"]}])
        lines += [[*key, len(lines), {"yours": yours}]] * (older % 4 != 3)
    item = json.dumps({"/saves/history.dat": b"".join(map(seal, lines)).decode()})
    return f"localStorage['rajas-automa'] ??= {json.dumps(item)};"


def picture(taps_to_each: list[list[str]], height: int, script: str = "") -> Image.Image:
    """Phones side by side."""
    shots = []
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Path(folder)) as url,
        chromium() as browser,
    ):
        web.write(web.site(), Path(folder, "page"))
        size: ViewportSize = {"width": _WIDTH, "height": height}
        page = browser.new_page(viewport=size, has_touch=True, device_scale_factor=2, locale="en")
        page.add_init_script(steady_chance(1) + script)
        page.goto(url + "page/")
        for taps in taps_to_each:
            for part in taps:
                page.wait_for_timeout(UNSEEN_MS)
                page.tap(part)
            page.wait_for_selector("body.playing")
            shots.append(Image.open(io.BytesIO(page.screenshot(animations="disabled"))))
    step = 2 * (_WIDTH + _GAP)
    sheet = Image.new("RGBA", (len(shots) * step - 2 * _GAP, 2 * height))
    outline = Image.new("L", shots[0].size)
    ImageDraw.Draw(outline).rounded_rectangle((0, 0, *outline.size), 48, 255)
    for at, shot in enumerate(shots):
        sheet.paste(shot, (at * step, 0), outline)
    return sheet.reduce(2)


if __name__ == "__main__":
    picture(_TAPS, 700).save(ROOT / "docs/pictures/web.png", optimize=True)
    picture(_LOG_TAPS, 780, made_up_history(30)).save(ROOT / "docs/pictures/log.png", optimize=True)
