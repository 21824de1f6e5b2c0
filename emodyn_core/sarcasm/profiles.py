"""Followers, friends and account age, where the file has them."""

import re

import numpy as np
import pandas as pd

from emodyn_core.corpus import Corpus
from emodyn_core.tables import to_numbers, to_times

PROFILE = ("followers", "friends", "account age")
_OWNER = r"(?:user|author)?"
_NUMBERS = {
    "followers": rf"{_OWNER}(?:n|num)?followers?(?:count)?",
    "friends": rf"{_OWNER}(?:n|num)?(?:friends?|following)(?:count)?",
    "account age": r"accountage(?:(?:in)?days)?",
}
_CREATED = r"(?:user|author|account)created(?:at)?"


def profile_of(corpus: Corpus, dates: pd.Series | None) -> dict[str, np.ndarray]:
    """A value per post. With the posts' `dates`, a date of creation gives the age in days."""
    profile = {
        name: to_numbers(corpus.column(column))
        for name, pattern in _NUMBERS.items()
        if (column := _column_like(corpus, pattern))
    }
    if dates is not None and (column := _column_like(corpus, _CREATED)):
        created = to_times(corpus.column(column), day_first=corpus.layout.day_first)
        if created.dtype.kind == "M":
            profile.setdefault("account age", ((dates - created) / pd.Timedelta(days=1)).to_numpy())
    return profile


def _column_like(corpus: Corpus, pattern: str) -> str | None:
    names = corpus.frame.columns
    return next(
        (n for n in names if re.fullmatch(pattern, re.sub(r"[\W_]", "", str(n).lower()))), None
    )
