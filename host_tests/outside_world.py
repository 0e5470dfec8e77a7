"""A pytest plugin with stand-ins for micropython.org and for what is plugged into the computer."""

import functools
import http.server
import threading
from types import SimpleNamespace

import pytest

from rajas_automa_tools.pico import bootsel, ports
from rajas_automa_tools.pico.micropython_file import MIRROR_VARIABLE


@pytest.fixture(autouse=True)
def no_downloads(tmp_path_factory, monkeypatch):
    """No test may reach micropython.org, nor may a command that it starts."""
    monkeypatch.setenv(MIRROR_VARIABLE, (tmp_path_factory.getbasetemp() / "no mirror").as_uri())
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)  # so the cache is in the private home


@pytest.fixture
def mirror(no_downloads, tmp_path_factory, monkeypatch):
    """Serves its `folder` on the loopback address, and notes what is `asked` of it."""
    mirror = SimpleNamespace(folder=tmp_path_factory.mktemp("mirror"), asked=[], breaks_off=False)

    class Handler(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

        def copyfile(self, source, output):
            mirror.asked.append(self.path)
            output.write(source.read(1024 if mirror.breaks_off else -1))

    handler = functools.partial(Handler, directory=mirror.folder)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        mirror.address = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv(MIRROR_VARIABLE, mirror.address)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield mirror
        server.shutdown()


class UsbBus:
    """Linux's view of it, with a folder for each drive."""

    def __init__(self, folder):
        self.folder = folder
        self.ports = [SimpleNamespace(device="COM1", vid=0x0403, serial_number="no Pico")]
        self.while_listing = lambda: None
        self.mounts = []
        self.kernel = "6.1.0-amd64"

    def add_port(self, name):
        self.ports.append(SimpleNamespace(device=name, vid=0x2E8A, serial_number=name))

    def add_drive(self, board_id="RPI-RP2", file_system="vfat", name="drive"):
        drive = self.folder / f"{name} {len(list(self.folder.iterdir()))}"
        drive.mkdir()
        (drive / "INFO_UF2.TXT").write_text(f"UF2 Bootloader v3.0\nBoard-ID: {board_id}\n")
        self.mounts.append(SimpleNamespace(mountpoint=str(drive), fstype=file_system))
        return drive

    def add_new_pico(self, start, board_id="RPI-RP2"):
        """Once a UF2 is on its drive, the drive goes. `start` gets the file, and names the port."""
        drive = self.add_drive(board_id)

        def restart():
            for file in drive.glob("*.uf2"):
                content = file.read_bytes()
                for path in drive.iterdir():
                    path.unlink()
                if port := start(content):
                    self.add_port(port)

        self.while_listing = restart
        return drive

    def comports(self):
        self.while_listing()
        return self.ports


@pytest.fixture
def bus(tmp_path_factory, monkeypatch):
    bus = UsbBus(tmp_path_factory.mktemp("usb"))
    monkeypatch.setattr(ports.list_ports, "comports", bus.comports)
    monkeypatch.setattr(ports, "START_S", 0)
    monkeypatch.setattr(ports, "SETTLE_S", 0)
    monkeypatch.setattr(bootsel.psutil, "disk_partitions", lambda all: bus.mounts)
    monkeypatch.setattr(bootsel.platform, "release", lambda: bus.kernel)
    monkeypatch.setattr(bootsel, "USB_DEVICES", bus.folder)
    return bus
