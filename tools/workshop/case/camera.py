"""Draws solids, so that the manual's picture needs neither a screen nor a graphics driver."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from manifold3d import Manifold  # type: ignore[import-not-found]
from numpy.typing import NDArray
from PIL import Image, ImageColor

Array = NDArray[np.float64]
Paint = str | Callable[[Array], Array]  # a colour, or what gives the colours of points
Scene = Sequence[tuple[Manifold, Paint]]
LIGHT = np.array([-0.45, 0.6, 0.66])  # as the camera sees it: from the upper left
FINER = 3  # pixels drawn across each one that is kept


def _axes(turn: float, height: float) -> Array:
    """Rows that point right, up and at the camera, which is `height` degrees above the table."""
    a, b = math.radians(turn), math.radians(height)
    right = np.array([math.cos(a), math.sin(a), 0])
    towards = np.array([math.sin(a) * math.cos(b), -math.cos(a) * math.cos(b), math.sin(b)])
    return np.array([right, np.cross(towards, right), towards])


def _nearest(triangles: Array, shape: tuple[int, int]) -> tuple[Array, NDArray[np.int64]]:
    """For each pixel, the z and the index of the triangle that is seen there, or -1."""
    depth, seen = np.full(shape, -np.inf), np.full(shape, -1)
    for index, (a, b, c) in enumerate(triangles):
        area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
        if area < 1e-6:
            continue
        low, high = triangles[index].min(0).astype(int), triangles[index].max(0).astype(int) + 1
        box = np.s_[low[1] : high[1], low[0] : high[0]]
        y, x = np.ogrid[box]
        u = ((x - a[0]) * (c[1] - a[1]) - (y - a[1]) * (c[0] - a[0])) / area
        v = ((y - a[1]) * (b[0] - a[0]) - (x - a[0]) * (b[1] - a[1])) / area
        z = a[2] + u * (b[2] - a[2]) + v * (c[2] - a[2])
        nearer = (u >= 0) & (v >= 0) & (u + v <= 1) & (z > depth[box])
        depth[box][nearer], seen[box][nearer] = z[nearer], index
    return depth, seen


def _hemmed_in(depth: Array, per_mm: float) -> Array:
    """From 0 to 1, how much stands round each pixel and keeps the light off it."""
    shade = np.zeros(depth.shape)
    for step in range(12):
        reach, angle = per_mm * 0.1 * (step + 1), 2.4 * step
        dy, dx = round(reach * math.sin(angle)), round(reach * math.cos(angle))
        both = np.roll(depth, (dy, dx), (0, 1)) + np.roll(depth, (-dy, -dx), (0, 1))
        rise = (both / 2 - depth) / reach  # 0 on any plane, however it slopes
        shade += np.clip(rise, 0, 0.6) * (rise < 6) / 7.2
    return shade


def photograph(scene: Scene, turn: float, height: float, per_mm: float) -> Image.Image:
    """On a clear ground, cut to the scene."""
    axes = _axes(turn, height)
    meshes = [solid.to_mesh64() for solid, _ in scene]
    corners = [mesh.vert_properties[mesh.tri_verts, :3] for mesh in meshes]
    owner = np.repeat(np.arange(len(scene)), [len(each) for each in corners])
    triangles = np.vstack(corners) @ axes.T * per_mm * FINER
    origin = triangles.min((0, 1)) - 2 * FINER
    triangles -= origin
    columns, rows, _ = triangles.max((0, 1)).astype(int) + 2 * FINER
    depth, seen = _nearest(triangles, (rows, columns))

    y, x = np.nonzero(seen >= 0)
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    normals = (normals / (np.linalg.norm(normals, axis=1, keepdims=True) + 1e-12))[seen[y, x]]
    shade = _hemmed_in(np.maximum(depth, -1e4), per_mm * FINER)[y, x]
    light = (0.66 + 0.48 * np.clip(normals @ LIGHT, 0, 1)) * (1 - 0.9 * shade)
    halfway = (LIGHT + np.array([0, 0, 1])) / math.hypot(*LIGHT[:2], LIGHT[2] + 1)
    gleam = 22 * np.clip(normals @ halfway, 0, 1) ** 20
    points = (np.column_stack([x, y, depth[y, x]]) + origin) / (per_mm * FINER) @ axes

    pixels = np.zeros((rows, columns, 4))
    for index, (_, paint) in enumerate(scene):
        mine = owner[seen[y, x]] == index
        if callable(paint):
            colours = paint(points[mine])  # it glows, so no light falls on it
        else:
            colours = np.outer(light[mine], ImageColor.getrgb(paint)) + gleam[mine, None]
        pixels[y[mine], x[mine]] = np.insert(colours, 3, 255, axis=1)
    return Image.fromarray(pixels[::-1].clip(0, 255).astype(np.uint8)).reduce(FINER)
