"""Names, words and numbers, without the differences that editors and spreadsheets bring in."""

import re
import unicodedata


def plain(text: str) -> str:
    """In lower case, with ordinary spaces and dashes, and with no spaces around it."""
    text = unicodedata.normalize("NFKC", re.sub("[\u200b\ufeff]", "", text))
    return re.sub("[\u2010-\u2015\u2212]", "-", text).strip().lower()


def name_in(text: str) -> str:
    """`game_id` for "Game ID" or "game-id"."""
    return re.sub(r"[\s_-]+", "_", plain(text))


def whole_number(text: str) -> int | str:
    """7 for "7", "7,0" or "7e+00"; otherwise the text. "7,000" may mean thousands, and stays."""
    if re.fullmatch(r"[+-]?[0-9]{1,12}([.,](?!000$)[0-9]{0,16})?(e\+?[0-9]{1,2})?", text.lower()):
        number = float(text.replace(",", "."))
        return int(number) if number.is_integer() else text
    return text
