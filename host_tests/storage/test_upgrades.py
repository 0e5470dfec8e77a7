"""Older is not damaged: the released formats, and those that the next changes will make."""

import json
from collections import namedtuple

import pytest

from rajas_automa.rules import PUBLISHED_DECK, Game
from rajas_automa.storage import Storage, changes, files, history, record, saved_game, settings
from rajas_automa.storage.join import joined
from rajas_automa.storage.settings import Setting
from rajas_automa_tools.play.save_file import SaveFile
from storage.saves import (
    FORMAT_1,
    FORMAT_2,
    FORMAT_3,
    FORMAT_4,
    LARGEST_DECK,
    NAMES,
    all_of,
    entries,
    finished,
    lay_out,
    played_to,
    rewrite,
    room_for,
    wake,
)
from support import SAMPLES, contents, has, stored


def versions(folder):
    return {path.name: entries(path)[0]["format"] for path in folder.glob("*.dat")}


@pytest.mark.parametrize(
    ("sample", "counts", "easy", "hard", "run"),
    [
        (FORMAT_1, (40, 1), (0, 0, 0, 0), (2, 2, 0, 2), 2),
        (FORMAT_2, (56, 2), (1, 1, 6, 0), (3, 3, 6, 2), 4),
        (FORMAT_3, (72, 2), (1, 1, 6, 0), (3, 2, 0, 2), 0),
        (FORMAT_4, (72, 2), (1, 1, 6, 0), (4, 3, 1, 2), 1),
    ],
)
def test_each_format_opens_whole(saves, sample, counts, easy, hard, run):
    storage, game = wake(saves)
    assert game.prompt() == json.loads((sample.parent / "prompt.json").read_text())
    assert (len(game.answers), game.undos, game.setup.handicap) == (*counts, (1, 0))
    assert (storage.settings["language"], storage.settings["river_fame"]) == ("it", [24, 31])
    assert (storage.deck, storage.saved_game.id) == (PUBLISHED_DECK[:10], 955719043)
    assert storage.history.tally() == ({"easy": easy, "medium": (0, 0, 0, 0), "hard": hard}, run)
    assert storage.folder.notices == []


def test_a_game_that_an_earlier_release_withdrew_can_be_brought_back(tmp_path):
    kept = Storage(str(lay_out(tmp_path, contents(FORMAT_2)))).history
    _, withdrawn, *_ = kept.last_games()
    kept.mend(withdrawn, withdrawn=False)
    kept.save()
    assert [played.result for played in stored(tmp_path)[2] if not played.withdrawn] == [
        "won",
        "lost",
        *["won"] * 3,
    ]


@pytest.mark.parametrize(
    "sample", ["format-1/sync/game.json", "format-3/game.json", "format-4/sync/game.json"]
)
def test_a_game_file_of_any_format_opens_and_is_saved_in_todays(tmp_path, sample):
    (tmp_path / "game.json").write_bytes((SAMPLES / sample).read_bytes())
    game = (file := SaveFile(tmp_path / "game.json")).load()
    assert game.prompt() == json.loads((SAMPLES / sample[:8] / "prompt.json").read_text())
    game.answer("undo")
    file.save(game)
    assert json.loads(file.path.read_text())["format"] == 3


def test_a_game_in_which_a_lost_worker_was_still_placed_replays_as_it_was(tmp_path):
    storage, game = wake(lay_out(tmp_path, contents(SAMPLES / "format-3/lost-worker")))
    assert (game.answers[-3:], storage.folder.notices) == (["correct fame 0", "taken", "done"], [])
    assert has(game.prompt(), prompt="score", red=5, fame=4, money=11, workers=3)


def test_what_is_written_has_the_shape_of_the_newest_sample(storage, tmp_path):
    """If this fails, the change needs a new format: see docs/storage.md."""

    def shape(folder):
        game, (*_, what) = entries(folder / "game.dat")[1], entries(folder / "history.dat")[1]
        names = [name for name, _ in entries(folder / "settings.dat")[1:]]
        return versions(folder), set(game), set(game["setup"]), len(what["ended"]), names

    storage.settings["level"] = "hard"
    settings.save_deck(storage.folder, PUBLISHED_DECK[:5])
    storage.save(finished())
    storage.save(game := played_to(1))
    game.answer("done")
    storage.save(game)
    assert shape(tmp_path) == shape(FORMAT_4)


