"""How well predictions match the truth."""

import numpy as np
from numpy.typing import ArrayLike


def macro_f1(truth: ArrayLike, predicted: ArrayLike) -> float:
    """The mean F1 of the classes that occur on either side. NaN with no cases."""
    classes = np.union1d(truth, predicted)[:, None]
    is_true, is_predicted = np.asarray(truth) == classes, np.asarray(predicted) == classes
    f1 = 2 * (is_true & is_predicted).sum(axis=1) / (is_true.sum(axis=1) + is_predicted.sum(axis=1))
    return float(f1.mean()) if len(f1) else np.nan
