"""95% intervals."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import stdtrit

from emodyn_core.runs import ratio

_Z = 1.959963984540054


def wilson(share: ArrayLike, count: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """Wilson's (1927) interval for a share of `count` independent cases. It holds at 0 and 1."""
    p, pull = np.asarray(share, dtype=float), ratio(_Z**2, count)
    reach = np.sqrt(pull * p * (1 - p) + pull**2 / 4)
    return (p + pull / 2 - reach) / (1 + pull), (p + pull / 2 + reach) / (1 + pull)


class Correlation(NamedTuple):
    n: int
    r: float
    low: float
    high: float


def correlation(x: ArrayLike, y: ArrayLike) -> Correlation:
    """Spearman's, where both have a value, with the interval of Bonett and Wright (2000)."""
    ranks = (
        pd.DataFrame({"x": np.asarray(x, dtype=float), "y": np.asarray(y, dtype=float)})
        .dropna()
        .round(12)
        .rank()
    )
    n = len(ranks)
    if n < 4 or ranks.nunique().min() < 2:
        return Correlation(n, np.nan, np.nan, np.nan)
    r = ranks["x"].corr(ranks["y"])
    reach = _Z * np.sqrt((1 + r**2 / 2) / (n - 3))
    return Correlation(
        n, r, *np.tanh(np.arctanh(np.clip(r, -1 + 1e-12, 1 - 1e-12)) + np.array([-reach, reach]))
    )


def mean_interval(values: ArrayLike) -> tuple[float, float, float]:
    """The mean of independent values, and the ends of Student's interval for it."""
    cases = pd.Series(np.asarray(values, dtype=float))
    reach = stdtrit(len(cases) - 1, 0.975) * cases.sem()
    return cases.mean(), cases.mean() - reach, cases.mean() + reach
