"""Playing on a computer: the window, the terminal and JSON. Start with `command.py`."""
