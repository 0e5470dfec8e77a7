"""The committed STL files, as objects. Each kind of check is also shown something that fails it."""

import math
import re
from dataclasses import replace
from functools import cache
from itertools import combinations, pairwise, product

import pytest
from manifold3d import CrossSection, Error, Manifold

from workshop.case import FOLDER, boards, caps, parts
from workshop.case import __main__ as command
from workshop.case.body import SCREW, SCREW_HEAD, SCREW_HEAD_HEIGHT, SCREW_LENGTH, Body
from workshop.case.camera import photograph
from workshop.case.shapes import LAYER, blunted, disc, joined, loft, oblong, prism, span
from workshop.case.sizes import SizeError, load

SIZES = load()
NAMES = sorted(path.stem for path in FOLDER.glob("*.stl"))
LONGEST_BRIDGE = 27
SWING, PUSH = 8, 0.3  # of the joystick, in degrees and mm: assumed
FINGERTIP = Manifold.sphere(7, 24).translate((0, 0, 7))  # a hard ball, standing on the origin

each_part = pytest.mark.parametrize("name", NAMES)
each_build = pytest.mark.parametrize("build", parts.BUILDS)
each_end = pytest.mark.parametrize("end", [-1, 1], ids=["smallest", "largest"])


@cache
def printed(name):
    return parts.read(FOLDER / f"{name}.stl")


@cache
def remade():
    return parts.make(SIZES)


@cache
def body(build):
    return Body(SIZES, parts.BUILDS[build])


def face(build):
    return printed(f"{build}-face")


def base(build):
    return printed(f"{build}-base").translate((0, 0, body(build).bottom))


@cache
def closed(build):
    return base(build) + face(build)


def caps_on(sizes):
    return caps.in_place(sizes, {name: printed(name) for name in NAMES})


def collide(one, other):
    return (one ^ other).volume() > 0.001


def at_end(end, **changes):
    """Every size at one end of its tolerance. The glass was scanned, to twice the tolerance."""
    by = end * SIZES.tolerance
    sizes = {
        name: tuple(size + by for size in getattr(SIZES, name))
        for name in ("board", "button", "button_top", "joystick")
    }
    for name in ("joystick_height", "stem_height", "lip_height", "socket_width"):
        sizes[name] = getattr(SIZES, name) + by
    sizes["glass"] = (SIZES.glass[0] + 2 * by, SIZES.glass[1] + 2 * by, SIZES.glass[2] + by)
    sizes["pico_gap"] = SIZES.pico_gap + end * SIZES.pico_gap_tolerance
    return replace(SIZES, **sizes | changes)


def heights(sizes):
    """Of the display board's top: on its ledges, and up against the face."""
    return sizes.board[2] - body("usb").seat, 0


def places(sizes):
    """The eight corners of the room that the display board has to move in."""
    x, y = (half - size / 2 for half, size in zip(body("usb").pocket, sizes.board, strict=False))
    return list(product((-x, x), (-y, y), heights(sizes)))


def askew(solid, place):
    """With the board in that place, and this on it as far out of position as it may be."""
    x, y, z = place
    more = SIZES.tolerance
    return solid.translate((x + math.copysign(more, x), y + math.copysign(more, y), z))


def layers(part):
    count = int(part.bounding_box()[5] / LAYER + 0.25)
    return [part.slice((layer + 0.47) * LAYER) for layer in range(count)]


@cache
def printed_layers(name):
    return layers(printed(name))


def solid_bits(shape):
    """Its pieces, without the hairlines that rounding leaves."""
    bits = [bit for bit in shape.decompose() if bit.area() > 0.001]
    return [bit for bit in bits if not bit.offset(-0.02).is_empty()]


# The files


