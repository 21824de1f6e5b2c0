"""Small pieces of messages and names."""

from collections.abc import Callable
from itertools import chain, count


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def moment(time: object) -> str:
    """A date at midnight is written as the day alone."""
    return str(time).removesuffix(" 00:00:00")


def free_name(name: str, is_taken: Callable[[str], bool], stem: str | None = None) -> str:
    """The name, or else the first free one of “stem (2)”, “stem (3)” and so on."""
    numbered = (f"{stem or name} ({number})" for number in count(2))
    return next(each for each in chain([name], numbered) if not is_taken(each))
