import pytest

from rajas_automa.rules import PUBLISHED_DECK, Game
from rajas_automa.storage import Storage, files
from rajas_automa.storage.record import restore
from rajas_automa.storage.saved_game import options_of, random_number
from rajas_automa.storage.settings import save_deck
from storage.saves import LARGEST_DECK, all_of, entries, played_to, rewrite, room_for, wake
from support import after, contents, stored
from workshop.player import Player


def test_every_press_is_there_after_a_power_up(player):
    player.press("a")
    for number, _ in enumerate(player.usual_game(70)):
        if number % 9 == 0:
            player.press("hold")
        woken = Player(player.folder)
        assert woken.paint.canvas.shapes == player.paint.canvas.shapes
        assert woken.game.undos == player.game.undos


def test_the_note_of_an_undo_outlives_writing_the_game_anew_and_ends_at_the_next_answer(player):
    player.press("a a a b").storage.saved_game.stored = False  # as after a failed save
    player.press("hold")
    woken = Player(player.folder)
    assert "Undone: Taken" in woken.says() and all_of(woken.game) == all_of(player.game)
    player.press("a")
    woken = Player(player.folder)
    assert "Undone" not in woken.says() and all_of(woken.game) == all_of(player.game)


def test_an_undone_answer_that_the_rules_do_not_allow_gets_no_note():
    game = played_to(2)
    game.undone = "won"
    assert game.view_undone() is None


def test_every_option_is_saved(storage, tmp_path):
    options = dict(level="easy", first="you", navaratnas=True, handicap=(2, -1))
    game = played_to(5, board={"river_fame": []}, deck=LARGEST_DECK[:13], **options)
    storage.save(game)
    woken, same = wake(tmp_path)
    assert (all_of(same), woken.saved_game.id) == (all_of(game), storage.saved_game.id)
    assert options_of(game).keys() == vars(game.setup).keys()


def test_every_correction_is_saved(storage, tmp_path):
    storage.save(game := played_to(2))
    for answer in ("passed-bridge", "forget", "set money 0", "set workers 5"):
        game.answer(answer)
        storage.save(game)
    woken, same = wake(tmp_path)
    assert (all_of(same), woken.folder.notices) == (all_of(game), [])


def test_each_game_has_an_id_of_its_own_that_is_a_small_integer_on_a_pico(storage):
    ids = [storage.save(Game(1)) and storage.saved_game.id for _ in range(3)]
    assert len(set(ids)) == 3
    assert max(random_number() for _ in range(100)).bit_length() == 30


@pytest.mark.parametrize("before", [0, 1, 5])
def test_several_answers_and_undos_between_two_saves(storage, tmp_path, before):
    storage.save(game := played_to(before))
    for answers in ("done undo", "done done undo undo forget", "undo done", "done done"):
        for answer in answers.split():
            game.answer(answer)
        storage.save(game)
        assert all_of(wake(tmp_path)[1]) == all_of(game)


def test_a_press_changes_only_a_file_that_littlefs_can_append_to_without_an_erase(
    storage, tmp_path
):
    storage.save(game := played_to(900))
    sizes = set()
    for number in range(52):
        game.answer("done")
        if number % 5 == 4:
            storage = wake(tmp_path)[0]
            game = storage.saved_game.game
            game.answer("done")
        storage.save(game)
        assert (tmp_path / "steps.dat").stat().st_size < 512
        sizes.add((tmp_path / "game.dat").stat().st_size)
    assert len(sizes) == 5  # a dozen steps or so are joined at a time


def test_waking_and_a_press_that_changes_nothing_write_nothing(saves):
    storage, game = wake(saves)
    assert storage.history.last_games()
    with room_for(0):
        assert storage.save(game)
        assert storage.save(game)


def test_the_largest_game_has_no_long_line(storage, tmp_path):
    storage.save(game := played_to(1000, deck=LARGEST_DECK))
    assert max(map(len, (tmp_path / "game.dat").read_bytes().splitlines())) < 450
    assert all_of(wake(tmp_path)[1]) == all_of(game)


def test_a_new_deck_leaves_the_game_alone(storage, tmp_path):
    save_deck(storage.folder, LARGEST_DECK)
    storage.save(Game(1, deck=LARGEST_DECK))
    save_deck(storage.folder, PUBLISHED_DECK[3:8])
    assert wake(tmp_path)[1].setup.deck == LARGEST_DECK


def test_leaving_a_game_removes_its_files(saves):
    storage, _ = wake(saves)
    storage.save(None)
    assert sorted(contents(saves)) == ["deck.dat", "history.dat", "settings.dat"]


def test_steps_that_both_files_hold_count_once(saves):
    before = stored(saves)
    steps = (saves / "steps.dat").read_bytes().split(b"\n", 1)[1]
    with (saves / "game.dat").open("ab") as game:
        game.write(steps)
    assert stored(saves) == before


