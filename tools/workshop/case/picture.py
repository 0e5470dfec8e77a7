"""The manual's picture: the case on its stand, the battery build, and the parts taken apart."""

import numpy as np
from manifold3d import Manifold  # type: ignore[import-not-found]
from PIL import Image, ImageDraw, ImageFont

from ..assets.fonts import SANS
from ..player import NARROW
from ..scenes import scenes
from . import boards, caps
from .body import SCREW, SCREW_HEAD, SCREW_HEAD_HEIGHT, SCREW_LENGTH, Body
from .camera import Array, Paint, photograph
from .shapes import NUDGE, disc, joined, oblong, pebble, prism
from .sizes import Sizes

PLUM, WINE, GOLD, CREAM, SAND = "#4a2c5c", "#922a58", "#f9b632", "#fff3dc", "#d89860"
BLACK, STEEL, BLUE, GREEN = "#1c1820", "#c0c4cc", "#2166ac", "#2e8b57"
Layer = list[tuple[Manifold, Paint]]


def _boards(s: Sizes, battery: bool) -> Layer:
    return [
        (boards.board(s), BLUE),
        (boards.glass(s), BLACK),
        (boards.switch_bodies(s), STEEL),
        (boards.button_tops(s), CREAM),
        (boards.stem(s) + boards.pins(s, battery), BLACK),
        (boards.pico(s, battery), GREEN),
        (boards.pico_parts(s, battery), STEEL),
        *([(boards.ups(s), BLACK)] if battery else []),
    ]


def _screws(body: Body) -> Manifold:
    head = pebble(disc(SCREW_HEAD / 2), 0, 1.5, 0, 0.7)
    head -= prism(oblong(2.2, 0.5) + oblong(0.5, 2.2), 0.8, 2)
    screw = head + prism(disc(SCREW / 2), -SCREW_LENGTH, NUDGE)
    return joined(screw.translate((*at, body.top - SCREW_HEAD_HEIGHT)) for at in body.screws)


def _layers(body: Body, made: dict[str, Manifold]) -> list[Layer]:
    """From the base up, in the order in which they go together."""
    build = "battery" if body.battery else "usb"
    relief, plate = made[f"{build}-face"].split_by_plane((0, 0, 1), body.top + 2 * NUDGE)
    placed = caps.in_place(body.sizes, made)
    return [
        [(made[f"{build}-base"].translate((0, 0, body.bottom)), WINE)],
        _boards(body.sizes, body.battery),
        [(cap, GOLD if name == "A" else CREAM) for name, cap in placed.items()],
        [(plate, PLUM), (relief, GOLD)],
        [(_screws(body), STEEL)],
    ]


def _on_stand(body: Body, made: dict[str, Manifold], scene: str) -> Layer:
    s = body.sizes
    screen = next(np.array(player.image()) for name, player in scenes(NARROW) if name == scene)
    lit = prism(oblong(s.picture, s.picture).translate((s.glass_x, 0)), 1, s.glass[2] + NUDGE)
    lit = body.on_stand(lit)
    left, front, _, right, _, _ = lit.bounding_box()

    def pixels(points: Array) -> Array:
        x = (points[:, 0] - left) / (right - left)
        y = 1 - (points[:, 1] - front) / (s.picture * np.cos(np.radians(s.tilt)))
        row, column = (np.clip(share * NARROW, 0, NARROW - 1).astype(int) for share in (y, x))
        return np.asarray(screen[row, column], dtype=float)

    case = [(body.on_stand(part), paint) for layer in _layers(body, made) for part, paint in layer]
    stand = made["battery-stand" if body.battery else "usb-stand"]
    return [*case, (lit, pixels), (stand, SAND)]


def draw(sizes: Sizes, made: dict[str, Manifold]) -> Image.Image:
    usb, battery = Body(sizes, False), Body(sizes, True)
    lifted = zip(_layers(usb, made), (0, 34, 45, 69, 83), strict=True)
    apart = [(part.translate((0, 0, up)), paint) for layer, up in lifted for part, paint in layer]
    views = [
        ("On its stand", 385, photograph(_on_stand(usb, made, "harbour"), -20, 38, 9.2)),
        ("Taken apart", 955, photograph(apart, -32, 27, 4.9)),
        ("With a battery", 1385, photograph(_on_stand(battery, made, "quarry"), 28, 28, 4.9)),
    ]
    paper = Image.new("RGB", (1640, 730), "#f8f4ee")
    font = ImageFont.truetype(SANS, 24)
    for caption, x, view in views:
        paper.paste(view, (x - view.width // 2, 345 - view.height // 2), view)
        ImageDraw.Draw(paper).text((x, 695), caption, PLUM, font, "mm")
    return paper
