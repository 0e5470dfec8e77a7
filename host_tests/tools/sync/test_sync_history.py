"""history.csv, through whatever the owner and a spreadsheet do to it."""

import itertools
import shutil
import tracemalloc

import pytest

from rajas_automa.rules import PUBLISHED_DECK
from rajas_automa.storage import saved_game
from rajas_automa_tools.errors import UserError
from support import contents
from syncing import Gadget, edit, rows
from workshop.bench_history import ROWS, write_history

IDS = ("575852224", "41923456", "41874321", "999999999", "1234")


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "my folder"


@pytest.fixture
def pico(tmp_path, monkeypatch):
    ids = itertools.chain(map(int, IDS), itertools.count(700_000_001, 7_654_321))
    monkeypatch.setattr(saved_game, "random_number", lambda: next(ids))
    return Gadget(tmp_path / "saves")


@pytest.fixture
def file(pico, folder):
    """Three games, of which the last two differ only in their ids and seeds."""
    pico.finish(seed=468975978, level="hard")
    pico.finish("lost", seed=123456789, deck=TWINS)
    pico.finish(seed=987654321, deck=TWINS)
    pico.sync(folder)
    return folder / "history.csv"


TWINS = [PUBLISHED_DECK[0]._replace(card=number) for number in (1, 2, 3)]


def results(folder):
    return [row["result"] for row in rows(folder)]


def rewrite(file, change):
    """Each line's cells go through `change`, with the line's number."""
    lines = enumerate(file.read_text().splitlines(), 1)
    file.write_text("".join(",".join(change(n, line.split(","))) + "\n" for n, line in lines))


def refused(pico, folder, message):
    pico.set(level="easy")
    before = contents(folder), contents(pico.saves)
    with pytest.raises(UserError, match=f"history.csv, line {message}"):
        pico.sync(folder)
    assert (contents(folder), contents(pico.saves)) == before


def test_a_row_says_how_the_game_went(pico, folder):
    _, fame, money, _ = pico.finish(handicap=(-2, 0)).totals()
    pico.finish("tied", level="hard", first="automa", navaratnas=True, deck=TWINS)
    assert "Pico -> folder: history.csv (new results: 2)" in pico.sync(folder)
    first, second = (",".join(row.values()) for row in rows(folder))
    assert first == f"medium,you,no,published,-2,0,1,{fame},{money},won,0,1,{IDS[0]},,"
    assert second.startswith("hard,automa,yes,own,0,0,1,")


@pytest.mark.parametrize(
    ("note", "encoding"),
    [
        ("très serré", "mac_roman"),
        ("łatwo, ťažké", "cp1250"),
        ("Città", "cp1252"),
        ("ポイント表", "shift_jis"),
        ("легко", "koi8_r"),
        ("łatwo 🐘", "utf-8"),
        ("łatwo", "utf-8-sig"),
        ("łatwo 🐘", "utf-16"),
        ("łatwo", "utf-16-be"),
        ("łatwo", "utf-32"),
        ("łatwo", "utf-32-be"),
        ("a\0b", "ascii"),
    ],
)
@pytest.mark.parametrize(("delimiter", "end"), [(",", "\r\n"), (";", "\r"), ("\t", "\n")])
def test_the_owners_bytes_are_unchanged(pico, folder, file, note, encoding, delimiter, end):
    header, *lines = (line.split(",") for line in file.read_text().splitlines())
    notes = [f'"{note}\n""so"" close"', " =1+1 ", f'"{note}"']
    table = [[f"My games: {note}"], [], ["Notes", *header]]
    table += [[own, *line] for own, line in zip(notes, lines, strict=True)]
    text = end.join(delimiter.join(cells) for cells in table)
    if encoding.endswith("-be"):  # for which Python writes no byte-order mark
        text = "\ufeff" + text
    file.write_bytes(text.encode(encoding))

    pico.answer("undo", "tied")
    pico.finish(seed=5)
    assert "Pico -> folder: history.csv (new results: 1, changed: 1)" in pico.sync(folder)
    mended = "tied,1".replace(",", delimiter).join(text.rsplit(f"won{delimiter}0", 1))
    assert file.read_bytes().startswith((mended + end + delimiter + "medium").encode(encoding))
    assert (
        file.read_bytes()
        .decode(encoding)
        .endswith(f"{delimiter}5{delimiter}{IDS[3]}{delimiter * 2}{end}")
    )
    assert pico.sync(folder) == []


@pytest.mark.parametrize(
    "note",
    [" =1+1", '"=1+1"', '"so" close', ' "a, ""b"", c" ', '"a,\r\n\r\nb"', "x" * 200_000],
    ids=lambda note: note[:12],
)
def test_a_note_keeps_its_bytes_in_a_row_that_is_mended(pico, folder, file, note):
    rewrite(file, lambda n, row: [note, *row, note] if n > 1 else ["before", *row, "after"])
    start, _, end = file.read_bytes().rpartition(b"won,0")
    pico.answer("undo", "tied")
    pico.sync(folder)
    assert file.read_bytes() == start + b"tied,1" + end


