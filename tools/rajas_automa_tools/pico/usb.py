"""A Pico at the end of a cable, through mpremote."""

import ast
import base64
import contextlib
import struct
import zlib
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from mpremote.transport import TransportError, TransportExecError
from mpremote.transport_serial import SerialTransport

from rajas_automa import VERSION

from ..errors import UserError
from .picos import too_old
from .ports import find_port, why_closed

CHUNK = 4096
RISC_V = 11  # sys.implementation._mpy has the processor from bit 10, and the bytecode below bit 8
WAIT_S = 5  # for a prompt; a boot.py that takes longer is interrupted
RAW_PROMPT = b"raw REPL; CTRL-B to exit\r\n"
FLASH_FULL = "the Pico's flash is full; remove files with `mpremote rm`"
REPLACE_MICROPYTHON = "plug it in with BOOTSEL held, and run `rajas-automa install`"
ERASE = "to erase it all, plug it in with BOOTSEL held and give it the file of `rajas-automa image`"
# A loop with a bare `except` swallows one Ctrl-C. Of so many, one comes while it handles another.
BURST = b"\x03" * 200

# Defined on the Pico. Values reach it through repr() alone, so no name is ever taken for code.
HELPERS = """
import binascii, deflate, io, machine, os, sys
def walk(path):
    try:
        stat = os.stat(path)
    except OSError:
        return []
    if not stat[0] & 0x4000:
        return [(path, stat[6])]
    return sum([walk(path + '/' + name) for name in os.listdir(path)], [(path, None)])
def blocks(path):
    with open(path, 'rb') as file:
        while block := file.read(1536):
            yield block
def stamp(path):
    size = crc = 0
    try:
        for block in blocks(path):
            size, crc = size + len(block), binascii.crc32(block, crc)
    except OSError:
        return -1, 0
    return size, crc
def send(path):
    for block in blocks(path):
        sys.stdout.buffer.write(binascii.b2a_base64(block, newline=False))
def create(path):
    folder = ''
    for name in path.split('/')[1:-1]:
        folder += '/' + name
        try:
            os.mkdir(folder)
        except OSError:
            pass
    return open(path, 'wb')
def unpack(text):
    return deflate.DeflateIO(io.BytesIO(binascii.a2b_base64(text)), deflate.ZLIB).read()
"""

Stamp = tuple[int, int]
UNREADABLE = (-1, 0)


def stamp(content: bytes) -> Stamp:
    return len(content), zlib.crc32(content)


def _numbers(version: str) -> list[int]:
    return [int(part) for part in version.split(".") if part.isdigit()]


