"""Which games a partner is sent: its own and those that it may share, as far as they fit."""

import contextlib
import sys
from bisect import bisect

from rajas_automa.storage.changes import Change
from rajas_automa.storage.join import joined

from .histories import Histories, file_of, join, news_in
from .partners import Partner


def _answer(question: str) -> bool | None:
    """None if nobody is there to answer."""
    if sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
        with contextlib.suppress(EOFError):
            return input(f"{question} [y/N] ").strip().lower() in ("y", "yes")
    return None


def wanted_by(partner: Partner, histories: Histories, shares: dict[str, bool]) -> list[Change]:
    """`shares` gains the owner's answers. Each is about one partner, which may be a friend's."""
    others = histories.others
    wanted = join(histories.own, *(others[one] for one in others if shares.get(one)))
    for other in sorted(others.keys() - shares.keys(), key=lambda one: (-len(others[one]), one)):
        both = join(wanted, others[other])
        if not partner.refusal and (count := news_in(both, wanted)):
            kind = {"backup": "phone", "computer": "computer"}.get(other.split("-")[0], "Pico")
            offer = f"The {kind} {other[-4:]} has games for this {partner.name}: {count}."
            if (answer := _answer(f"{offer} Send its games, now and in future?")) is None:
                print(f"{offer} Add --share-games or --no-share-games.")
            else:
                shares[other], wanted = answer, both if answer else wanted
    return wanted


def filled(
    partner: Partner, histories: Histories, wanted: list[Change]
) -> tuple[list[Change], int]:
    """The history to send, and how many games it leaves out.

    The partner keeps all its games. It gains those that it has lost, and then the newest.
    """
    has, had = {one.game for one in histories.shown}, {one.game for one in histories.own}
    keys = dict.fromkeys(one.game for one in wanted)
    lacking = [key for key in reversed(keys) if key not in has]
    lacking.sort(key=lambda key: key not in had)

    def with_first(count: int) -> list[Change]:
        left_out = set(lacking[count:])
        return joined(one for one in wanted if one.game not in left_out) if left_out else wanted

    def is_too_long(history: list[Change]) -> bool:
        return not partner.has_room_for(file_of(history))

    count = min(len(lacking), max(0, partner.most_games - len(has)))
    history = with_first(count)
    if history != histories.shown and is_too_long(history):
        count = bisect(range(count), False, key=lambda fewer: is_too_long(with_first(fewer))) - 1
        if count < 0:
            return histories.shown, news_in(wanted, histories.shown)
        history = with_first(count)
    return history, len(lacking) - count
