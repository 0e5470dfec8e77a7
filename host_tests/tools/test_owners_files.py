"""The deck and the settings, as people save them and as they get them wrong."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rajas_automa.rules import PUBLISHED_DECK, Game
from rajas_automa.storage.settings import DEFAULTS, check_setting
from rajas_automa_tools.deck_file import deck_csv, read_deck
from rajas_automa_tools.errors import UserError
from rajas_automa_tools.settings_file import TEMPLATE, SettingsFile
from support import command, refusal

DECK = deck_csv(PUBLISHED_DECK).decode()
ANY_FILE = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 unmarked": lambda text: text.encode("utf-16-be"),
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
    "added": lambda text: text.replace("\n", ',"my, note"\n').encode(),
}


def saved(tmp_path, content, name):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return tmp_path / name


@pytest.mark.parametrize("form", [*ANY_FILE, *DECKS])
def test_a_deck_as_people_save_it(tmp_path, form):
    assert read_deck(saved(tmp_path, (ANY_FILE | DECKS)[form](DECK), "deck.csv")) == PUBLISHED_DECK


@pytest.mark.parametrize("form", ANY_FILE)
def test_settings_as_people_save_them(tmp_path, form):
    values = SettingsFile(saved(tmp_path, ANY_FILE[form](TEMPLATE), "settings.toml")).values
    assert repr(sorted(values.items())) == repr(sorted(DEFAULTS.items()))


def test_settings_as_people_type_them(tmp_path):
    typed = "Level = hard\nfirst = \u201cyou\u201d # mine\nworkers = 4\n[Board]\nbrightness = 7e1"
    values = SettingsFile(saved(tmp_path, typed, "settings.toml")).values
    assert values == {"level": "hard", "first": "you", "workers": 4, "brightness": 70}


def test_every_setting_has_a_comment_above_it():
    assert re.findall(r"^# .*\n(\w+) =", TEMPLATE, re.M) == re.findall(r"^(\w+) =", TEMPLATE, re.M)


MANY = DECK.split("\n")[0] + "".join(f"\n{n}," + DECK.split()[1][2:] for n in range(1, 62))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (DECK.replace("silk", "Silkk"), "line 4: market is 'Silkk', .* mixed, silk, tea, spices"),
        (DECK.replace(",room", ",rom"), "line 1: the column room is missing"),
        (DECK.replace("\n5,", "\n4,"), "line 6: card 4 is also on line 5"),
        (DECK.replace("\n5,balcony,5", "\n5,balcony,21"), "line 6: easy_fame is 21, .* 0 to 20"),
        (DECK.replace("\n5,balcony,5", "\n5,balcony,5.5"), "line 6: easy_fame is '5.5'"),
        (MANY, "line 62: that makes 61 cards, .* 2 to 60"),
        (DECK + " " * 1_000_000, "over 1 MB"),
        ("", "no header"),
        (b"PK\x03\x04", "save it as CSV"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_wrong_deck_gets_one_line(tmp_path, content, message):
    done = command("play", "--json", "--deck", saved(tmp_path, content, "deck.csv"))
    assert re.search("deck.csv.*" + message, refusal(done))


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
        ('level "hard"', "line 1: .* is not understood"),
    ],
)
def test_wrong_settings_get_one_line_before_any_pico_is_looked_for(tmp_path, text, message):
    saved(tmp_path, text, "settings.toml")
    assert re.search(
        "settings.toml, " + message, refusal(command("sync", tmp_path, "--port", "none"))
    )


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
def test_fuzzed_settings_are_refused_or_can_be_written_back(tmp_path_factory, changes):
    bare = re.sub(r"#.*\n|^\n", "", TEMPLATE, flags=re.M)
    path = saved(tmp_path_factory.getbasetemp(), edited(bare, changes), "settings.toml")
    try:
        file = SettingsFile(path)
    except UserError as error:
        assert "settings.toml, line" in str(error)
    else:
        for name, value in file.values.items():
            check_setting(name, value)
        wanted = DEFAULTS | {"brightness": 11, "river_fame": []}
        path.write_bytes(file.updated(wanted))
        assert SettingsFile(path).values == wanted
