import errno
import os
from types import SimpleNamespace

import pytest

from rajas_automa_tools.errors import UserError
from rajas_automa_tools.pico import ports, usb


def test_no_pico(bus):
    with pytest.raises(UserError, match=r"no Pico .* cable"):
        ports.find_port(None)


def test_under_wsl_only_a_port_that_was_handed_over_is_found(bus):
    bus.kernel = "5.15.167.4-microsoft-standard-WSL2"
    with pytest.raises(UserError, match=r"^WSL .* from Windows$"):
        ports.find_port(None)
    bus.add_port("/dev/ttyACM0")
    assert ports.find_port(None) == "/dev/ttyACM0"


def test_a_pico_in_bootsel_mode(bus):
    (bus.folder / "1-1").mkdir()
    (bus.folder / "1-1/idVendor").write_text("2e8a\n")
    (bus.folder / "1-1/idProduct").write_text("0003\n")
    with pytest.raises(UserError, match=r"BOOTSEL mode, but its drive is not mounted"):
        ports.find_port(None)
    bus.add_drive()
    with pytest.raises(UserError, match=r"BOOTSEL mode; plug it in again"):
        ports.find_port(None)


def test_one_pico_is_found_and_two_need_a_port(bus):
    bus.add_port("COM3")
    assert ports.find_port(None) == ports.find_port("auto") == "COM3"
    bus.add_port("COM4")
    with pytest.raises(UserError, match=r"COM3, COM4.*--port"):
        ports.find_port(None)
    assert ports.find_port("id:COM4") == ports.find_port("port:COM4") == "COM4"


def refused(port):
    with pytest.raises(UserError) as error, usb.connect(port):
        pass
    return str(error.value)


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_port_that_is_busy_or_not_permitted_or_absent(monkeypatch, tmp_path):
    import serial

    ends = os.openpty()
    port = os.ttyname(ends[1])
    with serial.Serial(port, exclusive=True):
        assert "busy" in refused(port)
        monkeypatch.setattr(os, "access", lambda *_: False)
        assert "dialout" in refused(port)
    assert "nothing answers" in refused(str(tmp_path / "absent"))


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (("rp2", (1, 23, 0), "Raspberry Pi Pico with RP2040", 4870), "1.23 is too old"),
        (("rp2", (1, 25, 0), "Raspberry Pi Pico2 with RP2350-RISCV", 12038), "Arm"),
        (("esp32", (1, 25, 0), "ESP32", 10758), "not a Pico"),
    ],
)
def test_a_micropython_that_will_not_do(answer, cause):
    with pytest.raises(UserError, match=cause):
        usb.Pico(SimpleNamespace(exec=lambda _: repr(answer).encode()))


class Cable:
    """Stands in for mpremote's transport. It answers until it is pulled."""

    pulled = False

    def __init__(self, *_, **__):
        self.serial = SimpleNamespace(write=len, close=int)

    def read_until(self, _, words, **__):
        return words

    def exec(self, _):
        if self.pulled:
            raise OSError(errno.EIO, "Input/output error")
        return repr(("rp2", (1, 25, 0), "Raspberry Pi Pico with RP2040", 4870)).encode()


@pytest.mark.parametrize("number", [errno.ENOSPC, errno.EPIPE, errno.EIO])
def test_only_the_cables_errors_are_blamed_on_the_pico(number, monkeypatch):
    monkeypatch.setattr(usb, "SerialTransport", Cable)
    with pytest.raises(OSError) as error, usb.connect("COM3"):
        raise OSError(number, "on this computer")
    assert error.value.errno == number
    with pytest.raises(UserError, match="stopped answering"), usb.connect("COM3") as pico:
        assert (pico.micropython, pico.bytecode_version) == ("1.25.0", 6)
        pico.transport.pulled = True
        pico.free_blocks()


def test_a_program_that_swallows_one_interrupt_gets_another(monkeypatch):
    heard = iter([b"carrying on"])
    monkeypatch.setattr(usb, "SerialTransport", Cable)
    monkeypatch.setattr(Cable, "read_until", lambda _, __, words, **___: next(heard, words))
    with usb.connect("COM3") as pico:
        assert not pico.boot_was_interrupted


@pytest.mark.parametrize(
    ("words", "blamed", "innocent"),
    [([], "main.py", "boot.py"), ([usb.RAW_PROMPT, b"soft reboot\r\n"], "boot.py", "main.py")],
)
def test_a_program_that_cannot_be_stopped_is_named_with_the_way_out(
    monkeypatch, words, blamed, innocent
):
    monkeypatch.setattr(usb, "SerialTransport", Cable)
    heard = iter(words)
    monkeypatch.setattr(Cable, "read_until", lambda *_, **__: next(heard, b""))
    said = refused("COM3")
    assert blamed in said and innocent not in said
    assert "BOOTSEL" in said and "rajas-automa image" in said
