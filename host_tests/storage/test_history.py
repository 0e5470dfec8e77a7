import random

import pytest

from rajas_automa.rules import PUBLISHED_DECK
from rajas_automa.rules.cards import LEVELS
from rajas_automa.storage import history
from rajas_automa.storage.changes import parse_change
from rajas_automa.storage.files import Folder
from rajas_automa.storage.history import HISTORY_FILE, History
from storage.saves import entries, finished, played_to, rewrite, room_for, wake
from support import contents, stored
from workshop.player import Player


def reopened(folder):
    return History(Folder(str(folder)))


def with_games(folder, *games):
    """A history in which each game's id is its place, from 0."""
    kept = reopened(folder)
    for number, game in enumerate(games):
        kept.record(number, game)
    kept.save()
    return kept


def withdraw(kept, game_id):
    kept.mend(line_of(kept, game_id), withdrawn=True)


def line_of(kept, game_id):
    return next(played for played in kept.last_games(999) if played.id == game_id)


def ids(kept):
    """Of the last seven games that count."""
    return [played.id for played in kept.last_games(999) if not played.withdrawn][:7]


@pytest.fixture
def lines_read(monkeypatch):
    lines = []
    monkeypatch.setattr(history, "parse_change", lambda e: lines.append(e) or parse_change(e))
    return lines


def test_a_line_holds_the_games_options_and_the_automas_totals(tmp_path):
    options = dict(level="easy", first="automa", navaratnas=True, handicap=(2, -1))
    game = played_to(9, deck=PUBLISHED_DECK[:9], **options)
    for answer in ("done", "undo", "done", "undo", "you-crossed", "tied"):
        game.answer(answer)
    with_games(tmp_path, finished(seed=8, level="hard", first="you"), game)
    (fame, money), usual = game.totals()[1:3], finished(seed=8, level="hard", first="you").totals()
    assert [played[:14] for played in reopened(tmp_path).last_games()] == [
        (1, 1, "tied", 2, 3, fame, money, "you", "easy", "automa", True, True, 2, -1),
        (0, 8, "won", 0, *usual[:3], "you", "hard", "you", False, False, 0, 0),
    ]


def test_an_unfinished_game_leaves_no_line(storage, tmp_path):
    storage.save(played_to(3))
    assert HISTORY_FILE not in contents(tmp_path)
    assert storage.history.tally() == ({level: (0, 0, 0, 0) for level in LEVELS}, 0)


@pytest.mark.parametrize("result", ["lost", "tied"])
def test_only_a_win_extends_the_run_or_sets_a_best(tmp_path, result):
    wins = [finished("won", rounds) for rounds in (9, 7, 8)]
    assert with_games(tmp_path, *wins).tally().run == 3
    kept = with_games(tmp_path, *wins, finished(result, 5), finished(result, 4, level="hard"))
    levels = {"easy": (0, 0, 0, 0), "medium": (4, 3, 7, 0), "hard": (1, 0, 0, 0)}
    assert kept.tally() == (levels, 0)


@pytest.mark.parametrize(
    "option", [{"handicap": (-3, 0)}, {"handicap": (0, 1)}, {"deck": PUBLISHED_DECK[:9]}]
)
def test_only_a_plain_game_sets_a_best(tmp_path, option):
    games = [finished("won", 9), finished("won", 5, **option), finished("lost", 4, **option)]
    assert with_games(tmp_path, *games).tally().levels["medium"] == (3, 2, 9, 1)


def test_an_undone_result_leaves_the_history_and_its_successor_counts_once(storage, tmp_path):
    storage.save(game := finished("won", 6))
    assert storage.history.tally().levels["medium"] == (1, 1, 6, 0)
    game.answer("undo")
    storage.save(game)
    assert reopened(tmp_path).last_games() == []
    game.answer("lost")
    storage.save(game)
    kept = reopened(tmp_path)
    assert [(played.result, played.undos) for played in kept.last_games()] == [("lost", 1)]
    assert (kept.tally().levels["medium"], kept.tally().run) == ((1, 0, 0, 0), 0)
    assert ["undone" in change.what for change in kept.changes()] == [False, True, False]


def test_a_withdrawn_game_leaves_the_tally_the_best_and_the_run(tmp_path):
    games = [finished("won", 9), finished("lost"), finished("won", 5), finished("won", 8)]
    kept = with_games(tmp_path, *games)
    withdraw(kept, 2)
    withdraw(kept, 1)
    assert ids(reopened(tmp_path)) == [3, 2, 1, 0]  # until the next save
    kept.save()
    for either in (kept, reopened(tmp_path)):
        assert (either.tally().levels["medium"], either.tally().run) == ((2, 2, 8, 0), 2)
        assert ids(either) == [3, 0]


