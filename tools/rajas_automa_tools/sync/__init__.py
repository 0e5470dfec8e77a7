"""Syncing a folder with a Pico, or with the saves of `play`. Start with `command.py`."""
