"""Plants one small fault at a time, and names each that no test notices.

    python -m workshop.mutate firmware/rajas_automa/rules --tests host_tests/rules

A target is a folder, a file, or FILE::FUNCTION. No source file changes: each fault exists only in
the memory of a forked process, which runs the tests that reach its line, the cheapest first. It
needs Linux or macOS. A test that starts a process of its own does not see the fault.
"""

import argparse
import ast
import contextlib
import copy
import gc
import importlib
import json
import os
import resource
import shutil
import signal
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType, FrameType, FunctionType
from typing import Any, NoReturn

import pytest

from . import ROOT

KILLED_FILE = ROOT / "build/killed-mutants.txt"
SCRATCH = Path(tempfile.gettempdir(), f"mutate-{os.getpid()}")
_PAIRS = "Lt LtE, Gt GtE, Eq NotEq, Is IsNot, In NotIn, Add Sub, Mult FloorDiv, BitAnd BitOr"
OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any", "Mod": "FloorDiv"}
for _one, _other in map(str.split, _PAIRS.split(", ")):
    OPPOSITES |= {_one: _other, _other: _one}
REMOVABLE = (ast.Expr, ast.Assign, ast.AugAssign, ast.Delete, ast.Raise, ast.Break, ast.Continue)


def _changed(node: Any, **fields: object) -> Any:
    node = copy.copy(node)
    vars(node).update(fields)
    return node


def _opposite(operator: ast.AST) -> Any:
    name = OPPOSITES.get(type(operator).__name__)
    return name and getattr(ast, name)()


def _faults(node: Any, in_function: bool) -> Iterator[Any]:
    """What might stand in this node's place by mistake."""
    match node:
        case ast.Constant(value=bool(value)):
            yield _changed(node, value=not value)
        case ast.Constant(value=int(value)):
            yield _changed(node, value=value + 1)
        case ast.Name(id="min" | "max" | "any" | "all"):
            yield _changed(node, id=OPPOSITES[node.id])
        case ast.UnaryOp(op=ast.Not() | ast.USub()):
            yield node.operand
        case ast.BoolOp(values=values):
            yield from (
                values
                if len(values) == 2
                else (
                    _changed(node, values=[v for v in values if v is not gone]) for gone in values
                )
            )
        case ast.Compare(ops=ops):
            for at, op in enumerate(ops):
                yield _changed(node, ops=[*ops[:at], _opposite(op), *ops[at + 1 :]])
        case ast.BinOp(left=ast.Constant(value=str())):
            pass  # the wording of a message
        case ast.BinOp(op=op) | ast.AugAssign(op=op) if _opposite(op):
            yield _changed(node, op=_opposite(op))
        case ast.If() | ast.IfExp():
            for always in (True, False):
                yield _changed(node, test=ast.Constant(always))
    if in_function and isinstance(node, REMOVABLE):
        yield ast.Pass()


@dataclass
class Mutant:
    path: Path
    tree: ast.Module
    place: tuple[Any, Any]  # a list or a node's fields, and where in it
    fault: Any
    statement: ast.stmt
    function: str  # empty for code that runs on import

    def __str__(self) -> str:
        """With no line number, so that it stays the same while other lines are edited."""
        node = self.place[0][self.place[1]]
        line = self.path.read_text().splitlines()[node.lineno - 1]
        fault = ast.unparse(self.fault).splitlines()[0]
        marked = f"{line[: node.col_offset]}»{line[node.col_offset :]}".strip()
        return f"{self.path.name} {self.function}: {marked}  ->  {fault}"

    def code(self) -> CodeType:
        """This changes the tree, so only a fork calls it."""
        self.place[0][self.place[1]] = ast.copy_location(self.fault, self.statement)
        return compile(ast.fix_missing_locations(self.tree), self.path, "exec")


