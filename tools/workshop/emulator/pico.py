"""An emulated Pico with a display board: press its pins, and see what comes out of its SPI."""

import base64
import json
import os
import posixpath
import re
import struct
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, Self

from rp2040py.device.bootrom import BOOTROM_B1

from rajas_automa.displays import DISPLAYS
from rajas_automa.storage import DEVICE_FOLDER
from rajas_automa.ui.app import UNSEEN_MS
from rajas_automa_tools.pico import picos, uf2
from rajas_automa_tools.pico.micropython_file import RELEASE
from rajas_automa_tools.pico.payload import firmware_files

from .. import ROOT
from .st7789 import Panel

BUILT = ROOT / "build/micropython"
MICROPYTHON_UF2 = Path(os.environ.get("UF2") or BUILT / "micropython.uf2").resolve()
PICO2_UF2 = Path(os.environ.get("UF2_PICO2") or BUILT / "micropython-pico2.uf2").resolve()
OLDER_UF2 = Path(os.environ.get("UF2_OLDER") or BUILT / "micropython-older.uf2").resolve()
PICO, PICO_W = picos.PICOS["pico"], picos.PICOS["pico-w"]
Edge = tuple[float, str, bool]  # in how many ms, which button, whether it then is down


class HardFault(Exception):
    """The program did what stops a real RP2040."""


class Supply(NamedTuple):
    """What feeds the Pico. `Supply(3.8)` is a cell, with nothing in the USB socket."""

    volts: float  # on VSYS
    usb: bool = False  # whether the socket has power
    data: bool = False  # whether a computer talks to it


COMPUTER = Supply(4.8, usb=True, data=True)
CHARGER = Supply(4.8, usb=True)


# MicroPython's build fixes where the files are, and the emulator has no radio for a Pico W's build.
# So a Pico W is a Pico whose own file system holds only this boot.py, which mounts the smaller one.
# The two overlap, but littlefs keeps a file this small in its first two blocks.
MOUNT_AS_PICO_W = f"""import os, rp2, vfs
vfs.umount("/")
start = {PICO_W.files_offset - PICO.files_offset}
flash = rp2.Flash(start=start, len={PICO_W.blocks * picos.BLOCK})
vfs.mount(vfs.VfsLfs2(flash, progsize=256), "/")
if "boot.py" in os.listdir():
    execfile("boot.py")
""".encode()


@cache
def _code(file: Path) -> bytes:
    return uf2.unpack(file.read_bytes())[2]


def which_micropython() -> str:
    """A line for the end of the tests and the head of the benchmark."""
    found = re.search(rb"MicroPython-([0-9.]+)", _code(MICROPYTHON_UF2))
    version = found[1].decode() if found else "of an unknown version"
    same = "which" if version == RELEASE else f"NOT {RELEASE}, which"
    return f"The emulated Pico runs MicroPython {version}, {same} `install` downloads."


def _before_the_files(model: str) -> bytes:
    if model == "pico-w":
        return flash_with({"/boot.py": MOUNT_AS_PICO_W})[: PICO_W.files_offset]
    file = {"pico": MICROPYTHON_UF2, "pico2": PICO2_UF2}[model]
    return _code(file).ljust(picos.PICOS[model].files_offset, b"\xff")


def flash_with(files: Mapping[str, bytes], model: str = "pico") -> bytes:
    """A Pico's whole flash: MicroPython, and a file system that holds these files."""
    return _before_the_files(model) + picos.file_system(picos.PICOS[model], files)


def installed(
    saves: Path | None = None,
    display: str = "waveshare-1.3",
    more: Mapping[str, bytes] = {},
    model: str = "pico",
) -> bytes:
    """A flash with our firmware, and with a folder of the host's as its saves."""
    stored = sorted(saves.iterdir()) if saves else []
    kept = {f"{DEVICE_FOLDER}/{path.name}": path.read_bytes() for path in stored}
    return flash_with({**firmware_files(display), **kept, **more}, model)


def with_older_micropython(flash: bytes) -> bytes:
    """A Pico's flash with the same files, under the MicroPython that some owners already have."""
    return _code(OLDER_UF2).ljust(PICO.files_offset, b"\xff") + flash[PICO.files_offset :]


def on_device(name: str) -> bytes:
    return Path(__file__).with_name("on_device").joinpath(name).read_bytes()


