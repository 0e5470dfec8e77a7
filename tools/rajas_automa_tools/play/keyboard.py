"""A terminal's keys without waiting for Enter, and a text that is redrawn in place after each.

prompt_toolkit does both, on every system, and gives the terminal back as it was.
"""

import os
import sys
from collections.abc import Callable
from contextlib import suppress

from prompt_toolkit.application import Application, run_in_terminal
from prompt_toolkit.input.ansi_escape_sequences import ANSI_SEQUENCES
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import FormattedTextControl, Layout, Window
from prompt_toolkit.output import DummyOutput

ANSI_SEQUENCES["\x1bOM"] = Keys.Enter  # the number pad's, which the library lacks
NAMES: dict[str, str] = {Keys.Enter: "enter", Keys.Escape: "escape"}
NAMES |= {key: key.value for key in (Keys.Up, Keys.Down, Keys.Left, Keys.Right)}
CURSOR = ("[SetCursorPosition]", "")
SEQUENCE_GAP_S = 0.05  # an arrow's code starts with an escape too, so Escape waits this long


def listen(
    take: Callable[[str], bool],
    resume: Callable[[], None],
    text: Callable[[], list[tuple[str, str]]] | None,
) -> None:
    """Give each key to `take`, until that returns False. With no `text`, nothing is drawn.

    A key comes as the character that it types, or as up, down, left, right, escape or enter.
    `resume` is called when the program goes on after Ctrl+Z.
    """
    bindings = KeyBindings()

    @bindings.add(Keys.Any)
    def hand_over(event: KeyPressEvent) -> None:
        try:
            if not all(take(key) for key in _keys_of(event)):
                event.app.exit()
        except Exception as error:  # the library would print it, and carry on
            event.app.exit(exception=error)

    @bindings.add(Keys.ControlC)
    @bindings.add(Keys.SIGINT)
    def interrupt(event: KeyPressEvent) -> None:
        event.app.exit(exception=KeyboardInterrupt)

    @bindings.add(Keys.ControlZ)
    def pause(event: KeyPressEvent) -> None:
        if sys.platform == "win32":  # which cannot pause a program
            event.app.exit()
        else:
            event.app.suspend_to_background()
            run_in_terminal(resume)

    # Or the library asks where the cursor is, and warns of a terminal that does not answer.
    os.environ["PROMPT_TOOLKIT_NO_CPR"] = "1"
    # With the cursor at the text's end, a terminal that is too low cuts its top and not the keys.
    window = Window(FormattedTextControl(lambda: [*text(), CURSOR] if text else []))
    app: Application[None] = Application(
        Layout(window), key_bindings=bindings, output=None if text else DummyOutput()
    )
    app.ttimeoutlen = SEQUENCE_GAP_S
    with suppress(EOFError):  # the terminal was closed
        app.run()


def _keys_of(event: KeyPressEvent) -> list[str]:
    key, waiting = event.key_sequence[0].key, event.app.key_processor.input_queue
    if key == Keys.Escape and waiting and waiting[0].key != Keys.Escape:
        # This is Alt with a key, or a key that the library does not know. Its last letter may
        # be one of ours, and must not play a turn.
        waiting.clear()
        return []
    if key in NAMES:
        return [NAMES[key]]
    return list(event.data) if key == Keys.BracketedPaste or len(event.data) == 1 else []
