"""The face, the base and the stand of one build.

The display board lies on two ledges in the base, and the face is screwed down over it. The Pico
hangs free on its pins, so the gap between the boards may vary, and a press loads neither the pins
nor the glass.
"""

import math

from manifold3d import CrossSection, Manifold  # type: ignore[import-not-found]

from . import caps, ornament
from .shapes import (
    FAR,
    NUDGE,
    carving,
    disc,
    grown,
    in_layers,
    in_wall,
    joined,
    loft,
    oblong,
    pebble,
    prism,
    span,
    together,
)
from .sizes import SizeError, Sizes

WALL, FLOOR, CORNER = 2.8, 1.2, 6.5
RELIEF = 0.6  # raised on the face, and sunk in the walls
SCREW, SCREW_HEAD, SCREW_HEAD_HEIGHT, SCREW_LENGTH = 2, 3.8, 1.6, 8  # M2 x 8, pan head
CELL_ROOM = 0.8  # on each side and above, since a cell swells a little and has tape under it
PIN_HOLE = 2.4
RIM, LIP = 2.4, 6  # of the stand: the wall round the case, and its height at the front


class Body:
    def __init__(self, sizes: Sizes, battery: bool) -> None:
        self.sizes = s = sizes
        self.battery = battery
        self.pocket = [(size + s.tolerance) / 2 + s.gap for size in s.board[:2]]  # half of each
        self.seat = in_layers(s.board[2] + s.tolerance)
        left, right, side = -self.pocket[0], self.pocket[0], self.pocket[1]
        widest = s.socket_width
        # The Pico is lowest with the thickest gap, and the display board down on its ledges.
        self.lowest_pico = s.board[2] - self.seat - s.pico_depth(battery) - s.pico_gap_tolerance
        self.floor = self.lowest_floor = -in_layers(s.pico_parts + 0.3 - self.lowest_pico)
        self.cell_x = s.bootsel_at[0] + 3 + CELL_ROOM + s.cell[0] / 2  # clear of the pin hole
        if battery:
            left = min(left, s.ups_x - s.ups[0] / 2 - s.margin, s.switch_at[0] - s.margin)
            right = max(right, s.ups_x + s.ups[0] / 2 + s.margin, s.switch_at[0] + s.margin)
            right = max(right, self.cell_x + s.cell[0] / 2 + CELL_ROOM)
            side = max(side, s.cell[1] / 2 + CELL_ROOM)
            widest = max(widest, s.ups[1], 2 * abs(s.switch_at[1]))
            self.lowest_floor -= in_layers(s.cell[2] + CELL_ROOM)
        if widest / 2 + s.margin > s.board[1] / 2 - s.margin:
            raise SizeError(
                f"something {widest:g} wide leaves no ledges for the display board: "
                "see socket_width, ups and switch_at"
            )
        self.well = span(left, right, side)
        self.between_ledges = span(left, right, widest / 2 + s.margin)
        self.bottom = self.lowest_floor - FLOOR
        self.top = in_layers(s.glass[2] + s.tolerance + 0.4) + 1

        # The screws are in the end walls, which is what sets the length.
        self.side = side + WALL
        ends = (left - 2.1, right + 2.1)
        self.screws = [(x, way * (self.side - CORNER)) for x in ends for way in (-1, 1)]
        self.left, self.right = ends[0] - 3.2, ends[1] + 3.2
        self.middle, self.length = (self.left + self.right) / 2, self.right - self.left
        self.outline = span(self.left, self.right, self.side, CORNER)

    def _at_screws(self, diameter: float) -> CrossSection:
        return together(disc(diameter / 2, *at) for at in self.screws)

    def face(self) -> Manifold:
        s, top = self.sizes, self.top
        solid = [
            pebble(self.outline, 0, top, 0.8, 0.8),
            prism(self._face_ornament(), top - 0.5, top + RELIEF),
            caps.bezel(s, top),
            caps.collar(s, top),
        ]
        hollow = [
            self._window(),
            caps.button_hollows(s),
            caps.joystick_hollow(s),
            prism(self._at_screws(SCREW + 0.4), -1, FAR),
            prism(self._at_screws(SCREW_HEAD + 0.4), top - SCREW_HEAD_HEIGHT, FAR),
        ]
        return joined(solid) - joined(hollow)

    def _window(self) -> Manifold:
        """It stands off the glass all round, and leans in above it to hide the gap."""
        s, top = self.sizes, self.top
        left = s.glass_x - s.glass[0] / 2 - s.margin
        room = span(left, s.panel_end + s.margin, self.pocket[1])
        opening = oblong(s.glass[0] + 0.4, s.glass[1] + 0.4, 0.3).translate((s.glass_x, 0))
        eaves, ceiling = s.glass[2] + s.tolerance + 0.05, top - 1
        lean = self.pocket[1] - s.glass[1] / 2 - 0.2
        under = loft((room, -1), (room, eaves), (grown(room, -lean), eaves + lean))
        # Over the end of the panel the roof is flat, and is printed as a bridge.
        under -= prism(span(s.glass_x + s.glass[0] / 2 - 1, FAR, FAR), ceiling, FAR)
        flare = loft((grown(opening, -0.1), top - 0.5), (grown(opening, 0.5), top + 0.1))
        return under + prism(opening, 1, FAR) + flare

    def _face_ornament(self) -> CrossSection:
        s, edge, length = self.sizes, self.side - 0.85, self.length - 2 * CORNER
        collar = caps.collar_radius(s, self.top)
        letters_x = (s.glass_x + s.glass[0] / 2 + s.button_x - caps.CAP_LENGTH / 2) / 2 - 0.4
        shapes = [
            ornament.scallops(length + 1, 1.8).translate((self.middle, edge)),
            ornament.ripple(length).translate((self.middle, 1 - edge)),
            ornament.lotus(collar + 0.5, collar + 4.2).translate((s.joystick_x, 0)),
        ]
        for name, y in zip("ABXY", s.button_y, strict=True):
            shapes.append(ornament.letter(name).translate((letters_x, y)))
        jewels_x = (s.button_x + caps.CAP_LENGTH / 2 + self.right) / 2 + 0.3
        for y, size in ((-4, 1.6), (0, 2.4), (4, 1.6)):
            shapes.append(ornament.diamond(size).translate((jewels_x, y)))
        return together(shapes)

    def base(self) -> Manifold:
        s, ledges = self.sizes, -self.seat - 1
        overhang = self.side - WALL - self.between_ledges.bounds()[3]
        usb = span(s.usb_x - s.margin, 0, s.usb[1] / 2 + s.margin)
        openings = self._doorway() + (self._switch_opening() if self.battery else Manifold())
        hollow = [
            prism(oblong(2 * self.pocket[0], 2 * self.pocket[1]), -self.seat, 1),
            prism(self.between_ledges + usb, self.floor + NUDGE, 1),
            loft(
                (self.between_ledges, ledges),
                (self.well, ledges - overhang),
                (self.well, self.floor),
            ),
            prism(self._at_screws(s.pilot_hole), -SCREW_LENGTH, 1),
            prism(disc(PIN_HOLE / 2, *s.bootsel_at), -FAR, self.floor + 1),
            openings,
            self._wall_ornament(openings),
        ]
        if self.battery:
            bay = span(self.cell_x - s.cell[0] / 2 - CELL_ROOM, FAR, FAR) ^ self.well
            hollow.append(prism(bay, self.lowest_floor, self.floor + 1))
        return pebble(self.outline, self.bottom, 0, 3.5, 0.4) - joined(hollow)

    def _doorway(self) -> Manifold:
        """For the plug's grip, which goes right up to the socket at whatever height that is."""
        s = self.sizes
        width = s.plug[0] + 2 * s.margin
        sill = self.lowest_pico - (s.usb[2] + s.plug[1]) / 2 - s.gap
        lintel = (s.plug[1] - s.usb[2]) / 2 - s.pico_depth(self.battery) + s.pico_gap_tolerance
        lintel = -in_layers(-lintel - 2 * s.tolerance - 0.4)
        if sill < self.bottom + FLOOR:
            sill = self.bottom - 2
        way = oblong(width, lintel - sill).translate((0, (lintel + sill) / 2))
        arch = ornament.arch(width + 2.4, lintel - sill + 9).translate((0, sill))
        through = prism(way, -1, s.usb_x + s.margin - self.left)
        return in_wall(through + carving(arch, RELIEF), 270, -self.left)

    def _switch_opening(self) -> Manifold:
        """In the wall that is nearest to the lever, and wide enough for a fingernail."""
        s = self.sizes
        x, y = s.switch_at
        # For each wall: how far the lever is from it, its turn and distance, and where along it.
        depth, turn, distance, along = min(
            (self.side + y, 0, self.side, x),
            (self.right - x, 90, self.right, y),
            (self.side - y, 180, self.side, -x),
            (x - self.left, 270, -self.left, -y),
        )
        height = s.switch[1] + 2 * s.pico_gap_tolerance + 3
        way = oblong(s.switch[0] + 4, height).translate((along, -s.switch_depth))
        return in_wall(prism(way, -1, depth), turn, distance)

    def _wall_ornament(self, openings: Manifold) -> Manifold:
        """A palace on the river, with as many storeys as there is room for."""
        water, eaves = self.bottom + 3.8, -2.4
        storeys = max(1, round((eaves - water) / 18))
        storey = (eaves - water - 2.4) / storeys
        niche = carving(ornament.arch(6.6, storey - 1.6).translate((0, water + 2.4)), RELIEF)
        cuts = []
        for turn, distance, middle, length in (
            (0, self.side, self.middle, self.length),
            (90, self.right, 0, 2 * self.side),
            (180, self.side, -self.middle, self.length),
        ):
            flat = length - 2 * CORNER
            shapes = [carving(ornament.ripple(flat - 1, 1.3).translate((middle, water)), RELIEF)]
            for x in ornament.spaced(flat + 2, 9):
                shapes += [niche.translate((middle + x, up * storey, 0)) for up in range(storeys)]
            cuts += [in_wall(shape, turn, distance) for shape in shapes]
        return joined(cut for cut in cuts if cut.min_gap(openings, 1) > 0.9)

    def on_stand(self, solid: Manifold) -> Manifold:
        """Moves something from the case's axes to where it is when the case is on its stand."""
        lifted = solid.translate((0, self.side, -self.bottom))
        return lifted.rotate((self.sizes.tilt, 0, 0)).translate((0, 0, FLOOR))

    def stand(self) -> Manifold:
        """A sloping tray. Its foot reaches back to under any press on the face."""
        s, tilt = self.sizes, math.radians(self.sizes.tilt)
        tray = grown(self.outline, 2 * s.gap)
        rim = self.on_stand(pebble(grown(tray, RIM), self.bottom + 3, self.bottom + LIP, 0, 1))
        left, front, _, right, _, _ = rim.bounding_box()
        back = 2 * self.side / math.cos(tilt) + FLOOR * math.tan(tilt) + RIM
        foot = span(left, right, (back - front) / 2, CORNER + RIM).translate(
            (0, (back + front) / 2)
        )
        block = Manifold.batch_hull([rim, pebble(foot, 0, 3, 1.5, 1)])
        plug = span(-FAR, self.left + 1, s.plug[0] / 2 + 1.5)
        hollow = pebble(tray, self.bottom, FAR, 3.5, 0) + prism(plug, self.bottom - 1, FAR)
        river = ornament.ripple(self.length - 2 * CORNER - 1, 1.3).translate((self.middle, 2.4))
        cuts = [self.on_stand(hollow), in_wall(carving(river, RELIEF), 0, -front)]
        y = 2 * self.side * math.cos(tilt) - 2  # where the ends are highest
        height = y * math.tan(tilt) - 2
        door = carving(ornament.arch(0.6 * height, height), RELIEF)
        cuts.append(in_wall(door.translate((y, 2, 0)), 90, right))
        cuts.append(in_wall(door.translate((-y, 2, 0)), 270, -left))
        return block - joined(cuts)
