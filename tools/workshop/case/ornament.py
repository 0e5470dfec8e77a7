"""The ornament, as flat shapes: the screens' scalloped band, palace arches, river and lotus."""

import math

from manifold3d import CrossSection  # type: ignore[import-not-found]

from .shapes import Point, blunted, disc, oblong, polygon, stroke, together

LINE = 0.8  # two passes of a 0.4 mm nozzle
# One side of an arch, up to its tip: how far out and how far down, for a width of 1.
_OGEE = [
    (0.5, 0.66), (0.49, 0.56), (0.455, 0.47), (0.4, 0.39), (0.32, 0.32), (0.22, 0.26),
    (0.13, 0.19), (0.06, 0.11), (0, 0),
]  # fmt: skip
_BOWL = [(0.25, 0), (0.7, 0.2), (0.9, 0.6), (0.9, 1), (0.7, 1.4), (0.25, 1.6), (-0.9, 1.6)]
_LETTERS: dict[str, list[list[Point]]] = {
    "A": [[(-1.1, -1.6), (0, 1.6), (1.1, -1.6)], [(-0.7, -0.7), (0.7, -0.7)]],
    "B": [[(-0.9, 0), *_BOWL, (-0.9, -1.6)], [(x, -y) for x, y in _BOWL]],
    "X": [[(-1, -1.6), (1, 1.6)], [(-1, 1.6), (1, -1.6)]],
    "Y": [[(-1, 1.6), (0, -0.1), (1, 1.6)], [(0, -0.1), (0, -1.6)]],
}


def letter(name: str) -> CrossSection:
    return together(stroke(line, 0.65) for line in _LETTERS[name])


def spaced(length: float, pitch: float) -> list[float]:
    """The middles of as many things as fit in a row, which is centred on 0."""
    count = int(length / pitch)
    return [(index - (count - 1) / 2) * pitch for index in range(count)]


def scallops(length: float, height: float) -> CrossSection:
    """A band that hangs from the x axis."""
    radius = 0.9 * height
    row = spaced(length, 1.8 * radius)
    drops = together(disc(radius, x, radius - height) for x in row)
    return blunted(drops ^ oblong(2 * length, 2 * height).translate((0, -height)), 0.3)


def ripple(length: float, width: float = LINE, swell: float = 0.5) -> CrossSection:
    steps = round(length / 7) * 10
    wave = [
        (length * (step / steps - 0.5), swell * math.cos(step * math.tau / 10))
        for step in range(steps + 1)
    ]
    return stroke(wave, width)


def arch(width: float, height: float) -> CrossSection:
    """A doorway that stands on the origin, with a top like an onion dome."""
    side = [(width / 2, 0), *((x * width, height - y * width) for x, y in _OGEE)]
    return blunted(polygon([*side, *((-x, y) for x, y in side[-2::-1])]), 0.25)


def lotus(inner: float, outer: float) -> CrossSection:
    """Petals round a disc of radius `inner`, with none towards the screen on its right."""
    # A petal is where two discs overlap. It is widest a third of the way out.
    tip, half_width = 0.8 * (outer - inner), 1.4
    radius = (tip**2 + half_width**2) / (2 * half_width)
    half = disc(radius, radius - half_width, inner + (outer - inner) / 3)
    petal = blunted((half ^ half.mirror((1, 0))) - disc(inner), 0.4)
    return together(petal.rotate(angle) for angle in range(0, 181, 30))


def diamond(size: float) -> CrossSection:
    return oblong(size, size, 0.4).rotate(45).scale((0.8, 1.1))
