import subprocess
import sys

import pytest

from rajas_automa.rules import PUBLISHED_DECK
from rajas_automa.storage import Storage
from rajas_automa.storage.settings import save_deck
from rajas_automa_tools.errors import UserError
from rajas_automa_tools.files.deck_file import deck_csv
from rajas_automa_tools.files.own_saves import own_saves
from support import command, contents, refusal


def test_a_second_copy_is_refused_and_a_killed_one_leaves_no_lock():
    line = [sys.executable, "-m", "rajas_automa_tools", "play", "--terminal"]
    with subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as first:
        assert first.stdout.readline()
        with pytest.raises(UserError, match="already open"), own_saves():
            pass
        first.kill()
    with own_saves() as saves:
        before = contents(saves)
        assert "already open" in refusal(command("play", "--terminal", stdin="a"))
        assert contents(saves) == before


def test_play_deals_the_stored_deck_unless_it_is_given_another(tmp_path):
    stored, given = PUBLISHED_DECK[:10], PUBLISHED_DECK[1:]
    (tmp_path / "deck.csv").write_bytes(deck_csv(given))
    with own_saves() as saves:
        save_deck(Storage(str(saves)).folder, stored)
    for flags, deck in (((), stored), (("--deck", tmp_path / "deck.csv"), given)):
        command("play", "--terminal", *flags, stdin="a")
        storage = Storage(str(saves))
        assert (tuple(storage.saved_game.load().setup.deck), storage.deck) == (deck, stored)
        storage.save(None)
