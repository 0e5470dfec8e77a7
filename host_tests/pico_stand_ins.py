"""MicroPython's files and a Pico's flash, for the tests that need no emulator."""

from posixpath import dirname, join

from littlefs import LittleFS

from rajas_automa_tools import cli
from rajas_automa_tools.pico import uf2
from rajas_automa_tools.pico.usb import stamp

RP2040, RP2350 = 0xE48BFF56, 0xE48BFF59
BOARDS = {  # as MicroPython has them, and so apart from the tool's own table
    "pico": ("Raspberry Pi Pico with RP2040", RP2040, 0x100A0000, 352),
    "pico-w": ("Raspberry Pi Pico W with RP2040", RP2040, 0x1012C000, 212),
    "pico2": ("Raspberry Pi Pico2 with RP2350", RP2350, 0x10100000, 768),
    "pico2-w": ("Raspberry Pi Pico 2 W with RP2350", RP2350, 0x10180000, 640),
}
RELEASES = {
    "pico": "RPI_PICO-20250911-v1.26.1.uf2",
    "pico-w": "RPI_PICO_W-20250911-v1.26.1.uf2",
    "pico2": "RPI_PICO2-20250911-v1.26.1.uf2",
    "pico2-w": "RPI_PICO2_W-20250911-v1.26.1.uf2",
}
HEAD = uf2.LAYOUT.pack(
    *uf2.MAGIC[:2], 0xA000, 0x10FFFF00, 256, 0, 2, 0xE48BFF57, b"\xef" * 256, uf2.MAGIC[2]
)


def code_for(board, version="1.25.0", size=5000):
    return f"\0MicroPython v{version} on 2025-04-15; {BOARDS[board][0]}\0".encode().ljust(
        size, b"\1"
    )


def stand_in(board, family=None, **options):
    """Laid out like MicroPython's file for the board, but with no real code."""
    family = family or BOARDS[board][1]
    return HEAD * (family != RP2040) + uf2.pack({0: code_for(board, **options)}, family)


def output_of(capsys, *arguments):
    """Of a command that succeeds, run in this process."""
    status, (output, errors) = cli.main(list(map(str, arguments))), capsys.readouterr()
    assert (status, errors) == (0, "")
    return output


def refusal_of(capsys, *arguments):
    status, (_, errors) = cli.main(list(map(str, arguments))), capsys.readouterr()
    assert (status, len(errors.splitlines())) == (1, 1), errors
    return errors


class FlashPico:
    """Stands in for usb.Pico, with a Pico W's real file system as its flash."""

    micropython, bytecode_version, boot_was_interrupted = "1.26.1", 6, False

    def __init__(self, files):
        self.flash = LittleFS(
            block_size=4096, block_count=212, read_size=32, prog_size=256, cache_size=1024
        )
        self.put(files)

    def _walk(self):
        return [(folder.replace("//", "/"), names) for folder, _, names in self.flash.walk("/")]

    def firmware_version(self):
        return None

    def free_blocks(self):
        return 212 - self.flash.used_block_count

    def files(self, *paths):
        every = (join(folder, name) for folder, names in self._walk() for name in names)
        return {path: self.flash.stat(path).size for path in every if path.startswith(paths or "/")}

    def folders(self, path):
        return {folder for folder, _ in self._walk() if folder.startswith(path)}

    def contents(self):
        return {path: self.read(path) for path in self.files()}

    def stamps(self, *paths):
        return {path: stamp(self.read(path)) for path in self.files(*paths)}

    def read(self, path):
        with self.flash.open(path, "rb") as file:
            return file.read()

    def put(self, files, progress=int):
        for path, content in files.items():
            self.flash.makedirs(dirname(path), exist_ok=True)
            with self.flash.open(path + ".tmp", "wb") as file:
                file.write(content)
            self.rename(path + ".tmp", path)
            progress(len(content))

    def rename(self, old, new):
        self.flash.rename(old, new)

    def remove(self, path):
        self.flash.remove(path)
