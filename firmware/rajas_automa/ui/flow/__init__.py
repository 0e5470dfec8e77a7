"""What comes next: the pages, and what each button does on them. Start with `table.py`."""
