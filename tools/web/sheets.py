"""Every page but a game's screen, as HTML. Its content is from ui/flow/.

A control's `data-tap` is a line's number or a key's name, which sheet.js hands to `gadget.tap`.
"""

from vector import VectorPainter, escaped

from rajas_automa.ui.draw.colours import TEAL
from rajas_automa.ui.draw.leaflets import Leaf
from rajas_automa.ui.draw.pack import languages
from rajas_automa.ui.flow.guides import Leaflet
from rajas_automa.ui.flow.menu import NOTHING, Link, Menu, Numbers
from rajas_automa.ui.flow.notices import Notice
from rajas_automa.ui.flow.options import Choice, NewGame, shown
from rajas_automa.ui.flow.table import Page

if False:  # for the type checker
    from collections.abc import Sequence

    from rajas_automa.ui.draw.frame import Note
    from rajas_automa.ui.draw.menus import Row
    from rajas_automa.ui.flow.table import Keys, Table

_SIDE_BY_SIDE = 3  # a setting with more choices than this gets the system's list of them
_FRINGE = (
    '<svg class="fringe" aria-hidden="true"><pattern id="fringe" width="200" height="8"'
    ' patternUnits="userSpaceOnUse" patternTransform="scale(1.5)"><use href="#art-fringe"/>'
    '</pattern><rect width="100%" height="100%" fill="url(#fringe)"/></svg>'
)
START_HERE = ' tabindex="-1" data-start'  # takes the focus, so that a screen reader reads it first


class Document(Page):
    """A page that the gadget lacks, and that is HTML already."""

    def __init__(self, table: "Table", title: str, html: str) -> None:
        super().__init__(table)
        self.title, self.html = title, html

    def keys(self) -> "Keys":
        return {"y": ("back", self.table.back)}


def art(name: str, kind: str = "picture") -> str:
    use = f'<use href="#art-{name}" width="100%" height="100%"/>'
    return f'<svg class="{kind}" aria-hidden="true">{use}</svg>'


SCENE = f'<div class="scene"><div>{art("riverside")}</div></div>'  # if there is room


