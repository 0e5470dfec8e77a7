"""The log as HTML: the tally, the chart and the list, and one game's page."""

import bg_stats
from listed_history import BLOCK
from log import Entry, Log
from sheets import SCENE, START_HERE, Sheet, art
from vector import escaped

from rajas_automa.storage.changes import Played
from rajas_automa.ui.draw.ending import is_doubtful, leads
from rajas_automa.ui.draw.words import markers
from rajas_automa.ui.flow.history import game_row, tally_leaf
from rajas_automa.ui.flow.menu import NOTHING

_IN_THE_CHART = 16


class LogSheet(Sheet):
    page: Log

    def parts(self) -> tuple[str, str, str]:
        count = len(self.page.rows)
        if not count:
            return "log", f"<p{START_HERE}>{self.say('page', 'no-games')}</p>{SCENE}", ""
        top = f'<div class="top">{self._tally()}{self._chart()}</div>'
        return "log", top + self._list(count), ""

    def _tally(self) -> str:
        leaf, levels = tally_leaf(self.page.table), ""
        for level, at, label, won, best in leaf.bars:
            share = f'style="--wins: {100 * at.wins // max(1, at.games)}%"'
            words = f"<span>{label}</span> <i></i><em>{won}</em> <small>{best}</small>"
            levels += f'<p class="{level}" {share}>{words}</p>'
        title = f"<h3{START_HERE * (self.page.selected == NOTHING)}>{leaf.text[0]}</h3>"
        export = self._button("export", self.say("item", "export"))
        levels = f'<div class="levels">{levels}</div>{self._notes(leaf.notes)}'
        return f'<div class="tally">{title}{export}{levels}</div>'

    def _chart(self) -> str:
        """The newest is on the right. A win is a full bar and a loss a hollow one."""
        say, bars = self.say, ""
        last: list[Played] = []
        for played in self.page.history.games():
            if not played.withdrawn:
                last.append(played)
            if len(last) == _IN_THE_CHART:
                break
        for played in reversed(last):
            told = f"{say('headline', played.result)}, {say('page', 'round', played.rounds)}"
            bar = f'class="{played.result}" style="--rounds: {played.rounds}"'
            bars += f'<span {bar} role="img" aria-label="{told}">{played.rounds}</span>'
        if not bars:
            return ""
        keys = [f'<b class="{one}">{say("headline", one)}</b>' for one in ("won", "lost")]
        caption = f'{say("page", "chart")} <span aria-hidden="true">{" ".join(keys)}</span>'
        scale = f"--most: {max([played.rounds for played in last])}; --bars: {_IN_THE_CHART}"
        bars = f'<div style="{scale}">{bars}</div>'
        return f"<figure><figcaption>{caption}</figcaption>{bars}</figure>"

    def _list(self, count: int) -> str:
        """Only the lit line's block is written. log.js asks for the others as they come near."""
        blocks = [
            f'<ul data-first="{first}" style="--lines: {min(BLOCK, count - first)}">'
            + (self.block(first) if first <= self.page.selected < first + BLOCK else "")
            + "</ul>"
            for first in range(0, count, BLOCK)
        ]
        heads = f'<p class="heads" aria-hidden="true">{self._each("span", self._heads())}</p>'
        return f'<div class="games">{heads}{"".join(blocks)}</div>'

    def _heads(self) -> tuple[str, str, str]:
        return self.say("value", "you"), self.say("value", "automa"), self.say("page", "margin")

    def block(self, first: int) -> str:
        heads = self._heads()
        lines = [
            self._button(line, self._game(played, *heads), played.verdict)
            for line, played in enumerate(self.page.history.block(first), first)
        ]
        return "".join([f"<li>{line}</li>" for line in lines])

    def _game(self, played: Played, you: str, automa: str, margin: str) -> str:
        say = self.say

        def cell(kind: str, head: str, *values: str) -> str:
            """Its head is for a screen reader, and for type so large that there are no columns."""
            return f'<span class="{kind}"><dfn>{head}</dfn> {self._each("span", values)}</span>'

        date = escaped(played.date[:10])
        level = say("value", played.level) + ("" if played.is_plain else "*")
        cells = [
            f"<span><b>{say('headline', played.verdict)}</b> <small>{date}</small></span>",
            f"<span>{level} <small>{say('page', 'round', played.rounds)}</small></span>",
            cell("automas", automa, *markers(played.fame, played.money)),
        ]
        if played.your_fame is not None:
            yours, automas = leads(played)
            ahead = f"{yours - automas:+d}" if yours != automas else "0"
            if is_doubtful(played):
                margin, ahead = say("foot", "disagree"), ahead + "?"
            cells.insert(2, cell("yours", you, *markers(played.your_fame, played.your_money)))
            cells.append(cell("margin", margin, ahead))
        return " ".join(cells)


class EntrySheet(Sheet):
    page: Entry

    def parts(self) -> tuple[str, str, str]:
        page, played = self.page, self.page.played
        picture = art("end-" + ("tied" if played.withdrawn else played.result))
        row = game_row(page.table, played)
        words = f"<h3>{row.label}</h3><p>{row.value}</p>{self._each('p', row.details)}"
        start = START_HERE * (page.selected == NOTHING)
        game = f'<div class="game"{start}>{picture}<div>{words}</div></div>'
        return "entry", game + self._lines(page.rows) + bg_stats.link(self.say, played) + SCENE, ""