def test_nothing_is_appended_under_an_older_header(released):
    storage, game = wake(released)
    for answer in ("done", "you-crossed", "lost"):
        game.answer(answer)
        assert storage.save(game)
    assert versions(released) == versions(FORMAT_4)
    woken, same = wake(released)
    assert (all_of(same), woken.saved_game.id) == (all_of(game), 955719043)
    assert (woken.history.tally().levels["hard"], woken.folder.notices) == ((3, 2, 0, 2), [])
    assert sorted(contents(released)) == NAMES


@pytest.mark.parametrize("answers", [0, 40, 999])
def test_a_snapshot_that_holds_answers_opens_whole(storage, tmp_path, answers):
    game = played_to(answers, deck=LARGEST_DECK, handicap=(-1, 0), board={"river_fame": []})
    snapshot = dict(
        id=5, setup=saved_game.options_of(game), answers=game.answers[:], undos=2, step=1
    )
    rewrite(tmp_path / "game.dat", [{"format": 1}, snapshot | {"totals": game.totals()}])
    game.undos = 2
    assert all_of(wake(tmp_path)[1]) == all_of(game)
    game.answer("done")
    rewrite(tmp_path / "steps.dat", [{"format": 1}, [2, ["done"], *game.totals()]])
    woken, same = wake(tmp_path)
    assert (all_of(same), woken.folder.notices) == (all_of(game), [])


def test_an_older_history_counts_its_wins_but_none_that_was_undone(tmp_path):
    def line(game_id, result, level, rounds, tally):
        return [game_id, result, level, "you", False, False, 0, 0, rounds, 40, 60, 0, 1, tally]

    lines = [
        line(1, "won", "easy", 8, [0, 0, 0, 0, 0, 0, 0]),
        line(2, "won", "easy", 3, [1, 1, 0, 0, 0, 0, 1]),
        line(2, "undone", "easy", 3, [1, 1, 0, 0, 0, 0, 1]),
        line(3, "won", "hard", 7, [1, 1, 0, 0, 0, 0, 1]),
        *(line(4 + n, "lost", "medium", 2, [1, 1, n, 0, 1, 1, 0]) for n in range(60)),
    ]
    rewrite(tmp_path / "history.dat", [{"format": 1}, *lines])
    for room, version in ((0, 1), (10_000, 4), (0, 4)):  # before the upgrade, during it and after
        with room_for(room):
            kept = Storage(str(tmp_path)).history
            levels = kept.tally().levels
        assert levels == {"easy": (1, 1, 8, 0), "medium": (60, 0, 0, 0), "hard": (1, 1, 7, 0)}
        assert [played.id for played in kept.last_games()] == list(range(63, 56, -1))
        assert versions(tmp_path) == {"history.dat": version}
    assert len(entries(tmp_path / "history.dat")[1:]) == len(lines)


def test_sync_is_given_the_same_results_before_and_after_the_upgrade(saves):
    storage = Storage(str(saves))
    before = joined(storage.history.changes())
    storage.history.tally()
    assert versions(saves)["history.dat"] == 4
    assert joined(storage.history.changes()) == before


def test_damage_early_in_an_older_history_is_copied_before_a_result_upgrades_it(released):
    header, *lines = contents(released)["history.dat"].splitlines(keepends=True)
    (released / "history.dat").write_bytes(damaged := b"".join([header, b"noise\n", *lines]))
    assert Storage(str(released)).save(finished())
    assert contents(released)["history.dat.bad1"] == damaged
    assert len(stored(released)[2]) == 3


@pytest.mark.parametrize("room", [0, 100])
def test_an_upgrade_with_no_room_loses_nothing_and_happens_later(released, room):
    with room_for(room):
        storage, game = wake(released)
        assert storage.save(game)
        storage.history.mend(storage.history.last_games()[-1], withdrawn=True)
        for answer in ("you-crossed", "won"):
            game.answer(answer)
            assert not storage.save(game)
    assert contents(released) == contents(FORMAT_1)
    assert storage.save(game)
    assert versions(released).items() <= versions(FORMAT_4).items()
    woken, same = wake(released)
    assert all_of(same) == all_of(game)
    assert (woken.history.tally().levels["hard"], woken.folder.notices) == ((2, 2, 0, 2), [])


