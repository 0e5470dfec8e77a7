"""Names, words and numbers, without the differences that editors and spreadsheets bring in."""

import functools
import re
import unicodedata


def plain(text: str) -> str:
    """In lower case, with ordinary spaces and dashes, and with no spaces around it."""
    text = unicodedata.normalize("NFKC", re.sub("[\u200b\ufeff]", "", text))
    return re.sub("[\u2010-\u2015\u2212]", "-", text).strip().lower()


def name_in(text: str) -> str:
    """`game_id` for "Game ID" or "game-id"."""
    return re.sub(r"[\s_-]+", "_", plain(text))


@functools.lru_cache(maxsize=2048)  # rounded ids come again and again
def number_in(cell: str) -> int | None:
    """41900000 for `41,900,000.00`, `41 900 000`, `4.19E+07`, `'41900000` or `="41900000"`."""
    if cell.isdecimal() and len(cell) <= 20:  # as nearly all are, so they skip the slow work below
        return int(cell)
    text = plain(cell).strip("'=\"")
    # Any character may part the thousands: a space in an unknown code page is read as a letter.
    if grouped := re.fullmatch(r"([0-9]{1,3}(?:[^0-9a-z][0-9]{3}){1,4})([.,]00?)?", text):
        text = re.sub("[^0-9]", "", grouped[1])
    if re.fullmatch(r"[+-]?[0-9]{1,12}([.,][0-9]{0,16})?(e\+?[0-9]{1,2})?", text):
        number = float(text.replace(",", "."))
        return int(number) if number.is_integer() else None
    return None


def number_or(text: str) -> int | str:
    return text if (number := number_in(text)) is None else number
