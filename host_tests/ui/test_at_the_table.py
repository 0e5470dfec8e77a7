"""Someone back from a break knows what to do from the screen alone."""

import pytest
from PIL import ImageChops

from rajas_automa.rules.cards import BALCONIES, LEVELS, MARKETS, ROOMS, TERRACES
from support import like, to_score
from workshop.player import Player

SPACES = ("quarry", "harbour", *MARKETS, *ROOMS, *BALCONIES, *TERRACES)


def sent_to(space, tmp_path, width=240, blue=None, **settings):
    """At the first placement of a game whose cards all name that space."""
    face = {"action": "build" if space == "quarry" else "river"}
    if space in MARKETS:
        face = {"action": "market", "market": space}
    elif space in ROOMS:
        face = {"action": "palace", "room": int(space[-1])}
    elif space in BALCONIES + TERRACES:
        face = {"action": "balcony", "balcony": space}
    player = Player(tmp_path / space, width, **settings)
    player.storage.deck = like(1, *[face | (blue or {})] * 9)
    return player.press("a a")


# A placement


@pytest.mark.parametrize("space", SPACES)
def test_every_placement_shows_the_worker_going_and_says_when_to_press(tmp_path, space):
    player = sent_to(space, tmp_path)
    assert "worker-from-left" in player.shows()
    assert player.says().endswith("Automa's next turn ▶")
    assert "next turn" in player.paint.keys["a"] and "your move" not in player.says()


@pytest.mark.parametrize("space", ["quarry", "room-5", "harbour", "room-6"])
def test_the_side_effect_comes_after_the_place(tmp_path, space):
    player = sent_to(space, tmp_path)
    effect = "Discard this tile" if player.view.placement.tile else "Automa's boat"
    assert {"worker-from-left", space} <= set(player.shows())
    assert player.paint.lines()[3] == effect


