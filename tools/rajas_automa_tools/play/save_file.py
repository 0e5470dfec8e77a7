"""The file of `play --save`, which other programs may read or replace while a game is on."""

import tempfile

from rajas_automa.rules import Game

from ..errors import UserError
from ..files.game_file import GameFile, game_json
from ..files.text_files import writing


class SaveFile(GameFile):
    """A lock would shut out readers. Instead, a run stops if it finds the file changed."""

    def load(self) -> Game | None:
        try:
            return super().load()
        except OSError as error:
            raise UserError(f"cannot open {self.path}: {error.strerror}") from None

    def check_writable(self) -> None:
        with writing(self.path), tempfile.TemporaryFile(dir=self.path.parent):
            pass

    def save(self, game: Game | None) -> None:
        if game is self.game and (game is None or game_json(self.id, game) == self.content):
            return
        if self.path.is_file() and self.path.read_bytes() != self.content:
            raise UserError(
                f"another program has changed {self.path}, so this step is not saved; "
                "run this again to go on from that file"
            )
        super().save(game)
