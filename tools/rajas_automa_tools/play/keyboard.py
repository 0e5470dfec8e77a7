"""A terminal's keys, one at a time and without waiting for Enter.

A key comes as the character that it types, or as its name here. Other special keys are left out.
"""

import os
import re
import select
import signal
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, contextmanager, suppress

READY = "ready"  # no key: the terminal is ours, at the start and again after Ctrl+Z and `fg`

_ARROWS = ("up", "down", "right", "left")
_AFTER_WINDOWS_PREFIX = dict(zip("HPMK", _ARROWS, strict=True))
_NAMES = {"\r": "enter", "\n": "enter", "\x1bOM": "enter", "\x1b": "escape"} | {
    f"\x1b{mode}{letter}": arrow
    for mode in "[O"
    for letter, arrow in zip("ABCD", _ARROWS, strict=True)
}
# An escape sequence is one key, whatever letter it ends in. So is Alt with a letter.
_ONE_KEY = re.compile(r"\x1b(?:\[\[?|O)[ -?]*.?|\x1b[^\x1b]?|.", re.DOTALL)
_UNFINISHED = re.compile(rb"\x1b(?:(?:\[\[?|O)[ -?]*)?\Z")
_SEQUENCE_GAP_S = 0.05  # after this, an escape with nothing behind it is the Escape key


def keys() -> Generator[str, None, None]:
    """Close it to give the terminal back."""
    if sys.platform == "win32":
        import msvcrt

        return _windows_keys(msvcrt.getwch)
    return _unix_keys()


def keys_in(typed: str) -> list[str]:
    return [_NAMES.get(key, key) for key in _ONE_KEY.findall(typed) if key in _NAMES or not key[1:]]


def _windows_keys(read: Callable[[], str]) -> Generator[str, None, None]:
    yield READY
    while True:
        typed = read()
        if typed not in ("\x00", "\xe0"):
            yield from keys_in(typed)
        elif arrow := _AFTER_WINDOWS_PREFIX.get(read()):  # a special key is two reads
            yield arrow


def _unix_keys() -> Generator[str, None, None]:
    with _job_signals() as signals:
        while True:
            with _single_keys():
                with suppress(BlockingIOError):
                    os.read(signals, 256)  # the `fg` that brought us here
                yield READY
                while signals not in select.select([sys.stdin, signals], [], [])[0]:
                    if not (typed := _read()):
                        return
                    yield from keys_in(typed)
            if signal.SIGTSTP in os.read(signals, 256):
                ours = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
                signal.raise_signal(signal.SIGTSTP)  # returns at `fg`
                signal.signal(signal.SIGTSTP, ours)


def _read() -> str:
    typed = os.read(sys.stdin.fileno(), 1024)
    while _UNFINISHED.search(typed) and select.select([sys.stdin], [], [], _SEQUENCE_GAP_S)[0]:
        if not (rest := os.read(sys.stdin.fileno(), 1024)):
            break
        typed += rest
    return typed.decode(errors="replace")


@contextmanager
def _job_signals() -> Iterator[int]:
    """A pipe that tells of Ctrl+Z and `fg`, so that neither lands in the middle of a turn."""
    with ExitStack() as undo:
        reader, writer = os.pipe()
        for end in (reader, writer):
            os.set_blocking(end, False)
            undo.callback(os.close, end)
        undo.callback(signal.set_wakeup_fd, signal.set_wakeup_fd(writer))
        for number in (signal.SIGTSTP, signal.SIGCONT):
            undo.callback(signal.signal, number, signal.signal(number, lambda *_: None))
            signal.siginterrupt(number, False)  # termios does not try again by itself
        yield reader


@contextmanager
def _single_keys() -> Iterator[None]:
    import termios
    import tty

    termios.tcdrain(sys.stdin)  # after `bg`, this waits until the shell has handed over
    before = termios.tcgetattr(sys.stdin)
    tty.setcbreak(sys.stdin)
    ours = termios.tcgetattr(sys.stdin)
    try:
        yield
    finally:
        # Under make, Ctrl+Z gives the shell its terminal back at once. Then its settings stay,
        # and setting ours from the background must not stop us a second time.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTTOU])
        with suppress(termios.error):  # the terminal is gone
            if termios.tcgetattr(sys.stdin) == ours:
                termios.tcsetattr(sys.stdin, termios.TCSADRAIN, before)
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