@pytest.mark.parametrize("answers", [0, 3])
def test_steps_that_a_power_cut_left_from_the_last_game_are_not_taken(storage, tmp_path, answers):
    storage.save(game := played_to(2))
    for _ in range(5):
        game.answer("done")
        storage.save(game)
    old_steps = (tmp_path / "steps.dat").read_bytes()
    wake(tmp_path)[0].save(new := played_to(answers, level="hard"))
    (tmp_path / "steps.dat").write_bytes(old_steps)
    woken, game = wake(tmp_path)
    assert (all_of(game), woken.folder.notices) == (all_of(new), [])
    game.answer("done")
    woken.save(game)
    assert all_of(wake(tmp_path)[1]) == all_of(game)


def test_a_replay_to_other_totals_keeps_the_file_and_goes_on_from_the_saved_ones(saves, sample):
    *earlier, last = entries(saves / "steps.dat")
    rewrite(saves / "steps.dat", [*earlier, [*last[:2], 19, 250, 0, 4]])
    player = Player(saves, language="en")
    assert "A rule has changed" in player.says()
    assert (saves / "game.dat.bad1").read_bytes() == (sample / "game.dat").read_bytes()
    woken = Player(saves)
    assert (woken.game.totals(), woken.in_menu) == ([19, 250, 0, 4], False)


def a_record(**changes):
    game = played_to(2)
    record = dict(id=0, setup=options_of(game), answers=game.answers, undos=0)
    return {**record, "totals": game.totals(), **changes}


def test_an_answer_that_todays_rules_refuse_is_left_out():
    game, agrees = restore(a_record(answers=["done", "won", "done"]))
    assert (game.answers, agrees) == (["done", "done"], False)


def test_the_extremes_of_a_record_are_sound():
    answers = ["set workers 9", "set workers 1", f"set fame {2**30 - 1}"] + ["set round 0"] * 1997
    game, agrees = restore(a_record(id=2**30 - 1, answers=answers[:], totals=[]))
    assert (game.answers, agrees) == (answers, True)


@pytest.mark.parametrize(
    "change",
    [
        *({"id": wrong} for wrong in (-1, 2**30, True, "1")),
        {"undos": -1},
        *({"totals": wrong} for wrong in ([1], [1, 0, 3], [1, 0, 3, 0], [1, 0, 3, 10])),
        *({"answers": wrong} for wrong in ("done", ["undo"], [1], ["forget"] * 2001)),
        *({"answers": [f"set {wrong}"]} for wrong in ("boat 1", "fame -1", "workers 10", "fame")),
        {"setup": {**a_record()["setup"], "board": None}},
        *(
            {"setup": {name: value for name, value in a_record()["setup"].items() if name != gone}}
            for gone in ("level", "deck")
        ),
    ],
    ids=lambda change: str(change)[:40],
)
def test_an_unsound_record_is_refused(change):
    with pytest.raises(ValueError):
        restore(a_record(**change))


@pytest.mark.parametrize("answers", range(12, 18))  # one of which joins the steps
def test_a_step_that_found_the_disk_full_leaves_no_half_line(storage, tmp_path, answers):
    storage.save(game := Game(1))
    for _ in range(answers):
        game.answer("done")
        storage.save(game)
    before = contents(tmp_path)
    game.answer("done")
    with room_for(15):
        assert not storage.save(game)
        assert not storage.save(game)
    assert contents(tmp_path) == before
    assert storage.save(game)
    woken, same = wake(tmp_path)
    assert (all_of(same), woken.folder.notices) == (all_of(game), [])


def test_a_failure_to_save_one_file_does_not_hold_up_the_others(tmp_path):
    rewrite(tmp_path / "game.dat", [{"format": 99}])
    storage, _ = wake(tmp_path)
    storage.settings["level"] = "hard"
    assert not storage.save(played_to(1))
    assert Storage(str(tmp_path)).settings["level"] == "hard"


def test_a_save_that_finds_no_memory_is_tried_again(storage, tmp_path, monkeypatch):
    def no_memory(*_):
        raise MemoryError

    with monkeypatch.context() as patch:
        patch.setattr(files, "replace", no_memory)
        assert not storage.save(game := played_to(3))
    assert storage.save(game)
    assert all_of(wake(tmp_path)[1]) == all_of(game)


def test_with_no_room_play_goes_on_under_a_warning_and_is_saved_later(player):
    player.press("a a")
    with room_for(0):
        assert "Not saved!" in player.press("a a").says()
        list(player.usual_ending())
        assert "Not saved!" in player.press("a a").says()
    assert "Not saved!" not in player.press("a").says()
    record, _, history, _ = stored(player.folder)
    assert (record[1], [played.result for played in history]) == (["done"], ["won"])


def test_a_game_that_woke_with_only_steps_joins_them_rightly(storage, tmp_path):
    storage.save(game := played_to(0))
    for _ in range(3):
        game.answer("done")
        storage.save(game)
    storage, game = wake(tmp_path)
    for _ in range(20):
        game.answer("done")
        storage.save(game)
    assert (stored(tmp_path)[0][1], stored(tmp_path)[3]) == (["done"] * 23, [])


@pytest.mark.parametrize(
    "saves_after", [["done", "undo"] + ["done"] * 20, ["done " * 100]], ids=["an undo", "too long"]
)
def test_an_unusual_first_step_is_stored(storage, tmp_path, saves_after):
    storage.save(game := played_to(0))
    for answers in saves_after:
        after(game, *answers.split())
        assert storage.save(game)
    assert all_of(wake(tmp_path)[1]) == all_of(game)
