"""A painter that also keeps each screen as text: for a terminal, a screen reader and a mouse."""

from .painter import Painter

if False:  # for the type checker
    from ...rules.view import View

# The symbol by which the texts name a button, for each icon.
SYMBOLS = dict(turn="▶", score="★", menu="≡", bridge="⌒", result="♛", new="↻", yours="✎")
SYMBOLS.update(crossed="⚑", ending="⚑", too="⚑", choose="✓", yes="✓", no="✗", deny="✗", change="✗")


class Narrator(Painter):
    def begin(self, language: str, upside_down: bool) -> None:
        super().begin(language, upside_down)
        self.keys: dict[str, str] = {}  # what each live button does
        self._words: list[tuple[int, int, str]] = []  # baseline, x, text
        self._menu_lines: list[tuple[int, int, int]] = []  # number, top, bottom

    def lines(self) -> list[str]:
        """The screen from the top down, without the buttons."""
        rows: dict[int, list[str]] = {}
        for baseline, _, text in sorted(self._words):
            for down, line in enumerate(text.split("\n")):
                rows.setdefault(baseline + down, []).append(line)
        return ["  ".join(rows[baseline]).replace(">  ", "> ") for baseline in sorted(rows)]

    def line_at(self, x: int, y: int) -> int | None:
        """The line of a menu that is at this pixel, for `Menu.choose`."""
        for number, top, bottom in self._menu_lines:
            if top <= y < bottom and self.layout.left - 4 <= x <= self.layout.right:
                return number
        return None

    def tell(self, text: str, x: int, baseline: int) -> None:
        self._words.append((baseline, x, text))

    def tell_stacks(self, view: "View", x: int, baseline: int) -> None:
        chosen = view.placement.tile
        marks = dict.fromkeys(view.empty_stacks, " . ") | {chosen: "[#]"}
        for row in (1, 2, 3):
            line = [marks.get((row, column), "[ ]") for column in (1, 2, 3, 4)]
            if chosen and chosen[0] == row:
                line.append(self.say("detail", "tile", *chosen))
            self.tell("  ".join(line), x, baseline + row)

    def tell_race(self, view: "View", x: int, baseline: int) -> None:
        gap = "-" * ((2 - view.lead) // 3)
        self.tell("◉★" if view.has_crossed else "★" + gap + "◉", x, baseline)

    def tell_level(self, view: "View", x: int, baseline: int) -> None:
        self.tell(self.say("label", "level", self.say("value", view.setup.level)), x, baseline)

    def tell_key(self, button: str, icon: str) -> None:
        words = SYMBOLS.get(icon, "") + " " + self.say("key", icon).replace("\n", " ")
        self.keys[button] = words.strip()

    def tell_menu_line(self, number: int, top: int, bottom: int) -> None:
        self._menu_lines.append((number, top, bottom))
