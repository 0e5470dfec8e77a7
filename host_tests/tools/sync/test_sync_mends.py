"""What is mended in the Pico's history reaches history.csv, and so do the player's totals."""

import pytest

from syncing import PlayedSaves, edit, rows


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "folder"


@pytest.fixture
def pico(tmp_path, folder):
    """Two games, both synced."""
    pico = PlayedSaves(tmp_path / "saves")
    pico.finish()
    pico.finish("lost", seed=2)
    pico.sync(folder)
    return pico


def endings(folder, **options):
    return [(row["result"], row["your_fame"], row["your_money"]) for row in rows(folder, **options)]


def type_in(folder, old, new):
    """In the last row."""
    start, _, end = (folder / "history.csv").read_bytes().rpartition(old.encode())
    (folder / "history.csv").write_bytes(start + new.encode() + end)


CHANGED = ["Pico -> folder: history.csv (new results: 0, changed: 1)"]
DIFFERS = [
    "history.csv differs from the device on line 3, and stays so; "
    "to take its value, clear the cell."
]


def test_each_mend_reaches_its_row(pico, folder):
    for mend, row in [
        (dict(yours=[0, 61]), ("won", "0", "61")),
        (dict(result="tied"), ("tied", "0", "61")),
        (dict(withdrawn=True), ("withdrawn", "0", "61")),
        (dict(result="won", withdrawn=False), ("won", "0", "61")),
        (dict(yours=[44, 61]), ("won", "44", "61")),
        (dict(yours=[None, None]), ("won", "", "")),
    ]:
        pico.mend(back=1, **mend)
        assert pico.sync(folder) == CHANGED
        assert (endings(folder), pico.sync(folder)) == ([row, ("lost", "", "")], [])


def test_an_earlier_result_that_the_owner_types_stays_until_the_cell_is_cleared(pico, folder):
    pico.mend(result="tied")
    pico.sync(folder)
    type_in(folder, "tied", "lost")
    assert pico.sync(folder) == DIFFERS
    pico.mend(result="won")
    assert (pico.sync(folder), endings(folder)[1][0]) == (DIFFERS, "lost")
    type_in(folder, "lost", " ")
    assert (pico.sync(folder), endings(folder)[1][0]) == (CHANGED, "won")


def test_a_typed_cell_stays_the_owners_even_if_the_device_once_agrees_with_it(pico, folder):
    type_in(folder, "lost", "tied")
    pico.mend(result="tied")
    assert pico.sync(folder) == []
    pico.mend(result="won")
    assert (pico.sync(folder), endings(folder)[1][0]) == (DIFFERS, "tied")


@pytest.mark.parametrize("typed", [("40", "69"), ("41", ""), ("", "69"), ("about 40", "70")])
def test_typed_totals_stay_as_a_pair_and_differ_only_once_the_device_has_some(pico, folder, typed):
    type_in(folder, ",,,", f",{','.join(typed)},")
    assert pico.sync(folder) == []
    pico.mend(yours=[41, 70])
    assert (pico.sync(folder), endings(folder)[1]) == (DIFFERS, ("lost", *typed))


def test_a_pair_is_the_owners_once_half_of_it_is(pico, folder):
    pico.mend(yours=[41, 70])
    pico.sync(folder)
    type_in(folder, ",41,70", ",42,70")
    pico.mend(yours=[41, 75])
    assert (pico.sync(folder), endings(folder)[1]) == (DIFFERS, ("lost", "42", "70"))


def test_totals_that_a_new_ending_voids_leave_the_row(pico, folder):
    pico.mend(yours=[41, 70])
    pico.sync(folder)
    pico.answer("undo", "undo", "set fame 40", "you-crossed", "won")
    assert (pico.sync(folder)[0], endings(folder)[1]) == (CHANGED[0], ("won", "", ""))


def test_the_date_is_the_day_where_the_game_was_played(pico, folder):
    pico.mend(back=1, date="2027-03-05T22:30:00-03:00")
    pico.mend(date="2027-03-06T00:10:00+13:00")
    pico.sync(folder)
    assert [row["date"] for row in rows(folder)] == ["2027-03-05", "2027-03-06"]


@pytest.mark.parametrize("saved", ["05/03/2027", "3/5/27", "5.3.2027", "5-Mar-27"])
def test_a_date_that_a_spreadsheet_has_respelt_stays_and_is_no_difference(pico, folder, saved):
    pico.mend(date="2027-03-05")
    pico.sync(folder)
    type_in(folder, "2027-03-05", saved)
    assert pico.sync(folder) == []
    pico.mend(date="2027-04-06")
    assert (pico.sync(folder), rows(folder)[1]["date"]) == (DIFFERS, saved)


def test_a_date_column_of_the_owners_keeps_its_cells(pico, folder):
    edit(folder / "history.csv", ",date", ",Date")
    type_in(folder, ",,,", ",,,2027-03-28; Easter")
    for back in (0, 1):
        pico.mend(back, date="2027-03-05")
    assert pico.sync(folder) == CHANGED + DIFFERS
    assert [row["Date"] for row in rows(folder)] == ["2027-03-05", "2027-03-28; Easter"]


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
        "new columns: your_fame, your_money, date)"
    ]
    assert endings(folder, delimiter=delimiter) == [("won", "", ""), ("lost", "41", "70")]
    for line, now in zip(lines, file.read_bytes().decode().split("\r\n"), strict=False):
        assert now.startswith(delimiter.join(line).rstrip(delimiter) + delimiter)
    assert pico.sync(folder) == []


def test_the_lines_above_the_header_gain_no_columns(pico, folder):
    file = folder / "history.csv"
    released = [";".join(line.split(",")[:13]) for line in file.read_text().splitlines()]
    file.write_text("\n".join(["sep=;", "My games", *released]))
    pico.sync(folder)
    assert file.read_text().splitlines()[:2] == ["sep=;", "My games"]
    assert file.read_text().endswith(";;;")
