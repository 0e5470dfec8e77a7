"""The page in the system's Chromium, served on the loopback address: for its tests and picture."""

import io
import shutil
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import Browser, ViewportSize, sync_playwright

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
# In the picture: the phones' size, and the taps that lead from each to the next.
_WIDTH, _HEIGHT, _GAP = 380, 700, 24
_TAPS: list[list[str]] = [[], [".main", *["#a"] * 6], ["#y"], ["text=Correct", "text=Money"]]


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


def picture() -> Image.Image:
    """Four phones: before a game, some turns into it, in its menu, and at a correction."""
    shots = []
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Path(folder)) as url,
        chromium() as browser,
    ):
        web.write(web.site(), Path(folder, "page"))
        size: ViewportSize = {"width": _WIDTH, "height": _HEIGHT}
        page = browser.new_page(viewport=size, has_touch=True, device_scale_factor=2, locale="en")
        page.add_init_script(steady_chance(1))
        page.goto(url + "page/")
        for taps in _TAPS:
            for part in taps:
                page.wait_for_timeout(UNSEEN_MS)
                page.tap(part)
            page.wait_for_selector("body.playing")
            shots.append(Image.open(io.BytesIO(page.screenshot(animations="disabled"))))
    step = 2 * (_WIDTH + _GAP)
    sheet = Image.new("RGBA", (len(shots) * step - 2 * _GAP, 2 * _HEIGHT))
    outline = Image.new("L", shots[0].size)
    ImageDraw.Draw(outline).rounded_rectangle((0, 0, *outline.size), 48, 255)
    for at, shot in enumerate(shots):
        sheet.paste(shot, (at * step, 0), outline)
    return sheet.reduce(2)


if __name__ == "__main__":
    picture().save(ROOT / "docs/pictures/web.png", optimize=True)