def test_the_sizes_are_those_that_were_measured():
    assert SIZES.board == (52.5, 26.44, 1.97)
    assert (SIZES.glass, SIZES.glass_x) == ((26.48, 25.19, 2.05), 0.29)
    assert (SIZES.button, SIZES.button_top) == ((3.34, 4.4, 1.81), (3.0, 2.38, 2.61))
    assert (SIZES.button_x, SIZES.button_y) == (22.25, (8.57, 2.87, -2.72, -8.44))
    assert (SIZES.joystick_x, SIZES.stem, SIZES.stem_height) == (-19.9, 1.86, 5)
    assert (SIZES.pico_gap, SIZES.pico_gap_tolerance) == (12.29, 0.8)


def print_alike(ones, others):
    return len(ones) == len(others) and not any(
        solid_bits(one - other) or solid_bits(other - one)
        for one, other in zip(ones, others, strict=True)
    )


def test_every_part_has_a_file_and_no_file_is_left_over():
    assert sorted(remade()) == NAMES


@each_part
def test_a_file_matches_its_source(name):
    assert print_alike(printed_layers(name), layers(remade()[name])), "run `make case`"


def test_a_stale_file_is_noticed():
    looser = caps.joystick_cap(replace(SIZES, stem_gap=SIZES.stem_gap + 0.1))
    assert not print_alike(printed_layers("cap-joystick"), layers(looser))


@each_part
def test_a_part_is_one_watertight_solid_on_the_bed(name):
    assert printed(name).status() == Error.NoError
    assert len(printed(name).decompose()) == 1
    assert printed(name).bounding_box()[2] == pytest.approx(0, abs=0.001)


def is_bridge(bit, below):
    left, front, right, back = bit.bounds()
    for length, width, turn in ((right - left, back - front, 0), (back - front, right - left, 90)):
        piers = oblong(length + 1.2, width) - oblong(length + 0.8, width + 1)
        piers = piers.rotate(turn).translate(((left + right) / 2, (front + back) / 2))
        if length <= LONGEST_BRIDGE and (piers ^ below).area() > 0.8 * piers.area():
            return True
    return False


def needs_support(layers):
    """Whether a layer leans out by more than 45 degrees, other than as a bridge between walls."""
    return any(
        not is_bridge(bit, below)
        for below, layer in pairwise(layers)
        for bit in solid_bits(layer - below.offset(LAYER))
    )


@each_part
def test_a_part_needs_no_support(name):
    assert not needs_support(printed_layers(name))


def test_a_shelf_and_a_long_bridge_need_support():
    def roofed(length, *piers):
        posts = [prism(span(x - 1, x + 1, 2), 0, 1) for x in piers]
        return layers(joined([*posts, prism(span(-1, length + 1, 2), 1, 2)]))

    assert not needs_support(roofed(20, 0, 20))
    assert needs_support(roofed(40, 0, 40))
    assert needs_support(roofed(1, 0))


# The object


@pytest.mark.parametrize(
    ("build", "size"), [("usb", (63.6, 32.5, 26.0)), ("battery", (72.2, 32.5, 47.8))]
)
def test_the_case_is_as_small_as_the_manual_says(build, size):
    left, front, bottom, right, back, _ = closed(build).bounding_box()
    assert (right - left, back - front, body(build).top - bottom) == pytest.approx(size, abs=0.06)
    assert "{:g} x {:g} x {:g}".format(*size) in FOLDER.with_suffix(".md").read_text("utf-8")


def has_points(shape, radius):
    return bool(solid_bits(shape - blunted(shape, radius).offset(0.05)))


@each_build
def test_neither_the_outline_nor_the_relief_has_a_point(build):
    outline = CrossSection.hull(closed(build).project())
    assert not has_points(outline, 5)
    relief = face(build).slice(body(build).top + 0.5)
    assert len(relief.decompose()) > 10
    assert not has_points(relief, 0.2)
    assert has_points(oblong(3, 3).rotate(45).scale((1, 0.5)), 0.2)


# The boards


