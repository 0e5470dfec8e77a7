"""Every part that is printed, and its STL file."""

from pathlib import Path

import numpy as np
import trimesh
from manifold3d import Manifold, Mesh  # type: ignore[import-not-found]

from . import caps
from .body import Body
from .sizes import SizeError, Sizes

BUILDS = {"usb": False, "battery": True}  # whether it has a battery


def make(sizes: Sizes) -> dict[str, Manifold]:
    """By the name of its file. Each stands on z = 0, as it is printed."""
    made = {
        "cap-a": caps.button_cap(sizes, is_a=True),
        "cap-bxy": caps.button_cap(sizes, is_a=False),
        "cap-joystick": caps.joystick_cap(sizes),
    }
    for build, battery in BUILDS.items():
        body = Body(sizes, battery)
        made[f"{build}-face"] = body.face()
        made[f"{build}-base"] = body.base().translate((0, 0, -body.bottom))
        made[f"{build}-stand"] = body.stand()
    # Slivers would swell the files, and some would collapse in an STL file's short numbers.
    made = {name: part.as_original().simplify(0.01) for name, part in made.items()}
    for name, part in made.items():
        if len(part.decompose()) != 1:
            raise SizeError(f"with these sizes, {name} is not in one piece")
    return made


def write(part: Manifold, stl: Path) -> None:
    mesh = part.to_mesh()
    stl.write_bytes(
        trimesh.exchange.stl.export_stl(
            trimesh.Trimesh(mesh.vert_properties, mesh.tri_verts, process=False)
        )
    )


def read(stl: Path) -> Manifold:
    mesh = trimesh.load_mesh(stl)
    return Manifold(Mesh(np.float32(mesh.vertices), np.uint32(mesh.faces)))
