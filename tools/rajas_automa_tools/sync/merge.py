"""Which side's value each setting takes."""

from collections.abc import Mapping
from typing import Any

from rajas_automa.storage.settings import DEFAULTS

from ..errors import UserError
from .settings_file import as_toml

Values = Mapping[str, Any]


def merge(
    last: Values, device: Values, folder: Values, prefer: str | None, was_reset: bool | None
) -> dict[str, Any]:
    """Each setting from the side that changed it since the last sync.

    If the device `was_reset`, a default there is not a change, since nobody chose it. Any other
    value there was chosen after the earlier choice was lost, so it does not simply win over that.
    If `was_reset` is None, nobody knows, and the owner is asked about a return to a default.
    """
    merged = {}
    conflicts: list[str] = []
    doubts: list[str] = []
    for name, default in DEFAULTS.items():
        theirs = last[name] if was_reset and device[name] == default else device[name]
        ours = folder.get(name, last[name])
        in_doubt = was_reset is None and theirs == default
        unopposed = ours == last[name] and not in_doubt and (ours == default or not was_reset)
        if theirs in (ours, last[name]):
            merged[name] = ours
        elif unopposed:
            merged[name] = theirs
        elif prefer:
            merged[name] = theirs if prefer == "device" else ours
        else:
            sides = f"{name} (device {as_toml(theirs)}, folder {as_toml(ours)})"
            (doubts if in_doubt else conflicts).append(sides)

    causes = [f"both sides changed {', '.join(conflicts)}"] if conflicts else []
    causes += [f"either you or an erasing of the Pico reset {', '.join(doubts)}"] if doubts else []
    if causes:
        raise UserError(
            f"{', and '.join(causes)}; nothing was written, "
            "so choose with --prefer device or --prefer folder"
        )
    return merged
