"""The log: its list, tally and chart, the export, and the link to BG Stats."""

import csv
import io
import json
import re
from urllib.parse import unquote

import pytest

from rajas_automa.rules.race import lead
from rajas_automa.storage.lines import seal
from rajas_automa.ui.draw.pack import languages
from rajas_automa_tools.cli import main
from rajas_automa_tools.files.backup import packed
from support import SAMPLES, contents
from syncing import edit, rows
from workshop.browser import made_up_history

SMALL, ON_ITS_SIDE, USUAL, TALL = (320, 568), (568, 320), (390, 664), (390, 844)
EVENING = "2027-03-05T22:30:00-03:00"
IN_SIGHT = """() => [...sheet.querySelectorAll(".games button")].filter((line) => {
    const { left, top, bottom } = line.getBoundingClientRect();
    const isAt = (y) => line.contains(document.elementFromPoint(left + 20, y));
    return isAt(top + 2) && isAt(bottom - 2);
}).map((line) => Number(line.dataset.tap))"""


def ended(result="won", rounds=8, level="medium", marks=(0, 0, 0, 0), date=EVENING):
    """The Automa began, and stands 2 past crossing."""
    return {"ended": [result, 0, rounds, 35, 55, "you", level, "automa", *marks, date]}


def item(*games, ids=None):
    """Each game is a list of its changes, and the oldest comes first."""
    lines = [{"format": 4}]
    for seed, changes in enumerate(games, 1):
        for what in changes:
            lines.append([ids or 500_000_000 + seed, seed, len(lines), what])
    return json.dumps({"/saves/history.dat": b"".join(map(seal, lines)).decode()})


EVERY_KIND = item(
    [ended("tied", 9, "easy", date="")],
    [ended("won", 7, "hard", (1, 1, 2, -1)), {"yours": [40, 55]}],
    [ended("lost", 10), {"yours": [20, 31]}],
    [ended("won", 6), {"yours": [135, 155]}, {"withdrawn": True}],
    [ended("won", 12, date="2027-04-01"), {"yours": [10, 10]}],
)


def log(tab):
    """From a game's screen or the new-game screen."""
    return tab.tap("y").choose(tab.saved().table.say("item", "history"))


def open_game(tab, line):
    tab.look().tap(f".games [data-tap='{line}']")
    return tab


def told(tab, part):
    """What a screen reader calls each button or picture in it."""
    snapshot = tab.page.locator(part).aria_snapshot()
    return re.findall(r'- (?:button|img) "(.*?)"', re.sub(r'.*img "(Fame|Money)".*', "", snapshot))


def listed(tab):
    return told(tab, ".games")


def export(tab):
    with tab.page.expect_download() as download:
        tab.look().tap("[data-tap=export]")
    name = download.value.suggested_filename
    assert re.fullmatch(r"rajas-automa-history-\d{4}-\d\d-\d\d\.csv", name)
    assert tab.look() and tab.lines()[-2] == name
    tab.tap("a")
    return download.value.path().read_bytes()


def parsed(exported, delimiter=","):
    return list(csv.DictReader(io.StringIO(exported.decode("ascii")), delimiter=delimiter))


def sync(tab, folder):
    backup = folder.with_suffix(".json")
    backup.write_text(packed(contents(tab.saved().folder) | {"sync-id.txt": b"0123abcd"}, ""))
    assert main(["sync", str(folder), "--backup", str(backup)]) == 0
    return (folder / "history.csv").read_bytes()


def play_in(tab):
    """What the link would hand over."""
    address, data = tab.page.locator("a:visible").get_attribute("href").split("?data=")
    assert address == "https://app.bgstatsapp.com/createPlay.html"
    assert re.fullmatch(r"[\w%.()*!'~-]+", data, re.ASCII)
    return json.loads(unquote(data))


def at(phone, time):
    phone.context.clock.set_fixed_time(time)
    return phone


