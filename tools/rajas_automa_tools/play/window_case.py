"""The gadget's case as the window shows it: where its parts are, and how they look.

Lengths are in the display's pixels, from its top left corner. The shapes are SVG, which pygame
draws smoothly at any size.
"""

import io
from functools import lru_cache

import pygame
from pygame import FRect, Vector2

from rajas_automa.ui.draw.layout import Layout

TABLE, PLUM, WINE, SHADE = "#170d1f", "#4a2c5c", "#7c2049", "#2a1736"
GOLD, BRASS, CREAM, IVORY, STEEL = "#f9b632", "#b97c1c", "#fff3dc", "#c4b090", "#b8bcc8"
CAP, KNOB, SUN = 36, 19, 33  # a button's width; the radius of the joystick, and of its ring
_LETTERS = {  # as strokes, like those on the printed case
    "a": "M-5.5 7L0-7L5.5 7M-3.4 3H3.4",
    "b": "M-4-.5H1a3.7 3.7 0 0 1 0 7.5H-4V-7H.5a3.2 3.2 0 0 1 0 6.5",
    "x": "M-5-7L5 7M5-7L-5 7",
    "y": "M-5-7L0 0L5-7M0 0V7",
}
_STROKE = 'fill="none" stroke-linecap="round" stroke-linejoin="round"'
FULL_SCREEN_MARK = (
    f'<path d="M1 4V2H4M8 2h3V4M11 7v2H8M4 9H1V7" stroke="{IVORY}" {_STROKE}/>',
    FRect(0, 0, 12, 12),
)


class Case:
    def __init__(self, layout: Layout) -> None:
        self.screen = FRect(0, 0, layout.width, layout.height)
        self.caps: dict[str, FRect] = {}
        self.targets: dict[str, FRect] = {}  # a click on a button's tab on the screen counts too
        for button, tab in layout.tabs.items():
            x = layout.width + 37 if tab[0] else -37
            self.caps[button] = _around((x, FRect(tab).centery), CAP, CAP)
            self.targets[button] = self.caps[button].inflate(12, 12).union(tab)

        self.face = self.screen.inflate(2 * 92, 2 * 24)
        self.joystick: Vector2 | None = None
        if not layout.wide:  # it is on the side without buttons, which is wider for it
            side = -1 if self.caps["a"].x > 0 else 1
            self.joystick = self.screen.center + Vector2(side * (layout.width / 2 + 48), 0)
            self.face = self.face.inflate(28, 0).move(side * 14, 0)
        self.hints = Vector2(self.face.centerx, self.face.bottom + 17)
        self.whole = self.face.inflate(12, 32).move(0, 10)

    def button_at(self, point: Vector2) -> str:
        for button, target in self.targets.items():
            if target.collidepoint(point):
                return button
        if not self.joystick or (push := point - self.joystick).length() > SUN + 8:
            return ""
        if push.length() < KNOB - 4:
            return "centre"
        if abs(push.x) > abs(push.y):
            return "right" if push.x > 0 else "left"
        return "down" if push.y > 0 else "up"

    def body(self) -> str:
        face, shapes = self.face, ""
        shapes += _slab(face.move(0, 7), 30, WINE) + _slab(face.move(0, 2), 30, SHADE)
        shapes += _slab(face, 30, PLUM) + _slab(self.screen.inflate(10, 10), 5, "#08040b")
        for corner in ("topleft", "topright", "bottomleft", "bottomright"):
            shapes += _screw(Vector2(getattr(face.inflate(-42, -42), corner)))

        scallops, ripples = int(face.width - 76) // 18, int(face.width - 76) // 32
        awning = f"M{face.centerx - 9 * scallops} {face.top + 4}v3" + "q9 13 18 0" * scallops
        river = f"M{face.centerx - 16 * ripples} {face.bottom - 9.5}q8-6 16 0"
        river += "t16 0" * (2 * ripples - 1)
        gilding = f'<path d="{awning}v-3z"/><path d="{river}" stroke-width="3" {_STROKE}/>'
        for x in {cap.centerx for cap in self.caps.values()}:
            first, *rest = [cap for cap in self.caps.values() if cap.centerx == x]
            surround = first.unionall(rest).inflate(14, 17)
            gilding += _slab(surround, 14) + _diamonds(surround, 1 if x > 0 else -1)
        if self.joystick:
            gilding += _sun(self.joystick, away=180 if self.joystick.x < 0 else 0)
        shapes += _raised(gilding)

        shapes += "".join(_slab(cap.inflate(4, 7), 10, SHADE) for cap in self.caps.values())
        return shapes + (_disc(self.joystick, KNOB + 6, SHADE) if self.joystick else "")

    def moving_parts(self, down: str) -> list[tuple[str, FRect]]:
        """The caps and the joystick, each with the box that it moves in."""
        parts = [(_cap(name, cap, name == down), cap) for name, cap in self.caps.items()]
        if self.joystick:
            parts.append((_knob(self.joystick, down), _around(self.joystick, 2 * KNOB, 2 * KNOB)))
        return [(shapes, box.inflate(16, 16)) for shapes, box in parts]


