"""Draw long series with a bounded number of points, without losing their peaks."""

import numpy as np


def extremes(values: np.ndarray, most: int) -> np.ndarray:
    """The positions of both ends and of each bucket's lowest and highest value, in order."""
    if len(values) <= most:
        return np.arange(len(values))
    width = -(-len(values) // (most // 2))
    buckets = np.pad(values, (0, -len(values) % width), mode="edge").reshape(-1, width)
    starts = np.arange(0, len(values), width)
    ends = [0, len(values) - 1]
    return np.unique(np.r_[starts + buckets.argmin(axis=1), starts + buckets.argmax(axis=1), ends])