SPREADSHEETS = {
    "thousands": lambda n: f'"{n:,}"',
    "thousands and cents": lambda n: f'"{n:,.2f}"',
    "German": lambda n: f"{n:_}".replace("_", "."),
    "French": lambda n: f"{n:_}".replace("_", "\u202f"),
    "Swiss": lambda n: f"{n:_}".replace("_", "\u2019"),
    "decimal": lambda n: f"{n:.3f}",
    "as text": lambda n: f"'{n}",
    "formula": lambda n: f'"=""{n}"""',
    "scientific": lambda n: f"{n:.2E}",
    "scientific, comma": lambda n: f'"{n:.4E}"'.replace(".", ","),
    "scientific, saved again": lambda n: str(int(float(f"{n:.2E}"))),
}


@pytest.mark.parametrize("form", SPREADSHEETS)
def test_a_row_is_known_however_a_spreadsheet_wrote_its_numbers(pico, folder, file, form):
    spelt = SPREADSHEETS[form]
    rewrite(file, lambda n, row: row if n == 1 else row[:11] + [spelt(int(x)) for x in row[11:13]])
    saved = file.read_bytes()
    assert pico.sync(folder) == []
    assert file.read_bytes() == saved
    pico.answer("undo", "tied")
    pico.finish()
    pico.sync(folder)
    assert results(folder) == ["won", "lost", "tied", "won"]


def test_games_that_round_to_the_same_id_are_told_apart_in_any_order(pico, folder, file):
    header, *lines = file.read_text().splitlines(keepends=True)
    file.write_text(header + "".join(reversed(lines)))
    edit(file, IDS[1], "4.19E+07")
    edit(file, IDS[2], "4.19E+07")
    pico.answer("undo", "tied")
    pico.sync(folder)
    assert results(folder) == ["tied", "lost", "won"]


def test_a_half_is_rounded_up_as_in_a_spreadsheet(pico, folder, file):
    edit(file, f"123456789,{IDS[1]}", ",4.19235E+07")
    assert pico.sync(folder) == []


def test_of_two_rounded_rows_with_one_seed_the_totals_decide(pico, folder, file):
    header, *lines = file.read_text().replace(IDS[2], "4.19E+07").splitlines(keepends=True)
    file.write_text("".join([header, lines[2].replace("medium", "easy"), *lines]))
    pico.answer("undo", "tied")
    pico.sync(folder)
    assert results(folder) == ["won", "won", "lost", "tied"]


def test_a_row_that_loses_one_game_to_a_better_row_may_still_be_anothers(pico, folder, file):
    header, first, second, third = file.read_text().splitlines(keepends=True)
    file.write_text(header + first + third + second)
    edit(file, f"987654321,{IDS[2]}", ",4.19E+07")
    edit(file, IDS[1], "4.19E+07")
    assert pico.sync(folder) == []


def test_one_rounded_row_stands_for_one_game(pico, folder, file):
    rewrite(file, lambda n, row: [] if n == 4 else row)
    edit(file, IDS[1], "4.19E+07")
    pico.sync(folder)
    assert file.read_text().count("4.19E+07") == file.read_text().count(IDS[2]) == 1
    assert IDS[1] not in file.read_text()


@pytest.mark.parametrize(
    ("old", "new", "added"),
    [
        (IDS[0], "", 0),
        (IDS[0], "#######", 0),
        (f"468975978,{IDS[0]}", ",5.76E+08", 0),
        (f"0,468975978,{IDS[0]}", "9,4.69E+08,5.76E+08", 0),
        (f"0,468975978,{IDS[0]}", "9,7,5.76E+08", 1),  # another Pico's game
        (f"0,468975978,{IDS[0]}", "9,468975978,", 1),  # the same cards, dealt again
        (f"0,468975978,{IDS[0]}", f"9,7,{IDS[0]}", 0),
        (IDS[0], "575852225", 1),
        (f"0,468975978,{IDS[0]}", "0.0,,5.76E+08", 0),
        (f"468975978,{IDS[0]}", ",", 1),  # a game with the cardboard Automa
        (f"468975978,{IDS[0]}", f"{IDS[0]},7", 1),  # another game, whose seed is this one's id
    ],
)
def test_two_of_id_seed_and_totals_identify_a_row(pico, folder, file, old, new, added):
    edit(file, old, new)
    pico.sync(folder)
    assert len(rows(folder)) == 3 + added


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (IDS[0], "575,852,224", f"2: {IDS[0]} is not in the column game_id"),
        ("hard,", "hard,really,", f"2: {IDS[0]} is not in the column game_id"),
        ("hard,", "", f"2: {IDS[0]} is not in the column game_id"),
        (f"468975978,{IDS[0]}", "###,###", f"2: game_id is '###'; if it was {IDS[0]}, put that"),
        (",result,", ",outcome,", "1: the column result is missing"),
        (",game_id", "", "1: the column game_id is missing"),
    ],
)
def test_a_row_in_doubt_is_named_and_nothing_is_written(pico, folder, file, old, new, message):
    edit(file, old, new)
    refused(pico, folder, message)


