"""A document's sentiment, from 0 and 1, from words, or from stars."""

import numpy as np
import pandas as pd

from emodyn_core.errors import EmodynError, listing
from emodyn_core.tables import as_text, find_column, to_numbers
from emodyn_core.tables.columns import usual_columns

_USUAL_NAMES = ("label", "sentiment", "stars", "rating", "overall", "star_rating", "polarity")
_WORDS = {
    "positive": 1,
    "pos": 1,
    "positiv": 1,
    "true": 1,
    "negative": 0,
    "neg": 0,
    "negativ": 0,
    "false": 0,
}
_NO_LABEL = ["", "neutral", "na", "nan", "n/a"]


def find_label_column(frame: pd.DataFrame, named: str | None) -> str | None:
    """None is guessed, among columns that read as sentiment, and "" means that there is none."""
    if named is not None:
        return find_column(frame, named) if named else None
    return _guess(frame)[0]


def label_notes(frame: pd.DataFrame, named: str | None) -> list[str]:
    """Why no label was guessed, where a column's name promised one."""
    column, faults = _guess(frame) if named is None else (named, [])
    return [] if column else [f"No labels are used: {fault}" for fault in faults]


def read_sentiments(cells: pd.Series) -> pd.api.extensions.ExtensionArray:
    """1, 0 or missing. Of stars, 1–2 are negative, 4–5 positive, and 3 is left out."""
    kind, kinds = pd.factorize(as_text(cells))
    text = pd.Series(kinds, name=cells.name).str.strip().str.lower()
    numbers = to_numbers(text.str.replace(r"\s*(stars?|sterne?|/\s*5)$", "", regex=True))
    values = set(np.unique(numbers[~np.isnan(numbers)]).tolist())
    is_stars = (
        values
        and min(values) >= 1
        and max(values) <= 5
        and (max(values) > 1 or "star" in str(cells.name).lower())
    )
    if values == {1, 2} and not any(word in str(cells.name).lower() for word in ("star", "rating")):
        raise EmodynError(
            f"“{cells.name}” holds only 1 and 2, which could be stars or classes. "
            "Recode it as 0 and 1."
        )
    middle = 3 if is_stars else 0 if -1 in values else 0.5
    labels = np.where(np.abs(numbers - middle) >= min(middle or 1, 1), numbers > middle, np.nan)
    labels = np.where(np.isnan(numbers), text.map(_WORDS).to_numpy(float), labels)
    strange = ~(text.isin([*_WORDS, *_NO_LABEL]) | ~np.isnan(numbers))
    if strange.any() or not (is_stars or values <= {-1, 0, 1}):
        found = listing(text[strange].unique() if strange.any() else sorted(values), 6)
        raise EmodynError(
            f"“{cells.name}” holds {found}. "
            "A sentiment is 0 or 1, negative or positive, or 1 to 5 stars."
        )
    return pd.array(labels[kind], "Int64")


def _guess(frame: pd.DataFrame) -> tuple[str | None, list[EmodynError]]:
    """The first usual column that reads as sentiment, and what was wrong with those before it."""
    faults: list[EmodynError] = []
    for column in usual_columns(frame, _USUAL_NAMES):
        try:
            read_sentiments(frame[column])
        except EmodynError as fault:
            faults.append(fault)
        else:
            return column, faults
    return None, faults
