"""The deck and the settings, as people save them and as they get them wrong."""

import builtins
import errno
import os
import re
import tomllib
from itertools import zip_longest

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from rajas_automa.rules import PUBLISHED_DECK, Game
from rajas_automa.rules.cards import BALCONIES, TERRACES
from rajas_automa.storage.settings import DEFAULTS, check_setting
from rajas_automa_tools.cli import main
from rajas_automa_tools.errors import UserError
from rajas_automa_tools.files.deck_file import deck_csv, read_deck
from rajas_automa_tools.files.disk import write_file
from rajas_automa_tools.files.text_files import TextFile
from rajas_automa_tools.sync.settings_file import TEMPLATE, SettingsFile
from workshop import ROOT

DECK = deck_csv(PUBLISHED_DECK).decode()
ANY_FILE = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16, big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "Windows-1252 spaces": lambda text: text.replace("\n", "\u00a0\n").encode("cp1252"),
    "byte-order mark, then 1252": lambda text: text.encode("utf-8-sig") + b"\xa0",
    "CR CR LF": lambda text: text.replace("\n", "\r\r\n").encode(),
    "end-of-file mark": lambda text: text.encode() + b"\x1a\0\0",
    "full-width digits": lambda text: text.replace("1", "\uff11").encode(),
    "Windows-1252": lambda text: ("# Città\n" + text).encode("cp1252"),
    "upper case": lambda text: text.upper().encode(),
    "stray spaces": lambda text: re.sub(r"([,=]|$)", " \\1\u00a0", text, flags=re.M).encode(),
    "empty rows": lambda text: text.replace("\n", "\n\n").encode(),
    "7.0": lambda text: re.sub(r"(?<![\w-])(\d+)\b", r"\1.0", text).encode(),
}
DECKS = {
    "semicolons": lambda text: text.replace(",", ";").replace(";7;", ";7,0;").encode(),
    "tabs": lambda text: text.replace(",", "\t").encode(),
    "title": lambda text: ("My deck, by card\n,,,\n" + text + ",,,\n").encode(),
    "moved": lambda text: "\n".join(",".join(r.split(",")[::-1]) for r in text.split()).encode(),
    "all quoted": lambda text: re.sub(r"[\w-]+", r' "\g<0>"', text).encode(),
    "header sorted in": lambda text: re.sub(r"(.*\n)((.*\n){5})", r"\2\1", text, count=1).encode(),
    "sep line": lambda text: ("sep=;\n" + text.replace(",", ";")).encode(),
    "added": lambda text: text.replace("\n", ',"my, note"\n').encode(),
}


@pytest.fixture
def refused(capsys):
    def run(*arguments):
        assert main(list(map(str, arguments))) == 1
        [line] = capsys.readouterr().err.splitlines()
        return line

    return run


def saved(tmp_path, content, name):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return tmp_path / name


@pytest.mark.parametrize("form", [*ANY_FILE, *DECKS])
def test_a_deck_as_people_save_it(tmp_path, form):
    assert read_deck(saved(tmp_path, (ANY_FILE | DECKS)[form](DECK), "deck.csv")) == PUBLISHED_DECK


def test_a_deck_may_use_the_screens_english_words(tmp_path):
    texts = tomllib.loads((ROOT / "assets/texts/en.toml").read_text(encoding="utf-8"))
    said = texts["subtitle"] | texts["order"]
    said |= {space: f"{said[space.split('-')[0]]} {said[space]}" for space in BALCONIES}
    said |= {space: texts["taken"][space].removeprefix("Taken: ") for space in TERRACES}
    areas = {"build": "quarry", "river": "harbour", "balcony": "terrace"}
    deck = (*PUBLISHED_DECK, PUBLISHED_DECK[0]._replace(card=13, balcony="take-blue"))
    as_shown = [
        card._replace(
            action=texts["headline"][areas.get(card.action, card.action)],
            market=said[card.market],
            room=said[f"room-{card.room}"],
            balcony=said[card.balcony],
        )
        for card in deck
    ]
    as_shown[0] = as_shown[0]._replace(action="harbor", room="Room 4")
    as_shown[1] = as_shown[1]._replace(balcony="orange→purple", room=f"Palace {deck[1].room}")
    mixed = [card.market for card in deck].index("mixed")
    as_shown[mixed] = as_shown[mixed]._replace(market="3 different goods")  # as in 1.1.0
    assert read_deck(saved(tmp_path, deck_csv(as_shown), "deck.csv")) == deck


def with_notes(*notes, at=14):
    lines = zip_longest(DECK.splitlines(), ("note", *notes), fillvalue="")
    cells = ((line.split(","), note) for line, note in lines)
    return "".join(",".join([*row[:at], note, *row[at:]]) + "\n" for row, note in cells)


def test_a_decks_note_may_have_several_lines_and_many_commas(tmp_path):
    deck = with_notes(f'"points, by round:\n{", ".join(map(str, range(30)))}"')
    assert read_deck(saved(tmp_path, deck, "deck.csv")) == PUBLISHED_DECK


