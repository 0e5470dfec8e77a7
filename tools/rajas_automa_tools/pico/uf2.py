"""UF2 files: flash contents in numbered blocks of 256 bytes, as the boot ROM takes them."""

import struct
from collections.abc import Mapping

FLASH_START = 0x10000000
PAYLOAD, SECTOR = 256, 4096
LARGEST_FLASH = 16 << 20
HAS_FAMILY = 0x2000
ABSOLUTE = 0xE48BFF57
MAGIC = (0x0A324655, 0x9E5D5157, 0x0AB16F30)
LAYOUT = struct.Struct("<8I476sI")


def unpack(file: bytes) -> tuple[bytes, int, bytes]:
    """An RP2350 file's opening block (or nothing), the family, and the flash from its start."""
    if not file or len(file) % LAYOUT.size:
        raise ValueError("it is not made of 512-byte blocks")
    blocks = list(LAYOUT.iter_unpack(file))
    if any((*block[:2], block[-1]) != MAGIC for block in blocks):
        raise ValueError("a block lacks the UF2 marks")
    # That block mends a fault of the boot ROM. It stands outside the numbering.
    head = file[: LAYOUT.size] if blocks[0][7] == ABSOLUTE and blocks[1:] else b""
    blocks = blocks[bool(head) :]
    contents = bytearray()
    for index, (_, _, _, address, size, number, total, family, data, _) in enumerate(blocks):
        offset = address - FLASH_START
        if (number, total, family) != (index, len(blocks), blocks[0][7]):
            raise ValueError("it is cut short, or is several files joined")
        if 0 <= offset < LARGEST_FLASH:  # others are another chip's, which the caller will see
            contents += b"\xff" * (offset - len(contents))
            contents[offset : offset + size] = data[:size]
    return head, blocks[0][7], bytes(contents)


def pack(regions: Mapping[int, bytes], family: int) -> bytes:
    """Regions by their offset in flash. Each is padded, since the ROM erases by block number."""
    pages = []
    for offset, region in sorted(regions.items()):
        padded = region + b"\xff" * (-len(region) % SECTOR)
        pages += [(offset + at, padded[at : at + PAYLOAD]) for at in range(0, len(padded), PAYLOAD)]
    return b"".join(
        LAYOUT.pack(
            *MAGIC[:2], HAS_FAMILY, FLASH_START + at, PAYLOAD, n, len(pages), family, data, MAGIC[2]
        )
        for n, (at, data) in enumerate(pages)
    )
