"""Part of `make bench-web`: how soon the page's log answers, with few games and with very many."""

import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import Page

from . import web
from .browser import chromium, made_up_history, serving

GAMES, RUNS = (100, 10_000), 9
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


def _times(page: Page) -> dict[str, list[float]]:
    times: dict[str, list[float]] = {name: [] for name, _ in STEPS}
    for run in range(RUNS):
        for name, part in STEPS:
            page.wait_for_timeout(PAUSE_MS)
            part = part.format(result=("I won", "The Automa won")[run % 2])
            handle = page.wait_for_selector(part) if part else None
            times[name].append(page.evaluate(_TIME_A_TAP, handle))
    return times


def main() -> None:
    with tempfile.TemporaryDirectory() as name, serving(Path(name)) as url, chromium() as browser:
        web.write(web.site(), Path(name, "page"))
        print("In ms, until it is stored and laid out: the median and the longest")
        for games in GAMES:
            page = browser.new_page(viewport={"width": 390, "height": 844}, locale="en")
            page.add_init_script(made_up_history(games))
            page.goto(url + "page/")
            page.click("header button")
            for step, times in _times(page).items():
                if step:
                    print(f"{games:>6} {step:<20}{statistics.median(times):7.0f}{max(times):7.0f}")
            page.close()


if __name__ == "__main__":
    main()
