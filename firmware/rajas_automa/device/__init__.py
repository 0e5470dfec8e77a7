"""The Pico and its display board. Only this package imports `machine`."""

import sys


def run() -> None:
    from .start import start

    gadget = start()
    # A Pico W needs the room of the code that runs only once.
    del start
    for name in ("start", "short_cut", "displays"):
        del sys.modules[__name__ + "." + name], globals()[name]
    if gadget:
        gadget.run()