@pytest.mark.parametrize("width", [240, 320])
@pytest.mark.parametrize(("row", "column"), [(1, 4), (2, 3), (3, 1), (3, 2)])
def test_the_chosen_stack_is_lit_and_named(tmp_path, width, row, column):
    player = sent_to("quarry", tmp_path, width, blue={"tile_row": row, "tile_column": column})
    paint, size = player.paint, "wide-" * (width == 320)
    [grid], [lit] = (paint.boxes(dict(paint.pictures)[f"{size}stack-{n}"]) for n in ("grid", "lit"))
    x, y = (lit[0] + lit[2]) / 2 - grid[0], (lit[1] + lit[3]) / 2 - grid[1]
    assert (1 + 3 * y // (grid[3] - grid[1]), 1 + 4 * x // (grid[2] - grid[0])) == (row, column)
    assert f"Row  {row} , column  {column}" in player.says()


@pytest.mark.parametrize("moves", range(1, 7))
def test_the_harbour_shows_the_boats_own_move(tmp_path, moves):
    assert f"Automa's boat +{moves}" in sent_to("harbour", tmp_path, blue={"river": moves}).says()


@pytest.mark.parametrize("space", BALCONIES + TERRACES)
def test_the_dice_are_those_of_the_space(tmp_path, space):
    dice = [name.split("-")[-1] for name in sent_to(space, tmp_path).shows() if "die" in name]
    first, *_, last = space.split("-")
    assert dice == ([last] if first == "take" else [first, last, last])


@pytest.mark.parametrize("space", ["quarry", "harbour", "silk"])
def test_like_placements_in_a_row_differ_over_much_of_the_picture(tmp_path, space):
    player = sent_to(space, tmp_path, workers=5)
    for _ in range(3):
        before = player.image()
        difference = ImageChops.difference(before, player.press("a").image())
        changed = difference.crop((0, 60, 200, 200)).convert("L").point(bool).histogram()[1]
        assert changed > 3000
        assert "Another worker here" in player.says()


@pytest.mark.parametrize(("moves", "asks"), [(3, [0, 0, 0, 1]), (5, [0, 1, 1, 1])])
def test_it_asks_about_the_bridge_once_the_boat_has_moved_ten_spaces(tmp_path, moves, asks):
    player = sent_to("harbour", tmp_path, blue={"river": moves}, workers=4)
    for asked in asks:
        assert ("Past the bridge? ⌒" in player.says()) == asked
        assert "bridge" in player.shows()
        player.press("a")


def test_the_bridges_button_works_before_the_question_is_asked(tmp_path):
    assert sent_to("harbour", tmp_path).press("x").view.workers == 4


def test_a_bonus_counts_towards_the_ten_and_it_asks_until_the_boat_has_passed(tmp_path):
    player = sent_to("harbour", tmp_path, blue={"river": 3}, river_money=[5])
    assert "bridge?" not in player.press("a a").says()
    assert "Past the bridge? ⌒" in to_score(player).says()
    assert "bridge?" not in player.press("x").says() + player.press("a").says()


def test_a_missed_bridge_is_mended_once_under_correct(tmp_path):
    player = sent_to("harbour", tmp_path).press("a y").choose("correct", "passed-bridge")
    assert "Automa: 4 workers" in player.says()
    assert "bridge" not in player.press("a").says() + " ".join(player.shows())
    assert "passed bridge" not in player.press("y").choose("correct").says()
    assert Player(player.folder).view.workers == 4


def test_the_bridge_can_be_taken_back_a_round_later(tmp_path):
    player = to_score(sent_to("harbour", tmp_path).press("x")).press("a y")
    assert "Automa: 3 workers" in player.choose("correct", "before-bridge").says()
    assert Player(player.folder).press("x").view.workers == 4


def test_after_b_the_taken_space_is_named(tmp_path):
    told = {space: sent_to(space, tmp_path).press("b").paint.lines()[-2] for space in SPACES}
    assert len(set(told.values())) == len(SPACES)
    assert told["mixed"] == "Taken: mixed market"
    assert told["green-to-blue"] == "Taken: green→blue"
    assert told["take-purple"] == "Taken: purple die"
    assert (told["room-4"], told["harbour"]) == ("Taken: Palace 4", "Full: harbour")


# The score


def test_the_score_leads_with_the_markers_spaces_and_says_what_follows(player):
    assert to_score(player.press("a")).paint.lines() == [
        "R1  ●  ●  ●  Automa",
        "Fame and money to",
        "★5  ◉11",
        "Level: Medium",
        "Easy  ★+5  ◉+8",
        "Medium  ★+5  ◉+7",
        "Hard  ★+5  ◉+9",
        "50 to go  ★-----------------◉",
        "Pass the elephant. Got",
        "the Mogul? It is yours.",
        "Automa's next turn ▶",
    ]


@pytest.mark.parametrize("level", LEVELS)
def test_the_level_in_play_stands_out_in_greyscale_too(tmp_path, level):
    player = to_score(Player(tmp_path, level=level).press("a"))
    grey, behind = player.image().convert("L"), {}
    for name in LEVELS:
        left, top, _, _ = player.paint.boxes(dict(player.paint.texts)[name.title()])[0]
        behind[name] = grey.getpixel((left - 2, top + 6))
    assert [name for name in LEVELS if behind[name] > min(behind.values())] == [level]


def test_the_two_markers_close_on_each_other_from_score_to_score(player):
    places, player = [], player.press("a")
    while not to_score(player).view.has_crossed:
        assert f"{-player.view.lead} to go" in player.says()
        [star], [coin] = (player.paint.boxes(dict(player.paint.texts)[one]) for one in "★◉")
        places.append(coin[0] - star[2])
    assert len(places) == 7 and places == sorted(set(places), reverse=True) and places[-1] > 0


@pytest.mark.parametrize("width", [240, 320])
@pytest.mark.parametrize("seed", range(8))
def test_every_score_has_the_race_all_levels_and_any_handicap(tmp_path, width, seed):
    player = Player(tmp_path, width, seed, handicap_fame=seed % 3, handicap_money=1)
    while player.press("a").view.stage != "over":
        if player.view.stage == "score":
            says = player.says()
            assert all(level.title() in says for level in LEVELS)
            assert f"With handicap +{seed % 3}/+1" in says
            assert ("Markers crossed" if player.view.lead >= 0 else " to go") in says
            player.table.unsaved, player.table.charge = True, 0
            player.app._draw(player.app.page)
            assert "With handicap" in player.says()
            player.table.unsaved, player.table.charge = False, None
    assert "With handicap" in player.press("hold hold y").choose("crossed").press("x").says()


@pytest.mark.parametrize("width", [240, 320])
def test_the_race_leaves_room_to_say_who_gets_the_elephant(tmp_path, width):
    player = to_score(Player(tmp_path, width).press("a"))
    assert "Pass the elephant. Got the Mogul? It is yours." in player.says()


@pytest.mark.parametrize(("money", "asks"), [(54, False), (55, True)])
def test_within_three_spaces_the_score_offers_the_overruling(player, money, asks):
    to_score(player.press("a")).table.answer("set fame 30", f"set money {money}")
    assert ("Automa crossed? ⚑" in player.redraw().says()) == asks


def test_no_bonus_is_crowded_out(tmp_path):
    many = {"river_fame": [1, 2, 3], "river_money": [5, 6, 7], "worker_fame": 1, "worker_money": 5}
    player = to_score(Player(tmp_path, **many).press("a"))
    assert "Workers +2  Boat +6" in player.paint.lines()
    assert {"bonus-worker", "bonus-river"} <= set(player.shows())
    assert len(player.press("y").choose("help").press("a").paint.lines()) == 1 + 8


# Learning it


def test_on_a_wide_display_each_icon_has_a_word(tmp_path):
    paint = sent_to("harbour", tmp_path, 320).paint
    for button, word in zip("abxy", ("Next", "Taken", "Bridge", "Menu"), strict=True):
        x, y, width, height = paint.layout.tabs[button]
        for left, top, right, bottom in paint.boxes(dict(paint.texts)[word]):
            assert x <= left < right <= x + width and y <= top < bottom <= y + height


def test_the_games_menu_names_its_level_and_its_seed(tmp_path):
    player = Player(tmp_path, seed=4294967295, level="hard").press("a")
    player.storage.settings["level"] = "easy"
    first, *_, last = player.press("y").paint.lines()
    assert (first, last) == ("Level: Hard", "Seed 4294967295")


def test_the_charge_is_on_every_game_screen_and_only_a_low_one_is_put_in_words(player):
    assert not [name for name in player.press("a").shows() if "charge" in name]
    for press, charge in enumerate([3, 2, 1, 0, 0, 0]):
        player.table.charge = charge
        assert f"charge-{charge}" in player.press("a").shows()
        assert ("Battery low" in player.says()) == (charge == 0), press


def test_a_failed_save_does_not_cost_a_placement_its_picture(player):
    player.press("a a").storage.save = lambda game: False
    says = player.press("b").says()
    assert "Not saved!" in says and "Full: quarry" in says
    assert "worker-from-left" in player.shows()
