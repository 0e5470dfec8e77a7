import sys


class UserError(Exception):
    """A mistake that the user can mend. Its message is one line: the cause, then the cure."""


def missing_package(name: str) -> UserError:
    """For those that pyproject.toml leaves out where they would need a compiler."""
    python = "cpython-3.13-windows-x86_64" if sys.platform == "win32" else "3.13"  # also on Arm
    return UserError(
        f"this command needs {name}, which is not ready-made for every Python; "
        f'in the project\'s folder, run: uv tool install --reinstall --python {python} ".[pico]"'
    )