def fits(build, sizes):
    case, battery = closed(build), parts.BUILDS[build]
    stack = boards.stack(sizes, battery) - prism(oblong(200, 200), -sizes.board[2] - 0.001, 0.001)
    # The panel's frame is left where the board is: it is as wide as the board allows.
    pane = boards.glass(replace(sizes, panel_end=0)) ^ prism(oblong(99, sizes.glass[1]), 0.001, 9)
    frame = boards.glass(sizes) + boards.board(sizes)
    rest = stack - boards.glass(sizes) + pane
    return not collide(
        case, joined(frame.translate(place) + askew(rest, place) for place in places(sizes))
    )


@each_build
@each_end
def test_the_boards_touch_nothing_wherever_they_slide(build, end):
    assert fits(build, at_end(end))


@pytest.mark.parametrize(
    "misfit",
    [
        {"board": (52.5, 26.44, 2.4)},
        {"glass": (27.5, 25.19, 2.05)},
        {"button_x": 23.8},
        {"joystick_x": -20.9},
        {"socket_width": 24},
        {"pico_gap": 13.6},
    ],
    ids=str,
)
def test_boards_that_do_not_fit_are_noticed(misfit):
    assert not fits("usb", replace(SIZES, **misfit))


@each_build
def test_the_boards_drop_straight_in(build):
    def drops_in(sizes):
        stack = boards.stack(sizes, parts.BUILDS[build]).translate((0, 0, heights(sizes)[0]))
        under_ledges = stack.trim_by_plane((0, 0, -1), body(build).seat + 0.01)
        way = prism(under_ledges.project(), body(build).floor + 0.1, 9)
        return not collide(base(build), way + prism(oblong(*sizes.board[:2]), -2, 9))

    assert drops_in(at_end(1))
    assert not drops_in(at_end(1, usb_overhang=2.5))


@each_build
@each_end
def test_the_display_board_is_held_at_all_four_corners(build, end):
    def corners(solid):
        quarters = product((-1, 1), repeat=2)
        near = [prism(oblong(10, 6).translate((23 * x, 13 * y)), -9, 9) for x, y in quarters]
        return sum(collide(solid, corner) for corner in near)

    sizes = at_end(end)
    board = boards.board(sizes)
    for x, y, z in places(sizes):
        stop, beyond = (face(build), 0.05) if z == 0 else (base(build), -0.05)
        assert corners(stop ^ board.translate((x, y, z + beyond))) == 4
    low = heights(sizes)[0]
    assert low > -0.35
    for x, y in ((0.35, 0), (-0.35, 0), (0, 0.35), (0, -0.35)):
        assert collide(base(build), board.translate((x, y, low)))


@each_build
def test_four_sunk_screws_pull_the_face_onto_the_base(build):
    def at_screws(diameter, bottom, top):
        return joined(prism(disc(diameter / 2, *at), bottom, top) for at in body(build).screws)

    under_head = body(build).top - SCREW_HEAD_HEIGHT
    threads = at_screws(SCREW, under_head - SCREW_LENGTH, under_head)
    heads = at_screws(SCREW_HEAD, under_head + 0.01, 9)
    assert not collide(face(build), threads + heads + base(build))
    assert collide(base(build), face(build).translate((0, 0, -0.05)))
    assert len((face(build) ^ heads.translate((0, 0, -0.1))).decompose()) == 4
    assert len((base(build) ^ threads).decompose()) == 4
    assert not collide(base(build), at_screws(1.5, under_head - SCREW_LENGTH - 1, 0))


@each_build
@each_end
def test_the_plug_reaches_the_socket_and_a_pin_reaches_bootsel(build, end):
    sizes, battery = at_end(end), parts.BUILDS[build]
    plugs = joined(boards.plug(sizes, battery).translate(place) for place in places(sizes))
    assert not collide(closed(build), plugs)
    assert plugs.bounding_box()[2] > body(build).bottom, "the case would rest on its plug"
    assert not collide(printed(f"{build}-stand"), body(build).on_stand(plugs))
    assert collide(closed(build), boards.plug(replace(sizes, plug=(13, 8.5)), battery))

    pin = prism(disc(0.5, *sizes.bootsel_at), -99, -sizes.pico_depth(battery))
    assert not collide(closed(build), joined(pin.translate(place) for place in places(sizes)))
    assert collide(closed(build), pin.mirror((0, 1, 0)))