class Pico:
    """`model` is "pico", "pico2", or "pico-w" for a Pico with a Pico W's file system."""

    def __init__(
        self,
        contents: bytes,
        display: str = "waveshare-1.3",
        noise: int = 1,
        supply: Supply = COMPUTER,
        model: str = "pico",
    ) -> None:
        self.model = picos.PICOS[model]
        self.board = DISPLAYS[display]
        self.panel = Panel(self.board.width)
        self.now = self.busy_ms = self.light = 0.0
        self.nap_ms = 0.0  # spent in machine.lightsleep; not counted on a Pico 2
        self.powered = True
        self._acted_at = -1000.0  # when the last press did
        self.serial = ""
        self.bytes_received = 0
        self.flash_operations: list[tuple[float, str]] = []
        self._folder = tempfile.TemporaryDirectory()
        flash_file, rom_file = (Path(self._folder.name, name) for name in ("flash", "rom"))
        flash_file.write_bytes(contents)
        rom_file.write_bytes(struct.pack(f"<{len(BOOTROM_B1)}I", *BOOTROM_B1))
        script = Path(__file__).with_suffix(".mjs")
        wiring = json.dumps({**self.board._asdict(), "noise": noise})
        chip = "rp2040" if self.model.family == picos.RP2040 else "rp2350"
        self._node = subprocess.Popen(
            ["node", script, chip, flash_file, rom_file, wiring],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.set_supply(supply)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._node.kill()
        self._node.communicate()
        self._folder.cleanup()

    def _ask(self, request: str, **details: object) -> Any:
        assert self._node.stdin and self._node.stdout
        print(json.dumps({"request": request, **details}), file=self._node.stdin, flush=True)
        answer = json.loads(self._node.stdout.readline())
        if answer["fault"]:
            raise HardFault(answer["fault"])
        return answer["reply"]

    def run(self, ms: float, edges: Iterable[Edge] = (), serial: str = "") -> None:
        """Let emulated time pass. With 0 ms, catch up on what happened while a host was on."""
        levels = [(at, self.board.buttons[button], not down) for at, button, down in edges]
        report = self._ask("run", ms=ms, edges=levels, serial=serial)
        self.now, self.powered, self.light = report["now"], report["powered"], report["light"]
        self.busy_ms += report["busyMs"]
        self.nap_ms += report["napMs"]
        self.serial += report["serial"]
        self.bytes_received += report["received"]
        self.flash_operations += [(at, kind) for at, kind in report["flash"]]
        for wire in report["display"]:
            self._show(wire)

    def _show(self, wire: dict[str, Any]) -> None:
        panel, data = self.panel, base64.b64decode(wire["bytes"])
        if wire["kind"] == "reset":
            panel.reset(wire["at"])
            return
        if wire["hz"] > 62.5e6 or wire["mode"] != 0:
            panel.faults.append(f"SPI mode {wire['mode']} at {wire['hz']} Hz")
        if wire["light"] and not panel.frames:
            panel.faults.append("the backlight shows the noise of power-up")
        if wire["kind"] == "command":
            panel.take_command(data[0], wire["at"])
        else:
            panel.take_data(data, wire["since"], wire["at"])

    def run_until(self, done: Callable[[], object], limit_ms: float = 20_000) -> None:
        deadline = self.now + limit_ms
        while self.powered and not done():
            if self.now > deadline:
                raise TimeoutError(f"the Pico is stuck; it printed {self.serial!r}")
            self.run(10)

    def rest(self) -> None:
        """Run until the processor has been mostly idle for 20 ms."""

        def idle() -> bool:
            before = self.busy_ms
            self.run(20)
            return self.busy_ms - before < 5

        self.run_until(idle)

    def boot(self) -> Self:
        """Run until the first screen is lit."""
        self.run_until(lambda: self.panel.frames and self.light)
        self.rest()
        return self

    def press(self, button: str, hold_ms: float = 40) -> None:
        """`hold` is Y held down, as for the app. Like a player, it first looks at the screen."""
        if button == "hold":
            button, hold_ms = "y", 650
        self.look()
        self._acted_at = self.now + hold_ms * (button == "y")
        self.run(hold_ms + 15, [(0, button, True), (hold_ms, button, False)])
        self.rest()

    def look(self) -> None:
        """Wait until a press is not too soon after the last."""
        if (left := self._acted_at + UNSEEN_MS + 10 - self.now) > 0.1:
            self.run(left)

    def serve(self) -> str:
        """A port for mpremote. The Pico runs by itself for as long as a host is connected."""
        return f"socket://127.0.0.1:{self._ask('serve')}"

    def cut_power_at(self, operation: int, half_way: bool) -> None:
        """Lose power during the nth erase or page write from now on, counted from 1."""
        self._ask("configure", cutAfter=operation, cutHalfWay=half_way)

    def unplug_after(self, count: int) -> None:
        """Lose the cable, and so the power, after that many more bytes from the host."""
        self._ask("configure", unplugAfter=count)

    def set_supply(self, supply: Supply) -> None:
        self._ask("supply", **supply._asdict())

    def set_erase_ms(self, ms: float) -> None:
        self._ask("configure", eraseMs=ms)

    def flash(self) -> bytes:
        """Give this to a new Pico to switch off and on."""
        return base64.b64decode(self._ask("flash"))

    def files(self) -> dict[str, bytes]:
        littlefs = picos.littlefs_of(self.model)
        littlefs.context.buffer = bytearray(self.flash()[self.model.files_offset :])
        littlefs.mount()
        files = {}
        for folder, _, names in littlefs.walk("/"):
            for path in (posixpath.join(folder, name) for name in names):
                with littlefs.open(path, "rb") as file:
                    files[path] = file.read()
        return files

    def copy_saves(self, folder: Path) -> Path:
        folder.mkdir(exist_ok=True)
        for path, content in self.files().items():
            if path.startswith(DEVICE_FOLDER):
                (folder / Path(path).name).write_bytes(content)
        return folder

    def pins(self) -> list[dict[str, bool]]:
        """For each GP: whether it is used, was ever driven, is high, and is pulled up."""
        return list(self._ask("pins"))
