"""What comes next: the pages, and what each button does on them. Start with `table.py`.

A Pico shows its first screen before it loads `game_menus`, `guides`, `history` and their drawing,
so the other modules import those where they use them.
"""
