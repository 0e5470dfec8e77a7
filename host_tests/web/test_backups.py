"""Back up and Restore, and a backup's way through sync."""

import json
import re

import pytest

from rajas_automa.rules import PUBLISHED_DECK
from rajas_automa.storage import Storage
from rajas_automa.storage.lines import seal
from rajas_automa.storage.settings import SETTINGS, save_deck
from rajas_automa.ui.draw.pack import languages
from rajas_automa_tools.cli import main
from rajas_automa_tools.files.backup import LARGEST, packed, unpacked
from rajas_automa_tools.files.deck_file import deck_csv
from storage.saves import FORMAT_4, LARGEST_DECK, played_to, wake
from support import SAMPLES, contents
from syncing import edit, rows
from workshop.browser import steady_chance

SAMPLE = (SAMPLES / "backup-1.json").read_text()
FILES, MADE = unpacked(SAMPLE)[0], "2027-03-05T22:30:00-03:00"
KEPT = "rajas-automa replaced"


def settings(tab):
    return tab.tap("y").choose("Settings")


def back_up(tab, folder):
    with settings(tab).page.expect_download() as download:
        tab.choose("Back up")
    download.value.save_as(path := folder / download.value.suggested_filename)
    assert tab.look() and tab.lines()[-2] == path.name and "Backed up." in tab.says()
    tab.tap("a y y")
    return path


def pick(tab, content, name="mine.json"):
    """From Settings."""
    with tab.page.expect_file_chooser() as chooser:
        tab.choose("Restore")
    content = content.encode() if isinstance(content, str) else content
    chooser.value.set_files(dict(name=name, mimeType="application/json", buffer=content))
    tab.page.get_by_role("button", name="Licences").wait_for(state="detached")
    return tab


def restore(tab, content, *which_game):
    return pick(settings(tab), content).tap("a").choose("Yes", *which_game).tap("a")


def win(tab):
    """From a game's screen to the next game's first."""
    return tab.win().tap("a a")


def games(tab):
    return tab.saved().storage.history.last_games(9999)


def test_a_backup_goes_through_sync_gains_a_deck_and_plays_on_in_a_fresh_profile(
    new_phone, tmp_path
):
    tab, folder = new_phone().play().tap("a a"), tmp_path / "folder"
    tab.win().tap("a a a a b")
    player, file = tab.saved(), back_up(tab, tmp_path)
    assert re.fullmatch(r"rajas-automa-backup-\d{4}-\d\d-\d\d\.json", file.name)

    assert main(["sync", str(folder), "--backup", str(file)]) == 0
    assert [row["result"] for row in rows(folder)] == ["won"]
    edit(folder / "settings.toml", 'level = "medium"', 'level = "hard"')
    (folder / "deck.csv").write_bytes(deck_csv(PUBLISHED_DECK[:5]))
    assert main(["sync", str(folder), "--backup", str(file)]) == 0

    fresh = pick(settings(new_phone().play()), file.read_bytes())
    assert fresh.menu()[1:] == [
        *("New games, 1", "Changed games, 0", "Game, No game is on → A game in round 1"),
        *("Deck, Published deck → Own deck: 5 cards", "Level, Medium → Hard"),
    ]
    assert fresh.tap("a").choose("Yes").says().startswith("Please note Restored.")
    assert fresh.tap("a").shows(player)
    assert fresh.tap("a a").reload().shows(player.press("a a"))
    setup = fresh.tap("y").choose("Abandon game", "Yes").tap("a").saved().game.setup
    assert (setup.level, setup.deck) == ("hard", PUBLISHED_DECK[:5])
    assert main(["sync", str(folder), "--backup", str(back_up(fresh, tmp_path))]) == 0
    assert {path.name for path in folder.glob("game*")} == {"game.json", "game-2.json"}  # 2 phones


def test_a_phone_stays_itself_through_restore_and_its_backups_are_told_apart_by_no_clock(
    phone, tmp_path, capsys
):
    def synced(backup):
        (tmp_path / "file.json").write_bytes(backup)
        assert (
            main(["sync", str(tmp_path / "folder"), "--backup", str(tmp_path / "file.json")]) == 0
        )
        return capsys.readouterr().out

    tab = phone.play().tap("a")
    first = back_up(tab, tmp_path).read_bytes()
    restore(tab, SAMPLE, "Here now").reload()
    phone.context.clock.set_fixed_time("2020-01-01T10:00:00Z")
    assert "is older" not in synced(back_up(tab, tmp_path).read_bytes())
    assert "is older than the last from that phone" in synced(first)