def mutants_of(path: Path) -> Iterator[Mutant]:
    tree = ast.parse(path.read_text())

    def walk(parent: Any, statement: Any, function: str) -> Iterator[Mutant]:
        for field, value in ast.iter_fields(parent):
            is_body = field == "body" and isinstance(parent, ast.FunctionDef)
            inside = function or (parent.name if is_body else "")
            holder: Any = value if isinstance(value, list) else vars(parent)
            for key, node in enumerate(value) if holder is value else [(field, value)]:
                if not isinstance(node, ast.AST) or field in ("annotation", "returns"):
                    continue
                match node:
                    case ast.Expr(value=ast.Constant()) | ast.If(test=ast.Name(id="TYPE_CHECKING")):
                        continue
                    case ast.Assign(targets=[ast.Name(id="TYPE_CHECKING")]):
                        continue
                within = node if isinstance(node, ast.stmt) else statement
                for fault in _faults(node, bool(inside)):
                    yield Mutant(path, tree, (holder, key), fault, within, inside)
                yield from walk(node, within, inside)

    return walk(tree, None, "")


def _forked(work: Callable[[], object]) -> int:
    sys.stdout.flush()
    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    try:
        work()
    finally:
        os._exit(1)


def _try(mutant: Mutant, run_tests: Callable[[], object]) -> None:
    def limited() -> None:
        resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))
        resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 24, 1 << 24))
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())
        run_tests()

    if _forked(limited):
        with KILLED_FILE.open("a") as killed:
            print(mutant, file=killed)
    shutil.rmtree(SCRATCH / "tests", ignore_errors=True)
    (SCRATCH / "tests").mkdir()


class Runner:
    """A pytest plugin. It ends the process: with 0 if the tests pass, and else at the first."""

    def __init__(self, seconds: dict[str, float]) -> None:
        self.seconds = seconds

    def main(self, tests: list[str]) -> None:
        flags = ["-p", "no:terminal", "-p", "no:cacheprovider", f"--basetemp={SCRATCH}/tests"]
        pytest.main([*tests, *flags, "-o", "addopts=--import-mode=importlib"], [self])

    def pytest_runtest_makereport(self, item: pytest.Item, call: pytest.CallInfo[None]) -> None:
        if call.excinfo and not call.excinfo.errisinstance(pytest.skip.Exception):
            if item.nodeid not in self.seconds:
                (SCRATCH / "failure").write_text(f"{item.nodeid} fails with no fault planted")
            os._exit(1)

    def pytest_runtestloop(self, session: pytest.Session) -> NoReturn:
        if session.testsfailed:
            os._exit(1)
        self.run(session.items)

    def run(self, items: list[pytest.Item]) -> NoReturn:
        for item in sorted(items, key=lambda item: self.seconds[item.nodeid]):
            signal.setitimer(signal.ITIMER_PROF, 1 + 3 * self.seconds[item.nodeid])  # endless loops
            item.ihook.pytest_runtest_protocol(item=item, nextitem=None)
        os._exit(0)


