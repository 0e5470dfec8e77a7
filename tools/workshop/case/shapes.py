"""Plain shapes, flat and solid, that everything else is made from."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np
from manifold3d import CrossSection, Manifold, OpType  # type: ignore[import-not-found]

Point = tuple[float, float]
LAYER = 0.2  # of the print
FAR = 100  # beyond any part
NUDGE = 0.01  # keeps two surfaces from coinciding


def in_layers(height: float) -> float:
    """Rounded up, so that the slicer does not round it down."""
    return math.ceil(height / LAYER - 1e-6) * LAYER


def _corners(radius: float) -> int:
    return 4 * math.ceil(3.5 * math.sqrt(abs(radius)))


def disc(radius: float, x: float = 0, y: float = 0) -> CrossSection:
    return CrossSection.circle(radius, _corners(radius)).translate((x, y))


def span(left: float, right: float, half_width: float, radius: float = 0) -> CrossSection:
    """A rectangle that lies along the x axis, with its corners rounded by `radius`."""
    inner = CrossSection.square((right - left - 2 * radius, 2 * (half_width - radius)), True)
    return grown(inner.translate(((left + right) / 2, 0)), radius)


def oblong(length: float, width: float, radius: float = 0) -> CrossSection:
    return span(-length / 2, length / 2, width / 2, radius)


def grown(shape: CrossSection, by: float) -> CrossSection:
    return shape.offset(by, quality=_corners(by)) if by else shape


def blunted(shape: CrossSection, radius: float) -> CrossSection:
    return grown(grown(shape, -radius), radius)


def polygon(points: Sequence[Point]) -> CrossSection:
    return CrossSection.even_odd([np.array(points, dtype=float)])


def stroke(points: Sequence[Point], width: float) -> CrossSection:
    dots = [disc(width / 2, *point) for point in points]
    return together(CrossSection.batch_hull(list(pair)) for pair in pairwise(dots)).simplify(0.01)


def together(shapes: Iterable[CrossSection]) -> CrossSection:
    return CrossSection.batch_boolean(list(shapes), OpType.Add)


def joined(solids: Iterable[Manifold]) -> Manifold:
    return Manifold.batch_boolean(list(solids), OpType.Add)


def prism(shape: CrossSection, bottom: float, top: float) -> Manifold:
    return shape.extrude(top - bottom).translate((0, 0, bottom))


def loft(*levels: tuple[CrossSection, float]) -> Manifold:
    """The convex solid round these shapes, each at its height."""
    rings = [(ring, z) for shape, z in levels for ring in shape.to_polygons()]
    return Manifold.hull_points(np.vstack([np.insert(ring, 2, z, axis=1) for ring, z in rings]))


def turned(*profile: Point) -> Manifold:
    """As on a lathe. The profile is a radius and a height for each point, from the foot up."""
    outline = polygon([(0, profile[0][1]), *profile, (0, profile[-1][1])])
    return outline.revolve(40)


def pebble(shape: CrossSection, bottom: float, top: float, under: float, over: float) -> Manifold:
    """A convex prism whose lower edge is rounded by the radius `under`, and its upper by `over`.

    The lower curve starts at 45 degrees, since a flatter one would be printed in the air.
    """
    levels = []
    for angle in map(math.radians, (45, 60, 75, 90)):
        rise = under * (math.sqrt(0.5) - math.cos(angle))
        levels.append((grown(shape, under * (math.sin(angle) - 1)), bottom + rise))
    for angle in map(math.radians, (0, 30, 60, 90)):
        levels.append(
            (grown(shape, over * (math.sin(angle) - 1)), top - over * (1 - math.cos(angle)))
        )
    return loft(*levels)


def in_wall(solid: Manifold, turn: float, distance: float) -> Manifold:
    """Stands a solid upright in a wall: its y becomes the height, and its z the depth inwards.

    The wall is at `distance` from the origin. `turn` is 0 for the one that is nearest to the
    player, and goes on anticlockwise: 90 is the buttons' end.
    """
    return solid.transform(np.array([[1, 0, 0, 0], [0, 0, 1, -distance], [0, 1, 0, 0]])).rotate(
        (0, 0, turn)
    )


def carving(shape: CrossSection, depth: float) -> Manifold:
    """What to cut from a wall, for `in_wall`. Its ceilings slope, so that they can be printed."""
    straight = prism(shape, -1, depth)
    lowered = prism(shape, -2, depth + 1).transform(
        np.array([[1, 0, 0, 0], [0, 1, -1, 0], [0, 0, 1, 0]])
    )
    return straight ^ lowered.translate((NUDGE, 0, 0))