def test_a_game_is_played_mended_exported_and_linked(new_phone, tmp_path):
    phone = at(new_phone(timezone_id="America/Sao_Paulo"), EVENING)
    tab = phone.play().tap("a a a a a").win().tap("b").type("33", "60")
    (game,), first = tab.saved().storage.history.last_games(), play_in(tab)
    assert [player["winner"] for player in first["players"]] == [True, False]

    log(tab).choose("Victory", "Change the result", "The Automa won")
    automas = lead(game.fame, game.money)
    player = dict(role="", rank=2, winner=False, startPlayer=game.first == "you")
    automa = dict(role="", rank=1, winner=True, startPlayer=game.first == "automa")
    assert automas < 0 and play_in(tab) == dict(
        sourceName="Rajas Automa",
        sourcePlayId=f"{game.id}-{game.seed}",
        playDate="2027-03-06 01:30:00",
        game=dict(name="Rajas of the Ganges", sourceGameId="rajas", bggId=220877)
        | dict(highestWins=True, noPoints=False),
        players=[
            player | dict(name="You", sourcePlayerId="you", score=2),
            automa | dict(name="Automa", sourcePlayerId="automa", score=automas),
        ],
        board="Medium",
        comments=f"Rounds played: {game.rounds}\nAutoma (Fame {game.fame}, Money {game.money})\n"
        "You (Fame 33, Money 60)\n"
        "A score is how many fame spaces a side's markers were past each other.",
        location="",
        durationMin=0,
    )
    assert play_in(tab)["sourcePlayId"] == first["sourcePlayId"]

    exported = export(tab.tap("y"))
    (row,) = parsed(exported)
    assert (row["result"], row["your_fame"], row["your_money"]) == ("lost", "33", "60")
    assert exported == sync(tab, tmp_path / "folder") and rows(tmp_path / "folder") == [row]
    assert play_in(tab.tap("y y"))["players"][1]["winner"]  # on the result's screen


# The list


def test_a_screen_reader_gets_each_game_the_tally_and_the_chart(phone):
    tab = log(phone.holding(EVERY_KIND))
    automa = "Automa Fame 35 Money 55"
    assert listed(tab) == [
        f"Victory 2027-04-01 Medium Round 12 You Fame 10 Money 10 {automa} "
        "Your totals disagree -48?",
        f"Withdrawn 2027-03-05 Medium Round 6 You Fame 135 Money 155 {automa} Margin +150",
        f"Defeat 2027-03-05 Medium Round 10 You Fame 20 Money 31 {automa} Margin -27",
        f"Victory 2027-03-05 Hard* Round 7 You Fame 40 Money 55 {automa} Margin +5",
        f"Tie Easy Round 9 {automa}",
    ]
    assert told(tab, "figure") == [
        *("Tie, Round 9", "Victory, Round 7", "Defeat, Round 10", "Victory, Round 12")
    ]
    heights = [bar.bounding_box()["height"] for bar in tab.page.locator("figure div *").all()]
    assert [round(12 * height / heights[-1]) for height in heights] == [9, 7, 10, 12]
    assert " ".join(tab.page.inner_text(".tally").split()) == (
        "Games won Export Easy 0 of 1 Medium 1 of 2 Best: won in round 12 Hard 1 of 1 "
        "Wins with a handicap or own deck: 1 Wins in a row: 1"
    )


def test_a_game_is_mended_withdrawn_and_dated_and_all_of_the_log_follows(phone):
    tab = open_game(log(phone.holding(EVERY_KIND)), 2).choose("Change the result", "I won")
    assert tab.choose("Set the date").type("2026", "12", "24").lines()[:2] == [
        *("2026-12-24", "Victory")
    ]
    tab.choose("Your totals", "Clear them").tap("y")
    assert listed(tab)[2] == "Victory 2026-12-24 Medium Round 10 Automa Fame 35 Money 55"
    assert "Wins in a row: 3" in tab.lines() and "Best: won in round 10" in tab.lines()
    open_game(open_game(tab, 1).choose("Bring back").tap("y"), 0).choose("Withdraw")
    assert tab.menu() == ["Bring back"] and not tab.page.locator(".bg-stats").count()
    assert told(tab.tap("y"), "figure")[-2:] == ["Victory, Round 10", "Victory, Round 6"]
    mended = tab.lines()
    assert log(tab.reload()).lines() == mended


def test_the_log_follows_each_new_ending_and_undoing(phone):
    tab = log(phone.play().tap("a"))
    assert tab.lines() == ["History", "Your finished games will appear here."]
    tab.look().keyboard.press("ArrowDown")
    assert len(listed(log(tab.tap("y y").win()))) == 1
    assert "will appear" in log(tab.tap("y y hold")).says()


