"""The explainability score: how much of an explanation falls on the lengthened word."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from emodyn_core.intervals import mean_interval


def normalised(scores: Sequence[float]) -> np.ndarray:
    """By min–max, then to sum to 1. Equal scores become uniform."""
    above = np.subtract(scores, min(scores))
    return above / above.sum() if above.any() else np.full(len(above), 1 / len(above))


def importance_of(word: str, words: Sequence[str], scores: Sequence[float]) -> float:
    """The share of the first listed word that contains `word`, or NaN if none does."""
    place = next((i for i, listed in enumerate(words) if word and word in listed), None)
    return np.nan if place is None else float(normalised(scores)[place])


def explainability(importances: Iterable[float]) -> tuple[float, float, float]:
    """The mean of those that are not NaN, and the ends of its 95% interval."""
    mean, low, high = mean_interval(pd.Series(list(importances), dtype=float).dropna())
    return mean, max(low, 0), min(high, 1)
