import sys
from pathlib import Path

from rajas_automa.ui.draw.pack import FOLDER

from . import build
from .texts import AssetError

try:
    packs = build()
except AssetError as error:
    sys.exit(str(error))
for stale in Path(FOLDER).glob("*.pack"):
    stale.unlink()
for name, content in packs.items():
    Path(FOLDER, name).write_bytes(content)
    print(f"{name}: {len(content)} bytes")
