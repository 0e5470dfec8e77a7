"""As boot.py: leaves free what the official MicroPython 1.26.1 leaves free on a Pico W."""

import gc

gc.collect()
ballast = bytearray(gc.mem_free() - 201_280)