class Sheet:
    def __init__(self, page: Page, paint: VectorPainter) -> None:
        self.page, self.say = page, paint.say
        self.glyphs = paint.glyphs()
        self.languages = {self.say("language", code): code for code in languages()}

    def html(self) -> str:
        kind, body, foot = self.parts()
        foot = foot and f'<div class="foot">{foot}</div>'
        parts = f'{self._header()}<div class="body">{body}</div>{foot}'
        return f'<form class="{kind}" aria-labelledby="title">{parts}</form>'

    def parts(self) -> tuple[str, str, str]:
        """Its kind, its body and its foot."""
        page = self.page
        if isinstance(page, NewGame):
            return self._new_game(page)
        if isinstance(page, Menu):
            foot = self._buttons() if page.live.get("a", "")[:1] == ("next",) else ""
            return "question" if page.text else "menu", self._menu(page), foot
        if isinstance(page, Numbers):
            return "numbers", self._numbers(page), ""
        if isinstance(page, Document):
            return "document", page.html, ""
        return "leaflet", self._reading(page), self._buttons()

    def _words(self, text: str) -> str:
        """Without the gadget's line breaks."""
        return " ".join([self._word(word) for word in escaped(text).split()])

    def _word(self, word: str) -> str:
        if word in self.languages:
            return f'<span lang="{self.languages[word]}">{word}</span>'
        if word[0] in self.glyphs:
            return f'<span class="marker">{self.glyphs[word[0]]}{word[1:]}</span>'
        return word

    def _each(self, tag: str, texts: "Sequence[str]") -> str:
        return "".join([f"<{tag}>{self._words(text)}</{tag}>" for text in texts])

    def _notes(self, notes: "Sequence[Note]") -> str:
        lines = [
            f'<p class="{"bright" * (colour == TEAL)}">{self._words(text)}</p>'
            for _, text, colour in notes
        ]
        return f'<div class="notes" aria-live="polite">{"".join(lines)}</div>' if notes else ""

    def _header(self) -> str:
        page, button = self.page, ""
        if "y" in page.live:
            icon = page.live["y"][0]
            does = f'data-tap="{"close" if icon == "back" else "y"}"'
            named = f'aria-label="{self.say("key", icon)}"'
            button = f'<button type="button" {does} {named}>{art(icon, "icon")}</button>'
        title = f'<h2 id="title" tabindex="-1">{self._words(page.heading())}</h2>'
        warning = self.say("foot", "unsaved") if page.table.unsaved else ""
        return f'<header>{button}{title}{_FRINGE}</header><p role="alert">{warning}</p>'

    def _button(self, tap: object, words: str, kind: str = "") -> str:
        return f'<button type="button" class="{kind}" data-tap="{tap}">{words}</button>'

    def _buttons(self) -> str:
        """The gadget's buttons A, B and X, where they answer or lead on."""
        page, buttons = self.page, []
        is_last = isinstance(page, Leaflet) and page.leaf + 1 == len(page.leaves) > 1
        if page.leaf:
            buttons.append(self._button("y", self.say("page", "previous")))
        for key in "bxa":
            if key in page.live:
                words = self.say("page", "done") if is_last else self.say("key", page.live[key][0])
                buttons.append(self._button(key, words, "main" * (key == "a")))
        return f'<div class="buttons">{"".join(buttons)}</div>'

    # Menus and questions

    def _menu(self, menu: Menu) -> str:
        start = START_HERE * (menu.selected == NOTHING)
        text = f'<div class="text"{start}>{self._each("p", menu.text)}</div>' if menu.text else ""
        return text + self._lines(menu.rows) + self._notes(menu.notes) + SCENE

    def _new_game(self, menu: NewGame) -> tuple[str, str, str]:
        *choices, start = menu.rows
        what = '<b translate="no">Rajas Automa</b> ' + self.say("page", "what")
        intro = f'<div class="intro">{art("elephant")}<p>{what}</p></div>'
        credit = f'<p class="credit">{self.say("page", "credit")}</p>'
        words = self._words(start.label) + self._each("small", [start.value] * bool(start.value))
        button = f'<div class="buttons">{self._button(len(choices), words, "main")}</div>'
        return "new-game", intro + self._lines(choices) + credit, self._notes(menu.notes) + button

    def _lines(self, rows: "list[Row]") -> str:
        lines = [
            self._choice(line, row) if isinstance(row, Choice) else self._line(line, row)
            for line, row in enumerate(rows)
        ]
        return f"<ul>{''.join(lines)}</ul>"

    def _line(self, line: int, row: "Row") -> str:
        inside = f"<span>{self._words(row.label)}{self._each('small', row.details)}</span>"
        inside += self._each("em", [row.value] * bool(row.value))
        if not row.action:
            return f'<li class="line" tabindex="-1" data-line="{line}">{inside}</li>'
        state = 'class="line link"' if isinstance(row, Link) else 'class="line"'
        if row.is_ticked is not None:
            state += f' aria-pressed="{str(row.is_ticked).lower()}"'
            inside += art("glyph-choose", "glyph") * row.is_ticked
        return f'<li><button type="button" {state} data-tap="{line}">{inside}</button></li>'

    def _choice(self, line: int, row: Choice) -> str:
        label, tap = self._words(row.label), f'data-tap="{line}" name="{row.name}"'
        if isinstance(row.chosen, bool):
            switch = f'<input type="checkbox" role="switch" {tap}{" checked" * row.chosen}>'
            return f'<li><label class="line"><span>{label}</span>{switch}</label></li>'
        options = [
            (f'value="{index}"', choice == row.chosen, shown(row.table, row.name, choice))
            for index, choice in enumerate(row.choices)
        ]
        if len(options) > _SIDE_BY_SIDE:
            inside = [f"<option {at}{' selected' * on}>{word}</option>" for at, on, word in options]
            picker = f"<select {tap}>{''.join(inside)}</select>"
            return f'<li class="half"><label class="line"><span>{label}</span>{picker}</label></li>'
        inside = [
            f'<label><input type="radio" {tap} {at}{" checked" * on}><span>{word}</span></label>'
            for at, on, word in options
        ]
        group = f'<div role="radiogroup" aria-label="{label}">{"".join(inside)}</div>'
        return f'<li class="line"><span aria-hidden="true">{label}</span>{group}</li>'

    def _numbers(self, page: Numbers) -> str:
        """The button stands beside the fields, since the number pad may leave only that line."""
        fields, fault = [], ""
        for leaf, text in enumerate(page.typed or [str(value) for value in page.values]):
            name, state = self.say("number", page.names[leaf]), " data-start" * (leaf == page.leaf)
            if page.typed and leaf == page.leaf:
                allowed = page.range_of(leaf)
                fault = self.say("page", "range", name, allowed[0], allowed[-1])
                state += ' aria-invalid="true" aria-describedby="fault"'
            state += f' style="--digits: {len(str(page.values[leaf]))}"'
            pad = 'inputmode="numeric" enterkeyhint="done" autocomplete="off"'
            fields.append(f'<label>{name}<input {pad} value="{escaped(text)}"{state}></label>')
        button = f'<button class="main">{self.say("page", "done")}</button>'
        fault = f'<p id="fault" role="alert">{fault}</p>'
        return f'<div class="fields">{fault}{"".join(fields)}{button}</div>{SCENE}'

    # What is only read

    def _reading(self, page: Page) -> str:
        if isinstance(page, Notice):
            detail = f'<p class="detail" translate="no">{escaped(page.detail)}</p>'
            inside = self._leaf(Leaf(self.say("notice", page.what))) + detail * bool(page.detail)
            return f'<div class="text"{START_HERE}>{inside}</div>'
        assert isinstance(page, Leaflet)
        count, inside = len(page.leaves), self._leaf(page.leaves[page.leaf]())
        dots = "".join([f'<i class="{"on" * (at == page.leaf)}"></i>' for at in range(count)])
        dots = f'<div class="dots" aria-hidden="true">{dots}</div>' * (count > 1)
        return f'<div class="text"{START_HERE}>{inside}</div>{dots}'

    def _leaf(self, leaf: Leaf) -> str:
        picture = leaf.picture or "lotus"  # so that bare text still looks like the game
        parts = [] if leaf.keys else [art(picture, "picture " + picture)]
        parts.append(self._each("h3", [leaf.name] * bool(leaf.name)) + self._each("p", leaf.text))
        for button, icons, meaning in leaf.keys:
            keys = "".join([art(icon, "key key-" + button) for icon in icons])
            parts.append(f'<p class="legend">{keys}<span>{self._words(meaning)}</span></p>')
        return "".join(parts)