@pytest.mark.parametrize("first", [True, False])
@pytest.mark.parametrize(
    ("notes", "line"),
    [
        (['"close', "", ""], 2),
        (["", "", '"close'], 4),
        (['"close', '"closer', ""], 2),
        (['"close', "", 'by 1"'], 2),
        (["", "", '"close ""call""'], 4),
        (['"two\nlines"', '"close', '"fine"'], 4),
    ],
)
def test_an_unclosed_quote_is_named(pico, folder, file, notes, line, first):
    cells = ["note", *notes]
    rewrite(file, lambda n, row: [cells[n - 1], *row] if first else [*row, cells[n - 1]])
    refused(pico, folder, f"{line}: the quote in '\"close.* is not closed")


@pytest.mark.parametrize("spelling", ["{}", "{:.2E}"])
def test_two_stray_quotes_in_a_middle_column_are_named(pico, folder, file, spelling):
    cells = ["note", '"close', 'by 1"', ""]
    rewrite(file, lambda n, row: [*row[:5], cells[n - 1], *row[5:]])
    edit(file, IDS[0], spelling.format(int(IDS[0])))
    refused(pico, folder, "2: the quote in '\"close.* is not closed before what looks like")


@pytest.mark.parametrize(
    "line",
    [
        "four, five",
        ", ".join(map(str, range(40))),
        "," * 40,
        f"medium,you,no,own,0,0,1,9,9,lost,0,123456789,{IDS[1]},",  # a copy of the row above
    ],
    ids=len,
)
def test_quotes_that_swallow_nothing_are_the_owners_business(pico, folder, file, line):
    cells = ["note", '"so" close', 'by 1"', f'"one, two, three\n{line}\nthe end"']
    rewrite(file, lambda n, row: [*row, cells[n - 1]])
    pico.finish()
    assert "Pico -> folder: history.csv (new results: 1)" in pico.sync(folder)
    assert rows(folder)[2]["note"] == cells[3].strip('"')


def test_every_row_in_doubt_is_named_at_once(pico, folder, file):
    rewrite(file, lambda n, row: row if n == 1 else ["", *row])
    with pytest.raises(UserError) as error:
        pico.sync(folder)
    assert [line.split(": ")[1].split()[0] for line in error.value.args] == list(IDS[:3])


@pytest.mark.parametrize("change", ["withdrawn", "undone", "tied"])
@pytest.mark.parametrize("columns", ["all", "no undos"])
def test_last_weeks_file_is_brought_up_to_date_again(pico, folder, file, change, columns):
    if columns == "no undos":
        rewrite(file, lambda n, row: row[:10] + row[11:])
    last_week = file.read_bytes()
    pico.withdraw() if change == "withdrawn" else pico.answer("undo")
    if change == "tied":
        pico.answer("undo", "set fame 40", "you-crossed", "tied")
    pico.finish()
    pico.sync(folder)
    today = file.read_bytes()
    assert results(folder)[2] == change.replace("undone", "withdrawn")
    file.write_bytes(last_week)
    assert pico.sync(folder)[0] == "Pico -> folder: history.csv (new results: 1, changed: 1)"
    assert file.read_bytes() == today


def test_a_new_game_goes_above_a_spreadsheets_empty_rows(pico, folder, file):
    empty = b",,,,,,,,,,,,\r\n" * 50
    file.write_bytes(file.read_bytes() + empty)
    pico.finish()
    pico.sync(folder)
    assert file.read_bytes().endswith(f"{IDS[3]},,\r\n".encode() + empty)


@pytest.mark.parametrize("kind", list(ROWS)[:3])
def test_a_large_file_takes_less_than_ten_times_its_size(pico, folder, file, kind):
    write_history(file, ROWS[kind], 500_000)
    tracemalloc.start()
    try:
        assert pico.sync(folder) == ["Pico -> folder: history.csv (new results: 3)"]
        assert tracemalloc.get_traced_memory()[1] < 10 * 500_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ('"close' + ("x" * 999 + "\n") * 1001, "5: the quote in '\"close.* is not closed"),
        ("x" * 1_000_001, "5: it has over a million letters"),
    ],
    ids=["an open quote", "one line"],
)
def test_a_row_of_over_a_million_letters_is_named(pico, folder, file, more, message):
    file.write_bytes(file.read_bytes() + more.encode())
    refused(pico, folder, message)


