"""`make bench-web`: how soon the page answers a press, and how soon its log answers a tap."""

import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, Page

from rajas_automa.ui.app import UNSEEN_MS

from . import web
from .browser import chromium, made_up_history, serving, steady_chance

GAMES = 1000  # in the history, while the presses are timed
# A is pressed too seldom for the game to end.
PRESSES = {"A in a game": "a" * 30, "undo": "u" * 20, "through the menu": "yxxxxxxxxy" * 4}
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

LOG_GAMES, RUNS = (100, 10_000), 9
PAUSE_MS = 500  # before each tap
# What is timed, and the part that is tapped for it. The run ends where it began, in the menu.
STEPS = [
    ("open the log", "text=History"),
    ("jump to its middle", ""),
    ("open a game", ".games ul:not(:first-of-type) button"),
    ("", "text=Change the result"),
    ("mend its result", "text={result}"),
    ("back to the list", "header button"),
    ("export", "text=Export"),
    ("", ".main"),
    ("", "header button"),
]
_TIME_A_TAP = """(part) => {
    const start = performance.now();
    if (part) part.click();
    else sheet.scrollTop = sheet.scrollHeight / 2, sheet.onscroll();
    document.body.getBoundingClientRect();
    return performance.now() - start;
}"""


def _phone(browser: Browser, url: str, games: int, density: int) -> Page:
    """On the new-game screen."""
    page = browser.new_page(
        viewport={"width": 390, "height": 844}, device_scale_factor=density, locale="en"
    )
    page.add_init_script(steady_chance(1) + made_up_history(games))
    page.goto(url)
    return page


def _time_presses(page: Page) -> None:
    page.click(".main")
    for kind, keys in PRESSES.items():
        times = []
        for key in keys:
            page.wait_for_timeout(UNSEEN_MS)
            times.append(page.evaluate(_TIME_A_PRESS, key))
        figures = [
            f"{statistics.median(column):7.1f}{statistics.quantiles(column, n=20)[18]:7.1f}"
            for column in zip(*times, strict=True)
        ]
        print(f"{kind:<20}{''.join(figures)}")


def _time_the_log(page: Page) -> None:
    page.click("header button")
    times: dict[str, list[float]] = {name: [] for name, _ in STEPS}
    for run in range(RUNS):
        for name, part in STEPS:
            page.wait_for_timeout(PAUSE_MS)
            part = part.format(result=("I won", "The Automa won")[run % 2])
            handle = page.wait_for_selector(part) if part else None
            times[name].append(page.evaluate(_TIME_A_TAP, handle))
    for name, _ in STEPS:
        if name:
            print(f"{name:<20}{statistics.median(times[name]):7.0f}{max(times[name]):7.0f}")


def main() -> None:
    with tempfile.TemporaryDirectory() as name, serving(Path(name)) as url, chromium() as browser:
        web.write(web.site(), Path(name, "page"))
        print(f"With {GAMES} games, in ms: median and 95th percentile; the same until drawn")
        with _phone(browser, url + "page/", GAMES, density=3) as page:
            _time_presses(page)
        for games in LOG_GAMES:
            print(f"The log of {games} games, in ms until stored and laid out: median and longest")
            with _phone(browser, url + "page/", games, density=1) as page:
                _time_the_log(page)


if __name__ == "__main__":
    main()
