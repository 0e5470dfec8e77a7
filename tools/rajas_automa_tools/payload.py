"""The files that make up the firmware on a Pico, compiled and under their paths there."""

import subprocess
import tempfile
from functools import cache
from pathlib import Path

import mpy_cross

import rajas_automa
from rajas_automa.device.displays import DISPLAY_FILE

MAIN = "/main.py"
PACKAGE = Path(rajas_automa.__file__).parent
PACKAGE_ON_DEVICE = "/rajas_automa"  # each folder above it would add 50 ms to every start
# Viper code goes twice: compiled for a quick start, and as source in case that is refused.
VIPER, VIPER_COMPILED = "device/strips.py", "device/strips_compiled.mpy"


def sources() -> list[Path]:
    return sorted(path for pattern in ("*.py", "*.pack") for path in PACKAGE.rglob(pattern))


def _compile(source: Path, name: str) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "out.mpy")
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
        if source.suffix == ".py" and name != VIPER:
            files[f"{PACKAGE_ON_DEVICE}/{name[:-3]}.mpy"] = _compile(source, name)
        else:
            files[f"{PACKAGE_ON_DEVICE}/{name}"] = source.read_bytes()
    files[f"{PACKAGE_ON_DEVICE}/{VIPER_COMPILED}"] = _compile(PACKAGE / VIPER, VIPER)
    return files


def firmware_files(display: str) -> dict[str, bytes]:
    in_wheel = Path(__file__).with_name("main.py.txt")  # where it cannot shadow anyone's main
    main = in_wheel if in_wheel.exists() else PACKAGE.parent / "main.py"
    return {**_package(), DISPLAY_FILE: display.encode(), MAIN: main.read_bytes()}
