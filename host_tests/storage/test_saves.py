import json
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rajas_automa.rules import PUBLISHED_DECK, Game
from rajas_automa.storage import Storage, files
from rajas_automa.storage.files import DataFile, seal, unseal
from rajas_automa.storage.history import HISTORY_FILE, parse_played
from support import SAMPLES, stored
from workshop.player import Player

SAMPLE = SAMPLES / "format-1/saves"
NAMES = ["deck.dat", "game.dat", "history.dat", "settings.dat", "steps.dat"]


@pytest.fixture
def saves(tmp_path):
    return shutil.copytree(SAMPLE, tmp_path / "saves")


def test_format_1_opens_whole(saves):
    storage = Storage(str(saves))
    game = storage.saved_game.load()
    assert game.prompt() == json.loads((SAMPLE.parent / "prompt.json").read_text())
    assert (len(game.answers), game.undos, game.setup.handicap) == (40, 1, (1, 0))
    assert (storage.settings["language"], storage.settings["river_fame"]) == ("it", [24, 31])
    assert storage.deck == PUBLISHED_DECK[:10]
    assert storage.history._counts() == [0, 0, 0, 0, 2, 2, 2]
    assert storage.folder.notices == []


def test_every_press_is_there_after_a_power_up(player):
    player.press("a")
    for number, _ in enumerate(player.usual_game(70)):
        if number % 9 == 0:
            player.press("hold")
        woken = Player(player.folder)
        assert woken.image() == player.image()
        assert woken.game.undos == player.game.undos


def test_steps_that_both_files_hold_count_once(saves):
    before = stored(saves)
    steps = (saves / "steps.dat").read_bytes().split(b"\n", 1)[1]
    with (saves / "game.dat").open("ab") as game:
        game.write(steps)
    assert stored(saves) == before


@pytest.mark.parametrize("name", NAMES)
def test_a_file_cut_anywhere_is_set_aside_and_what_is_sound_is_kept(saves, name, tmp_path):
    whole, (record, values, history, _) = (saves / name).read_bytes(), stored(saves)
    for length in range(0, len(whole), 7):
        if whole[:length].endswith(b"\n") and name in ("steps.dat", "history.dat"):
            continue  # that is the file as it was a moment earlier
        folder = shutil.copytree(SAMPLE, tmp_path / str(length))
        (folder / name).write_bytes(whole[:length])
        kept = stored(folder)
        assert ("damaged", name + ".bad1") in kept[3]
        assert (folder / (name + ".bad1")).read_bytes() == whole[:length]
        lines = whole[:length].count(b"\n") - 1
        if name == "settings.dat":
            assert all(kept[1][key] == values[key] for key in sorted(values)[: max(lines, 0)])
        elif name == "history.dat":
            assert kept[2] == history[len(history) - max(lines, 0) :]
        elif name == "game.dat" and lines > 0:
            assert kept[0][1] == record[1][: len(kept[0][1])]
            assert len(kept[0][1]) >= 12 * (lines - 1)
        assert (kept[1] == values or name == "settings.dat") and (
            kept[0] == record or name in ("game.dat", "steps.dat")
        )
        assert stored(folder) == (*kept[:3], [])  # mended, so that it is reported only once


def test_a_damaged_file_is_named_on_the_screen_and_never_overwrites_an_earlier_one(saves):
    for number in (1, 2):
        (saves / "settings.dat").write_bytes(b"noise %d" % number)
        player = Player(saves)
        assert f"settings.dat.bad{number}" in player.says()
        assert player.press("a").game
        assert not player.in_menu
    assert (saves / "settings.dat.bad1").read_bytes() == b"noise 1"


@pytest.mark.parametrize("name", NAMES)
def test_a_newer_file_is_refused_and_left_as_it_is(saves, name):
    newer = seal({"format": 2}) + b"whatever comes next\n"
    (saves / name).write_bytes(newer)
    player = Player(saves, language="en")
    assert name in player.says()
    assert "newer version" in player.says()
    player.press("a a a a")
    list(player.usual_ending())
    player.press("a").choose("choice.level", "start")
    assert (saves / name).read_bytes() == newer
    assert not list(saves.glob("*.bad*"))


def test_a_replay_to_other_totals_keeps_the_file_and_goes_on_from_the_saved_ones(saves):
    *earlier, last = (saves / "steps.dat").read_bytes().splitlines()
    step = [*unseal(last)[:2], 9, 250, 7, 4]
    (saves / "steps.dat").write_bytes(b"\n".join(earlier) + b"\n" + seal(step))
    player = Player(saves, language="en")
    assert "A rule has changed" in player.says()
    assert (saves / "game.dat.bad1").read_bytes() == (SAMPLE / "game.dat").read_bytes()
    woken = Player(saves)
    assert (woken.game.totals(), woken.in_menu) == ([9, 250, 7, 4], False)


