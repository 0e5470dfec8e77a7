"""Finding a Pico, talking to it, and putting MicroPython and the firmware on it."""
