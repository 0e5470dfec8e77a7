"""The printed case, made from hardware/case/sizes.toml: `make case`.

Seen from the front, x runs right (from the joystick to the buttons), y runs up, and z points at
you. The origin is over the middle of the display board, in the seam between base and face.
"""

from .. import ROOT

FOLDER = ROOT / "hardware/case"
