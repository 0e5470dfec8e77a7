import sys


class UserError(Exception):
    """A mistake that the user can mend. Its message is one line: the cause, then the cure."""


def warn(message: str) -> None:
    print("rajas-automa:", " ".join(message.splitlines()), file=sys.stderr)


def missing_package(name: str) -> UserError:
    """For a package that pyproject.toml leaves out on systems where it would need a compiler."""
    # Windows on Arm lacks mpy-cross, but runs the Python for Intel processors too.
    python = "cpython-3.13-windows-x86_64" if sys.platform == "win32" else "3.13"
    return UserError(
        f"this command needs {name}, which is not ready-made for every Python; "
        f'in the project\'s folder, run: uv tool install --reinstall --python {python} ".[pico]"'
    )
