"""A game as the cells of one row, for sync's history.csv and for the page's export.

The page runs this very module on MicroPython, so it uses nothing that MicroPython lacks.
"""

from rajas_automa.storage.changes import Played

YOURS = ("your_fame", "your_money")
# fmt: off
COLUMNS = (
    "level", "first", "navaratnas", "deck", "handicap_fame", "handicap_money", "rounds",
    "automa_fame", "automa_money", "result", "undos", "seed", "game_id", "your_fame", "your_money",
    "date",
)
# fmt: on
_IDS = 1 << 30  # a device's ids are below this


def game_id(number: int, seed: int, seeds: dict[int, int]) -> int:
    """`seeds` has the ids that are given so far, and gains this one."""
    while seeds.setdefault(number, seed) != seed:  # two games have drawn the same id
        number += _IDS
    return number


def cells_of(played: Played, number: int) -> dict[str, str]:
    """All are numbers or plain words, so none needs quotes in a CSV file."""
    day = played.date[:10]
    own = {
        "result": played.verdict,
        "navaratnas": "yes" if played.navaratnas else "no",
        "deck": "own" if played.own_deck else "published",
        "automa_fame": played.fame,
        "automa_money": played.money,
        "game_id": number,
        "date": day if day.replace("-", "").isdigit() else "",  # a doctored file may hold a formula
    }
    cells = [(name, own[name] if name in own else getattr(played, name)) for name in COLUMNS]
    return {name: "" if value is None else str(value) for name, value in cells}