def test_restoring_as_sync_advises_keeps_the_games_and_the_moves_since_the_backup(phone, tmp_path):
    tab, folder = phone.play().tap("a a"), tmp_path / "folder"
    file = back_up(tab, tmp_path)
    assert main(["sync", str(folder), "--backup", str(file)]) == 0
    edit(folder / "settings.toml", 'level = "medium"', 'level = "hard"')
    assert main(["sync", str(folder), "--backup", str(file)]) == 0

    player = tab.tap("a a").saved()
    assert restore(tab, file.read_bytes()).shows(player)  # unasked, since it continues the file's
    assert tab.saved().storage.settings["level"] == "hard"
    player = win(tab).tap("a").saved()
    assert restore(tab, file.read_bytes(), "Here now").shows(player)
    assert [played.result for played in games(tab)] == ["won"]


def test_it_asks_first_and_then_which_game_to_play(in_game):
    tab, player = in_game
    before = tab.tap("a").stored()
    pick(settings(tab), SAMPLE).tap("a").look().keyboard.press("a")  # A alone answers nothing
    assert tab.choose("No").shows(player.press("a")) and tab.stored() == before

    pick(settings(tab), SAMPLE).tap("a").choose("Yes").look().keyboard.press("a")
    assert tab.menu() == ["Here now, A game in round 1", "In the file, A game in round 4"]
    assert tab.stored() == before
    assert tab.choose("In the file").tap("a").reload().saved().view.round == 4
    assert tab.page.evaluate("Object.keys(localStorage)") == ["rajas-automa"]


@pytest.mark.parametrize(
    ("zone", "ended"),
    [
        ("America/Sao_Paulo", "2027-03-05T22:30:00-03:00"),
        ("Asia/Kathmandu", "2027-03-06T07:15:00+05:45"),
    ],
)
def test_two_phones_are_joined_and_the_preview_says_when_and_what(new_phone, tmp_path, zone, ended):
    first, second = new_phone(timezone_id=zone), new_phone()
    first.context.clock.set_fixed_time("2027-03-06T01:30:00Z")
    file = back_up(win(first.play().tap("a")), tmp_path)
    tab = win(second.play(steady_chance(9)).tap("a"))  # a history of the same length
    made = "Backup made, " + ended[:16].replace("T", " ")
    assert pick(settings(tab), file.read_bytes()).menu() == [
        made,
        "New games, 1",
        "Changed games, 0",
    ]
    tab.tap("a").choose("Yes", "Here now").tap("a")
    assert [played.date == ended for played in games(tab)].count(True) == 1 < len(games(tab))
    assert pick(settings(tab), file.read_bytes()).menu()[1] == "New games, 0"


@pytest.mark.parametrize("language", languages())
def test_the_preview_names_every_setting_that_it_replaces_and_none_is_cut_off(
    new_phone, tmp_path, language
):
    storage = Storage(str(tmp_path / "saves"))
    for name, setting in SETTINGS.items():
        storage.settings[name] = [197, 198, 199] if "river" in name else [0, *setting.allowed][-1]
    storage.settings.values |= dict(language="xx", first="automa", sleep_minutes=0)
    save_deck(storage.folder, LARGEST_DECK)
    assert storage.save(played_to(60))
    tab = new_phone(locale=language).play()
    words = tab.saved().table.say
    with tab.tap("y").choose(words("item", "settings")).page.expect_file_chooser() as chooser:
        tab.look().locator("#sheet li button").nth(2).tap()
    backup = packed(contents(tmp_path / "saves"), "").encode()
    chooser.value.set_files(dict(name="mine.json", mimeType="application/json", buffer=backup))
    tab.page.get_by_role("listitem").nth(9).wait_for(state="attached")
    assert len(tab.menu()) == 5 + len(SETTINGS) and "worker_limit, 5 → 8" in "".join(tab.menu())
    assert tab.cut_off() == []


def test_a_backup_of_each_format_opens_whole(phone):
    tab = pick(settings(phone.play()), SAMPLE)
    assert tab.menu()[:2] == ["Backup made, Date unknown", "New games, 1"]
    tab.page.reload()
    pick(settings(tab.ready()), (SAMPLES / "backup-2.json").read_text())
    assert tab.menu()[:2] == ["Backup made, 2027-03-06 09:15", "New games, 6"]
    tab.tap("a").choose("Yes").tap("a")
    assert games(tab) == Storage(str(FORMAT_4)).history.last_games()
    assert tab.saved().game.prompt() == wake(FORMAT_4)[1].prompt()


def test_a_copy_that_release_1_2_0_kept_can_be_restored_even_if_it_is_damaged(phone):
    damaged = packed(FILES | {"history.dat": FILES["history.dat"] + b"noise\n"}, "")
    copies = {"2026-11-01 10:00:00": SAMPLE, "2026-12-01 18:45:00": damaged}
    tab = phone.play()
    for when, copy in copies.items():
        tab.page.evaluate("([key, copy]) => localStorage[key] = copy", [f"{KEPT} {when}", copy])
    assert settings(tab).choose("Kept from before").menu()[0] == "Backup made, 2026-12-01 18:45"
    tab.tap("a").choose("Yes").tap("a")
    assert (tab.saved().view.round, len(games(tab))) == (4, 1)
    assert "/saves/history.dat.bad1" in tab.stored()
    assert tab.page.evaluate("Object.keys(localStorage).sort()")[1:] == [f"{KEPT} {min(copies)}"]


