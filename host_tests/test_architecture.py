"""The shape that docs/architecture.md draws."""

import ast
import graphlib
import importlib.util

from workshop import ROOT

FIRMWARE = ROOT / "firmware"
# From the bottom up. A module imports only from its own layer and from those below.
LAYERS = ("rules", "storage", "ui.draw", "ui.flow", "ui.app", "device")
TREES = {
    ".".join(path.relative_to(FIRMWARE).with_suffix("").parts): ast.parse(path.read_bytes())
    for path in FIRMWARE.glob("rajas_automa/**/*.py")
}


def imported_by(module):
    """Wherever the import stands: at the top, in a function, or under TYPE_CHECKING."""
    for node in ast.walk(TREES[module]):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            relative = "." * node.level + (node.module or "")
            base = importlib.util.resolve_name(relative, module.rpartition(".")[0])
            for alias in node.names:
                choices = (f"{base}.{alias.name}", f"{base}.__init__")
                yield next((name for name in choices if name in TREES), base)


def layer_of(module):
    found = [n for n, layer in enumerate(LAYERS) if module.startswith(f"rajas_automa.{layer}")]
    return found[0] if found else -1


def test_no_modules_import_each_other():
    graph = {module: set(imported_by(module)) & TREES.keys() for module in TREES}
    assert "rajas_automa.ui.flow.table" in graph["rajas_automa.ui.app"]
    graphlib.TopologicalSorter(graph).prepare()  # raises a CycleError that names them


def test_imports_point_down_and_only_the_device_knows_the_hardware():
    for module in TREES:
        for other in imported_by(module):
            assert layer_of(other) <= layer_of(module), f"{module} imports {other}"
            assert other not in ("machine", "rp2") or ".device." in module, module


def test_outside_the_rules_a_game_is_read_only_through_its_view():
    for module, tree in TREES.items():
        names = {getattr(node, "attr", getattr(node, "name", "")) for node in ast.walk(tree)}
        assert ".rules." in module or not names & {"_automa", "Automa"}, module


def test_only_the_menus_are_imported_inside_a_function():
    late = [
        (module, function.name)
        for module, tree in TREES.items()
        for function in ast.walk(tree)
        if isinstance(function, ast.FunctionDef)
        and any(isinstance(node, ast.Import | ast.ImportFrom) for node in ast.walk(function))
    ]
    assert late == [("rajas_automa.ui.flow.play", "menus")]