class Pico:
    def __init__(self, transport: Any, boot_was_interrupted: bool = False) -> None:
        self.transport, self.boot_was_interrupted = transport, boot_was_interrupted
        self._run("import sys")
        platform, version, machine, mpy = self.evaluate(
            "sys.platform, sys.implementation.version[:3], "
            "getattr(sys.implementation, '_machine', ''), getattr(sys.implementation, '_mpy', 0)"
        )
        if platform != "rp2":
            raise UserError(f"this board is a {platform}, not a Pico; choose one with --port")
        if why := too_old(version, machine):
            raise UserError(f"{why}; {REPLACE_MICROPYTHON}")
        if mpy >> 10 & 0xF == RISC_V:
            raise UserError(f"this MicroPython is for RISC-V, not for Arm; {REPLACE_MICROPYTHON}")
        self.micropython = ".".join(map(str, version))
        self.bytecode_version = mpy & 0xFF
        self._run(HELPERS)

    def _run(self, code: str, **options: object) -> bytes:
        """An OSError here is the cable's. Renamed, it is not mistaken for one of our own disk."""
        try:
            return bytes(self.transport.exec(code, **options))
        except (OSError, struct.error) as error:
            raise TransportError(str(error)) from error

    def evaluate(self, expression: str) -> Any:
        return ast.literal_eval(self._run(f"print(repr(({expression})))").decode())

    def firmware_version(self) -> str | None:
        """None if ours is absent or broken. A newer one is refused: its saves may be newer too."""
        try:
            self._run("from rajas_automa import VERSION")
        except TransportExecError:
            return None
        version = str(self.evaluate("VERSION"))
        if _numbers(version) > _numbers(VERSION):
            raise UserError(
                f"the Pico has firmware {version}, newer than this tool's {VERSION}; "
                "upgrade rajas-automa on this computer"
            )
        return version

    def unique_id(self) -> str:
        return bytes(self.evaluate("machine.unique_id()")).hex()

    def free_blocks(self) -> int:
        """MicroPython counts the two blocks of each folder twice, except for the root's."""
        return int(self.evaluate("os.statvfs('/')[3]")) + 2 * len(self.folders("") - {""})

    def files(self, *paths: str) -> dict[str, int]:
        """The size of each file at or under these paths."""
        found = self.evaluate(f"sum([walk(path) for path in {paths!r}], [])")
        return {path: size for path, size in found if size is not None}

    def folders(self, path: str) -> set[str]:
        """The folder at this path, if there is one, and all folders under it."""
        return {folder for folder, size in self.evaluate(f"walk({path!r})") if size is None}

    def stamps(self, *paths: str) -> dict[str, Stamp]:
        return dict(self.evaluate(f"[(f, stamp(f)) for f in {list(self.files(*paths))!r}]"))

    def read(self, path: str) -> bytes:
        text = bytearray()  # mpremote's own buffer is copied for each byte, which is slow
        self._run(f"send({path!r})", data_consumer=text.extend)
        return base64.b64decode(text.removesuffix(b"\x04"))

    def put(self, files: Mapping[str, bytes], progress: Callable[[int], object] = int) -> None:
        """Upload and verify them all under other names, and only then rename them into place."""
        try:
            for path, content in files.items():
                self._upload(path + ".tmp", content, progress)
        except TransportExecError:
            for leftover in self.files(*(path + ".tmp" for path in files)):
                self.remove(leftover)
            raise
        for path in files:
            self.rename(path + ".tmp", path)

    def _upload(self, path: str, content: bytes, progress: Callable[[int], object]) -> None:
        self._run(f"file = create({path!r})")
        for at in range(0, len(content), CHUNK):
            chunk = content[at : at + CHUNK]
            packed = base64.b64encode(zlib.compress(chunk, 9, wbits=12))  # a window of 4 kB
            self._run(f"file.write(unpack({packed!r}))")
            progress(len(chunk))
        self._run("file.close()")
        if self.evaluate(f"stamp({path!r})") != stamp(content):
            raise UserError(f"{path} did not arrive intact; try another cable, and run this again")

    def rename(self, old: str, new: str) -> None:
        self._run(f"os.rename({old!r}, {new!r})")

    def remove(self, path: str) -> None:
        """A file, or an empty folder."""
        self._run(f"os.remove({path!r})")


def _stop_and_reset(transport: Any) -> bool:
    """Like mpremote's enter_raw_repl, but it insists. Returns whether it interrupted boot.py."""

    def answers(keys: bytes, words: bytes = RAW_PROMPT) -> bool:
        transport.serial.write(keys)
        return bool(transport.read_until(1, words, timeout_overall=WAIT_S).endswith(words))

    # Ctrl-C, then Ctrl-A for the raw prompt. A single one lets a program tidy up as it stops.
    if not any(answers(stop + b"\r\x01") for stop in (b"\x03", BURST, BURST, BURST)):
        raise TransportError("its main.py does not stop for Ctrl-C (a bare `except` does that)")
    if answers(b"\x04", b"soft reboot\r\n"):  # Ctrl-D restarts MicroPython, which runs boot.py
        if answers(b""):
            return False
        if answers(b"\x03") or answers(BURST):
            return True
    raise TransportError("its boot.py never ends")


@contextlib.contextmanager
def connect(wanted_port: str | None) -> Iterator[Pico]:
    """Stops the firmware, and starts it again afterwards whatever has happened."""
    port = find_port(wanted_port)
    try:
        transport = SerialTransport(port, baudrate=115200)
    except (TransportError, ValueError):
        raise why_closed(port) from None
    transport.serial.timeout = transport.serial.write_timeout = 10  # or a dead line would hang
    try:
        boot_was_interrupted = _stop_and_reset(transport)
    except (TransportError, OSError) as error:
        transport.serial.close()
        cause = f". If it stays so, it is likely that {error}; {ERASE}"
        raise UserError(
            f"{port} does not answer as MicroPython; plug it in again, and repeat this"
            + (cause if isinstance(error, TransportError) else "")
        ) from None
    try:
        yield Pico(transport, boot_was_interrupted)
    except TransportExecError as error:
        cause = error.error_output.strip().splitlines()[-1]
        if "ENOSPC" in cause or cause == "OSError: 28":
            raise UserError(FLASH_FULL) from None
        raise UserError(f"the Pico reported {cause}; plug it in again and repeat this") from None
    except TransportError:
        raise UserError("the Pico stopped answering; plug it in again and repeat this") from None
    finally:
        with contextlib.suppress(OSError):
            # Ctrl-C, Ctrl-B, Ctrl-D: unlike a reset, this restarts main.py with the port open.
            transport.serial.write(b"\x03\r\x02\x04")
            transport.read_until(1, b"soft reboot", timeout=2)
        transport.serial.close()