def test_a_long_history_goes_in_and_comes_out_whole(phone, tmp_path):
    line = [0, "won", "hard", "you", False, False, 0, 0, 8, 35, 52, 0, 1 << 29, None, None, False]
    lines = [seal([number << 14, *line[1:]]) for number in range(1000)]
    files = {"history.dat": seal({"format": 3}) + b"".join(lines), "a.bad1": bytes(range(256))}
    tab = pick(settings(phone.play()), packed(files, MADE))
    assert "New games, 1000" in tab.menu()
    tab.tap("a").choose("Yes").tap("a")
    assert [played.id >> 14 for played in games(tab)] == list(range(1000))[::-1]
    again = unpacked(back_up(tab, tmp_path).read_text())[0]
    assert again["history.dat"] == contents(tab.saved().folder)["history.dat"]
    assert again["a.bad1"] == files["a.bad1"]


def test_a_file_that_will_not_do_is_named_as_such_and_changes_nothing(in_game):
    tab, _ = in_game
    before = settings(tab).page.evaluate("({...localStorage})")
    for content, cause in [
        (b"", "is no backup"),
        (b"\x89PNG\0\xff" * 999, "is no backup"),
        ((SAMPLES / "format-3/game.json").read_bytes(), "is no backup"),
        (SAMPLE[:-200], "is damaged"),
        (SAMPLE.replace("hard", "easy"), "is damaged"),
        (packed(FILES | {"../lib/gadget.py": b""}, MADE), "is damaged"),
        (packed(FILES | {"history.dat": FILES["history.dat"] + b"noise\n"}, MADE), "is damaged"),
        (SAMPLE.replace('backup": 1', 'backup": 3'), "newer version"),
        (packed(FILES | {"history.dat": seal({"format": 99})}, MADE), "newer version"),
        (SAMPLE.ljust(LARGEST + 1), "too large"),
    ]:
        name = "<b>&amp; ★ English αντίγραφο バックアップ 🐘.json"
        assert cause in pick(tab, content, name).says() and name in tab.lines()
        assert tab.tap("a").page.evaluate("({...localStorage})") == before


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_backup_that_an_editor_has_saved_anew_is_as_good(phone, encoding):
    text = json.dumps(json.loads(SAMPLE), indent=2, sort_keys=True).replace("\n", "\r\n")
    assert restore(phone.play(), text.encode(encoding)).saved().view.round == 4


def test_without_room_nothing_is_replaced(in_game):
    tab, player = in_game
    large = packed(FILES | {"error.txt": b"x" * 500_000}, MADE)
    tab.page.evaluate("localStorage.other = 'x'.repeat(5_000_000)")
    keys = tab.page.evaluate("Object.keys(localStorage).sort()")
    assert "storage is full" in pick(settings(tab), large).tap("a").choose("Yes", "Here now").says()
    assert tab.tap("a").reload().shows(player)
    assert tab.page.evaluate("Object.keys(localStorage).sort()") == keys


@pytest.mark.parametrize(
    ("refusal", "downloads", "is_confirmed"),
    [("", 0, True), ("AbortError", 0, False), ("NotAllowedError", 1, True)],
    ids=["shared", "cancelled", "not this kind of file"],
)
def test_the_share_sheet_gets_the_backup_where_it_takes_it(phone, refusal, downloads, is_confirmed):
    tab = phone.play(f"""navigator.share = async ({{ files: [file] }}) => {{
        window.shared = [navigator.userActivation.isActive, file.name, await file.text()];
        if ("{refusal}") throw new DOMException("", "{refusal}");
    }}""")
    saved = []
    tab.page.on("download", lambda download: saved.append(download))
    settings(tab.tap("a a")).choose("Back up").page.wait_for_function("window.shared")
    by_a_tap, name, text = tab.look().evaluate("shared")
    assert by_a_tap and b'"done"' in b"".join(unpacked(text)[0].values())
    assert (name in tab.lines()) == is_confirmed
    assert any(tab.look() and len(saved) == downloads for _ in range(30))


def test_a_game_that_the_browser_cannot_store_can_still_be_backed_up(phone, tmp_path):
    tab = phone.play("Storage.prototype.setItem = () => { throw Error('full'); }").tap("a a a")
    assert b'"done"' in b"".join(unpacked(back_up(tab, tmp_path).read_text())[0].values())
