"""How well predictions match the truth."""

import numpy as np
from numpy.typing import ArrayLike


def macro_f1(truth: ArrayLike, predicted: ArrayLike) -> float:
    """The mean F1 of the classes that occur on either side. NaN with no cases."""
    from sklearn.metrics import f1_score  # It takes a second to import.

    return float(f1_score(truth, predicted, average="macro")) if np.size(truth) else np.nan
