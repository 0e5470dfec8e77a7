"""Reads sizes.toml, which says what each size means and where it is from."""

import math
import tomllib
from dataclasses import dataclass, fields
from itertools import pairwise
from pathlib import Path
from typing import Any, get_args

from . import FOLDER

Two = tuple[float, float]
Three = tuple[float, float, float]
ANY_SIGN = ("_x", "_y", "_at", "stem_gap")  # the endings of the names that may be 0 or less
LARGEST = {"gap": 0.4, "usb_overhang": 3, "pico_gap": 25, "ups_rise": 25}


class SizeError(Exception):
    pass


@dataclass(frozen=True)
class Sizes:
    gap: float
    stem_gap: float
    pilot_hole: float
    tilt: float

    tolerance: float
    board: Three
    glass: Three
    glass_x: float
    panel_end: float
    picture: float
    button: Three
    button_top: Three
    button_travel: float
    button_x: float
    button_y: tuple[float, float, float, float]
    joystick_x: float
    joystick: Two
    joystick_height: float
    stem: float
    stem_height: float
    lip: float
    lip_height: float
    socket_height: float
    socket_width: float

    pico: Three
    pico_gap: float
    pico_gap_tolerance: float
    pico_parts: float
    usb: Three
    usb_overhang: float
    plug: Two
    bootsel_at: Two

    ups: Two
    ups_x: float
    ups_rise: float
    switch_at: Two
    switch_depth: float
    switch: Two
    cell: Three

    @property
    def margin(self) -> float:
        """Round anything on the boards: they slide in the base, and it may be larger or askew."""
        return self.gap + 4 * self.tolerance

    @property
    def usb_x(self) -> float:
        """Of the socket's mouth."""
        return -self.pico[0] / 2 - self.usb_overhang

    def pico_depth(self, battery: bool) -> float:
        """From the display board's top down to the side of the Pico that has the chips."""
        return self.board[2] + self.pico_gap + self.pico[2] + (self.ups_rise if battery else 0)


def _checked(name: str, value: Any, count: int) -> Any:
    numbers = value if count and isinstance(value, list) else [value]
    if len(numbers) != max(count, 1) or not all(
        type(number) in (int, float) and math.isfinite(number) for number in numbers
    ):
        raise SizeError(f"{name} must be " + (f"{count} numbers in [ ]" if count else "a number"))
    if min(numbers) <= 0 and not name.endswith(ANY_SIGN):
        raise SizeError(f"{name} must be above 0")
    most = LARGEST.get(name, 75)
    if max(map(abs, numbers)) > most:
        raise SizeError(f"{name} cannot be more than {most}")
    return tuple(numbers) if count else value


def load(path: Path = FOLDER / "sizes.toml") -> Sizes:
    try:
        given = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise SizeError(error) from error
    counts = {field.name: len(get_args(field.type)) for field in fields(Sizes)}
    if unknown := given.keys() - counts.keys():
        raise SizeError(f"there is no size called {min(unknown)}")
    if missing := counts.keys() - given.keys():
        raise SizeError(f"{min(missing)} is missing")
    sizes = Sizes(**{name: _checked(name, given[name], count) for name, count in counts.items()})
    if not 15 <= sizes.tilt <= 40:
        raise SizeError("tilt must be from 15 to 40")
    if any(upper - lower < sizes.button[1] for upper, lower in pairwise(sizes.button_y)):
        raise SizeError("button_y must fall from A to Y, by a button's width or more each time")
    if sizes.stem_height < sizes.lip_height + 1:
        raise SizeError("stem_height must be 1 more than lip_height, for the cap to grip")
    return sizes
