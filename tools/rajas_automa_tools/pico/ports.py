"""Finding the Pico's serial port, and saying why not."""

import os
import time

from serial.tools import list_ports

from ..errors import UserError
from . import bootsel

RASPBERRY_PI = 0x2E8A
START_S = 60  # Windows takes its time over a device that it has not seen before
SETTLE_S = 1  # a port is listed a moment before it may be opened


def _given_by_name(wanted: str | None) -> str | None:
    """As in mpremote, --port may also be `auto`, or `id:` and a serial number."""
    if not wanted or wanted == "auto" or wanted.startswith("id:"):
        return None
    return wanted.removeprefix("port:")


def _exists(port: str) -> bool:
    return os.path.exists(port) or port.upper() in (p.device.upper() for p in list_ports.comports())


def present(wanted: str | None) -> list[str]:
    """The ports that are there now, of those that --port may mean."""
    if name := _given_by_name(wanted):
        return [name] if _exists(name) else []
    serial_number = (wanted or "auto").partition("id:")[2]
    return sorted(
        str(port.device)
        for port in list_ports.comports()
        if (port.serial_number == serial_number if serial_number else port.vid == RASPBERRY_PI)
    )


def find_port(wanted: str | None) -> str:
    if name := _given_by_name(wanted):
        return name
    ports = present(wanted)
    if len(ports) > 1:
        raise UserError(f"there are several Picos ({', '.join(ports)}); choose one with --port")
    if ports:
        return ports[0]
    if bootsel.drives():
        raise UserError(
            "the Pico is in BOOTSEL mode; plug it in again without holding the button, "
            "or if it is new, run `rajas-automa install`"
        )
    if bootsel.is_under_wsl():
        raise UserError("WSL does not reach the Pico's USB port; run rajas-automa from Windows")
    if bootsel.on_the_bus():
        raise UserError(
            "the Pico is in BOOTSEL mode, but its drive is not mounted; open the drive in your "
            "file manager and run `rajas-automa install`, or plug it in again without the button"
        )
    raise UserError(
        "no Pico was found; plug it in with a cable that carries data, not only power, and if "
        "that does not help, plug it in with BOOTSEL held and run `rajas-automa install`"
    )


def wait_for_port(wanted: str | None, others: list[str]) -> str | None:
    """The port of a Pico that is starting up. `others` are those that were there before."""
    deadline = time.monotonic() + START_S
    while not (new := [port for port in present(wanted) if port not in others]):
        if time.monotonic() > deadline:
            return None
        time.sleep(0.1)
    time.sleep(SETTLE_S)
    return new[0]


def why_closed(port: str) -> UserError:
    """mpremote does not say why a port would not open, so we look for the reason."""
    if not _exists(port):
        return UserError(f"nothing answers at {port}; plug the Pico in, or check --port")
    if os.path.exists(port) and not os.access(port, os.R_OK | os.W_OK):
        return UserError(
            f"you are not permitted to use {port}; on Linux, join the group dialout (or uucp) "
            "and log in again"
        )
    return UserError(f"{port} is busy; close Thonny or whichever program has it open")
