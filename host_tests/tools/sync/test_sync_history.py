"""history.csv, through whatever the owner and a spreadsheet do to it."""

import itertools
import shutil
import tracemalloc

import pytest

from rajas_automa.rules import PUBLISHED_DECK
from rajas_automa.storage import saved_game
from rajas_automa_tools.errors import UserError
from support import contents
from syncing import PlayedSaves, edit, killed_after, rows
from workshop.bench_history import ROWS, write_history

IDS = ("575852224", "41923456", "41874321", "999999999", "1234")


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "my folder"


@pytest.fixture
def pico(tmp_path, monkeypatch):
    ids = itertools.chain(map(int, IDS), itertools.count(700_000_001, 7_654_321))
    monkeypatch.setattr(saved_game, "random_number", lambda: next(ids))
    return PlayedSaves(tmp_path / "saves")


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
    assert first == f"medium,you,no,published,-2,0,1,{fame},{money},won,0,1,{IDS[0]},,,"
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
        ("łatwo", "utf-32"),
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
    file.write_bytes(text.encode(encoding))

    pico.answer("undo", "tied")
    pico.finish(seed=5)
    assert "Pico -> folder: history.csv (new results: 1, changed: 1)" in pico.sync(folder)
    mended = "tied,1".replace(",", delimiter).join(text.rsplit(f"won{delimiter}0", 1))
    assert file.read_bytes().startswith((mended + end + delimiter + "medium").encode(encoding))
    assert (
        file.read_bytes()
        .decode(encoding)
        .endswith(f"{delimiter}5{delimiter}{IDS[3]}{delimiter * 3}{end}")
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
    "scientific, in full": lambda n: f"{n:.8E}",
}
SPOILT = {
    "too narrow": lambda n: "########",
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


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (IDS[0], "575,852,224", f"2: {IDS[0]} is not in the column game_id"),
        ("hard,", "hard,really,", f"2: {IDS[0]} is not in the column game_id"),
        ("hard,", "", f"2: {IDS[0]} is not in the column game_id"),
        (",seed,", ",result,", "1: the column result is there twice; rename one"),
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
    refused(
        pico, folder, f"{line}: (the quote in '\"close.* is not closed|.* a stray comma or quote)"
    )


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


def test_a_new_game_goes_above_a_spreadsheets_empty_rows(pico, folder, file):
    empty = b",,,,,,,,,,,,\r\n" * 50
    file.write_bytes(file.read_bytes() + empty)
    pico.finish()
    pico.sync(folder)
    assert file.read_bytes().endswith(f"{IDS[3]},,,\r\n".encode() + empty)


@pytest.mark.parametrize("kind", list(ROWS)[:3])
def test_a_large_file_takes_less_than_ten_times_its_size(pico, folder, file, kind):
    write_history(file, ROWS[kind], 500_000)
    pico.finish()
    tracemalloc.start()
    try:
        assert pico.sync(folder)[0].startswith("Pico -> folder: history.csv (new results: ")
        assert tracemalloc.get_traced_memory()[1] < 10 * 500_000
    finally:
        tracemalloc.stop()


def test_a_renamed_column_is_named_when_a_row_goes_without(pico, folder, file):
    edit(file, ",rounds,", ",turns,")
    assert pico.sync(folder) == []
    pico.finish()
    assert pico.sync(folder)[1].startswith("history.csv has no column rounds, so new rows")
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


@pytest.mark.parametrize("left", [None, b"", b"\xff\xfe\r\0\n\0"])
def test_a_file_that_was_removed_or_emptied_is_made_again(pico, folder, file, left):
    whole = file.read_bytes()
    file.unlink() if left is None else file.write_bytes(left)
    pico.sync(folder)
    assert file.read_bytes() == whole


def test_the_sound_lines_of_a_damaged_history_are_fetched(pico, folder, file):
    shutil.rmtree(folder)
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


def test_utf_16_with_its_bytes_the_other_way_round_keeps_its_text(pico, folder, file):
    text = "łatwo 🐘\n" + file.read_text()
    file.write_text("\ufeff" + text, encoding="utf-16-be")
    pico.finish()
    pico.sync(folder)
    assert file.read_text(encoding="utf-16").splitlines()[:-1] == text.splitlines()


@pytest.mark.parametrize("form", SPOILT)
def test_while_ids_are_spoilt_only_new_games_are_added(pico, folder, file, form):
    spelt = {1: "game_id", 2: SPOILT[form](int(IDS[0])), 3: SPOILT[form](int(IDS[1]))}
    rewrite(file, lambda n, row: [*row[:12], spelt[n], *row[13:]] if n < 4 else [])
    saved = file.read_bytes().rstrip()
    pico.mend(back=2, result="tied")
    for _ in range(2):
        pico.finish("lost")
        [line] = [line for line in pico.sync(folder) if not line.startswith("Pico -> ")]
        assert line.startswith("history.csv has ids that a spreadsheet has spoilt, as on line")
    assert file.read_bytes().startswith(saved)
    assert results(folder) == ["won", "lost", "lost", "lost"]

    rewrite(file, lambda n, row: [] if n in (2, 3) else row)  # as that line advises
    assert pico.sync(folder) == ["Pico -> folder: history.csv (new results: 3)"]
    assert results(folder) == ["lost", "lost", "tied", "lost", "won"]


def test_a_new_game_is_added_though_its_id_would_round_to_a_spoilt_one(pico, folder):
    pico.finish(), pico.finish()
    pico.sync(folder)
    edit(folder / "history.csv", IDS[1], "4.19E+07")
    pico.finish()
    pico.sync(folder)
    assert [row["game_id"] for row in rows(folder)] == [IDS[0], "4.19E+07", IDS[2]]


def test_no_row_is_doubled_if_the_ids_are_spoilt_and_syncs_memory_is_gone(pico, folder, file):
    edit(file, IDS[0], "5.76E+08")
    shutil.rmtree(folder / ".synced")
    for _ in range(2):
        pico.sync(folder)
        assert len(rows(folder)) == 3


@pytest.mark.parametrize("other_id", ["", "575852225"])
def test_a_row_is_never_known_by_its_seed_or_its_totals(pico, folder, file, other_id):
    edit(file, IDS[0], other_id)
    pico.sync(folder)
    assert [row["game_id"] for row in rows(folder)] == [other_id, *IDS[1:3], IDS[0]]


@pytest.mark.parametrize("copy_is_first", [False, True])
def test_a_row_and_its_copy_are_named_and_neither_takes_a_mend(pico, folder, file, copy_is_first):
    *lines, last = file.read_text().splitlines()
    file.write_text("\n".join([*lines, *sorted([last, last + ",close"], reverse=copy_is_first)]))
    saved = file.read_bytes()
    assert pico.sync(folder) == []
    pico.mend(result="tied")
    assert pico.sync(folder) == [
        "history.csv has the same game_id on lines 4, 5, so those rows stay as they are; "
        "clear it in the copy."
    ]
    assert file.read_bytes() == saved
    edit(file, f"{IDS[2]},,,,close", ",,,,close")
    pico.sync(folder)
    assert results(folder)[2:] == (["won", "tied"] if copy_is_first else ["tied", "won"])


def test_two_games_that_drew_the_same_id_have_a_row_each(pico, folder, monkeypatch):
    monkeypatch.setattr(saved_game, "random_number", lambda: 123456)
    for seed, result in enumerate(("won", "lost")):
        pico.finish(result, seed=seed)
        pico.sync(folder)
    pico.mend(result="tied")
    pico.sync(folder)
    assert [(row["game_id"], row["result"]) for row in rows(folder)] == [
        ("123456", "won"),
        (str(123456 + 2**30), "tied"),
    ]


@pytest.mark.parametrize("first", [True, False])
def test_a_column_of_the_owners_called_result_is_left_alone(pico, folder, file, first):
    own = ["Result", "won", "", "won"]
    rewrite(file, lambda n, row: [own[n - 1], *row] if first else [*row, own[n - 1]])
    pico.mend(result="tied")
    pico.finish()
    pico.sync(folder)
    assert [row["Result"] for row in rows(folder)] == ["won", "", "won", ""]
    assert results(folder) == ["won", "lost", "tied", "won"]


@pytest.mark.parametrize("above", [1, 3, 300])
def test_a_header_that_was_sorted_among_the_rows_doubles_no_game(pico, folder, file, above):
    header, *lines = file.read_text().splitlines(keepends=True)
    lines = ["easy,you,no,published,0,0,8,35,52,won\n"] * (above - 3) + lines
    file.write_text("".join([*lines[:above], header, *lines[above:]]))
    pico.mend(back=2, result="tied")
    pico.finish()
    assert pico.sync(folder)[0] == "Pico -> folder: history.csv (new results: 1, changed: 1)"
    assert [file.read_text().count(f",{number},") for number in IDS[:4]] == [1, 1, 1, 1]


@pytest.mark.parametrize("quote", ["", '"'])
@pytest.mark.parametrize("ends", [(";Note", ";", ";close", ";"), ("", "", ";close, really", "")])
@pytest.mark.parametrize("columns", [13, 15, 16])
def test_rows_that_were_opened_as_one_cell_are_named(pico, folder, file, quote, ends, columns):
    lines = [",".join(line.split(",")[:columns]) for line in file.read_text().splitlines()]
    file.write_text("".join(f"{quote}{a}{quote}{b}\n" for a, b in zip(lines, ends, strict=True)))
    refused(pico, folder, "[13]: it mixes commas and semicolons")


def test_two_stray_quotes_that_swallow_a_row_are_named(pico, folder, file):
    cells = ["note", '"close', 'by 1"', ""]
    rewrite(file, lambda n, row: [*row[:5], cells[n - 1], *row[5:]])
    refused(
        pico, folder, f"2: {IDS[0]} is not in the column game_id; look for a stray comma or quote"
    )


def test_a_quote_that_is_open_for_a_megabyte_is_named(pico, folder, file):
    file.write_text(file.read_text() + '"close' + ("x" * 999 + "\n") * 1001)
    refused(pico, folder, "5: the quote in '\"close.* is not closed")


@pytest.mark.parametrize("writes", range(5))
def test_after_a_kill_sync_still_knows_what_it_wrote(pico, folder, file, writes):
    edit(file, IDS[0], "5.76E+08")
    pico.mend(result="tied")
    pico.finish("lost")
    with killed_after(writes):
        pico.sync(folder)
    pico.mend(back=1, result="lost")
    pico.sync(folder)
    assert results(folder) == ["won", "lost", "lost", "lost"]


def test_a_seed_that_is_another_games_id_is_no_sign_of_a_slipped_row(pico, folder, file):
    edit(file, f"468975978,{IDS[0]}", f"{IDS[1]},5.76E+08")
    edit(file, f"123456789,{IDS[1]}", "123456789,4.19E+07")
    assert "a spreadsheet has spoilt, as on line 2," in pico.sync(folder)[0]
