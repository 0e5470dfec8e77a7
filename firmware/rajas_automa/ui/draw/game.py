"""The screens of a game: the start, each kind of placement, the score and the ending."""

from ...rules.automa import MASTER_BUILDER, PORTUGUESE
from ...rules.cards import BALCONIES, LEVELS, MARKETS, ROOMS, TERRACES, Points, points
from .colours import BRICK, CREAM, GOLD, GROUND, MUTED, OF_LEVEL, PANEL, SAND, SILVER, TEAL
from .frame import notes
from .layout import HEADLINE, PICTURE, SUBTITLE
from .painter import BODY, CENTRE, TITLE, Painter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ...rules.view import View


def area_of(space: str | None) -> str:
    """The part of the board, which names the headline and the help."""
    if space in ROOMS:
        return "palace"
    if space in MARKETS:
        return "market"
    if space in BALCONIES:
        return "balcony"
    return "terrace" if space in TERRACES else space or "pass"


def name_of(say: "Callable[..., str]", space: str | None) -> str:
    if space in ROOMS:
        return say("space", "room", space[-1])
    return say("space", space if space in MARKETS else area_of(space))


def draw_game(paint: Painter, view: "View", unsaved: bool) -> None:
    stage = view.stage
    foot = _SCREENS[stage](paint, view)
    if stage in ("place", "score") and "done" not in view.offered:
        foot = [(paint.say("note", "too-long"), GOLD)]
    notes(paint, foot, unsaved)


def _heading(paint: Painter, headline: str, subtitle: str) -> None:
    layout = paint.layout
    paint.text(
        paint.say("headline", headline), layout.centre, HEADLINE, CREAM, GROUND, TITLE, CENTRE
    )
    paint.text(subtitle, layout.centre, SUBTITLE, GOLD, GROUND, BODY, CENTRE)


def _minarets(paint: Painter) -> None:
    if paint.layout.wide:
        paint.picture("minaret", paint.layout.left - 2, PICTURE)
        paint.picture("minaret", paint.layout.right - 18, PICTURE)


def _start(paint: Painter, view: "View") -> list[tuple[str, int]]:
    first = view.first
    _heading(paint, first, paint.say("subtitle", first))
    _minarets(paint)
    paint.picture("elephant", paint.layout.centre, PICTURE, CENTRE)
    return [(paint.say("note", "start-" + first), CREAM), (paint.say("note", "menu-hint"), MUTED)]


# Placements


def _placement(paint: Painter, view: "View") -> list[tuple[str, int]]:
    x = paint.layout.centre
    space, area = view.placement.space or "pass", area_of(view.placement.space)
    no_tile = area == "quarry" and not view.placement.tile
    _heading(paint, area, paint.say("subtitle", "no-tile" if no_tile else space))
    _minarets(paint)
    if area == "quarry":
        stacks(paint, "stack-", x - 90, PICTURE, (46, 35), view.placement.tile, view.empty_stacks)
    elif area == "harbour":
        paint.picture("ship", x - 90, PICTURE + 2)
        paint.picture("number-%d" % view.placement.boat, x + 62, PICTURE + 18, CENTRE)
        paint.tell(paint.say("note", "boat", view.placement.boat), x, PICTURE)
    elif area == "market":
        _stall(paint, space, x)
    elif area == "palace":
        _palace(paint, view, x)
    elif area == "pass":
        paint.picture("resting", x, PICTURE + 2, CENTRE)
    else:
        _dice(paint, space.split("-"), x)
    return _news(paint, view)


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
            paint.tell(
                "[X]" if stack == tile else " . " if stack in empty else "[ ]", column, y + 20 + row
            )
    if tile:
        paint.tell(paint.say("note", "tile", *tile), x, y + 19 + tile[0])


def _stall(paint: Painter, market: str, x: int) -> None:
    rect = paint.canvas.rect
    rect(x - 85, PICTURE + 24, 4, 70, SAND)
    rect(x + 81, PICTURE + 24, 4, 70, SAND)
    rect(x - 90, PICTURE + 93, 180, 4, SAND)
    rect(x - 86, PICTURE + 97, 172, 6, BRICK)
    paint.picture("awning", x, PICTURE, CENTRE)
    if market == "mixed":
        for place, goods in enumerate(MARKETS[1:]):
            paint.picture("small-" + goods, x - 77 + 52 * place, PICTURE + 54)
    else:
        paint.picture("goods-" + market, x, PICTURE + 37, CENTRE)


def _palace(paint: Painter, view: "View", x: int) -> None:
    paint.picture(str(view.placement.space), x - 92, PICTURE - 2)
    paint.tell(name_of(paint.say, view.placement.space), x, PICTURE)
    if view.placement.space == MASTER_BUILDER:
        if view.placement.tile:
            paint.text(paint.say("label", "discard"), x + 48, PICTURE + 22, MUTED, align=CENTRE)
        stacks(
            paint,
            "small-stack-",
            x + 4,
            PICTURE + 32,
            (23, 25),
            view.placement.tile,
            view.empty_stacks,
        )
    elif view.placement.space == PORTUGUESE:
        paint.picture("small-ship", x + 50, PICTURE, CENTRE)
        paint.tell("⛵", x, PICTURE + 101)
        paint.text("+%d" % view.placement.boat, x + 48, PICTURE + 101, font=TITLE, align=CENTRE)
    else:
        paint.picture("niche", x + 10, PICTURE + 4)
        paint.picture("door-" + str(view.placement.space)[-1], x + 50, PICTURE + 40, CENTRE)


