"""A stored hash of each gallery screen's pixels. `make accept` stores today's."""

import hashlib
import io
import os
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Mapping
from pathlib import Path

from PIL import Image, ImageChops

from . import ROOT
from .gallery import VIEWS, screens_of, sheet

FOLDER = ROOT / "host_tests/ui/pins"
DIFFERENCES = ROOT / "build/differences"
Screens = Mapping[str, Image.Image]


def hash_of(image: Image.Image) -> str:
    return hashlib.sha256(image.tobytes()).hexdigest()[:12]


def pinned(view: str) -> dict[str, str]:
    path = FOLDER / f"{view}.txt"
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    return {name: pin for pin, name in (line.split(" ", 1) for line in lines)}


def changed(view: str, screens: Screens) -> list[str]:
    """The names of the screens that differ from their pins, or are new, or are gone."""
    today = {name: hash_of(image) for name, image in screens.items()}
    return sorted({name for name, _ in today.items() ^ pinned(view).items()})


def _as_pinned(view: str) -> dict[str, Image.Image]:
    """Only hashes are stored, so the commit that stored them draws its screens again."""

    def git(*arguments: object) -> bytes:
        return subprocess.check_output(["git", "-C", ROOT, *map(str, arguments)])

    with tempfile.TemporaryDirectory() as old:
        try:
            commit = git("log", "-1", "--format=%H", "--", FOLDER / f"{view}.txt").decode().strip()
            with tarfile.open(fileobj=io.BytesIO(git("archive", commit))) as archive:
                archive.extractall(old, filter="data")
            path = os.pathsep.join(f"{old}/{folder}" for folder in ("firmware", "tools"))
            command = [sys.executable, "-m", "workshop.pins", view]
            subprocess.run(command, cwd=old, env=os.environ | {"PYTHONPATH": path}, check=True)
        except (OSError, subprocess.CalledProcessError):
            return {}  # not a clone, or not committed yet
        return {path.stem: Image.open(path).copy() for path in Path(old).glob("*.png")}


def picture_of_difference(view: str, screens: Screens) -> Path:
    """A row for each changed screen: as pinned, as it is now, and the pixels that differ."""
    before, cells = _as_pinned(view), []
    blank = Image.new("RGB", next(iter(screens.values())).size)
    for name in changed(view, screens):
        old, new = before.get(_file_name(name), blank), screens.get(name, blank)
        differing = ImageChops.difference(old, new).point(lambda level: 255 * bool(level))
        cells += [(f"{name}: pinned", old), ("now", new), ("difference", differing)]
    DIFFERENCES.mkdir(parents=True, exist_ok=True)
    sheet(cells, 3).save(path := DIFFERENCES / f"{view}.png")
    return path


def _file_name(screen: str) -> str:
    return screen.encode().hex()


def accept() -> None:
    FOLDER.mkdir(exist_ok=True)
    for view in VIEWS:
        screens = screens_of(view)
        print(f"{view}: {len(changed(view, screens))} of {len(screens)} screens changed")
        lines = "".join(f"{hash_of(image)} {name}\n" for name, image in screens.items())
        (FOLDER / f"{view}.txt").write_text(lines, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    if sys.argv[1:]:  # from _as_pinned
        for screen, picture in screens_of(sys.argv[1]).items():
            picture.save(f"{_file_name(screen)}.png", compress_level=1)
    else:
        accept()
