# Rajas Automa. MicroPython runs this file at power-up.
import gc
import sys

from rajas_automa.ui import DRAWING_MEMORY

# The large buffer comes first, since the collector never moves anything to make room.
drawing_memory = bytearray(DRAWING_MEMORY)

# Before it imports one of its own modules, such as json, MicroPython looks for a file of that name
# in each folder of this list. Without the folders, power-up is 70 ms shorter.
folders, sys.path[:] = sys.path[:], [".frozen"]

# Loading makes much garbage. Collecting it early keeps what stays close together, so that a
# Pico W's free memory is left in large pieces.
gc.threshold(32_000)

try:
    from rajas_automa.device.loop import Gadget
    from rajas_automa.displays import named_display

    if display := named_display():
        Gadget(display, drawing_memory).run()
finally:
    sys.path[:] = folders  # so that after Ctrl-C the prompt finds the owner's own files
