"""Refusing what the rules do not allow, in words that name the cause."""

if False:  # for the type checker
    from collections.abc import Sequence


class RuleError(ValueError):
    """An answer, option, board value or card that the rules do not allow."""


def describe(allowed: "Sequence[object]") -> str:
    if isinstance(allowed, range):
        return "a whole number from %d to %d" % (allowed[0], allowed[-1])
    return "one of " + ", ".join([str(choice).lower() for choice in allowed])


def check(name: str, value: object, allowed: "Sequence[object]") -> None:
    # The type matters, because Python holds True and 1.0 equal to 1.
    if type(value) is not type(allowed[0]) or value not in allowed:
        raise RuleError("%s is %r, but must be %s" % (name, value, describe(allowed)))