def test_the_game_on_the_screen_stays_withdrawn_until_it_ends_anew(storage, tmp_path):
    with_games(tmp_path, *[finished("lost")] * 40)
    storage.save(game := finished())
    for _ in range(30):  # first that game, and then many before it
        withdraw(storage.history, ids(storage.history)[0])
        assert storage.save(game)
    for answer, games in (("undo", 11), ("won", 11), ("undo", 12), ("tied", 11), ("undo", 12)):
        storage, game = wake(tmp_path)
        storage.save(game)
        assert storage.history.tally().levels["medium"].games == games
        game.answer(answer)
        storage.save(game)


def test_a_mended_game_keeps_its_place_in_the_list_and_in_the_run(tmp_path):
    kept = with_games(tmp_path, finished("won", 4), finished("lost", 6), finished(), finished())
    kept.mend(line_of(kept, 0), result="lost")
    kept.mend(line_of(kept, 0), yours=[7, 0])
    kept.save()
    for either in (kept, reopened(tmp_path)):
        assert (ids(either), either.tally().run) == ([3, 2, 1, 0], 2)
        assert (line_of(either, 0).result, *line_of(either, 0)[-2:]) == ("lost", 7, 0)


def test_the_players_totals_outlast_another_result_but_not_another_ending(storage, tmp_path):
    storage.save(game := finished())
    storage.history.mend(storage.history.last_games()[0], yours=[40, 70])
    for answers, yours in (
        ("undo lost", (40, 70)),
        ("undo undo done you-crossed won", (None,) * 2),
    ):
        for answer in answers.split():
            storage.save(game)
            storage, game = wake(tmp_path)
            storage.save(game)
            game.answer(answer)
        storage.save(game)
        assert [played[-2:] for played in stored(tmp_path)[2]] == [yours]


def test_a_long_history_is_counted_whole_and_a_withdrawal_adds_one_line(tmp_path):
    won, lost = finished("won", 9, level="hard"), finished("lost", level="hard")
    games = [won if number % 100 else lost for number in range(1200)]
    games[3], games[1195] = finished("won", 6, level="hard"), finished("won", 5, level="hard")
    with_games(tmp_path, *games)
    assert [change.game[0] for change in reopened(tmp_path).changes()] == list(range(1200))
    kept = reopened(tmp_path)
    assert (kept.tally().levels["hard"], kept.tally().run) == ((1200, 1188, 5, 0), 99)

    before = (tmp_path / HISTORY_FILE).read_bytes()
    withdraw(kept, 1195)
    kept.save()
    assert (kept.tally().levels["hard"], kept.tally().run) == ((1199, 1187, 6, 0), 98)
    assert ids(kept) == [1199, 1198, 1197, 1196, 1194, 1193, 1192]
    assert (tmp_path / HISTORY_FILE).read_bytes().removeprefix(before).count(b"\n") == 1


@pytest.mark.parametrize("games", [3, 300])
def test_power_ups_and_a_whole_game_read_the_same_few_lines_of_any_history(
    tmp_path, lines_read, games
):
    with_games(tmp_path, *[finished()] * games)
    lines_read.clear()
    list(Player(tmp_path).press("a a hold").usual_ending())
    Player(tmp_path).press("hold")
    assert len(lines_read) == 3
    assert len(entries(tmp_path / HISTORY_FILE)) == 1 + games + 2


def test_a_power_up_on_the_last_screen_adds_no_line(storage, tmp_path):
    storage.save(finished())
    before = contents(tmp_path)
    Player(tmp_path).press("y y")
    assert contents(tmp_path) == before


def test_the_count_takes_one_game_at_a_time_and_none_twice(tmp_path, lines_read):
    with_games(tmp_path, *[finished()] * 100)
    lines_read.clear()
    kept, steps = reopened(tmp_path), 0
    while kept.count_on():
        assert len(lines_read) == (steps := steps + 1)
    assert (kept.tally().run, len(lines_read)) == (100, 101)


@pytest.mark.parametrize("torn", [b"", b"torn"])
def test_a_result_in_the_middle_of_the_count_is_counted_once(tmp_path, torn):
    with_games(tmp_path, *[finished()] * 40)
    path = tmp_path / HISTORY_FILE
    path.write_bytes(torn + path.read_bytes())
    kept = reopened(tmp_path)
    kept.record(40, finished("lost"))
    for _ in range(20):
        kept.count_on()
    kept.save()
    assert kept.tally().levels["medium"] == (41, 40, 1, 0)
    assert kept.file.folder.notices == [("damaged", "history.dat.bad1")] * bool(torn)