def _dice(paint: Painter, words: list[str], x: int) -> None:
    for part in range(3):
        paint.picture("railing", x - 93 + 62 * part, PICTURE + 86)
    if words[0] == "take":
        paint.canvas.rect(x - 44, PICTURE + 24, 5, 62, SAND)
        paint.canvas.rect(x + 39, PICTURE + 24, 5, 62, SAND)
        paint.picture("canopy", x, PICTURE - 3, CENTRE)
        paint.picture("die-" + words[1], x, PICTURE + 26, CENTRE)
    else:
        paint.picture("die-" + words[0], x - 93, PICTURE + 16)
        paint.picture("arrow", x - 35, PICTURE + 36)
        paint.picture("die-" + words[2], x - 13, PICTURE + 2)
        paint.picture("die-" + words[2], x + 38, PICTURE + 24)


def _news(paint: Painter, view: "View") -> list[tuple[str, int]]:
    """What the last press did, so that a slip shows at once, and then what to do next."""
    answer, say = view.last_answer, paint.say
    news = []
    if answer in ("taken", "empty"):
        refused = name_of(say, view.answered.space) if answer == "taken" else say("space", "stack")
        news.append(say("note", "refused", refused))
    elif answer == "bridge":
        news.append(say("note", "bridge"))
    shuffles = view.shuffles
    skipped = view.cards_moved - (answer != "forget")  # one card moves anyway
    mark = "⇄" if shuffles else ""
    if skipped > 0:
        count = say("note", "skipped", skipped) if skipped > 1 else say("note", "skipped-one")
        news.append(mark + count)
    elif shuffles:
        news.append(mark + say("note", "shuffled"))
    lines = [(line, TEAL) for line in news]
    if not view.on_last_worker:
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


def _gain(paint: Painter, view: "View", top: int) -> None:
    layout, level = paint.layout, view.setup.level
    paint.box(layout.left - 2, top, layout.right - layout.left + 4, 56, PANEL)
    paint.text(paint.say("value", level), layout.left + 5, top + 18, OF_LEVEL[level], PANEL)
    _large_pair(
        paint,
        "+%d",
        view.closing_gain if view.crossed else view.gain,
        top + 48,
        PANEL,
    )


def _score(paint: Painter, view: "View") -> list[tuple[str, int]]:
    say, left = paint.say, paint.layout.left
    _gain(paint, view, 37)
    baseline = 112
    if any(view.setup.handicap):
        _small_pair(paint, say("label", "handicap"), view.setup.handicap, baseline)
        baseline += 19
    for level in LEVELS:
        if level != view.setup.level:
            _small_pair(paint, say("value", level), points(view.hand[0], level), baseline)
            baseline += 19

    baseline += 4
    lines = [say("note", track + "-" + bonus, space) for track, space, bonus in view.bonuses]
    if len(lines) > (195 - baseline) // 19 + 1:  # too many for words, so two or three a line
        marks = [
            ("★" if track == "fame" else "◉") + str(space) + ("⛵" if bonus == "river" else "♟")
            for track, space, bonus in view.bonuses
        ]
        lines = ["".join(marks[at : at + 3]) for at in range(0, len(marks), 3)]
    for line in lines:
        paint.text(line, left, baseline, TEAL)
        baseline += 19
    foot = [(say("note", "finish-round"), CREAM), (say("note", "clear-board"), CREAM)]
    if view.last_answer == "bridge":
        foot = [(say("note", "bridge"), TEAL), foot[0]]
    if baseline > 215:
        return []
    if not lines and baseline < 160:
        paint.picture("lotus", paint.layout.centre, baseline - 6, CENTRE)
    return foot


# The ending


def _over(paint: Painter, view: "View") -> list[tuple[str, int]]:
    say, layout = paint.say, paint.layout
    if view.crossed == "automa":
        _heading(paint, "over", say("subtitle", "automa-crossed"))
        paint.picture("markers", layout.centre, PICTURE - 1, CENTRE)
        paint.paragraph(say("question", "last-move"), layout.left, PICTURE + 46)
    else:
        _heading(paint, "over", say("subtitle", "closing-card"))
        _gain(paint, view, PICTURE + 2)
        paint.text(say("note", "markers-to"), layout.left, PICTURE + 78)
        x = paint.text("★%d" % view.fame, layout.left, PICTURE + 102, GOLD, font=BODY)
        paint.text("◉%d" % view.money, x + 12, PICTURE + 102, SILVER, font=BODY)
    return [(say("note", "compare"), MUTED)]


def _end(paint: Painter, view: "View") -> list[tuple[str, int]]:
    _heading(paint, view.result, paint.say("value", view.setup.level))
    _minarets(paint)
    paint.picture("end-" + view.result, paint.layout.centre, PICTURE + 8, CENTRE)
    return [(paint.say("note", "rounds", view.round), MUTED)]


_SCREENS = {"start": _start, "place": _placement, "score": _score, "over": _over, "end": _end}
