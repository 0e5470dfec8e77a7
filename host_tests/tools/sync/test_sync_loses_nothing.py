"""Two Picos and two folders, with edits, erasings and pulled cables in any order.

SYNC_EXAMPLES=5000 in the environment runs it for longer.
"""

import csv
import io
import itertools
import os
import random
import shutil
import tempfile
from pathlib import Path
from unittest import mock

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from rajas_automa.rules import PUBLISHED_DECK
from rajas_automa.storage import saved_game
from rajas_automa.storage.settings import DEFAULTS, save_deck
from rajas_automa_tools.errors import UserError
from rajas_automa_tools.files.deck_file import deck_csv, read_deck
from rajas_automa_tools.files.game_file import game_json
from rajas_automa_tools.play.save_file import SaveFile
from rajas_automa_tools.sync.settings_file import SettingsFile
from support import contents
from syncing import CablePulled, Gadget

either = st.integers(0, 1)
NAMES = ("worker_fame", "money_first")
changes = st.dictionaries(st.sampled_from(NAMES), st.sampled_from([None, 30, 40, 50]), min_size=1)
cables = st.none() | st.integers(0, 22)  # how many steps it lasts
prefers = st.sampled_from([None, "device", "folder"])
NOTES = ("très serré".encode("mac_roman"), "łatwo".encode("cp1250"), b'a, "b"\nc', b" =1")


def table_in(folder):
    """history.csv by the csv module, with one character for each byte."""
    path = folder / "history.csv"
    text = path.read_bytes().decode("latin-1") if path.exists() else ""
    return list(csv.DictReader(io.StringIO(text, newline="")))


def settings_in(folder):
    return SettingsFile(folder / "settings.toml").values


def deck_in(folder):
    return read_deck(folder / "deck.csv") if (folder / "deck.csv").exists() else None


def games_in(folder):
    return {path.read_bytes() for path in folder.glob("game*.json")}