def test_the_whole_picture_shows_from_25_degrees_off_square():
    def shows(angle, place):
        near, far = (SIZES.picture + 2 * up * math.tan(math.radians(angle)) for up in (0, 20))
        sight = loft((oblong(near, near), SIZES.glass[2]), (oblong(far, far), SIZES.glass[2] + 20))
        return not collide(face("usb"), sight.translate((SIZES.glass_x, 0, 0)).translate(place))

    assert all(shows(25, place) for place in places(SIZES))
    assert not shows(60, (0, 0, 0))


# The caps


def slides(distance):
    return [(distance, 0, 0), (-distance, 0, 0), (0, distance, 0), (0, -distance, 0)]


@each_build
@each_end
def test_a_buttons_cap_moves_freely_and_presses_nothing_at_rest(build, end):
    sizes = at_end(end)
    low, high = heights(sizes)
    placed = [caps_on(sizes)[name] for name in "ABXY"]
    # It stands on its switch, and could still rise: so the face is not holding it down.
    for z in (high + 0.1, high, low, low - sizes.button_travel):
        moved = [cap.translate(way) for cap in placed for way in slides(SIZES.gap - 0.04)]
        assert not collide(face(build), joined(moved).translate((0, 0, z)))
    switches = [askew(boards.button_tops(sizes), (x, y, 0)) for x, y, _ in places(sizes)]
    others = joined(
        askew(boards.switch_bodies(sizes) + boards.glass(sizes), (x, y, 0))
        for x, y, _ in places(sizes)
    )
    for cap in placed:
        pressed = cap.translate((0, 0, -sizes.button_travel))
        assert not collide(cap, joined(switches))
        assert all(len((pressed ^ tops).decompose()) == 1 for tops in switches)
        assert not collide(pressed, others)


def test_a_cap_on_a_taller_button_would_be_held_down():
    assert collide(face("usb"), caps_on(replace(SIZES, button_top=(3, 2.38, 3.2)))["B"])


def test_a_finger_can_press_a_button_right_down_and_no_other():
    sizes = at_end(-1)
    placed = caps_on(sizes)
    for name, y in zip("ABXY", sizes.button_y, strict=True):
        top = placed[name].bounding_box()[5] - sizes.button_travel
        finger = FINGERTIP.translate((sizes.button_x, y, top))
        assert not collide(finger.translate((0, 0, heights(sizes)[0])), face("usb"))
        assert not any(collide(finger, cap) for other, cap in placed.items() if other != name)


def test_a_stands_out_to_the_touch():
    a, others = (printed(name) for name in ("cap-a", "cap-bxy"))
    assert a.bounding_box()[5] > others.bounding_box()[5] + 1
    bead, flat = (cap.slice(cap.bounding_box()[5] - 0.3).area() for cap in (a, others))
    assert bead < flat / 4


def swung(sizes, angle, pivot, push):
    """The joystick's cap, leaning in each of eight directions."""
    cap = printed("cap-joystick").translate((0, 0, caps.joystick_foot(sizes) - pivot))
    leaning = cap.rotate((angle, 0, 0)).translate((0, 0, pivot - push))
    return [leaning.rotate((0, 0, 45 * n)).translate((sizes.joystick_x, 0, 0)) for n in range(8)]


@each_build
@each_end
def test_the_joysticks_cap_swings_and_presses_freely(build, end):
    sizes = at_end(end)
    collar = face(build) ^ prism(disc(7, sizes.joystick_x), 0, 20)  # the rest only costs time
    fixed = boards.switch_bodies(sizes) + boards.glass(sizes)
    for pivot, push in product((0, sizes.joystick_height), (0, PUSH)):
        for cap in swung(sizes, SWING, pivot, push):
            assert not collide(cap, fixed)
            assert not any(collide(askew(cap, place), collar) for place in places(sizes))
    assert collide(swung(sizes, 30, 0, 0)[0], collar)


