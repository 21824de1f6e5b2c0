"""The errors that users see. Each message names the file, column or row, and the remedy."""

from collections.abc import Iterable


class EmodynError(Exception):
    """Something that the user can put right. Shown as a plain message, never as a traceback."""


class AmbiguousDatesError(EmodynError):
    """Dates such as 01/02/2024, where only the user knows whether the day comes first."""


class MissingExtraError(EmodynError):
    """An optional library is not installed. Its arguments are the message and the command."""

    def __str__(self) -> str:
        return " ".join(self.args)


class NoRowsError(EmodynError):
    """A table with no rows, which among others is merely passed over."""


def listing(values: Iterable[object], most: int = 12) -> str:
    """Quote the first few values, for a message."""
    quoted = [f"“{str(value)[:60]}”" for value in values]
    more = f" and {len(quoted) - most:,} more" if len(quoted) > most else ""
    return ", ".join(quoted[:most]) + more


def require_choice(name: str, value: object, choices: Iterable[object]) -> None:
    """Refuse a setting that is not among its choices."""
    choices = list(choices)
    if value not in choices:
        raise EmodynError(f"The {name} “{value}” is unknown. Choose from {listing(choices)}.")
