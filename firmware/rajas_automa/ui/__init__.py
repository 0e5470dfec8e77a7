"""The screens. `app` stands on `flow`, which decides what comes next, and that on `draw`."""

DRAWING_MEMORY = 34_000  # bytes that a canvas sets aside for the painter, before anything else
