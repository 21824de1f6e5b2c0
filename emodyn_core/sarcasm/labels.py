"""Which posts a column says are sarcastic."""

import numpy as np
import pandas as pd

from emodyn_core.corpus import Corpus
from emodyn_core.tables import find_column
from emodyn_core.tables.flags import squeezed, to_flags

_YES = ("sarcastic", "sarcasm", "ironic", "irony")
_NO = (*(no + word for no in ("not", "non") for word in _YES), "literal", "sincere", "regular")
_USUAL_NAMES = (*_YES, *(f"is{word}" for word in _YES), "label")


def label_column(frame: pd.DataFrame, name: str | None = None) -> str:
    """The named column, else one that is named as labels, else "" for the authors' tags."""
    if name is not None:
        return name and find_column(frame, name)
    present = dict(zip(squeezed(frame.columns.to_series()), frame.columns, strict=True))
    return next((present[usual] for usual in _USUAL_NAMES if usual in present), "")


def read_labels(corpus: Corpus, column: str) -> np.ndarray:
    """1 or 0 for each post, and NaN where it is history only."""
    return to_flags(corpus.frame[column], _YES, _NO)[corpus.rows]
