"""What is mended in the Pico's history reaches history.csv, and so do the player's totals."""

import pytest

from syncing import Gadget, edit, rows


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "folder"


@pytest.fixture
def pico(tmp_path, folder):
    """Two games, both synced."""
    pico = Gadget(tmp_path / "saves")
    pico.finish()
    pico.finish("lost", seed=2)
    pico.sync(folder)
    return pico


def endings(folder, **options):
    return [(row["result"], row["your_fame"], row["your_money"]) for row in rows(folder, **options)]


def test_each_mend_reaches_its_row_even_in_last_weeks_file(pico, folder):
    last_week = (folder / "history.csv").read_bytes()
    for mend, row in [
        (dict(yours=[0, 61]), ("won", "0", "61")),
        (dict(result="tied"), ("tied", "0", "61")),
        (dict(withdrawn=True), ("withdrawn", "0", "61")),
        (dict(result="won", withdrawn=False), ("won", "0", "61")),
        (dict(yours=[44, 61]), ("won", "44", "61")),
    ]:
        pico.mend(back=1, **mend)
        for _ in ("today's file", "last week's"):
            assert pico.sync(folder) == ["Pico -> folder: history.csv (new results: 0, changed: 1)"]
            assert (endings(folder), pico.sync(folder)) == ([row, ("lost", "", "")], [])
            today = (folder / "history.csv").read_bytes()
            (folder / "history.csv").write_bytes(last_week)
        (folder / "history.csv").write_bytes(today)


def test_a_withdrawn_game_that_ends_again_counts(pico, folder):
    pico.withdraw()
    pico.sync(folder)
    pico.answer("undo", "lost")
    pico.sync(folder)
    assert endings(folder)[1] == ("lost", "", "")


def test_totals_that_outlasted_an_undo_come_back_to_cells_that_were_cleared(pico, folder):
    pico.mend(yours=[41, 70])
    pico.answer("undo", "won")
    pico.sync(folder)
    edit(folder / "history.csv", ",41,70", ",,")
    pico.sync(folder)
    assert endings(folder)[1] == ("won", "41", "70")


def test_typed_totals_stay_when_another_devices_ending_is_replaced(pico, folder):
    file = folder / "history.csv"
    file.write_bytes(file.read_bytes().removesuffix(b",,\r\n") + b",41,70\r\n")
    edit(file, "lost,0", "tied,1")
    pico.answer("undo", "undo", "you-crossed", "won")
    pico.sync(folder)
    assert endings(folder)[1] == ("won", "41", "70")


def test_totals_that_the_owner_typed_stay_and_a_remark_is_made_once(pico, folder):
    file = folder / "history.csv"
    file.write_bytes(file.read_bytes().removesuffix(b",,\r\n") + b",about 40,\r\n")
    edit(file, "lost", "lost!")
    for result in ("won", "lost"):
        pico.mend(result=result, yours=[41, 70])
        assert f"the result is now {result}, but" in pico.sync(folder)[-1]
        assert pico.sync(folder) == []
    assert endings(folder)[1] == ("lost!", "about 40", "70")


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize(
    ("names", "first", "second"),
    [
        ([], [], []),
        (["Notes"], ['"two\nlines"'], []),
        (["Notes", "", ""], ["=1+1", "", ""], ["", "", ""]),
        ([], ["", " far right"], ["close"]),
    ],
    ids=["as written", "a column of notes", "a spreadsheet's padding", "notes with no name"],
)
def test_a_released_file_gains_the_columns_and_keeps_every_note(
    pico, folder, delimiter, names, first, second
):
    file = folder / "history.csv"
    released = [line.split(",")[:13] for line in file.read_text().splitlines()]
    lines = [old + own for old, own in zip(released, (names, first, second), strict=True)]
    file.write_bytes("".join(delimiter.join(line) + "\r\n" for line in lines).encode())
    pico.mend(yours=[41, 70])
    assert pico.sync(folder) == [
        "Pico -> folder: history.csv (new results: 0, changed: 1, "
        "new columns: your_fame and your_money)"
    ]
    assert endings(folder, delimiter=delimiter) == [("won", "", ""), ("lost", "41", "70")]
    for line, now in zip(lines, file.read_bytes().decode().split("\r\n"), strict=False):
        assert now.startswith(delimiter.join(line).rstrip(delimiter) + delimiter)
    assert pico.sync(folder) == []
