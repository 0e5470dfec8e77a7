"""Shortens power-up by a quarter of a second.

For each import MicroPython looks for a folder, a .py and a .mpy, and only then opens one. littlefs
walks the whole path for each. We know the answers, so while the firmware loads, this small file
system stands in front of its folder and gives them.
"""

import vfs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

PACKAGES = ("/device", "/rules", "/storage", "/ui", "/ui/draw", "/ui/flow")
_SOURCE = "/device/strips.py"  # the one module that is not compiled under its own name
_HOME = "/rajas_automa"
_BEHIND = "/." + _HOME  # the same folder, by a path that does not lead here
_FOLDER, _FILE = (0x4000,) + (0,) * 9, (0x8000,) + (0,) * 9
_COMPILED = __file__.endswith(".mpy")  # not if mip has installed the source


class ShortCut:
    def __enter__(self) -> None:
        if _COMPILED:
            vfs.mount(self, _HOME)

    def __exit__(self, *_: object) -> None:
        if _COMPILED:
            vfs.umount(self)

    def mount(self, *_: object) -> None:
        pass

    umount = mount

    def stat(self, path: str) -> tuple[int, ...]:
        if path.endswith(".mpy") or path == _SOURCE:
            return _FILE
        if path in PACKAGES:
            return _FOLDER
        raise OSError(2)  # there is no such file

    def open(self, path: str, mode: str) -> "Any":
        return open(_BEHIND + path, mode)
