"""The kinds of value that a YAML file of settings may hold."""

import datetime as dt
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from emodyn_core.errors import EmodynError


@dataclass(frozen=True)
class Kind:
    described: str
    fits: Callable[[Any], bool]
    convert: Callable[[Any], Any] = lambda value: value


def _is_name(value: object) -> bool:
    """YAML reads a bare 2020 as a number, and 2020-01-31 as a date."""
    return type(value) in (int, dt.date) or (isinstance(value, str) and "\0" not in value)


def _is_number(value: object) -> bool:
    return type(value) in (int, float)


NAME = Kind("one piece of text, in quotes if need be", _is_name, str)
NAMES = Kind(
    "text or a list such as [a, b], with quotes around words such as “no” and “true”",
    lambda value: all(map(_is_name, value if isinstance(value, list) else [value])),
    lambda value: [*map(str, value)] if isinstance(value, list) else str(value),
)
SWITCH = Kind("true or false, without quotes", lambda value: isinstance(value, bool))
NUMBER = Kind("a number without quotes, such as 0.68", _is_number)
COUNT = Kind("a whole number without quotes", lambda value: type(value) is int and value >= 0)
COUNT_OR_OFF = Kind(
    "a whole number or false, without quotes",
    lambda value: value is False or COUNT.fits(value),
    int,
)
RANGE = Kind(
    "two numbers, such as [1, 9]",
    lambda value: isinstance(value, list) and len(value) == 2 and all(map(_is_number, value)),
)
COUNTS = Kind(
    "a list of whole numbers", lambda value: isinstance(value, list) and all(map(COUNT.fits, value))
)


def _is_rows(value: object, width: int) -> bool:
    return isinstance(value, list) and all(
        isinstance(row, list) and len(row) == width and NAMES.fits(row) for row in value
    )


PAIRS = Kind("a list of pairs, such as [[Lizzy, Elizabeth]]", lambda value: _is_rows(value, 2))
TRIPLES = Kind(
    "a list such as [[item, question, label]]",
    lambda value: _is_rows(value, 3),
    lambda value: [tuple(map(str, row)) for row in value],
)


def checked(config: Mapping[str, Any], kinds: Mapping[str, Kind]) -> dict[str, Any]:
    """The settings that `kinds` names. One left without a value counts as absent."""
    given = {key: config[key] for key in kinds if config.get(key) is not None}
    for key, value in given.items():
        if not kinds[key].fits(value):
            shown = "" if isinstance(value, list | dict) else f", not “{str(value)[:60]}”"
            raise EmodynError(f"The setting “{key}” must be {kinds[key].described}{shown}.")
    return {key: kinds[key].convert(value) for key, value in given.items()}