def picture(shapes: str, box: FRect, scale: float) -> pygame.Surface:
    view = f'viewBox="{box.x} {box.y} {box.w} {box.h}"'
    return _drawn(f'<svg width="{box.w * scale}" height="{box.h * scale}" {view}>{shapes}</svg>')


def icon() -> pygame.Surface:
    box, middle = FRect(-64, -64, 128, 128), Vector2()
    sun = _raised(_sun(middle, 0) + _sun(middle, 180)) + _disc(middle, KNOB, CREAM)
    return picture(_slab(box, 28, PLUM) + sun, box, 1)


@lru_cache(maxsize=12)  # enough for the body and each part, up and down, at one size
def _drawn(svg: str) -> pygame.Surface:
    return pygame.image.load(io.BytesIO(svg.encode()), "case.svg")


def _around(centre: Vector2 | tuple[float, float], width: float, height: float) -> FRect:
    return FRect(centre, (0, 0)).inflate(width, height)


def _slab(box: FRect, corner: float, colour: str = GOLD) -> str:
    size = f'width="{box.w}" height="{box.h}" rx="{corner}"'
    return f'<rect x="{box.x}" y="{box.y}" {size} stroke="none" fill="{colour}"/>'


def _disc(centre: Vector2, radius: float, colour: str = GOLD) -> str:
    return f'<circle cx="{centre.x}" cy="{centre.y}" r="{radius}" stroke="none" fill="{colour}"/>'


def _path(at: Vector2 | tuple[float, float], outline: str, look: str = "", turn: float = 0) -> str:
    return f'<path transform="translate({at[0]} {at[1]}) rotate({turn})" d="{outline}" {look}/>'


def _raised(gilding: str) -> str:
    shapes = f'<g fill="{GOLD}" stroke="{GOLD}">{gilding}</g>'
    return f'<g transform="translate(0 1.5)">{shapes.replace(GOLD, BRASS)}</g>{shapes}'


def _screw(centre: Vector2) -> str:
    slots = _path(centre, "M-3.5 0h7M0-3.5v7", f'stroke="{SHADE}" stroke-width="1.6"', turn=20)
    return _disc(centre, 8, SHADE) + _disc(centre, 6.5, STEEL) + slots


def _sun(centre: Vector2, away: int) -> str:
    """Half of one, with its rays turned away from the screen."""
    ray = f"M{SUN + 4} 0q0-7 7-6.5t17 6.5q-10 6-17 6.5t-7-6.5"
    rays = [_path(centre, ray, turn=away + turn) for turn in range(-90, 91, 30)]
    return _disc(centre, SUN) + "".join(rays)


def _diamonds(surround: FRect, side: int) -> str:
    x, y = surround.centerx + side * 40, surround.centery
    return "".join(
        _path((x, y + down), f"M0-{1.6 * size}L{size} 0L0 {1.6 * size}L-{size} 0z")
        for down, size in ((-24, 3.5), (0, 5.5), (24, 3.5))
    )


def _cap(button: str, cap: FRect, down: bool) -> str:
    colour, edge = (GOLD, BRASS) if button == "a" else (CREAM, IVORY)
    top = cap.move(0, 1.5 if down else -1.5)
    letter = _path(top.center, _LETTERS[button], f'stroke="{PLUM}" stroke-width="2.8" {_STROKE}')
    return _slab(cap.move(0, 1.5), 8, edge) + _slab(top, 8, colour) + letter


def _knob(centre: Vector2, down: str) -> str:
    leans = {"up": (0, -4), "down": (0, 4), "left": (-4, 0), "right": (4, 0)}
    foot = centre + leans.get(down, (0, 0))
    top = foot - (0, 0 if down == "centre" else 3)
    return _disc(foot, KNOB, IVORY) + _disc(top, KNOB, CREAM)