def test_a_renamed_column_is_named_when_a_row_goes_without(pico, folder, file):
    edit(file, ",rounds,", ",turns,")
    assert pico.sync(folder) == []
    pico.finish()
    assert pico.sync(folder)[-1].startswith("history.csv has no column rounds, so new rows")
    assert [row["turns"] for row in rows(folder)] == ["1", "1", "1", ""]


def test_a_game_that_is_undone_is_marked_until_it_ends_again(pico, folder, file):
    won = rows(folder)[-1]
    pico.answer("undo", "undo", "undo")
    pico.sync(folder)
    assert rows(folder)[-1] == won | {"result": "withdrawn"}
    _, fame, money, _ = pico.answer("done", "set fame 40", "you-crossed", "lost").totals()
    pico.sync(folder)
    ended = {"result": "lost", "undos": "3", "automa_fame": str(fame), "automa_money": str(money)}
    assert rows(folder)[2:] == [won | ended]

    pico.answer("undo")
    pico.abandon()
    pico.sync(folder)
    assert results(folder) == ["won", "lost", "withdrawn"]
    assert pico.sync(folder) == []


def test_a_game_undone_before_any_sync_gets_no_row(pico, folder):
    pico.finish()
    pico.answer("undo")
    pico.sync(folder)
    assert rows(folder) == []


@pytest.mark.parametrize("had_a_row", [True, False])
def test_a_game_withdrawn_on_the_pico_is_marked(pico, folder, file, had_a_row):
    if not had_a_row:
        file.unlink()
    pico.withdraw(2)
    pico.sync(folder)
    assert results(folder) == ["withdrawn", "lost", "won"]


def test_a_row_stays_if_the_line_that_it_came_from_is_damaged(pico, folder, file):
    pico.mend(back=1, yours=[40, 70])
    edit(pico.saves / "history.dat", '"lost"', "noise")
    pico.sync(folder)
    assert results(folder) == ["won", "lost", "won"]


def test_a_game_that_ended_otherwise_on_another_device_is_named(pico, folder, tmp_path):
    pico.start("done", "you-crossed")
    second = Gadget(shutil.copytree(pico.saves, tmp_path / "second"), "02")
    pico.answer("won")
    second.answer("lost")
    pico.sync(folder)
    assert "the result is now lost, but the 'won' there is kept" in second.sync(folder)[-1]
    assert results(folder) == ["won"]


def test_of_two_rows_with_one_id_the_first_is_mended(pico, folder, file):
    file.write_text(file.read_text() + file.read_text().splitlines()[-1])
    pico.answer("undo", "tied")
    pico.sync(folder)
    assert results(folder) == ["won", "lost", "tied", "won"]


def test_a_cell_that_the_owner_changed_is_never_written_over(pico, folder, file):
    rewrite(file, lambda n, row: [*row[:9], "Won easily", "none", *row[11:]] if n == 4 else row)
    saved = file.read_bytes()
    assert pico.sync(folder) == []
    pico.answer("undo", "lost")
    assert pico.sync(folder)[-1] == (
        "history.csv, line 4: the result is now lost, but the 'Won easily' there is kept; "
        "change it if you agree."
    )
    assert pico.sync(folder) == []
    assert file.read_bytes() == saved


def test_a_result_that_the_owner_put_back_stays(pico, folder, file):
    pico.answer("undo", "tied")
    pico.sync(folder)
    edit(file, "tied", "won")
    assert pico.sync(folder) == []
    assert results(folder) == ["won", "lost", "won"]


@pytest.mark.parametrize("left", [None, b"", b"\xff\xfe\r\0\n\0"])
def test_a_file_that_was_removed_or_emptied_is_made_again(pico, folder, file, left):
    whole = file.read_bytes()
    file.unlink() if left is None else file.write_bytes(left)
    pico.sync(folder)
    assert file.read_bytes() == whole


def test_the_sound_lines_of_a_damaged_history_are_fetched(pico, folder, file):
    file.unlink()
    edit(pico.saves / "history.dat", "lost", "l0st")
    assert "Some lines of the Pico's history are damaged; the rest is here." in pico.sync(folder)
    assert results(folder) == ["won", "won"]


@pytest.mark.parametrize(
    "cell", ["-", "won", "1.5e", "1e999", "12/25/2026 10:00", "9" * 5000], ids=len
)
def test_a_row_of_the_owners_is_kept_whatever_stands_for_its_id(pico, folder, file, cell):
    file.write_bytes(file.read_bytes() + f"{',' * 12}{cell}\r\n".encode())
    pico.finish()
    pico.sync(folder)
    assert [row["game_id"] for row in rows(folder)] == [*IDS[:3], cell, IDS[3]]
