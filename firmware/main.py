# Rajas Automa. MicroPython runs this file at power-up.
import sys

import rajas_automa

# MicroPython looks through flash before each import of its own modules, at 7 ms a time.
sys.path[:] = [".frozen"]
# From the root, since only such a path can lead to device/short_cut.py's file system.
rajas_automa.__path__ = "/rajas_automa"  # type: ignore[assignment]

from rajas_automa.device import run  # noqa: E402

run()
