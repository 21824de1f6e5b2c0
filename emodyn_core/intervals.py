"""95% intervals."""

import numpy as np
from numpy.typing import ArrayLike

from emodyn_core.runs import ratio

_Z = 1.959963984540054


def wilson(share: ArrayLike, count: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """Wilson's (1927) interval for a share of `count` independent cases. It holds at 0 and 1."""
    p, pull = np.asarray(share, dtype=float), ratio(_Z**2, count)
    reach = np.sqrt(pull * p * (1 - p) + pull**2 / 4)
    return (p + pull / 2 - reach) / (1 + pull), (p + pull / 2 + reach) / (1 + pull)
