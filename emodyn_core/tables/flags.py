"""Columns of yes and no."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from emodyn_core.errors import EmodynError, listing
from emodyn_core.tables.columns import as_text
from emodyn_core.tables.numbers import to_numbers

YES = ("true", "yes", "y", "wahr", "ja")
NO = ("false", "no", "n", "falsch", "nein")
MISSING = ("na", "nan", "n/a", "#n/a", "null")


def to_flags(series: pd.Series, yes: Iterable[str] = (), no: Iterable[str] = ()) -> np.ndarray:
    """1, 0, or NaN for a missing value. `yes` and `no` are further words, written as `squeezed`."""
    meanings = (
        {"": np.nan} | dict.fromkeys(["1", *YES, *yes], 1.0) | dict.fromkeys(["0", *NO, *no], 0.0)
    )
    numbers, spelt = to_numbers(series), squeezed(series)
    spelt = spelt.mask(numbers == 1, "1").mask(numbers == 0, "0").mask(spelt.isin(MISSING), "")
    if (wrong := ~spelt.isin(meanings).to_numpy()).any():
        raise EmodynError(
            f"“{series.name}” holds {listing(series[wrong].unique(), 3)}, first in row "
            f"{wrong.argmax():,} counted from 0. Write 1 for yes and 0 for no, or leave it empty."
        )
    return spelt.map(meanings).to_numpy(float)


def squeezed(series: pd.Series) -> pd.Series:
    """In lower case, without spaces, underscores and hyphens between words."""
    return as_text(series).str.lower().str.replace(r"[\s_]|\b-", "", regex=True)