def test_a_dozen_games_fit_a_phones_screen(phone):
    tab = log(phone.play(made_up_history(40)).resized(TALL))
    assert len(tab.page.evaluate(IN_SIGHT)) >= 12  # below the tally and the chart
    assert len(told(tab, "figure")) == 16
    for size in (USUAL, SMALL):
        tab.resized(size).page.evaluate("sheet.querySelector('li').scrollIntoView()")
        assert tab.look().evaluate(IN_SIGHT)[:12] == list(range(12))


def test_any_of_10000_games_is_one_scroll_away_and_few_are_ever_written(phone, tmp_path):
    tab = phone.play(made_up_history(10_000))
    games = tab.saved().storage.history.last_games(10_000)
    log(tab)
    for share, line in ((0.5, 5000), (1, 9999), (0.25, 2500)):
        tab.page.evaluate(f"sheet.scrollTop = {share} * sheet.scrollHeight")
        near = tab.look().evaluate(IN_SIGHT)
        assert len(near) >= 12 and abs(near[-1] - line) < 20
        assert tab.page.locator(".games li").count() <= 80
        assert open_game(tab, near[-1]).lines()[0] == games[near[-1]].date[:10]
        assert tab.choose("Withdraw").tap("y").look().evaluate(IN_SIGHT) == near
        assert tab.page.evaluate("document.activeElement.innerText").startswith("Withdrawn")
    exported = export(tab)
    assert tab.page.evaluate(IN_SIGHT)[0] == 0
    assert exported == sync(tab, tmp_path / "folder") and exported.count(b"withdrawn") == 3


def test_the_keys_reach_every_game_and_the_link(phone):
    tab = log(phone.play(made_up_history(70)))

    def keys(names):
        for name in names.split():
            tab.look().keyboard.press(name)
        return tab.page.evaluate("document.activeElement.dataset.tap")

    assert keys("ArrowDown ArrowUp") == "69" and 69 in tab.page.evaluate(IN_SIGHT)
    assert keys("Shift+Tab ArrowUp Enter Escape") == "67"
    keys("a Tab Tab Tab Tab Tab Enter")
    assert tab.page.evaluate("followed") == [True]


def test_a_history_of_an_older_release_is_listed_and_exported_as_sync_has_it(phone, tmp_path):
    for release in ("format-1", "format-2", "format-3", "format-4"):
        history = next((SAMPLES / release).rglob("history.dat")).read_text()
        stored = json.dumps({"/saves/history.dat": history})
        tab = log(phone.play(f"localStorage['rajas-automa'] = {json.dumps(stored)};"))
        assert len(listed(tab)) == len(tab.saved().storage.history.last_games(99)) > 0
        assert export(tab) == sync(tab, tmp_path / release)
        tab.page.close()


# Dates


def test_a_game_keeps_its_day_in_another_time_zone(new_phone):
    stored = at(new_phone(timezone_id="America/Sao_Paulo"), EVENING).play().tap("a").win().stored()
    tab = new_phone(timezone_id="Asia/Tokyo").holding(stored)
    assert play_in(tab)["playDate"] == "2027-03-06 01:30:00"
    assert listed(log(tab))[0].startswith("Victory 2027-03-05")
    assert parsed(export(tab))[0]["date"] == "2027-03-05"
    assert play_in(open_game(tab, 0))["playDate"] == "2027-03-06 01:30:00"


def test_just_after_midnight_far_in_the_east_a_game_has_one_date(new_phone, tmp_path):
    phone = at(new_phone(timezone_id="Pacific/Tongatapu"), "2027-03-06T00:10:00+13:00")
    tab = phone.play().tap("a").win()
    assert play_in(tab)["playDate"] == "2027-03-05 11:10:00"
    assert listed(log(tab))[0].startswith("Victory 2027-03-06")
    assert parsed(exported := export(tab))[0]["date"] == "2027-03-06"
    assert exported == sync(tab, tmp_path / "folder")


def test_a_game_is_the_newest_and_continues_the_run_though_the_clock_went_back(new_phone):
    phone = at(new_phone(timezone_id="UTC"), "2026-03-05T12:00:00Z")
    tab = log(phone.holding(item([ended("lost")], [ended()], [ended()])).tap("a").win())
    assert listed(tab)[0].startswith("Victory 2026-03-05") and "Wins in a row: 3" in tab.lines()
    assert told(tab, "figure")[-1] == "Victory, Round 1"
    assert parsed(export(tab))[-1]["date"] == "2026-03-05"