class Survey(Runner):
    """Times the tests and notes their lines, then tries the faults that are inside functions."""

    def __init__(self, mutants: list[Mutant]) -> None:
        super().__init__({})
        self.mutants = mutants
        self.files = {str(mutant.path) for mutant in mutants}
        self.reached_by: dict[tuple[str, int], set[pytest.Item]] = defaultdict(set)
        self.on_import: set[tuple[str, int]] = set()

    def _note_lines(self, note: Callable[[tuple[str, int]], None]) -> None:
        def trace(frame: FrameType, *_: object) -> Any:
            if frame.f_code.co_filename in self.files:
                note((frame.f_code.co_filename, frame.f_lineno))
                return trace

        sys.settrace(trace)

    def main(self, tests: list[str]) -> None:
        self._note_lines(self.on_import.add)
        super().main(tests)

    def _watch(self, item: pytest.Item) -> None:
        start = time.process_time()
        self._note_lines(lambda line: self.reached_by[line].add(item))
        item.ihook.pytest_runtest_protocol(item=item, nextitem=None)
        sys.settrace(None)
        self.seconds[item.nodeid] = time.process_time() - start

    def pytest_runtestloop(self, session: pytest.Session) -> NoReturn:
        if session.testsfailed or not session.items:
            os._exit(1)
        for item in session.items:
            self._watch(item)
        (SCRATCH / "survey").write_text(json.dumps([self.seconds, _libraries(), [*self.on_import]]))
        functions = [found for found in gc.get_objects() if type(found) is FunctionType]
        self.functions = [found for found in functions if found.__code__.co_filename in self.files]
        gc.freeze()  # or each fork would copy the whole heap to collect it
        for mutant in self.mutants:
            if mutant.function:
                _try(mutant, lambda: self._run_with(mutant))  # noqa: B023 - called at once
        os._exit(0)

    def _run_with(self, mutant: Mutant) -> NoReturn:
        def graft(code: CodeType) -> None:
            for function in self.functions:
                old = function.__code__
                same = (old.co_filename, old.co_qualname) == (code.co_filename, code.co_qualname)
                if same and "<" not in code.co_qualname:  # inner ones come with their outer one
                    function.__code__ = code
            for inner in code.co_consts:
                if isinstance(inner, CodeType):
                    graft(inner)

        lines = range(mutant.statement.lineno, (mutant.statement.end_lineno or 0) + 1)
        items = {item for line in lines for item in self.reached_by[str(mutant.path), line]}
        graft(mutant.code())
        self.run(list(items))


def _import_with(mutant: Mutant, runner: Runner, tests: list[str]) -> None:
    code, get_code = mutant.code(), SourceFileLoader.get_code

    def mutated(loader: Any, name: str) -> CodeType | None:
        return code if Path(loader.path) == mutant.path else get_code(loader, name)

    setattr(SourceFileLoader, "get_code", mutated)  # noqa: B010 - for mypy's sake
    runner.main(tests)


def _libraries() -> list[str]:
    files = {
        name: getattr(module, "__file__", "") or "" for name, module in sys.modules.copy().items()
    }
    return [name for name, file in files.items() if "site-packages" in file]


def _chosen(target: str) -> Iterator[Mutant]:
    name, _, function = target.partition("::")
    path = Path(name).resolve()
    for file in sorted(path.rglob("*.py")) if path.is_dir() else [path]:
        yield from (mutant for mutant in mutants_of(file) if function in ("", mutant.function))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("targets", nargs="+")
    parser.add_argument("--tests", nargs="+", required=True, help="files or folders, for pytest")
    parser.add_argument(
        "--again", action="store_true", help="skip those killed since the last run without this"
    )
    flags = parser.parse_args()

    KILLED_FILE.parent.mkdir(exist_ok=True)
    KILLED_FILE.open("a" if flags.again else "w").close()
    mutants = [mutant for target in flags.targets for mutant in _chosen(target)]

    def living() -> list[Mutant]:
        killed = Counter(KILLED_FILE.read_text().splitlines())
        alike = Counter(map(str, mutants))  # the same fault may fit two like lines of a function
        return [mutant for mutant in mutants if killed[str(mutant)] < alike[str(mutant)]]

    SCRATCH.mkdir()
    try:
        if _forked(lambda: Survey(living()).main(flags.tests)):
            failure = SCRATCH / "failure"
            sys.exit(failure.read_text() if failure.exists() else "pytest cannot run those tests")
        seconds, libraries, on_import = json.loads((SCRATCH / "survey").read_text())
        for library in libraries:  # once, and not in every fork
            with contextlib.suppress(ImportError):
                importlib.import_module(library)
        gc.freeze()
        runner = Runner(seconds)
        for mutant in living():
            if not mutant.function or [str(mutant.path), mutant.statement.lineno] in on_import:
                _try(mutant, lambda: _import_with(mutant, runner, flags.tests))  # noqa: B023
    finally:
        shutil.rmtree(SCRATCH)
    survivors = living()
    for mutant in survivors:
        print(f"line {mutant.statement.lineno} of {mutant}")
    print(f"{len(survivors)} of {len(mutants)} mutants survive.")


if __name__ == "__main__":
    main()