def test_the_joysticks_cap_grips_the_stem_and_stays_off_its_lip():
    cap, stem = caps_on(SIZES)["joystick"], boards.stem(SIZES)
    assert not collide(cap, stem)
    assert cap.bounding_box()[2] > SIZES.lip_height + 0.1
    for way in (*slides(0.15), (0, 0, -0.05)):
        assert collide(cap.translate(way), stem)
    # The face stops it while most of the stem is still inside.
    assert collide(cap.translate((0, 0, 1.1)), face("usb"))
    assert collide(cap.translate((0.15, 0, 1.1 - heights(at_end(-1))[0])), stem)


@each_build
def test_the_caps_go_in_from_behind_and_cannot_fall_out(build):
    placed = caps_on(SIZES)
    for cap in placed.values():
        way_in = joined(cap.translate((0, 0, -down)) for down in range(9))
        assert not collide(face(build), way_in)
        assert collide(face(build), cap.translate((0, 0, 1.1)))
    assert not any(collide(one, other) for one, other in combinations(placed.values(), 2))


# The battery build


def has_room_for_the_cell(case, made_for, sizes):
    """For one that has swollen by 0.5 mm on every side, clear of the boards and of the pin."""
    length, width, height = sizes.cell
    plan = oblong(length + 1, width + 1).translate((made_for.cell_x, 0))
    cell = prism(plan, made_for.lowest_floor + 0.01, made_for.lowest_floor + height + 0.5)
    stack = boards.stack(sizes, True).translate((0, 0, heights(sizes)[0]))
    return not collide(cell, case + stack + prism(disc(2, *sizes.bootsel_at), -99, 0))


def reaches_the_switch(case, sizes, way):
    x, y = sizes.switch_at
    nail = disc(sizes.switch[0] / 2 + 1, x, y) ^ oblong(2 * abs(x) + 9 * abs(way[1]), 99)
    nail = CrossSection.batch_hull(
        [nail.translate((far * way[0], far * way[1])) for far in (2, 30)]
    )
    return not collide(case, prism(nail, -sizes.switch_depth - 2.5, -sizes.switch_depth + 2.5))


def test_the_battery_base_has_room_for_the_cell_and_an_opening_for_the_switch():
    case = closed("battery")
    assert has_room_for_the_cell(case, body("battery"), at_end(1))
    assert not has_room_for_the_cell(case, body("battery"), at_end(1, cell=(35, 25, 10)))
    assert reaches_the_switch(case, SIZES, (0, 1))
    assert not reaches_the_switch(case, replace(SIZES, switch_depth=22), (0, 1))


@pytest.mark.parametrize(
    ("changes", "way"),
    [
        ({"ups_x": -4.5, "switch_at": (-28, -10.5), "ups_rise": 10, "cell": (40, 30, 6)}, (0, -1)),
        ({"ups_x": 0, "switch_at": (32, 0), "ups_rise": 16, "cell": (30, 20, 9)}, (1, 0)),
    ],
    ids=["usb end", "middle"],
)
def test_the_battery_base_follows_what_its_owner_measures(changes, way):
    sizes = replace(SIZES, **changes)
    other = Body(sizes, True)
    case = other.base()
    assert len(case.decompose()) == len(other.face().decompose()) == 1
    assert not collide(case, boards.stack(sizes, True) + boards.plug(sizes, True))
    assert has_room_for_the_cell(case, other, sizes)
    assert reaches_the_switch(case, sizes, way)


# The stand