@pytest.mark.parametrize("end", ["2027-03-08 12:00:00", "2027-03-05 11:00:00"])
def test_no_length_is_made_up_for_a_game_left_open_or_a_clock_put_back(new_phone, end):
    phone = at(new_phone(timezone_id="UTC"), "2027-03-05T12:00:00Z")
    tab = phone.play().tap("a a")
    at(phone, end.replace(" ", "T") + "Z")
    play = play_in(tab.win())
    assert (play["playDate"], play["durationMin"]) == (end, 0)


# The export


@pytest.mark.parametrize(
    ("locale", "delimiter"), [("de-DE", ";"), ("en-GB", ","), ("de-CH", ";"), ("es-MX", ",")]
)
def test_an_export_opens_in_columns_and_doubles_no_game_in_a_sync_folder(
    new_phone, tmp_path, locale, delimiter
):
    tab = log(new_phone(locale=locale).holding(EVERY_KIND))
    exported, used, new = export(tab), tmp_path / "used", tmp_path / "new"
    synced = sync(tab, used)
    assert parsed(exported, delimiter) == rows(used) and len(rows(used)) == 5
    (used / "rajas-automa-history-2027-03-05.csv").write_bytes(exported)
    assert sync(tab, used) == synced
    new.mkdir()
    for folder in (used, new):
        (folder / "history.csv").write_bytes(exported)
        assert sync(tab, folder) == exported
    open_game(tab, 0).choose("Withdraw")
    for folder in (used, new):
        assert parsed(sync(tab, folder), delimiter) == parsed(export(tab.tap("y")), delimiter)
        open_game(tab, 0)


def test_two_games_that_drew_one_id_keep_apart_in_the_export_and_the_link(phone, tmp_path):
    tab = log(phone.holding(item([ended()], [ended("lost")], ids=7)))
    exported = export(tab)
    assert [row["game_id"] for row in parsed(exported)] == ["7", "1073741831"]
    assert exported == sync(tab, tmp_path / "folder")
    first = play_in(open_game(tab, 0))["sourcePlayId"]
    assert play_in(open_game(tab.tap("y"), 1))["sourcePlayId"] != first


@pytest.mark.parametrize("cell", ["05/03/2027", "bought on Friday"])
def test_a_respelt_date_or_a_date_column_of_the_owners_changes_no_game_and_no_cell(
    phone, tmp_path, cell
):
    tab, folder = log(phone.holding(item([ended()]))), tmp_path / "folder"
    folder.mkdir()
    (folder / "history.csv").write_bytes(exported := export(tab))
    edit(folder / "history.csv", "2027-03-05", cell)
    for _ in range(2):
        assert sync(tab, folder) == exported.replace(b"2027-03-05", cell.encode())
    files = json.loads(folder.with_suffix(".json").read_text())["files"]
    assert "\n".join(files["history.dat"]) == json.loads(item([ended()]))["/saves/history.dat"]


def test_the_export_goes_to_the_share_sheet_if_that_takes_it(phone):
    script = f"localStorage['rajas-automa'] ??= {json.dumps(EVERY_KIND)};"
    script += "navigator.share = async ({ files }) => { window.shared = files[0]; };"
    tab, downloads = log(phone.play(script)), []
    tab.page.on("download", downloads.append)
    tab.look().tap("[data-tap=export]")
    name, kind, text = tab.look().evaluate(
        "async () => [shared.name, shared.type, await shared.text()]"
    )
    assert name in tab.lines() and kind == "text/csv" and len(parsed(text.encode())) == 5
    assert downloads == []


# The link


def test_the_link_for_a_loss_without_totals_has_every_flag_and_no_score(phone):
    tab = open_game(log(phone.holding(item([ended("lost")]))), 0)
    play = play_in(tab)
    assert play["game"]["noPoints"] and play["comments"] == (
        "Rounds played: 8\nAutoma (Fame 35, Money 55)"
    )
    assert play["players"] == [
        dict(name="You", sourcePlayerId="you", startPlayer=False, winner=False, rank=2, role=""),
        dict(
            name="Automa", sourcePlayerId="automa", startPlayer=True, winner=True, rank=1, role=""
        ),
    ]
    assert play_in(open_game(log(tab.reload()), 0)) == play


