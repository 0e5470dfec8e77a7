"""Back up and Restore, and a backup's way through sync."""

import json
import re

import pytest

from rajas_automa.rules import PUBLISHED_DECK
from rajas_automa.storage.lines import seal
from rajas_automa_tools.cli import main
from rajas_automa_tools.files.backup import LARGEST, packed, unpacked
from rajas_automa_tools.files.deck_file import deck_csv
from support import SAMPLES
from syncing import edit, rows

SAMPLE = (SAMPLES / "backup-1.json").read_text()
FILES = unpacked(SAMPLE)


def settings(tab):
    return tab.tap("y").choose("Settings")


def back_up(tab, folder):
    with settings(tab).page.expect_download() as download:
        tab.choose("Back up")
    download.value.save_as(path := folder / download.value.suggested_filename)
    tab.tap("y y")
    return path


def pick(tab, content, name="mine.json"):
    """From Settings."""
    with tab.page.expect_file_chooser() as chooser:
        tab.choose("Restore")
    content = content.encode() if isinstance(content, str) else content
    chooser.value.set_files(dict(name=name, mimeType="application/json", buffer=content))
    tab.page.wait_for_selector("#lines", state="hidden")
    return tab


def restore(tab, content):
    return pick(settings(tab), content).tap("a").choose("Yes").tap("a")


def test_a_backup_goes_through_sync_gains_a_deck_and_plays_on_in_a_fresh_profile(
    new_phone, tmp_path
):
    tab, folder = new_phone().play().tap("a a"), tmp_path / "folder"
    tab.tap(" ".join(tab.saved().usual_ending()) + " a a a a b")
    player, file = tab.saved(), back_up(tab, tmp_path)
    assert re.fullmatch(r"rajas-automa-backup-\d{4}-\d\d-\d\d\.json", file.name)

    assert main(["sync", str(folder), "--backup", str(file)]) == 0
    assert [row["result"] for row in rows(folder)] == ["won"]
    edit(folder / "settings.toml", 'level = "medium"', 'level = "hard"')
    (folder / "deck.csv").write_bytes(deck_csv(PUBLISHED_DECK[:5]))
    assert main(["sync", str(folder), "--backup", str(file)]) == 0

    fresh = pick(settings(new_phone().play()), file.read_bytes())
    assert fresh.lines() == [
        "Restore",
        *("In the file", "A game in round 1", "Finished games: 1", "Own deck: 5 cards"),
        *("Here now", "No game is on", "Finished games: 0", "Published deck"),
    ]
    assert fresh.tap("a").choose("Yes").says().startswith("Please note Restored.")
    assert fresh.tap("a").shows(player)
    assert fresh.tap("a a").reload().shows(player.press("a a"))
    setup = fresh.tap("y").choose("Abandon game", "Yes").tap("a").saved().game.setup
    assert (setup.level, setup.deck) == ("hard", PUBLISHED_DECK[:5])
    assert main(["sync", str(folder), "--backup", str(back_up(fresh, tmp_path))]) == 0
    assert [path.name for path in folder.glob("game*")] == ["game.json"]  # so it is no new phone


def test_it_asks_first_and_what_it_replaced_can_be_had_back(in_game):
    tab, player = in_game
    before = tab.tap("a").stored()
    pick(settings(tab), SAMPLE).tap("a a")  # A alone answers nothing
    assert tab.choose("No").shows(player.press("a")) and tab.stored() == before

    restore(tab, SAMPLE).tap("a")
    played_on = tab.saved()
    assert played_on.game.setup.seed != player.game.setup.seed
    restore(tab, SAMPLE).reload()  # a second slip must not cost what the first replaced
    for wanted in (player, played_on):
        settings(tab).look().get_by_role("menuitem", name="Undo restore").last.tap()
        assert tab.lines()[1] == "Kept from before"
        assert tab.tap("a").choose("Yes").tap("a").shows(wanted)
        assert tab.saved().game.answers == wanted.game.answers


def test_a_long_history_goes_in_and_comes_out_whole(phone, tmp_path):
    line = [0, "won", "hard", "you", False, False, 0, 0, 8, 35, 52, 0, 1 << 29, None, None, False]
    games = [seal([number << 14, *line[1:]]) for number in range(1000)]
    files = {"history.dat": seal({"format": 3}) + b"".join(games), "a.bad1": bytes(range(256))}
    tab = pick(settings(phone.play()), packed(files))
    assert "Finished games: 1000" in tab.lines()
    tab.tap("a").choose("Yes").tap("a")
    assert unpacked(back_up(tab, tmp_path).read_text()).items() >= files.items()


def test_only_the_last_three_that_were_replaced_are_kept(phone):
    tab = phone.play()
    for _ in range(4):
        restore(tab, SAMPLE)
    assert sum(line.startswith("Undo restore") for line in settings(tab).menu()) == 3
    tab.look().get_by_role("menuitem", name="Undo restore").last.tap()
    assert tab.lines()[2] == "A game in round 4"  # the empty saves of the first visit have gone


def test_a_file_that_will_not_do_is_named_as_such_and_changes_nothing(in_game):
    tab, _ = in_game
    before = settings(tab).page.evaluate("({...localStorage})")
    for content, cause in [
        (b"", "is no backup"),
        (b"\x89PNG\0\xff" * 999, "is no backup"),
        ((SAMPLES / "format-3/game.json").read_bytes(), "is no backup"),
        (SAMPLE[:-200], "is damaged"),
        (SAMPLE.replace("hard", "easy"), "is damaged"),
        (packed(FILES | {"../lib/gadget.py": b""}), "is damaged"),
        (packed(FILES | {"history.dat": FILES["history.dat"] + b"noise\n"}), "is damaged"),
        (SAMPLE.replace('backup": 1', 'backup": 2'), "newer version"),
        (packed(FILES | {"history.dat": seal({"format": 99})}), "newer version"),
        (SAMPLE.ljust(LARGEST + 1), "too large"),
    ]:
        assert cause in pick(tab, content, "<b>&amp;.json").says()
        assert tab.lines()[-1] == tab.page.locator("#face text").last.text_content()
        assert tab.lines()[-1] == "<b>&amp;.json"
        assert tab.tap("a").page.evaluate("({...localStorage})") == before


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_backup_that_an_editor_has_saved_anew_is_as_good(phone, encoding):
    text = json.dumps(json.loads(SAMPLE), indent=2, sort_keys=True).replace("\n", "\r\n")
    assert restore(phone.play(), text.encode(encoding)).saved().view.round == 4


def test_without_room_for_both_nothing_is_replaced(in_game):
    tab, player = in_game
    large = packed(FILES | {"error.txt": b"x" * 500_000})
    tab.page.evaluate("localStorage.other = 'x'.repeat(5_000_000)")
    keys = tab.page.evaluate("Object.keys(localStorage).sort()")
    assert "storage is full" in pick(settings(tab), large).tap("a").choose("Yes").says()
    assert tab.tap("a").reload().shows(player)
    assert tab.page.evaluate("Object.keys(localStorage).sort()") == keys


def test_a_game_that_the_browser_cannot_store_can_still_be_backed_up(phone, tmp_path):
    tab = phone.play("Storage.prototype.setItem = () => { throw Error('full'); }").tap("a a a")
    assert b'"done"' in b"".join(unpacked(back_up(tab, tmp_path).read_text()).values())
