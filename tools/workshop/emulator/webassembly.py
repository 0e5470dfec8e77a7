"""The compiled firmware on real MicroPython, quickly: there are no pins and no viper."""

import base64
import json
import subprocess
from collections.abc import Mapping
from pathlib import Path

from rajas_automa_tools.pico.payload import firmware_files


def run_on_micropython(*steps: str, files: Mapping[str, bytes] = {}) -> list[str]:
    """Return the lines that the code prints."""
    everything = {**firmware_files("waveshare-1.3"), **files}
    encoded = {path: base64.b64encode(content).decode() for path, content in everything.items()}
    node = subprocess.run(
        ["node", Path(__file__).with_suffix(".mjs")],
        input=json.dumps({"files": encoded, "steps": steps}),
        capture_output=True,
        encoding="utf-8",
    )
    if node.returncode:
        raise RuntimeError(node.stderr)
    return node.stdout.splitlines()
