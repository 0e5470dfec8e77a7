"""The shape that docs/architecture.md draws."""

import ast
import graphlib
import importlib.util

from workshop import ROOT

PACKAGES = (ROOT / "firmware/rajas_automa", ROOT / "tools/rajas_automa_tools")
# From the bottom up. A module imports only from its own layer and from those below.
LAYERS = ("rules", "storage", "ui.draw", "ui.flow", "ui.app", "device")
# The command's folders, each with what it may import of the rest. Only cli.py knows them all.
ROOMS = {
    "play": {"files", "errors"},
    "sync": {"pico", "files", "errors"},
    "pico": {"files", "errors"},
    "files": {"errors"},
}
TREES = {
    ".".join(path.relative_to(package.parent).with_suffix("").parts): ast.parse(path.read_bytes())
    for package in PACKAGES
    for path in package.rglob("*.py")
}
FIRMWARE = [module for module in TREES if module.startswith("rajas_automa.")]


def imported_by(module):
    """Wherever the import stands: at the top, in a function, or under `if False`."""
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
    for module in FIRMWARE:
        for other in imported_by(module):
            assert layer_of(other) <= layer_of(module), f"{module} imports {other}"
            assert other not in ("machine", "rp2") or ".device." in module, module


def test_the_commands_imports_point_one_way():
    def room_of(module):
        return module.split(".")[1] if module.startswith("rajas_automa_tools.") else None

    for room, allowed in ROOMS.items():
        modules = [module for module in TREES if room_of(module) == room]
        assert modules, room
        for module in modules:
            for other in imported_by(module):
                assert room_of(other) in {None, room, *allowed}, f"{module} imports {other}"


def test_outside_the_rules_a_game_is_read_only_through_its_view():
    for module, tree in TREES.items():
        names = {getattr(node, "attr", getattr(node, "name", "")) for node in ast.walk(tree)}
        assert ".rules." in module or not names & {"_automa", "Automa"}, module


def test_only_what_a_pico_needs_late_or_never_is_imported_inside_a_function():
    late = [
        (module, function.name)
        for module in FIRMWARE
        for function in ast.walk(TREES[module])
        if isinstance(function, ast.FunctionDef)
        and any(isinstance(node, ast.Import | ast.ImportFrom) for node in ast.walk(function))
    ]
    assert sorted(late) == [
        ("rajas_automa.device.loop", "run"),
        ("rajas_automa.rules.game", "prompt"),
        ("rajas_automa.storage.__init__", "history"),
        ("rajas_automa.ui.flow.history", "mend_menu"),
        ("rajas_automa.ui.flow.options", "_test_screen"),
        ("rajas_automa.ui.flow.play", "later_pages"),
    ]
