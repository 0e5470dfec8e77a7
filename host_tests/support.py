"""Set-ups that several test files share."""

import subprocess
import sys
from pathlib import Path

from littlefs import LittleFS

from rajas_automa.rules import PUBLISHED_DECK, Game
from rajas_automa.storage import Storage
from workshop.emulator.pico import PICO

SAMPLES = Path(__file__).with_name("samples")


def stacked(*numbers, deck=PUBLISHED_DECK, **options):
    """A game whose pile has these cards on top, the first uppermost. Undo would shuffle it."""
    game = Game(0, deck=deck, **{"first": "automa", **options})
    cards = {card.card: card for card in game._automa.deck.cards}
    game._automa.deck.pile = [
        cards[n] for n in reversed([*numbers, *sorted(cards.keys() - {*numbers})])
    ]
    return game


def like(number, *changes):
    """A deck of cards that are like a published one, each with its own changes."""
    model = PUBLISHED_DECK[number - 1]
    return [model._replace(card=index, **change) for index, change in enumerate(changes, 1)]


def after(game, *answers):
    for answer in answers:
        game.answer(answer)
    return game.prompt()


def next_score(game):
    while after(game, "done")["prompt"] != "score":
        pass
    return game.prompt()


def to_score(player):
    while player.press("a").view.stage != "score":
        pass
    return player


def has(prompt, /, **expected):
    assert {key: prompt[key] for key in expected} == expected
    return True


def stored(folder):
    """All that a folder of saves holds, read as a power-up reads it."""
    storage = Storage(str(folder))
    game = storage.saved_game.load()
    assert storage.save(game)
    storage.history.tally()
    record = game and (game.setup.seed, game.answers, game.undos)
    return record, storage.settings.values, storage.history.last_games(), storage.folder.notices


def command(*arguments, stdin="", program=(sys.executable, "-m", "rajas_automa_tools"), **options):
    data = stdin if isinstance(stdin, bytes) else stdin.encode()
    done = subprocess.run(
        [*program, *map(str, arguments)], input=data, capture_output=True, **options
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    return done


def refusal(done):
    """The one line of a command that was refused."""
    assert done.returncode != 0
    assert len(done.stderr.splitlines()) == 1, done.stderr
    return done.stderr


def follow(pico, player, buttons):
    for button in buttons:
        pico.press(button)
        assert pico.panel.picture() == player.image(), player.says()
    assert pico.panel.faults == []


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def filled(flash):
    """The same flash, with no free block left in its file system."""
    littlefs = LittleFS(mount=False, block_size=4096, block_count=PICO.blocks, prog_size=256)
    littlefs.context.buffer = bytearray(flash[PICO.files_offset :])
    littlefs.mount()
    while free := PICO.blocks - littlefs.used_block_count:
        with littlefs.open(f"/film{free}", "wb") as file:
            file.write(bytes(4000 * max(1, free // 2)))
    return flash[: PICO.files_offset] + bytes(littlefs.context.buffer)