def test_a_power_cut_before_any_rename_or_removal_of_an_upgrade(released, monkeypatch):
    moments = []

    def watched(change):
        return lambda *paths: (moments.append(contents(released)), change(*paths))

    before, (storage, game) = stored(released)[:3], wake(lay_out(released, contents(FORMAT_1)))
    with monkeypatch.context() as patch:
        patch.setattr(files, "_rename", watched(files._rename))
        patch.setattr(files, "remove", watched(files.remove))
        game.answer("done")
        storage.save(game)
        storage.history.tally()
    after = stored(released)[:3]
    woken = [stored(lay_out(released, moment)) for moment in moments]
    assert woken == [(*before, []), (*after, []), (*after, [])]


# Each of these makes a change as docs/storage.md describes it.


def test_a_new_setting(released, monkeypatch):
    old = Storage(str(released)).settings.values
    monkeypatch.setitem(settings.SETTINGS, "zoom", Setting(3, range(6), "settings"))
    monkeypatch.setitem(settings.DEFAULTS, "zoom", 3)  # which follows from the line above
    monkeypatch.setitem(files.FORMATS, "settings.dat", 2)
    storage = Storage(str(released))
    assert (storage.settings.values, storage.folder.notices) == (old | {"zoom": 3}, [])
    for zoom in (5, 3):
        storage.settings["zoom"] = zoom
        storage.settings.save()
        assert versions(released)["settings.dat"] == 2
        assert stored(released)[1::2] == (old | {"zoom": zoom}, [])
    rewrite(released / "settings.dat", entries(released / "settings.dat")[:-1])
    assert stored(released)[3] == [("damaged", "settings.dat.bad1")]


def test_a_new_game_option(saves, monkeypatch, tmp_path):
    class NextGame(Game):
        def __init__(self, seed, *, ganga=False, **options):
            super().__init__(seed, **options)
            self.setup.ganga = ganga

    prompt = wake(saves)[1].prompt()
    monkeypatch.setattr(record, "Game", NextGame)
    monkeypatch.setattr(saved_game, "OPTIONS", (*saved_game.OPTIONS, "ganga"))
    monkeypatch.setitem(files.FORMATS, "game.dat", 5)

    storage, game = wake(saves)
    assert (game.prompt(), game.setup.ganga, storage.folder.notices) == (prompt, False, [])
    game.answer("done")
    storage.save(game)
    assert versions(saves)["game.dat"] == 5
    storage.save(NextGame(1, ganga=True))
    assert wake(saves)[1].setup.ganga is True
    (tmp_path / "game.json").write_bytes(contents(FORMAT_1.parent)["game.json"])
    assert SaveFile(tmp_path / "game.json").load().setup.ganga is False


def test_a_new_history_field(saves, monkeypatch):
    before = Storage(str(saves)).history.last_games()
    fields, ending_of = list(changes.Played._fields), history._ending_of
    fields.insert(fields.index("date"), "karma")
    monkeypatch.setattr(changes, "Played", namedtuple("Played", fields))
    monkeypatch.setattr(changes, "_ENDING", changes._ENDING + 1)
    monkeypatch.setattr(history, "_ending_of", lambda game: [*ending_of(game), 3])
    monkeypatch.setitem(files.FORMATS, "history.dat", 5)

    kept = Storage(str(saves)).history
    assert [played._asdict() for played in kept.last_games()] == [
        played._asdict() | {"karma": 0} for played in before
    ]
    kept.record(7, finished())
    for played in kept.last_games(2):
        kept.mend(played, result="tied", yours=[1, 2], date="2027-03-01")
    kept.save()
    assert versions(saves)["history.dat"] == 5
    kept = Storage(str(saves)).history
    new, old = kept.last_games(2)
    for played, karma in ((new, 3), (old, 0)):
        assert has(played._asdict(), karma=karma, result="tied", your_fame=1, date="2027-03-01")
    assert list(changes.games(reversed(joined(kept.changes())))) == kept.last_games(99)
    assert new.is_plain and not kept.file.damaged


def test_a_new_format_of_the_steps(saves, monkeypatch):
    monkeypatch.setitem(files.FORMATS, "steps.dat", 4)
    storage, game = wake(saves)
    game.answer("done")
    assert storage.save(game)
    assert versions(saves).get("steps.dat", 4) == 4
    assert all_of(wake(saves)[1]) == all_of(game)