def is_steady(made_for, stand):
    """Whether the case's weight, and a press on either edge of the face, point into the foot."""
    _, front, _, back = stand.slice(0.05).bounds()

    def where(y, z):
        return made_for.on_stand(Manifold.cube((0.01,) * 3).translate((0, y, z))).bounding_box()[
            1:3
        ]

    slope = math.tan(math.radians(made_for.sizes.tilt))
    presses = [where(y, made_for.top) for y in (-made_for.side, made_for.side)]
    weight, _ = where(0, made_for.bottom / 2)
    return all(front < y + z * slope < back for y, z in presses) and front + 3 < weight < back


@each_build
def test_the_stand_holds_the_case_and_does_not_tip(build):
    stand, on_stand = printed(f"{build}-stand"), body(build).on_stand
    for lift in (0.02, 1, 3):
        assert not collide(stand, on_stand(base(build).translate((0, 0, lift))))
    for way in (*slides(0.6), (0, 0, -0.1)):
        assert collide(stand, on_stand(base(build).translate(way)))
    assert is_steady(body(build), stand)
    assert not is_steady(body(build), stand.trim_by_plane((0, -1, 0), -30))


@pytest.mark.parametrize("tilt", [15, 40])
def test_the_stand_works_at_either_end_of_its_range_of_tilts(tilt):
    other = Body(replace(SIZES, tilt=tilt), True)
    stand = other.stand()
    assert len(stand.decompose()) == 1
    assert not needs_support(layers(stand))
    assert is_steady(other, stand)


# The command


@pytest.mark.parametrize(
    ("name", "line", "complaint"),
    [
        ("gap", "gpa = 0.2", "no size called gpa"),
        ("gap", "", "gap is missing"),
        ("gap", "gap = 0,2", "line 11"),
        ("gap", 'gap = "wide"', "gap must be a number"),
        ("gap", "gap = nan", "gap must be a number"),
        ("cell", "cell = [35, 25]", "cell must be 3 numbers"),
        ("cell", "cell = [35, -25, 8]", "cell must be above 0"),
        ("glass", "glass = [0, 25, 2]", "glass must be above 0"),
        ("button_y", "button_y = [-8.44, -2.72, 2.87, 8.57]", "button_y must fall"),
        ("gap", "gap = 2", "gap cannot be more than 0.4"),
        ("lip_height", "lip_height = 4.5", "for the cap to grip"),
        ("tilt", "tilt = 60", "tilt must be from 15 to 40"),
        ("ups", "ups = [60, 26]", "leaves no ledges"),
    ],
)
def test_a_bad_size_is_named(tmp_path, name, line, complaint):
    text = (FOLDER / "sizes.toml").read_text("utf-8")
    (tmp_path / "sizes.toml").write_text(re.sub(rf"(?m)^{name} = .*", line, text), "utf-8")
    with pytest.raises(SizeError, match=complaint):
        Body(load(tmp_path / "sizes.toml"), True)


def test_the_command_writes_every_file_and_the_picture(tmp_path, monkeypatch):
    def small(scene, turn, height, per_mm):
        return photograph(scene[-2:], turn, height, 0.5)

    (tmp_path / "case").mkdir()
    monkeypatch.setattr(command.parts, "make", {SIZES: remade()}.get)
    monkeypatch.setattr(command, "ROOT", tmp_path)
    monkeypatch.setattr(command, "FOLDER", tmp_path / "case")
    monkeypatch.setattr(command.picture, "photograph", small)
    command.main()
    for name in NAMES:
        written = parts.read(tmp_path / "case" / f"{name}.stl")
        assert written.volume() == pytest.approx(printed(name).volume(), rel=0.001)
    assert (tmp_path / "case.png").exists()


def test_the_camera_shows_what_is_nearest():
    far, near = prism(oblong(8, 8), 0, 1), prism(oblong(2, 2).translate((0, 3)), 1, 2)
    image = photograph([(near, "red"), (far, "blue")], 0, 90, 4)
    red, _, blue, _ = image.getpixel((image.width // 2, 6))
    assert red > 200 > blue
    red, _, blue, _ = image.getpixel((image.width // 2, image.height - 6))
    assert blue > 200 > red
