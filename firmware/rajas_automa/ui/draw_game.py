"""The screens of a game: the start, each kind of placement, the score and the ending."""

from ..rules import Game
from ..rules.automa import MASTER_BUILDER, PORTUGUESE, Automa
from ..rules.cards import BALCONIES, LEVELS, MARKETS, ROOMS, TERRACES, Points, points
from .colours import BRICK, CREAM, GOLD, GROUND, MUTED, OF_LEVEL, PANEL, SAND, SILVER, TEAL
from .draw_frame import notes
from .painter import BODY, CENTRE, TITLE, Painter

TOP = 93  # of the picture, which is 104 high


def area_of(space: str | None) -> str:
    """The part of the board, which names the headline and the help."""
    if space in ROOMS:
        return "palace"
    if space in MARKETS:
        return "market"
    if space in BALCONIES:
        return "balcony"
    return "terrace" if space in TERRACES else space or "pass"


def name_of(paint: Painter, space: str | None) -> str:
    if space in ROOMS:
        return paint.say("space", "room", space[-1])
    return paint.say("space", space if space in MARKETS else area_of(space))


def draw_game(paint: Painter, game: Game, unsaved: bool) -> None:
    stage = game._automa.stage
    foot = _SCREENS[stage](paint, game)
    if stage in ("place", "score") and "done" not in game.offered():
        foot = [(paint.say("note", "too-long"), GOLD)]
    notes(paint, foot, unsaved)


def _heading(paint: Painter, headline: str, subtitle: str) -> None:
    layout = paint.layout
    paint.text(paint.say("headline", headline), layout.centre, 61, CREAM, GROUND, TITLE, CENTRE)
    paint.text(subtitle, layout.centre, 85, GOLD, GROUND, BODY, CENTRE)


def _minarets(paint: Painter) -> None:
    if paint.layout.wide:
        paint.picture("minaret", paint.layout.left - 2, TOP)
        paint.picture("minaret", paint.layout.right - 18, TOP)


def _start(paint: Painter, game: Game) -> list[tuple[str, int]]:
    first = game._automa.first
    _heading(paint, first, paint.say("subtitle", first))
    _minarets(paint)
    paint.picture("elephant", paint.layout.centre, TOP, CENTRE)
    return [(paint.say("note", "start-" + first), CREAM), (paint.say("note", "menu-hint"), MUTED)]


# Placements


def _placement(paint: Painter, game: Game) -> list[tuple[str, int]]:
    automa, x = game._automa, paint.layout.centre
    space, area = automa.space or "pass", area_of(automa.space)
    no_tile = area == "quarry" and not automa.tile
    _heading(paint, area, paint.say("subtitle", "no-tile" if no_tile else space))
    _minarets(paint)
    if area == "quarry":
        stacks(paint, "stack-", x - 90, TOP, (46, 35), automa.tile, automa.empty_stacks)
    elif area == "harbour":
        paint.picture("ship", x - 90, TOP + 2)
        paint.picture("number-%d" % automa.boat, x + 62, TOP + 18, CENTRE)
    elif area == "market":
        _stall(paint, space, x)
    elif area == "palace":
        _palace(paint, automa, x)
    elif area == "pass":
        paint.picture("resting", x, TOP + 2, CENTRE)
    else:
        _dice(paint, space.split("-"), x)
    return _news(paint, game)


def stacks(
    paint: Painter,
    size: str,
    x: int,
    y: int,
    pitch: tuple[int, int],
    tile: tuple[int, int] | None,
    empty: set[tuple[int, int]],
) -> None:
    plain = size + "plain"
    for row in range(3):
        for column in range(4):
            stack = (row + 1, column + 1)
            name = size + "lit" if stack == tile else size + "empty" if stack in empty else plain
            paint.picture(name, x + column * pitch[0], y + row * pitch[1])


def _stall(paint: Painter, market: str, x: int) -> None:
    rect = paint.canvas.rect
    rect(x - 85, TOP + 24, 4, 70, SAND)
    rect(x + 81, TOP + 24, 4, 70, SAND)
    rect(x - 90, TOP + 93, 180, 4, SAND)
    rect(x - 86, TOP + 97, 172, 6, BRICK)
    paint.picture("awning", x, TOP, CENTRE)
    if market == "mixed":
        for place, goods in enumerate(MARKETS[1:]):
            paint.picture("small-" + goods, x - 77 + 52 * place, TOP + 54)
    else:
        paint.picture("goods-" + market, x, TOP + 37, CENTRE)


def _palace(paint: Painter, automa: Automa, x: int) -> None:
    paint.picture(str(automa.space), x - 92, TOP - 2)
    if automa.space == MASTER_BUILDER:
        if automa.tile:
            paint.text(paint.say("label", "discard"), x + 48, TOP + 22, MUTED, align=CENTRE)
        stacks(paint, "small-stack-", x + 4, TOP + 32, (23, 25), automa.tile, automa.empty_stacks)
    elif automa.space == PORTUGUESE:
        paint.picture("small-ship", x + 50, TOP, CENTRE)
        paint.text("+%d" % automa.boat, x + 48, TOP + 101, font=TITLE, align=CENTRE)
    else:
        paint.picture("niche", x + 10, TOP + 4)
        paint.picture("door-" + str(automa.space)[-1], x + 50, TOP + 40, CENTRE)