def test_the_link_names_the_handicap_and_keeps_every_letter(new_phone):
    tab = open_game(log(new_phone().holding(EVERY_KIND)), 3)
    assert play_in(tab)["board"] == "Hard, Navaratnas, Handicap (Fame +2, Money -1), Own deck"
    tab.tap("y y").choose("Settings", "Language", "Polski").tap("y y").choose("Historia")
    assert play_in(open_game(tab, 0))["board"] == "Średni"


def test_the_link_for_a_game_with_no_date_asks_for_one_and_sends_that_day(new_phone):
    phone = new_phone(timezone_id="Pacific/Tongatapu")
    tab = open_game(log(phone.holding(EVERY_KIND)), 4)
    assert tab.lines()[0] == "Date unknown" and not tab.page.locator("a").count()
    tab.look().get_by_role("button", name="Log in BG Stats").tap()
    play = play_in(tab.type("2027", "3", "6"))
    assert (tab.lines()[0], play["playDate"]) == ("2027-03-06", "2027-03-05 23:00:00")  # its noon
    assert [(player["winner"], player["rank"]) for player in play["players"]] == [(False, 1)] * 2


def test_the_results_screen_asks_for_a_date_that_it_lacks(new_phone):
    files = json.loads(new_phone().play().tap("a").win().stored())
    del files["/saves/history.dat"]  # so it is found with its result, and nobody knows when
    tab = new_phone(timezone_id="UTC").holding(json.dumps(files))
    assert tab.faults() == [] and not tab.page.locator("a").count()
    tab.look().get_by_role("button", name="Log in BG Stats").tap()
    assert play_in(tab.type("2026", "12", "24"))["playDate"] == "2026-12-24 12:00:00"
    assert "Victory" in tab.lines() and not tab.tap("a a").page.locator(".bg-stats").count()


def test_only_a_tap_that_is_meant_for_it_follows_the_link(in_game):
    tab = in_game[0].win().tap("x")
    tab.look().evaluate("""() => {
        const click = () => new MouseEvent("click", {bubbles: true, cancelable: true});
        const first = click(), second = click();
        sheet.querySelector("li button").dispatchEvent(first);
        document.querySelector("a").dispatchEvent(second);
    }""")
    tab.look().tap("a")
    tab.look().locator("a").press("Enter")
    assert tab.page.evaluate("followed") == [False, True, True] and "Victory" in tab.lines()


def test_a_date_in_a_doctored_backup_is_neither_markup_nor_a_cell(phone):
    tab = log(phone.holding(item([ended(date="<img src=x")])))
    assert listed(tab)[0].startswith("Victory <img src=x Medium")
    assert parsed(export(tab))[0]["date"] == ""
    assert open_game(tab, 0).lines()[0] == "<img src=x" and not tab.page.locator("img, a").count()


# How it looks


def each_page(tab):
    yield tab.tap("a").win()
    yield log(tab)
    for line in (4, 5):
        yield open_game(tab, line)
        tab.tap("y")


@pytest.mark.parametrize("language", languages())
def test_no_word_of_the_log_is_cut_off(new_phone, language):
    tab = new_phone(locale=language).play()
    tab.look().get_by_role("switch").tap()  # so that there are settings to store
    files = json.loads(tab.stored()) | json.loads(EVERY_KIND)
    for tab in each_page(new_phone().holding(json.dumps(files))):
        assert tab.page.evaluate("document.body.lang") == language
        for size, times in ((SMALL, 1), (ON_ITS_SIDE, 1), (ON_ITS_SIDE, 2), (USUAL, 2), (USUAL, 1)):
            tab.resized(size).grow_type(times).page.wait_for_timeout(50)
            assert tab.cut_off() == [], (size, times, tab.lines()[0])


@pytest.mark.parametrize(
    ("size", "times", "colours"),
    [
        (SMALL, 1, {}),
        (ON_ITS_SIDE, 2, {}),
        (USUAL, 2, {}),
        (TALL, 1, dict(forced_colors="active", color_scheme="light")),
        (TALL, 1, dict(forced_colors="active", color_scheme="dark")),
    ],
)
def test_axe_finds_no_fault_in_the_log(new_phone, size, times, colours):
    for tab in each_page(new_phone(**colours).holding(EVERY_KIND).resized(size).grow_type(times)):
        assert tab.faults() == [], tab.says()
