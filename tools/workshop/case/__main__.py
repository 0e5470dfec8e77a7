"""Writes the STL files and redraws the manual's picture."""

import sys

from .. import ROOT
from . import FOLDER, parts, picture
from .sizes import SizeError, load


def main() -> None:
    try:
        sizes = load()
        made = parts.make(sizes)
    except SizeError as error:
        sys.exit(f"hardware/case/sizes.toml: {error}")
    for name, part in made.items():
        stl = FOLDER / f"{name}.stl"
        parts.write(part, stl)
        print(stl.relative_to(ROOT))
    png = FOLDER.with_suffix(".png")
    picture.draw(sizes, made).save(png, optimize=True)
    print(png.relative_to(ROOT))


if __name__ == "__main__":
    main()
