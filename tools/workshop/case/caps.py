"""The caps, and what the face needs for each: a mound to add, and a hollow to cut.

A cap goes in from behind and has a flange that is wider than its hole. It stands on its switch,
and the sloping roof of its hollow stays clear of the flange, so that nothing is pressed at rest.
"""

import math

from manifold3d import CrossSection, Manifold  # type: ignore[import-not-found]

from .shapes import FAR, NUDGE, grown, in_layers, joined, loft, oblong, pebble, prism, span, turned
from .sizes import Sizes

FLANGE = 0.4  # thick at its edge
REACH = 0.7  # of a button's flange, at either end
HEADROOM = 0.15  # over a flange, with the board as high as it can be
WEB = 0.85  # between two buttons' holes
CAP_LENGTH = 5.2
PROUD = 1.6  # of B, X and Y above the bezel

SHAFT, KNOB, SKIRT = 2.2, 3.4, 4.2  # radii of the joystick's cap
THROAT = 3.7  # and of its hole, which the knob passes and the skirt does not


def _button_width(s: Sizes) -> float:
    pitch = min(s.button_y[row] - s.button_y[row + 1] for row in range(3))
    return pitch - WEB - 2 * s.gap


def _button_plan(s: Sizes, reach: float = 0) -> CrossSection:
    return oblong(CAP_LENGTH + 2 * reach, _button_width(s), 1.1)


def _button_roof(s: Sizes) -> float:
    return s.button_top[2] + s.tolerance + FLANGE + HEADROOM


def bezel_top(s: Sizes) -> float:
    return in_layers(_button_roof(s) + REACH + 0.5)


def button_cap(s: Sizes, is_a: bool) -> Manifold:
    """Standing on the origin. A is taller than the others, and has a bead on top."""
    top = in_layers(bezel_top(s) + PROUD - s.button_top[2]) + (0.6 if is_a else 0)
    plan, flange = _button_plan(s), _button_plan(s, REACH)
    cap = loft((flange, 0), (flange, FLANGE), (plan, FLANGE + REACH))
    cap += pebble(grown(plan, -NUDGE), FLANGE, top, 0, 0.8)
    if is_a:
        cap += Manifold.sphere(1.3, 20).translate((0, 0, top - 0.6))
    return cap


def bezel(s: Sizes, face_top: float) -> Manifold:
    plan = grown(_button_plan(s), s.gap + 1.1)
    ends = [plan.translate((s.button_x, s.button_y[row])) for row in (0, -1)]
    return pebble(CrossSection.batch_hull(ends), face_top - 0.5, bezel_top(s), 0, 0.4)


def button_hollows(s: Sizes) -> Manifold:
    hole, room = (grown(_button_plan(s, reach), s.gap) for reach in (0, REACH))
    roof, webs = _button_roof(s), in_layers(s.button[2] + s.tolerance + 0.25)
    one = loft((room, 1), (room, roof), (hole, roof + REACH)) + prism(grown(hole, NUDGE), 1, FAR)
    # The webs start above the switches, which stand too close together for them.
    length = max(CAP_LENGTH + 2 * (REACH + s.gap), s.button[0] + 2 * s.margin) + 0.1
    width = s.button_y[0] - s.button_y[-1] + s.button[1] + 2 * s.margin
    middle = (s.button_y[0] + s.button_y[-1]) / 2
    trench = prism(oblong(length, width).translate((0, middle)), -1, webs)
    holes = [one.translate((0, y, 0)) for y in s.button_y]
    return joined([trench, *holes]).translate((s.button_x, 0, 0))


def _grip(s: Sizes) -> float:
    """How much of the stem is in the cap: all that it can take and stay off the lip."""
    return in_layers(s.stem_height - s.lip_height - 0.2)


def joystick_foot(s: Sizes) -> float:
    """The height of the cap's underside, once it is pushed right down on the stem."""
    return s.stem_height - _grip(s)


def _joystick_roof(s: Sizes) -> float:
    """The roof is a cone at 45 degrees, so radius plus height is this all over it."""
    return SKIRT + joystick_foot(s) + FLANGE + s.margin + 0.3


def collar_top(s: Sizes) -> float:
    return in_layers(_joystick_roof(s) - THROAT + 0.3)


def joystick_cap(s: Sizes) -> Manifold:
    """Standing on the origin: a little dome on a neck."""
    neck = collar_top(s) - joystick_foot(s) + 1.1
    eaves = neck + KNOB - SHAFT
    dome = [
        (KNOB - 1.5 * (1 - math.cos(angle)), eaves + 0.2 + 1.3 * math.sin(angle))
        for angle in map(math.radians, range(0, 76, 15))
    ]
    body = turned(
        (SKIRT, 0), (SKIRT, FLANGE), (SHAFT, FLANGE + 1), (SHAFT, neck), (KNOB, eaves), *dome,
        (1.1, eaves + 1.65),
    )  # fmt: skip
    side = s.stem + s.stem_gap
    # The mouth is flared, since a print's first layer spreads.
    mouth = loft((oblong(side + 0.8, side + 0.8), -0.1), (oblong(side - 0.2, side - 0.2), 0.4))
    return body - mouth - prism(oblong(side, side), -1, _grip(s))


def collar_radius(s: Sizes, face_top: float) -> float:
    return _joystick_roof(s) + 1.2 - face_top


def collar(s: Sizes, face_top: float) -> Manifold:
    foot, top = collar_radius(s, face_top), collar_top(s)
    rim = foot - (top - face_top)
    mound = turned(
        (foot, face_top - 0.5), (foot, face_top + 0.3), (rim + 0.6, top - 0.2), (rim + 0.1, top)
    )
    return mound.translate((s.joystick_x, 0, 0))


def joystick_hollow(s: Sizes) -> Manifold:
    body, roof = math.hypot(*s.joystick) / 2 + s.margin, _joystick_roof(s)
    eaves = max(roof - body, s.joystick_height + s.tolerance + 0.1)
    hollow = turned((body, -1), (body, eaves), (THROAT, eaves + body - THROAT), (THROAT, FAR))
    # The wall between the joystick and the glass would thin away to nothing, so it has a gap.
    hollow += prism(span(0, body + 1, 3), -1, in_layers(eaves - 0.2))
    return hollow.translate((s.joystick_x, 0, 0))


def in_place(s: Sizes, made: dict[str, Manifold]) -> dict[str, Manifold]:
    """Each cap on its switch, by the switch's name, with the display board's top at z = 0."""
    placed = {
        name: made["cap-a" if name == "A" else "cap-bxy"].translate(
            (s.button_x, y, s.button_top[2])
        )
        for name, y in zip("ABXY", s.button_y, strict=True)
    }
    return placed | {
        "joystick": made["cap-joystick"].translate((s.joystick_x, 0, joystick_foot(s)))
    }
