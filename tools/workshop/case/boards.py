"""A model of what goes into the case, for its picture and its tests.

Here the display board's top is at z = 0.
"""

from manifold3d import Manifold  # type: ignore[import-not-found]

from .shapes import disc, joined, oblong, prism, span
from .sizes import Sizes


def board(s: Sizes) -> Manifold:
    return prism(oblong(*s.board[:2]), -s.board[2], 0)


def glass(s: Sizes) -> Manifold:
    pane = prism(oblong(*s.glass[:2]).translate((s.glass_x, 0)), 0, s.glass[2])
    frame = span(s.glass_x - s.glass[0] / 2, s.panel_end, s.board[1] / 2 - 0.15)
    return pane + prism(frame, 0, s.glass[2] - 0.1)


def switch_bodies(s: Sizes) -> Manifold:
    button = prism(oblong(*s.button[:2]), 0, s.button[2])
    joystick = prism(oblong(*s.joystick).rotate(45), 0, s.joystick_height)
    buttons = [button.translate((s.button_x, y, 0)) for y in s.button_y]
    return joined([joystick.translate((s.joystick_x, 0, 0)), *buttons])


def button_tops(s: Sizes) -> Manifold:
    top = prism(disc(0.5).scale(s.button_top[:2]), 0, s.button_top[2])
    return joined(top.translate((s.button_x, y, 0)) for y in s.button_y)


def stem(s: Sizes) -> Manifold:
    solid = prism(oblong(s.stem, s.stem), 0, s.stem_height) + prism(
        disc(s.lip / 2), 0, s.lip_height
    )
    return solid.translate((s.joystick_x, 0, 0))


def pins(s: Sizes, battery: bool) -> Manifold:
    """The two rows with their sockets, and the solder under the display board."""
    row = oblong(s.pico[0], 2.54)
    rows = row.translate((0, 8.89)) + row.translate((0, -8.89))
    solder = prism(oblong(s.pico[0], s.socket_width), -s.board[2] - 1, -s.board[2])
    return solder + prism(rows, s.pico[2] - s.pico_depth(battery), -s.board[2])


def pico(s: Sizes, battery: bool) -> Manifold:
    chips = -s.pico_depth(battery)
    return prism(oblong(*s.pico[:2]), chips, chips + s.pico[2])


def pico_parts(s: Sizes, battery: bool) -> Manifold:
    """The USB socket, BOOTSEL and the debug connector."""
    parts = [
        prism(span(s.usb_x, s.usb_x + s.usb[0], s.usb[1] / 2), -s.usb[2], 0),
        prism(oblong(4.3, 3.4).translate(s.bootsel_at), -2.5, 0),
        prism(span(s.pico[0] / 2 - 5, s.pico[0] / 2, 3), -s.pico_parts, 0),
    ]
    return joined(parts).translate((0, 0, -s.pico_depth(battery)))


def ups(s: Sizes) -> Manifold:
    """All the room that it may fill between the display's sockets and the Pico, and its lever."""
    top, (x, y) = -s.board[2] - s.socket_height, s.switch_at
    block = prism(oblong(*s.ups).translate((s.ups_x, 0)), top - s.ups_rise, top)
    tip = disc(0.5, x, y) ^ oblong(2 * abs(x), 2 * abs(y) + 0.001)
    return block + prism(tip, -s.switch_depth - s.switch[1] / 2, -s.switch_depth + s.switch[1] / 2)


def plug(s: Sizes, battery: bool, length: float = 20) -> Manifold:
    """Its grip, pushed right up to the socket."""
    middle = -s.pico_depth(battery) - s.usb[2] / 2
    grip = span(s.usb_x - length, s.usb_x, s.plug[0] / 2)
    return prism(grip, middle - s.plug[1] / 2, middle + s.plug[1] / 2)


def stack(s: Sizes, battery: bool) -> Manifold:
    parts = [board(s), glass(s), switch_bodies(s), button_tops(s), stem(s)]
    parts += [pins(s, battery), pico(s, battery), pico_parts(s, battery)]
    return joined([*parts, ups(s)] if battery else parts)