@pytest.mark.parametrize("form", ANY_FILE)
def test_settings_as_people_save_them(tmp_path, form):
    values = SettingsFile(saved(tmp_path, ANY_FILE[form](TEMPLATE), "settings.toml")).values
    assert repr(sorted(values.items())) == repr(sorted(DEFAULTS.items()))


@settings(max_examples=300)
@given(st.text(st.characters(codec="utf-8", exclude_characters="\0")))
@example("легко")
def test_utf_8_is_never_taken_for_another_encoding(tmp_path_factory, comment):
    typed = f"# {comment}\nriver_money = [12, 44]\n"
    file = TextFile(saved(tmp_path_factory.getbasetemp(), typed, "settings.toml"))
    assert "".join(file.lines()) == typed


def test_settings_as_people_type_them(tmp_path):
    typed = "Level = hard\nfirst = \u201cyou\u201d # mine\nworkers = 4\n[Board]\nbrightness = 7e1"
    values = SettingsFile(saved(tmp_path, typed, "settings.toml")).values
    assert values == {"level": "hard", "first": "you", "workers": 4, "brightness": 70}


@pytest.mark.parametrize(
    ("typed", "spaces"),
    [
        *((typed, [12, 44]) for typed in ("12, 44", "12,44", "12 44", "12; 44", '"12, 44"')),
        *((typed, [12, 44]) for typed in ("(12, 44)", "[12 44]", "[\n  12, # one\n  44,\n]")),
        ("31", [31]),
        ("[]", []),
        ("", []),
    ],
)
def test_a_list_as_people_type_it(tmp_path, typed, spaces):
    file = SettingsFile(saved(tmp_path, f"river_money = {typed}\nworkers = 4", "settings.toml"))
    assert file.values == {"river_money": spaces, "workers": 4}


@pytest.mark.parametrize("encoding", ["mac_roman", "cp1250", "utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_only_the_values_that_changed_are_written_back(tmp_path, encoding, end):
    typed = """# serré
  Level=HARD\t# é
first = you

[Board]
river_money = [ # mine
  12, # sure
  44]
workers = 04"""
    wanted = """# serré
  Level="easy"\t# é
first = you
brightness = 50

[Board]
river_money = [9] # mine
 # sure

workers = 04
worker_fame = 16
"""
    path = saved(tmp_path, typed.replace("\n", end).encode(encoding), "settings.toml")
    file = SettingsFile(path)
    file.save(file.values | dict(level="easy", river_money=[9], worker_fame=16, brightness=50))
    assert path.read_bytes() == wanted.replace("\n", end).encode(encoding)


def test_a_file_that_is_saved_during_a_sync_is_not_written_over(tmp_path):
    file = SettingsFile(saved(tmp_path, "level = easy", "settings.toml"))
    saved(tmp_path, "level = hard", "settings.toml")
    with pytest.raises(UserError, match=r"settings\.toml was changed just now"):
        file.save(DEFAULTS)
    assert (tmp_path / "settings.toml").read_text() == "level = hard"


@pytest.mark.parametrize(
    ("number", "cause"),
    [
        (errno.ENOSPC, "the disk is full"),
        (errno.EACCES, "its folder is read-only"),
        (errno.EROFS, "its folder is read-only"),
        (errno.ENOENT, "its folder does not exist"),
        (errno.ENAMETOOLONG, os.strerror(errno.ENAMETOOLONG).lower()),
    ],
)
def test_a_failed_write_names_the_true_file_and_cause(tmp_path, monkeypatch, number, cause):
    path, true_open = saved(tmp_path, "old", "history.csv"), open

    def failing(file, mode="r", *arguments, **options):
        if mode == "wb":
            true_open(file, mode).close()
            raise OSError(number, os.strerror(number), str(file))
        return true_open(file, mode, *arguments, **options)

    monkeypatch.setattr(builtins, "open", failing)
    with pytest.raises(UserError, match=f"history.csv cannot be written: {cause};"):
        write_file(path, b"new")
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [(path.name, "old")]


def test_every_setting_has_a_comment_above_it():
    assert re.findall(r"^# .*\n(\w+) =", TEMPLATE, re.M) == re.findall(r"^(\w+) =", TEMPLATE, re.M)


MANY = DECK.split("\n")[0] + "".join(f"\n{n}," + DECK.split()[1][2:] for n in range(1, 62))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            DECK.replace("silk", "Silkk", 1),
            "line 4: market is 'Silkk', .* mixed, silk, tea, spices",
        ),
        (DECK.replace(",room", ",rom"), "line 1: the column room is missing"),
        (DECK.replace("\n5,", "\n4,"), "line 6: card 4 is also on line 5"),
        (DECK.replace("\n5,balcony,5", "\n5,balcony,21"), "line 6: easy_fame is 21, .* 0 to 20"),
        (DECK.replace("\n5,balcony,5", "\n5,balcony,5.5"), "line 6: easy_fame is '5.5'"),
        (MANY, "line 62: that makes 61 cards, .* 2 to 60"),
        (DECK + " " * 1_000_000, "over 1 MB"),
        (DECK.replace("\n5,", '\n5,"'), "line 6: the quote in .* is not closed"),
        *((with_notes('"big', 'by 1"', at=at), "line 2: the quote in") for at in (0, 5, 14)),
        ("", "no header"),
        (DECK.encode("utf-16-be"), "its encoding is unknown; save it as .* UTF-8"),
        (DECK + '"13', "line 14: the quote in .* is not closed"),
        (b"PK\x03\x04", "save it as CSV"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_wrong_deck_gets_one_line(tmp_path, refused, content, message):
    said = refused("play", "--json", "--deck", saved(tmp_path, content, "deck.csv"))
    assert re.search("deck.csv.*" + message, said)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\nbrightness = 400", "line 2: brightness is 400, .* 10 to 100"),
        ("brightnes = 50", "line 1: 'brightnes' is no setting; did you mean brightness"),
        ('language = "xx"', "line 1: language is 'xx', .* de, en"),
        ("navaratnas = 1", "line 1: navaratnas is 1, .* false, true"),
        ("level = 'easy'\nLEVEL = 'hard'", "line 2: level is also on line 1"),
        ("[bord]", r"line 1: \[bord\] is no section"),
        ("[board]\nriver_fame = [1, 2, 3, 4]", "line 2: river_fame .* 0-3 spaces"),
        ("[board]\nworkers = 6\nworker_limit = 5", "line 2: workers, given worker_limit, is 6"),
        ('level "hard"', 'line 1: .* is not understood; write it like: level = "medium"'),
        ("\nbrightness: 50", "line 2: .* is not understood; write it like: brightness = 80"),
        ("river_money = [12, 44", r"line 1: .* write it like: river_money = \[12, 44\]"),
        ("river_money = [12] 44", r"line 1: a space in river_money is \[12\]"),
        ("river_money = 12 and 44", "line 1: a space in river_money is 'and'"),
    ],
)
def test_wrong_settings_get_one_line_before_any_pico_is_looked_for(
    tmp_path, refused, text, message
):
    saved(tmp_path, text, "settings.toml")
    assert re.search("settings.toml, " + message, refused("sync", tmp_path, "--port", "none"))