def test_a_count_that_ran_out_of_memory_starts_again(tmp_path, monkeypatch):
    def no_memory(_):
        raise MemoryError

    with_games(tmp_path, *[finished()] * 5)
    kept = reopened(tmp_path)
    with monkeypatch.context() as patch, pytest.raises(MemoryError):
        patch.setattr(history, "parse_change", no_memory)
        kept.count_on()
    assert kept.tally().run == 5


def test_the_list_stays_full_and_in_order_however_many_games_are_withdrawn(tmp_path):
    kept = with_games(tmp_path, *[finished()] * 150)
    for game_id in range(149, 49, -1):
        withdraw(kept, game_id)
    kept.save()
    for skip in (0, 98, 147):
        listed = [played.id for played in reopened(tmp_path).last_games(7, skip)]
        assert listed == list(range(149 - skip, -1, -1))[:7]


@pytest.mark.parametrize("seed", range(3))
def test_any_run_of_events_gives_what_counting_by_hand_would(tmp_path, seed):
    chance, kept, listed, tables = random.Random(seed), reopened(tmp_path), {}, []
    for _ in range(200):
        event = chance.choice(["finish"] * 5 + ["change", "undo", "mend", "mend", "mend", "wake"])
        result = chance.choice(["won", "won", "won", "lost"])
        if event == "finish":
            tables.append(finished(result, chance.randint(1, 60), level=chance.choice(LEVELS)))
        if event in ("finish", "change", "undo") and tables:
            game_id = len(tables) - 1 if event == "finish" else chance.randrange(len(tables))
            kept.record(game_id, game := tables[game_id])
            answers = ["undo"] * bool(game.view().result) + [result] * (event == "change")
            for answer in answers if event != "finish" else []:
                game.answer(answer)
                kept.record(game_id, game)
            listed.pop(game_id, None)  # a game that ends anew is the newest
            if event != "undo":
                listed[game_id] = (game.setup.level, result, game.view().round)
        elif event == "mend" and listed:
            played = chance.choice(kept.last_games(20))
            if chance.random() < 0.3:
                kept.mend(played, withdrawn=True)
                result = "withdrawn"
            else:
                kept.mend(played, result=result, withdrawn=False)
            listed[played.id] = (played.level, result, played.rounds)
        if event == "wake" or chance.random() < 0.6:
            kept.save()
        if event == "wake":
            kept = reopened(tmp_path)

        counted = {key: game for key, game in listed.items() if game[1] != "withdrawn"}
        for level in LEVELS:
            games = [game for game in counted.values() if game[0] == level]
            wins = [rounds for _, result, rounds in games if result == "won"]
            assert kept.tally().levels[level] == (len(games), len(wins), min(wins, default=0), 0)
        results = [result for _, result, _ in reversed(counted.values())]
        assert kept.tally().run == [*results, "lost"].index("lost")
        assert [played.id for played in kept.last_games()] == list(reversed(listed))[:7]
    assert kept.file.folder.notices == []


@pytest.mark.parametrize("room", [0, 30, 90])
def test_results_that_found_the_disk_full_are_saved_once_it_has_room(tmp_path, room):
    kept, before = with_games(tmp_path, finished()), contents(tmp_path)
    kept.record(1, finished("lost"))
    kept.record(2, finished("tied"))
    with room_for(room), pytest.raises(OSError, match="No space"):
        kept.save()
    assert contents(tmp_path) == before
    kept.save()
    assert [played.result for played in reopened(tmp_path).last_games()] == ["tied", "lost", "won"]
    assert [line[2] for line in entries(tmp_path / HISTORY_FILE)[1:]] == [1, 2, 3]


def test_a_history_that_is_deleted_during_play_is_begun_again(tmp_path):
    kept = with_games(tmp_path, finished())
    (tmp_path / HISTORY_FILE).unlink()
    kept.record(1, finished())
    kept.save()
    assert ids(reopened(tmp_path)) == [1]


def test_damage_anywhere_in_a_long_history_is_found_between_presses(tmp_path):
    with_games(tmp_path, *[finished()] * 40)
    path = tmp_path / HISTORY_FILE
    whole = path.read_bytes()
    for at in range(0, len(whole), 37):
        path.write_bytes(damaged := whole[:at] + b"~" + whole[at + 1 :])
        kept = reopened(tmp_path)
        while kept.count_on():
            pass
        assert kept.file.folder.notices == [("damaged", "history.dat.bad1")]
        assert len(set(whole.splitlines()) - set(path.read_bytes().splitlines())) <= 2
        assert b"~" not in path.read_bytes()
        assert (tmp_path / "history.dat.bad1").read_bytes() == damaged
        (tmp_path / "history.dat.bad1").unlink()


