"""`play --json`: a prompt a line out, an answer a line in. docs/json.md is its contract."""

import json
import sys
from collections.abc import Iterator

from rajas_automa.rules import Game, RuleError

from ..errors import UserError, flush_output
from ..files.disk import writing
from .save_file import SaveFile

LONGEST_LINE = 200


def input_lines() -> Iterator[str]:
    """Whatever bytes arrive, each line comes out as one short, trimmed string."""
    if not sys.stdin:
        raise UserError("standard input is closed, so no answer can be read")
    while line := sys.stdin.buffer.readline(LONGEST_LINE):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = sys.stdin.buffer.readline(1 << 16)
            if rest.strip() and len(line) == LONGEST_LINE:
                line += b"..."  # so that a line which was cut short cannot pass for an answer
        yield " ".join(line.decode("utf-8-sig", "replace").split())


def play(game: Game, file: SaveFile | None) -> None:
    def prompt() -> None:
        if file:
            with writing(file.path):
                file.save(game)
        print(json.dumps(game.prompt()))

    prompt()
    flush_output()
    for answer in input_lines():
        try:
            game.answer(answer)
        except RuleError as error:
            print(json.dumps({"error": str(error)}))
        else:
            prompt()
        flush_output()
