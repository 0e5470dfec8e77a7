import pytest

from rajas_automa.rules import PUBLISHED_DECK
from rajas_automa.storage import Storage
from rajas_automa.storage.settings import DEFAULTS, SETTINGS, check_setting, listed_in, save_deck
from storage.saves import FORMAT_1, LARGEST_DECK, entries, rewrite
from support import contents


def test_the_defaults_are_those_of_the_first_release():
    released = dict(entries(FORMAT_1 / "settings.dat")[1:])
    released.update(language="en", level="medium", handicap_fame=0, river_fame=[31])
    assert {name: DEFAULTS[name] for name in released} == released


@pytest.mark.parametrize(
    ("name", "allowed", "refused"),
    [
        ("brightness", [10, 100], [9, 101, 50.0]),
        ("sleep_minutes", [0, 240], [-1, 241]),
        ("navaratnas", [False, True], [1]),
        ("upside_down", [False, True], [0]),
        ("language", ["xx"], ["e", "eng", "e1", 12, ["e", "n"]]),
        ("river_fame", [[1, 2]], [[0], 31]),
    ],
)
def test_what_a_setting_may_be(name, allowed, refused):
    for value in allowed:
        check_setting(name, value)
    for value in refused:
        with pytest.raises(ValueError, match=name):
            check_setting(name, value)


def test_what_the_menus_step_through():
    assert listed_in("new-game") == ["level", "first", "navaratnas"]
    assert {name: tuple(SETTINGS[name].steps) for name in ("level", "brightness")} == {
        "level": ("easy", "medium", "hard"),
        "brightness": (10, 20, 40, 60, 80, 100),
    }
    assert SETTINGS["sleep_minutes"].steps == (0, 2, 5, 10, 20, 30, 60)


def test_settings_are_written_only_after_a_change(storage, tmp_path):
    storage.settings["level"] = "medium"
    storage.save(None)
    assert contents(tmp_path) == {}
    storage.settings["level"] = "hard"
    storage.settings["first"] = "random"
    storage.save(None)
    assert Storage(str(tmp_path)).settings.values == DEFAULTS | {"level": "hard"}
    (tmp_path / "settings.dat").unlink()
    storage.save(None)
    assert contents(tmp_path) == {}


def test_settings_and_deck_are_written_as_the_first_release_reads_them(released, tmp_path_factory):
    old, folder = Storage(str(released)), tmp_path_factory.mktemp("new")
    new = Storage(str(folder))
    for name, value in old.settings.values.items():
        new.settings[name] = value
    new.settings.save()
    save_deck(new.folder, old.deck)
    assert contents(folder) == {n: contents(FORMAT_1)[n] for n in ("deck.dat", "settings.dat")}


@pytest.mark.parametrize(
    ("stored", "kept"),
    [({"brightness": 0}, {}), ({"workers": 7}, {"workers": 7, "worker_limit": 7})],
)
def test_a_value_out_of_range_is_damage_and_the_others_are_kept(tmp_path, stored, kept):
    values = DEFAULTS | {"level": "hard"}
    rewrite(tmp_path / "settings.dat", [{"format": 1}, *(values | stored).items()])
    storage = Storage(str(tmp_path))
    assert storage.settings.values == values | kept
    assert storage.folder.notices == [("damaged", "settings.dat.bad1")]


def test_the_owners_deck_or_else_the_published_one(storage, tmp_path):
    assert storage.deck is PUBLISHED_DECK
    save_deck(storage.folder, LARGEST_DECK)
    assert Storage(str(tmp_path)).deck == LARGEST_DECK