def test_all_mistakes_in_all_files_are_named_at_once(tmp_path, capsys):
    typed = (
        "level = tough\nrivr_fame = [\n  1,\n]\nfirst = you\nworkers = 6\nworker_limit = 5\n[bord]"
    )
    saved(tmp_path, typed, "settings.toml")
    deck = DECK.replace("1,river,4", "1,rivr,40").replace("\n5,", "\n4,")
    saved(tmp_path, deck, "deck.csv")
    saved(tmp_path, "level,first", "history.csv")
    assert main(["sync", str(tmp_path), "--port", "none"]) == 1
    assert re.findall(
        r"^rajas-automa: .*/(\w+).\w+, line (\d+)", capsys.readouterr().err, re.M
    ) == [
        *[("settings", line) for line in "1286"],
        *[("deck", line) for line in "226"],
        *[("history", "1")] * 2,
    ]


def test_a_file_of_nothing_but_mistakes_does_not_flood_the_screen(tmp_path):
    with pytest.raises(UserError) as error:
        SettingsFile(saved(tmp_path, "Dear diary\n" * 5000, "settings.toml"))
    assert len(error.value.args) == 51 and "may be more" in error.value.args[-1]


edits = st.lists(
    st.tuples(
        st.floats(0, 1),
        st.binary(max_size=3) | st.text("[]{}=,.;\"'#\n\\0189-e", max_size=4).map(str.encode),
        st.integers(0, 9),
    ),
    min_size=1,
    max_size=3,
)


def edited(text, changes):
    data = text.encode()
    for where, noise, cut in changes:
        at = int(where * len(data))
        data = data[:at] + noise + data[at + cut :]
    return data


@settings(max_examples=500)
@given(edits)
def test_a_fuzzed_deck_is_refused_or_playable(tmp_path_factory, changes):
    try:
        deck = read_deck(saved(tmp_path_factory.getbasetemp(), edited(DECK, changes), "deck.csv"))
    except UserError as error:
        assert "deck.csv" in str(error)
    else:
        assert Game(1, deck=deck).setup.deck == deck
        assert len(set(deck) - set(PUBLISHED_DECK)) <= len(changes)


@settings(max_examples=500)
@given(edits)
@example([(0.0, b"\0", 0)])  # which is a fault of the whole file, and so has no line
def test_fuzzed_settings_are_refused_or_can_be_written_back(tmp_path_factory, changes):
    bare = re.sub(r"#.*\n|^\n", "", TEMPLATE, flags=re.M)
    path = saved(tmp_path_factory.getbasetemp(), edited(bare, changes), "settings.toml")
    try:
        file = SettingsFile(path)
    except UserError as error:
        assert re.search(r"settings\.toml(, line \d|: it is an office document)", str(error))
    else:
        for name, value in file.values.items():
            check_setting(name, value)
        wanted = DEFAULTS | {"brightness": 11, "river_fame": []}
        file.save(wanted)
        assert SettingsFile(path).values == wanted
