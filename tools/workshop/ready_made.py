"""`make ready-made`: a UF2 file for each build on a Pico H, and the site's page that offers them.

They stand apart from the app, which neither keeps them for offline use nor counts their size.
"""

import argparse
import string
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from rajas_automa.displays import DISPLAYS

from . import web
from .assets import outlines
from .player import Player


class Build(NamedTuple):
    name: str
    display: str  # as --display has it
    product: str
    inches: float  # the picture's diagonal, as it is sold
    picture_mm: float  # its width
    about: str

    @property
    def file(self) -> str:
        return f"rajas-automa-{self.display}.uf2"


# As in hardware/README.md. We recommend the first.
BUILDS = (
    Build(
        "Pocket",
        "waveshare-1.3",
        "Waveshare Pico-LCD-1.3",
        1.3,
        23.4,
        "To keep at your elbow. It has a case to print, and takes a battery.",
    ),
    Build(
        "Between",
        "waveshare-2.0",
        "Waveshare Pico-LCD-2",
        2,
        40.8,
        "A wider picture, with a key at each corner.",
    ),
    Build(
        "Table",
        "pimoroni-2.8",
        "Pimoroni Pico Display Pack 2.8",
        2.8,
        57.6,
        "The largest picture, to read from a chair.",
    ),
)


def _write_uf2(build: Build, folder: Path, micropython: Path | None) -> None:
    flags = ["--display", build.display, "--board", "pico", "-o", str(folder / build.file)]
    if micropython:
        flags += ["--micropython", str(micropython)]
    image = [sys.executable, "-m", "rajas_automa_tools", "image", *flags]
    if status := subprocess.call(image, stdout=subprocess.DEVNULL):
        sys.exit(status)  # it has said why
    print(folder / build.file)


def _write_picture(build: Build, folder: Path) -> None:
    with tempfile.TemporaryDirectory() as saves:
        player = Player(Path(saves), DISPLAYS[build.display].width).press("a a")
        player.image().save(folder / f"{build.display}.png", optimize=True)


def _card(build: Build, with_file: bool) -> str:
    scale = build.picture_mm / max(other.picture_mm for other in BUILDS)
    if with_file:
        offer = f'<a href="{build.file}" download>Download for {build.name}</a>'
    else:
        flags = f"<span>--display {build.display}</span> <span>--board pico</span>"
        offer = f"<code>rajas-automa install {flags}</code>"
    advice = " <small>Recommended</small>" if build == BUILDS[0] else ""
    return f"""<li>
        <figure>
            <img src="{build.display}.png" alt="Its screen, to scale" style="width: {scale:.0%}">
        </figure>
        <h3>{build.name}{advice}</h3>
        <p>{build.product}</p>
        <p class="about">{build.about}</p>
        {offer}
    </li>"""


def write_page(folder: Path, with_files: bool) -> None:
    page = web.filled(
        "ready-made/index.html",
        style=web.with_palette(web.source("ready-made/style.css")),
        elephant=outlines.picture("elephant"),
        builds="".join(_card(build, with_files) for build in BUILDS),
        steps=web.source(f"ready-made/{'with' if with_files else 'without'}-files.html"),
        licences=web.licences("ready-made/licences.txt"),
        riverside=outlines.picture("riverside"),
        credit=web.sentences()["en"]["credit"],
    )
    (folder / "index.html").write_bytes(page)
    for name, font in outlines.font_files(string.printable + "\u00a0").items():
        (folder / name).write_bytes(font)
    for build in BUILDS:
        _write_picture(build, folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--micropython", type=Path, help="its UF2 file; default: download it")
    parser.add_argument("--without-files", action="store_true", help="the page gives commands")
    flags = parser.parse_args()
    flags.folder.mkdir(parents=True, exist_ok=True)
    if not flags.without_files:
        for build in BUILDS:
            _write_uf2(build, flags.folder, flags.micropython)
    write_page(flags.folder, with_files=not flags.without_files)


if __name__ == "__main__":
    main()
