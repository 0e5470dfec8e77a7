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
FAMILY = 7  # the field of a block that says which chip it is for


def unpack(file: bytes) -> tuple[bytes, int, bytes]:
    """An RP2350 file's opening block (or nothing), the family, and the flash from its start."""
    if not file or len(file) % LAYOUT.size:
        raise ValueError("it is not made of 512-byte blocks")
    blocks = list(LAYOUT.iter_unpack(file))
    if any((*block[:2], block[-1]) != MAGIC for block in blocks):
        raise ValueError("a block lacks the UF2 marks")
    head = b""
    if blocks[0][FAMILY] == ABSOLUTE and len(blocks) > 1:
        # This block works round a fault of the RP2350's boot ROM. It is not numbered with the rest.
        head, blocks = file[: LAYOUT.size], blocks[1:]
    contents = bytearray()
    for index, (_, _, _, address, size, number, total, family, data, _) in enumerate(blocks):
        if (number, total, family) != (index, len(blocks), blocks[0][FAMILY]):
            raise ValueError("it is cut short, or is several files joined")
        offset = address - FLASH_START
        if 0 <= offset < LARGEST_FLASH:  # or it is for another chip, as its family will show
            contents += b"\xff" * (offset - len(contents))
            contents[offset : offset + size] = data[:size]
    return head, blocks[0][FAMILY], bytes(contents)


def pack(regions: Mapping[int, bytes], family: int) -> bytes:
    """The regions are keyed by their offset in flash.

    Each is padded to whole sectors, since the boot ROM erases a sector at every 16th block.
    """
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
