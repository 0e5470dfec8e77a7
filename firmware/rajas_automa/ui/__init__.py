"""The screens. `app` stands on `flow`, which decides what comes next, and that on `draw`."""

# The bytes that a canvas sets aside for the painter, before anything else. They hold the icons,
# one language's body font, and the other letters and the larger pictures of one screen.
DRAWING_MEMORY = 24_900
