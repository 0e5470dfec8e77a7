"""Pillow images as the firmware's bitmaps, whose format is in ui/draw/pack.py."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from PIL import Image

from rajas_automa.ui.draw.pack import IN_RUNS, PALETTE
from rajas_automa_tools.play.canvas import rgb_of

Colour = tuple[int, ...]


def bitmap(
    pixels: Sequence[int], width: int, left: int = 0, top: int = 0, advance: int = 0
) -> bytes:
    rows = [[*pixels[at : at + width], 0] for at in range(0, len(pixels), width or 1)]
    body = bytes(row[x] << 4 | row[x + 1] for row in rows for x in range(0, width, 2))
    return bytes([width + width % 2, len(rows), left + 128, top + 128, advance]) + body


def coverage(mask: Image.Image) -> list[int]:
    return [round(level / 17) for level in mask.tobytes()]


def _distance(one: Colour, other: Colour) -> int:
    return sum((a - b) ** 2 for a, b in zip(one, other, strict=True))


def picture(image: Image.Image, behind: int) -> bytes:
    """A palette and a bitmap. Flat colours stay exact, and those left over smooth the edges."""
    backdrop = Image.new("RGBA", image.size, rgb_of(behind))
    data = Image.alpha_composite(backdrop, image).convert("RGB").tobytes()
    pixels: list[Colour] = [tuple(data[at : at + 3]) for at in range(0, len(data), 3)]
    counts = Counter(pixels)
    palette: list[Colour] = [rgb_of(behind)]  # colour 0 is not drawn
    errors = {colour: _distance(colour, palette[0]) for colour in counts}
    while len(palette) < 16:
        palette.append(max(counts, key=lambda colour: counts[colour] * errors[colour]))
        errors = {c: min(error, _distance(c, palette[-1])) for c, error in errors.items()}
    nearest = {c: min(range(16), key=lambda i: _distance(c, palette[i])) for c in counts}
    words = (red >> 3 << 11 | green >> 2 << 5 | blue >> 3 for red, green, blue in palette)
    indices = [nearest[colour] for colour in pixels]
    return b"".join(word.to_bytes(2) for word in words) + bitmap(indices, image.width)


def in_runs(picture: bytes) -> bytes:
    """The same picture in about a third of the room. Letters are too fine to gain by it."""
    width, digits = picture[PALETTE], picture[PALETTE + 5 :].hex()
    packed = picture[: PALETTE + 4] + bytes([IN_RUNS])
    for at in range(0, len(digits), width):
        runs = []
        for digit, same in groupby(digits[at : at + width].rstrip("0")):
            for left in range(len(list(same)), 0, -16):
                runs.append(min(left, 16) - 1 << 4 | int(digit, 16))
        packed += bytes([len(runs), *runs])
    return packed
