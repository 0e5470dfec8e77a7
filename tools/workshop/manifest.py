"""Writes package.json, the list of files for `mpremote mip install`."""

import json

from rajas_automa import VERSION
from rajas_automa_tools.pico.payload import PACKAGE, sources

from . import ROOT


def package_json() -> str:
    # mip installs under /lib, and "../" brings each file to the place that `install` gives it.
    urls = [
        json.dumps(
            ["../" + path.relative_to(PACKAGE.parent).as_posix(), path.relative_to(ROOT).as_posix()]
        )
        for path in [*sources(), PACKAGE.parent / "main.py"]
    ]
    return f'{{\n  "version": "{VERSION}",\n  "urls": [\n    ' + ",\n    ".join(urls) + "\n  ]\n}\n"


if __name__ == "__main__":
    (ROOT / "package.json").write_text(package_json(), encoding="utf-8", newline="\n")
