"""The files that make up the firmware on a Pico, compiled and under their paths there."""

import subprocess
import tempfile
from functools import cache
from pathlib import Path

import rajas_automa
from rajas_automa.displays import DISPLAY_FILE

from ..errors import missing_package

MAIN = "/main.py"
PACKAGE = Path(rajas_automa.__file__).parent
PACKAGE_ON_DEVICE = "/rajas_automa"  # each folder above it would add 50 ms to every start
# Machine code suits only some MicroPython releases, so this module's source goes along too.
VIPER, VIPER_FALLBACK = "device/strips.py", "device/strips_fallback.py"


def sources() -> list[Path]:
    return sorted(path for pattern in ("*.py", "*.pack") for path in PACKAGE.rglob(pattern))


def _compile(source: Path, name: str) -> bytes:
    try:
        import mpy_cross
    except ImportError:
        raise missing_package("mpy-cross") from None
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "out.mpy")
        # On a full disk mpy-cross writes half a file and says nothing, so try the room first.
        output.write_bytes(source.read_bytes() * 4)
        compiler = mpy_cross.run(
            "-march=armv6m", "-s", name, "-o", output, source, stderr=subprocess.PIPE
        )
        _, errors = compiler.communicate()
        if compiler.returncode:
            raise SyntaxError(errors.decode())
        return output.read_bytes()


@cache
def _package() -> dict[str, bytes]:
    files = {}
    for source in sources():
        name = source.relative_to(PACKAGE).as_posix()
        if source.suffix == ".py":
            files[f"{PACKAGE_ON_DEVICE}/{name[:-3]}.mpy"] = _compile(source, name)
        else:
            files[f"{PACKAGE_ON_DEVICE}/{name}"] = source.read_bytes()
    files[f"{PACKAGE_ON_DEVICE}/{VIPER_FALLBACK}"] = (PACKAGE / VIPER).read_bytes()
    return files


def bytecode_version() -> int:
    """That of what mpy-cross wrote: the second byte of any compiled file."""
    return _package()[f"{PACKAGE_ON_DEVICE}/__init__.mpy"][1]


def firmware_files(display: str) -> dict[str, bytes]:
    in_wheel = Path(__file__).with_name("main.py.txt")  # where it cannot shadow anyone's main
    main = in_wheel if in_wheel.exists() else PACKAGE.parent / "main.py"
    return {**_package(), DISPLAY_FILE: display.encode(), MAIN: main.read_bytes()}
