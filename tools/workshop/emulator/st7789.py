"""A model of the ST7789 controller: its 240x320 memory, and the waits that it insists on."""

import random

from PIL import Image

COLUMNS, ROWS = 240, 320
MIRROR_ROWS, MIRROR_COLUMNS, EXCHANGE = 0x80, 0x40, 0x20  # MADCTL's MY, MX and MV


class Panel:
    """`faults` lists every breach of the data sheet.

    For each picture, `first_pixels` has the time when it began and `frames` when it was complete.
    """

    def __init__(self, width: int) -> None:
        self.width = width
        self.memory = bytearray(random.Random(0).randbytes(2 * COLUMNS * ROWS))  # as at power-up
        self.registers: dict[int, bytes] = {}
        self.faults: list[str] = []
        self.first_pixels: list[float] = []
        self.frames: list[float] = []
        self.awake = self.on = False
        self.command = 0
        self.data = bytearray()
        self.data_since = 0.0
        self.ready_at = float("inf")  # until a reset
        self.may_sleep_at = 0.0

    def reset(self, at: float) -> None:
        self.registers = {}
        self.awake = self.on = False
        self.ready_at = at + 120

    def take_command(self, command: int, at: float) -> None:
        self.command, self.data = command, bytearray()
        if command == 0x01:
            self.reset(at)
            return
        if at < self.ready_at or (command == 0x10 and at < self.may_sleep_at):
            self.faults.append(f"command {command:02X} came too early, at {at:.1f} ms")
        self.registers[command] = b""
        if command in (0x10, 0x11):
            self.awake = command == 0x11
            self.ready_at, self.may_sleep_at = at + 5, at + 120
        elif command in (0x28, 0x29):
            self.on = command == 0x29

    def take_data(self, data: bytes, since: float, at: float) -> None:
        if not self.data:
            self.data_since = since
        self.data += data
        if self.command != 0x2C:
            self.registers[self.command] = bytes(self.data)
            return
        columns, rows = (self._span(self.registers[window]) for window in (0x2A, 0x2B))
        if len(self.data) > 2 * len(columns) * len(rows):
            self.faults.append("more pixels than the window holds")
        elif len(self.data) == 2 * len(columns) * len(rows):
            self._store(columns, rows)
            self.first_pixels.append(self.data_since)
            self.frames.append(at)

    @staticmethod
    def _span(window: bytes) -> range:
        return range(int.from_bytes(window[:2]), int.from_bytes(window[2:]) + 1)

    def _store(self, columns: range, rows: range) -> None:
        """Each line that is sent lands in a column of the memory, since MV is set."""
        order = self.registers[0x36][0]
        if not order & EXCHANGE or columns[-1] >= ROWS or rows[-1] >= COLUMNS:
            self.faults.append("the window is not a landscape picture inside the memory")
            return
        pixels, memory = memoryview(self.data).cast("H"), memoryview(self.memory).cast("H")
        first = ROWS - 1 - columns[-1] if order & MIRROR_ROWS else columns[0]
        for index, row in enumerate(rows):
            line = pixels[index * len(columns) : (index + 1) * len(columns)]
            column = COLUMNS - 1 - row if order & MIRROR_COLUMNS else row
            start = first * COLUMNS + column
            memory[start : start + len(columns) * COLUMNS : COLUMNS] = (
                line[::-1] if order & MIRROR_ROWS else line
            )
        if first != 0 or len(columns) != self.width or len(rows) != COLUMNS:
            self.faults.append(f"the picture covers memory rows {first}-{first + len(columns) - 1}")

    def picture(self) -> Image.Image:
        """What someone sees who holds the board upright. The glass shows the first memory rows."""
        swapped = bytearray(len(self.memory))
        swapped[0::2], swapped[1::2] = self.memory[1::2], self.memory[0::2]
        portrait = Image.frombytes("RGB", (COLUMNS, ROWS), bytes(swapped), "raw", "BGR;16")
        return portrait.crop((0, 0, COLUMNS, self.width)).transpose(Image.Transpose.ROTATE_90)