def _dice(paint: Painter, words: list[str], x: int) -> None:
    for part in range(3):
        paint.picture("railing", x - 93 + 62 * part, TOP + 86)
    if words[0] == "take":
        paint.canvas.rect(x - 44, TOP + 24, 5, 62, SAND)
        paint.canvas.rect(x + 39, TOP + 24, 5, 62, SAND)
        paint.picture("canopy", x, TOP - 3, CENTRE)
        paint.picture("die-" + words[1], x, TOP + 26, CENTRE)
    else:
        paint.picture("die-" + words[0], x - 93, TOP + 16)
        paint.picture("arrow", x - 35, TOP + 36)
        paint.picture("die-" + words[2], x - 13, TOP + 2)
        paint.picture("die-" + words[2], x + 38, TOP + 24)


def _news(paint: Painter, game: Game) -> list[tuple[str, int]]:
    """What the last press did, so that a slip shows at once, and then what to do next."""
    automa, answer, say = game._automa, game.answers[-1], paint.say
    news = []
    if answer in ("taken", "empty"):
        refused = (
            name_of(paint, game._answered.space) if answer == "taken" else say("space", "stack")
        )
        news.append(say("note", "refused", refused))
    elif answer == "bridge":
        news.append(say("note", "bridge"))
    shuffles = automa.deck.moves.count(["shuffle"])
    skipped = len(automa.deck.moves) - shuffles - (answer != "forget")  # one card moves anyway
    mark = "⇄" if shuffles else ""
    if skipped > 0:
        count = say("note", "skipped", skipped) if skipped > 1 else say("note", "skipped-one")
        news.append(mark + count)
    elif shuffles:
        news.append(mark + say("note", "shuffled"))
    lines = [(line, TEAL) for line in news]
    if not automa.on_last_worker():
        return lines + [(say("note", "your-move"), MUTED)]
    return lines[:1] + [((mark if lines[1:] else "") + say("note", "last-worker"), GOLD)]


# The score


def _large_pair(paint: Painter, pattern: str, pair: Points, baseline: int, on: int) -> None:
    layout = paint.layout
    for x, symbol, colour, number in (
        ((layout.left + layout.centre) // 2, "★", GOLD, pair[0]),
        ((layout.centre + layout.right) // 2, "◉", SILVER, pair[1]),
    ):
        paint.text(symbol + pattern % number, x, baseline, colour, on, TITLE, CENTRE)


def _small_pair(paint: Painter, label: str, pair: Points, baseline: int) -> None:
    layout = paint.layout
    paint.text(label, layout.left + 5, baseline, MUTED)
    paint.text("★%+d" % pair[0], layout.right - (110 if layout.wide else 96), baseline, MUTED)
    paint.text("◉%+d" % pair[1], layout.right - 46, baseline, MUTED)


def _gain(paint: Painter, game: Game, top: int) -> None:
    layout, level = paint.layout, game.setup.level
    paint.box(layout.left - 2, top, layout.right - layout.left + 4, 56, PANEL)
    paint.text(paint.say("value", level), layout.left + 5, top + 18, OF_LEVEL[level], PANEL)
    _large_pair(
        paint,
        "+%d",
        game._automa.closing_gain if game._automa.crossed else game._automa.gain,
        top + 48,
        PANEL,
    )


def _score(paint: Painter, game: Game) -> list[tuple[str, int]]:
    automa, say, left = game._automa, paint.say, paint.layout.left
    _gain(paint, game, 37)
    baseline = 112
    if any(game.setup.handicap):
        _small_pair(paint, say("label", "handicap"), game.setup.handicap, baseline)
        baseline += 19
    for level in LEVELS:
        if level != game.setup.level:
            _small_pair(paint, say("value", level), points(automa.deck.red, level), baseline)
            baseline += 19

    baseline += 4
    lines = [say("note", track + "-" + bonus, space) for track, space, bonus in automa.bonuses]
    if len(lines) > (195 - baseline) // 19 + 1:  # too many for words, so two or three a line
        marks = [
            ("★" if track == "fame" else "◉") + str(space) + ("⛵" if bonus == "river" else "♟")
            for track, space, bonus in automa.bonuses
        ]
        lines = ["".join(marks[at : at + 3]) for at in range(0, len(marks), 3)]
    for line in lines:
        paint.text(line, left, baseline, TEAL)
        baseline += 19
    foot = [(say("note", "finish-round"), CREAM), (say("note", "clear-board"), CREAM)]
    if game.answers[-1] == "bridge":
        foot = [(say("note", "bridge"), TEAL), foot[0]]
    if baseline > 215:
        return []
    if not lines and baseline < 160:
        paint.picture("lotus", paint.layout.centre, baseline - 6, CENTRE)
    return foot


# The ending


def _over(paint: Painter, game: Game) -> list[tuple[str, int]]:
    automa, say, layout = game._automa, paint.say, paint.layout
    if automa.crossed == "automa":
        _heading(paint, "over", say("subtitle", "automa-crossed"))
        paint.picture("markers", layout.centre, TOP - 1, CENTRE)
        paint.paragraph(say("question", "last-move"), layout.left, TOP + 46)
    else:
        _heading(paint, "over", say("subtitle", "closing-card"))
        _gain(paint, game, TOP + 2)
        paint.text(say("note", "markers-to"), layout.left, TOP + 78)
        x = paint.text("★%d" % automa.fame, layout.left, TOP + 102, GOLD, font=BODY)
        paint.text("◉%d" % automa.money, x + 12, TOP + 102, SILVER, font=BODY)
    return [(say("note", "compare"), MUTED)]


def _end(paint: Painter, game: Game) -> list[tuple[str, int]]:
    automa = game._automa
    _heading(paint, automa.result, paint.say("value", game.setup.level))
    _minarets(paint)
    paint.picture("end-" + automa.result, paint.layout.centre, TOP + 8, CENTRE)
    return [(paint.say("note", "rounds", automa.round), MUTED)]


_SCREENS = {"start": _start, "place": _placement, "score": _score, "over": _over, "end": _end}
