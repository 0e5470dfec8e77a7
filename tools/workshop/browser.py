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
from playwright.sync_api import Browser, sync_playwright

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
# In the picture: the place that each phone shows, its size, and where it stands.
PHONES = (("Harbour", 380, 700, 0, 0), ("Market", 740, 360, 410, 170))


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
    """A phone upright and on its side, some turns into a game."""
    sheet = Image.new("RGBA", (2 * 1150, 2 * 700))
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Path(folder)) as url,
        chromium() as browser,
    ):
        web.write(web.site(), Path(folder, "page"))
        page = browser.new_page(has_touch=True, device_scale_factor=2, locale="en")
        page.add_init_script(steady_chance(1))
        page.goto(url + "page/")
        page.tap("#sheet .main")
        for place, width, height, left, top in PHONES:
            page.set_viewport_size({"width": width, "height": height})
            while place not in page.get_by_role("status").inner_text():
                page.wait_for_timeout(UNSEEN_MS)
                page.tap("#a")
            shot = Image.open(io.BytesIO(page.screenshot(animations="disabled")))
            outline = Image.new("L", shot.size)
            ImageDraw.Draw(outline).rounded_rectangle((0, 0, *shot.size), 48, 255)
            sheet.paste(shot, (2 * left, 2 * top), outline)
    return sheet.reduce(2)


if __name__ == "__main__":
    picture().save(ROOT / "docs/pictures/web.png", optimize=True)
