"""What comes next: the pages, and what each button does on them. Start with `table.py`.

A Pico shows a resumed game before it loads the menus, the guides and their drawing, so the other
modules import those where they use them.
"""