def test_with_no_room_play_goes_on_under_a_warning_and_is_saved_later(player, monkeypatch):
    def full(*_):
        raise OSError(28)

    player.press("a a")
    with monkeypatch.context() as patch:
        patch.setattr(files, "seal", full)
        assert "Not saved!" in player.press("a a").says()
        list(player.usual_ending())
        assert "Not saved!" in player.press("a a").says()
    assert "Not saved!" not in player.press("a").says()
    record, _, history, _ = stored(player.folder)
    assert (record[1], [played.result for played in history]) == (["done"], ["won"])


def test_an_undone_result_leaves_the_history_and_its_successor_counts_once(player):
    list(player.press("a").usual_ending())
    assert player.storage.history._counts() == [0, 0, 1, 1, 0, 0, 1]
    assert stored(player.press("hold").folder)[2] == []
    player.press("a").choose("lost")
    history = Storage(str(player.folder)).history
    assert [(played.result, played.undos) for played in history.last_games()] == [("lost", 1)]
    assert history._counts() == [0, 0, 1, 0, 0, 0, 0]


def play_many(player, games):
    for seed in range(games):
        game = Game(seed, level="hard")
        game.answer("you-crossed")
        game.answer("lost" if seed % 100 == 0 else "won")
        player.storage.save(game)
    player.storage.save(None)


def test_damage_anywhere_in_a_long_history_is_found_between_presses(player):
    play_many(player, 40)
    path = player.folder / HISTORY_FILE
    whole = path.read_bytes()
    for number, at in enumerate(range(0, len(whole), 37), 1):
        path.write_bytes(whole[:at] + b"~" + whole[at + 1 :])
        woken = Player(player.folder)
        while woken.app.idle():
            pass
        assert f"history.dat.bad{number}" in woken.press("x" * (not woken.in_menu)).says()
        assert len(set(whole.splitlines()) - set(path.read_bytes().splitlines())) <= 2
        assert b"~" not in path.read_bytes()


def test_the_history_keeps_1200_games_and_reads_only_its_end(player, monkeypatch):
    play_many(player, 1200)
    file = DataFile(player.storage.folder, HISTORY_FILE)
    assert [played.seed for played in file.read(parse_played)] == list(range(1200))
    storage, lines = Storage(str(player.folder)), []
    monkeypatch.setattr(files, "unseal", lambda line: lines.append(line) or unseal(line))
    assert storage.history._counts() == [0, 0, 0, 0, 1200, 1188, 99]
    assert len(lines) < 20


json_values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=4)
    | st.sampled_from(
        ["done", "undo", "set fame x", "set workers 0", "set round 7", "hard", -1, 0]
    ),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner, max_size=2)
    ),
    max_leaves=4,
)


def mutated(value, data):
    """The same JSON, with one part of it replaced."""
    if isinstance(value, list | dict) and value and data.draw(st.integers(0, 5)):
        key = data.draw(
            st.sampled_from(range(len(value)) if isinstance(value, list) else sorted(value))
        )
        value[key] = mutated(value[key], data)
        return value
    return data.draw(json_values)


@settings(max_examples=600)
@given(st.sampled_from(NAMES), st.booleans(), st.data())
def test_fuzzed_saves_give_a_notice_or_a_right_game_and_play_goes_on(
    tmp_path_factory, name, resealed, data
):
    folder = shutil.copytree(SAMPLE, tmp_path_factory.mktemp("fuzz") / "saves")
    whole = (folder / name).read_bytes()
    if resealed:  # wrong, but under a right checksum
        lines = [unseal(line) for line in whole.splitlines()]
        at = data.draw(st.integers(0, min(3, len(lines) - 1)) | st.just(len(lines) - 1))
        lines[at] = mutated(lines[at], data)
        (folder / name).write_bytes(b"".join(map(seal, lines)))
    else:
        at, noise = (
            data.draw(st.integers(0, len(whole) - 1)),
            data.draw(st.binary(min_size=1, max_size=9)),
        )
        (folder / name).write_bytes(whole[:at] + noise + whole[at + len(noise) :])
        kept = stored(shutil.copytree(folder, folder.with_name("copy")))
        assert kept[3] or kept == stored(shutil.copytree(SAMPLE, folder.with_name("sound")))
    player = Player(folder).press("a a a a a a hold y")  # which raises any error
    assert player.press("y y y").says()


def test_a_file_that_cannot_be_read_is_named_and_play_goes_on(tmp_path):
    (tmp_path / "settings.dat").mkdir()
    player = Player(tmp_path)
    assert "settings.dat" in player.says()
    assert "Not saved!" in player.press("a a").says()