def test_a_game_that_ended_anew_counts_once_even_if_the_line_of_the_undo_is_damaged(tmp_path):
    kept = with_games(tmp_path, game := finished())
    for answer in ("undo", "lost"):
        game.answer(answer)
        kept.record(0, game)
    kept.save()
    path = tmp_path / HISTORY_FILE
    path.write_bytes(path.read_bytes().replace(b"undone", b"noise"))
    kept = reopened(tmp_path)
    assert [played.result for played in kept.last_games()] == ["lost"]


def test_a_history_without_a_sound_line_is_set_aside(tmp_path):
    rewrite(tmp_path / HISTORY_FILE, [{"format": 2}])
    assert reopened(tmp_path).tally().run == 0
    assert list(contents(tmp_path)) == ["history.dat.bad1"]


@pytest.mark.parametrize("noise", [b"noise\n" * 3000, b"~" * 3000, b"~" * 3000 + b"\n"], ids=len)
def test_games_before_a_long_stretch_of_noise_are_kept(tmp_path, noise):
    with_games(tmp_path, finished(), finished())
    with (tmp_path / HISTORY_FILE).open("ab") as file:
        file.write(noise)
    kept = reopened(tmp_path)
    assert (ids(kept), kept.tally().run) == ([1, 0], 2)
    assert kept.file.folder.notices == [("damaged", "history.dat.bad1")]
    assert len(entries(tmp_path / HISTORY_FILE)) == 3


def test_damage_on_a_full_disk_is_named_once_and_set_aside_when_there_is_room(tmp_path):
    with_games(tmp_path, *[finished()] * 30)
    path = tmp_path / HISTORY_FILE
    path.write_bytes(damaged := path.read_bytes() + b"half a li")
    with room_for(0):
        kept = reopened(tmp_path)
        assert kept.tally().run == 30
        withdraw(kept, 29)
        kept.record(30, finished("lost"))
        with pytest.raises(OSError, match="No space"):
            kept.save()
    assert kept.file.folder.notices == [("damaged", HISTORY_FILE)]
    kept.save()
    assert contents(tmp_path)["history.dat.bad1"] == damaged
    woken = reopened(tmp_path)
    assert (woken.tally(), woken.file.folder.notices) == (kept.tally(), [])


ENDING = ["won", 0, 8, 40, 60, "you", "easy", "you", 0, 0, 0, 0, ""]
WRONG_FIELDS = {0: "drawn", 1: 1.5, 5: "both", 6: "brutal", 7: "random", 8: None, 12: "today"}


@pytest.mark.parametrize(
    "line",
    [
        ["7", 1, 1, {"ended": ENDING}],
        [7, 1, None, {"ended": ENDING}],
        *([7, 1, 1, what] for what in ({}, [], ["ended"], "ended", {"ended": ENDING[:-1]})),
        *([7, 1, 1, {"ended": [*ENDING[:8], *[0] * numbers, ""]}] for numbers in (3, 5)),
        *(
            [7, 1, 1, {"ended": [*ENDING[:at], wrong, *ENDING[at + 1 :]]}]
            for at, wrong in WRONG_FIELDS.items()
        ),
        *([7, 1, 1, {"yours": yours}] for yours in ([40, None], [40], "40")),
        *([7, 1, 1, {kind: 1}] for kind in ("result", "withdrawn", "date", "undone", "other")),
        [7, 1, 1, {"ended": ENDING, "voids": [["result", "1"]]}],
    ],
    ids=str,
)
def test_a_line_with_a_wrong_field_is_damaged(tmp_path, line):
    rewrite(tmp_path / HISTORY_FILE, [{"format": 4}, line, [1, 1, 2, {"ended": ENDING}]])
    kept, before = reopened(tmp_path), contents(tmp_path)
    assert [change.game[0] for change in kept.changes()] == [1]
    assert (kept.file.damaged, contents(tmp_path)) == (True, before)


def test_a_loaded_game_is_looked_up_by_its_id_and_its_seed(tmp_path):
    for seed in (1, 2, 1, 2):  # one id, and two games
        kept = reopened(tmp_path)
        kept.record(12, finished(seed=seed))
        kept.save()
    assert len(entries(tmp_path / HISTORY_FILE)) == 1 + 2
    assert [played[:2] for played in kept.last_games(2)] == [(12, 2), (12, 1)]


def test_the_changes_of_any_format_are_read_without_changing_a_file(saves):
    kept, before = reopened(saves), contents(saves)
    assert [(change.game[0], change.what["ended"][0]) for change in [*kept.changes()][:2]] == [
        (656985319, "won"),
        (215123299, "won"),
    ]
    assert (kept.file.folder.notices, contents(saves)) == ([], before)
    rewrite(saves / HISTORY_FILE, [{"format": 99}, "whatever comes next"])
    assert list(kept.changes()) == []
    assert kept.file.folder.notices == [("newer", HISTORY_FILE)]