class Household(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.home = Path(tempfile.mkdtemp())
        self.picos = [Gadget(self.home / name, name) for name in ("01", "02")]
        self.folders = [self.home / name for name in "ab"]
        for folder in self.folders:
            folder.mkdir()
        ids = random.Random(1)
        self.ids = mock.patch.object(saved_game, "random_number", lambda: ids.getrandbits(30))
        self.ids.start()
        self.counter = itertools.count(1)  # every game has its own seed, and every deck differs

        self.results = [{}, {}]  # on each Pico, by seed
        self.rows = [{}, {}]  # in each folder, by seed
        self.notes = [{}, {}]
        self.precious_games = [set(), set()]  # files that are the only copy
        # For a Pico and a folder, as their last whole sync left things:
        self.agreed, self.sent_deck, self.fetched_game = {}, {}, {}
        self.erased = set()

    def teardown(self):
        self.ids.stop()
        shutil.rmtree(self.home)

    def new_deck(self):
        return (PUBLISHED_DECK[0]._replace(card=2 + next(self.counter) % 97), *PUBLISHED_DECK[:2])

    @initialize(pairs=st.sets(st.tuples(either, either)), own_decks=st.sets(either))
    def begin(self, pairs, own_decks):
        for p in sorted(own_decks):
            save_deck(self.picos[p].storage.folder, self.new_deck())
        for p, f in sorted(pairs):
            self.sync(p, f, None, None)

    @rule(p=either, changes=changes)
    def set_on_the_pico(self, p, changes):
        self.picos[p].set(**{name: value or DEFAULTS[name] for name, value in changes.items()})

    @rule(f=either, changes=changes, delete=st.booleans())
    def set_in_the_folder(self, f, changes, delete):
        values = settings_in(self.folders[f])
        for name, value in changes.items():
            values[name] = value or DEFAULTS[name]
            if delete and not value:
                del values[name]
        lines = [f"{name} = {value}\n" for name, value in values.items()]
        (self.folders[f] / "settings.toml").write_bytes(b"# serr\x8e\n" + "".join(lines).encode())

    @rule(f=either, drop=st.booleans())
    def change_the_deck(self, f, drop):
        (self.folders[f] / "deck.csv").write_bytes(deck_csv(self.new_deck()))
        if drop:
            (self.folders[f] / "deck.csv").unlink()

    @rule(p=either, what=st.sampled_from(["won", "lost", "start", "undo", "abandon"]))
    def play(self, p, what):
        pico, results = self.picos[p], self.results[p]
        game = pico.storage.saved_game.load()
        if what == "abandon":
            pico.abandon()
        elif what == "undo" and game and game.answers:
            pico.answer("undo")
            if game.setup.seed in results:
                results[game.setup.seed] = None
        elif what in ("won", "lost") and game and what in game.offered():
            results[pico.answer(what).setup.seed] = what
        elif what in ("won", "lost"):
            results[pico.finish(what, seed=next(self.counter)).setup.seed] = what
        else:
            pico.start("done", seed=next(self.counter))

    @rule(f=either)
    def play_on_in_the_folder(self, f):
        for path in sorted(self.folders[f].glob("game*.json"))[-1:]:
            file = SaveFile(path)
            game = file.load()
            if "done" in game.offered():
                self.precious_games[f].discard(path.read_bytes())
                game.answer("set fame 9")
                file.save(game)
                self.precious_games[f].add(path.read_bytes())

    @rule(f=either, note=st.sampled_from(NOTES), ids=st.sampled_from(["{}", "{:,}", "{:.2E}"]))
    def edit_the_history_in_a_spreadsheet(self, f, note, ids):
        table = table_in(self.folders[f])[::-1]
        if not table:
            return
        table[0]["note"] = self.notes[f][int(table[0]["seed"])] = note.decode("latin-1")
        for row in table:
            row["game_id"] = ids.format(int(float(row["game_id"].replace(",", ""))))
        with (self.folders[f] / "history.csv").open("w", encoding="latin-1", newline="") as file:
            writer = csv.DictWriter(file, table[0])
            writer.writeheader()
            writer.writerows(table)

    @rule(p=either)
    def erase(self, p):
        self.picos[p].erase()
        self.results[p] = {}
        for f, folder in enumerate(self.folders):
            self.erased.add((p, f))
            self.precious_games[f] |= games_in(folder) & {self.fetched_game.get((p, f))}

    @rule(p=either, f=either, prefer=prefers)
    def sync_to_the_end(self, p, f, prefer):
        self.sync(p, f, prefer, None)

    @rule(p=either, f=either, prefer=prefers, cable=cables)
    def sync(self, p, f, prefer, cable):
        pico, folder = self.picos[p], self.folders[f]
        before, deck = (contents(pico.saves), contents(folder)), pico.storage.deck
        old = pico.settings, settings_in(folder)
        wanted, clash = self.wanted_settings(p, f, *old, prefer)
        try:
            pico.sync(folder, prefer, steps=1000 if cable is None else cable)
        except UserError as error:
            assert clash and "both sides changed" in str(error)
            assert (contents(pico.saves), contents(folder)) == before
            return
        except CablePulled:
            assert pico.settings in (old[0], wanted) and settings_in(folder) == old[1]
            assert pico.storage.deck == deck or self.may_replace(deck, f)
            return

        assert not clash and pico.settings == settings_in(folder) == wanted
        if b"serr\x8e" in before[1].get("settings.toml", b""):
            assert b"serr\x8e" in contents(folder)["settings.toml"]
        dropped = deck == self.sent_deck.get((p, f))
        assert pico.storage.deck == (deck_in(folder) or (PUBLISHED_DECK if dropped else deck))
        assert self.may_replace(deck, f)
        self.agreed[p, f], self.sent_deck[p, f] = wanted, deck_in(folder)
        self.erased.discard((p, f))
        for seed, result in self.results[p].items():
            if result or seed in self.rows[f]:
                self.rows[f][seed] = result or "withdrawn"
        self.check_the_game(p, f)

        after = contents(pico.saves), contents(folder)
        assert pico.sync(folder) == []
        assert (contents(pico.saves), contents(folder)) == after

    def wanted_settings(self, p, f, on_pico, in_folder, prefer):
        """Each choice that someone made since the last sync, laid over what was agreed then."""
        agreed = self.agreed.get((p, f), DEFAULTS)
        chosen_here = {name: value for name, value in in_folder.items() if value != agreed[name]}
        chosen_there = {
            name: value
            for name, value in on_pico.items()
            if value != agreed[name] and not ((p, f) in self.erased and value == DEFAULTS[name])
        }
        if (p, f) in self.erased:  # and so knows nothing of the choices made before
            earlier = {name: value for name, value in agreed.items() if value != DEFAULTS[name]}
            chosen_here = earlier | chosen_here
        here_wins, there_wins = chosen_there | chosen_here, chosen_here | chosen_there
        clash = here_wins != there_wins and not prefer
        return agreed | (there_wins if prefer == "device" else here_wins), clash

    def may_replace(self, deck, f):
        """Only if the folder has it too."""
        copies = [read_deck(path) for path in self.folders[f].glob("deck*.csv")]
        return deck in (PUBLISHED_DECK, *copies)

    def check_the_game(self, p, f):
        storage = self.picos[p].storage
        game = storage.saved_game.load()
        content = game and game_json(storage.saved_game.id, game)
        # A game that has not moved on since it was fetched may have been played on here instead.
        if content and content != self.fetched_game.get((p, f)):
            assert content in games_in(self.folders[f])
        self.fetched_game[p, f] = content

    @invariant()
    def no_result_note_or_game_is_lost_and_no_row_is_doubled(self):
        for f, folder in enumerate(self.folders):
            table = table_in(folder)
            results = sorted((int(row["seed"]), row["result"]) for row in table)
            assert results == sorted(self.rows[f].items())
            notes = {int(row["seed"]): row["note"] for row in table if row.get("note")}
            assert notes == self.notes[f]
            assert self.precious_games[f] <= games_in(folder)


TestHousehold = Household.TestCase
TestHousehold.settings = settings(
    max_examples=int(os.environ.get("SYNC_EXAMPLES", 25)), stateful_step_count=40
)
