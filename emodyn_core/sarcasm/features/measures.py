"""What the families are made of: named measures, and the sums that they share."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
from scipy.special import rel_entr

from emodyn_core.runs import Runs, ratio

HISTORY = ("history",)
CLOCK = ("history", "clock")


@dataclass(frozen=True, eq=False)
class Measure:
    """One feature, or several that are named “measure: part”, with a value per post.

    A leak takes out every feature of its `kind`. NaN stands for undefined.
    """

    name: str
    kind: str
    values: np.ndarray | Mapping[str, np.ndarray]
    needs: tuple[str, ...] = ()

    @property
    def columns(self) -> Mapping[str, np.ndarray]:
        if isinstance(self.values, np.ndarray):
            return {self.name: self.values}
        return {f"{self.name}: {part}": values for part, values in self.values.items()}


def histogram(bins: np.ndarray, posts: Runs, count: int) -> np.ndarray:
    """Posts × bins: how many of each post's elements fall in each."""
    cells = posts.ids.astype(np.int64) * count + bins
    return np.bincount(cells, minlength=len(posts) * count).reshape(-1, count)


def shares(counts: np.ndarray, names: Iterable[object]) -> dict[str, np.ndarray]:
    return dict(zip(map(str, names), _normalised(counts).T, strict=True))


def divergence(counts: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Jensen–Shannon, in bits, row by row."""
    p, q = _normalised(counts), _normalised(others)
    middle = (p + q) / 2  # SciPy's takes a root, which is NaN where rounding falls below 0.
    return (rel_entr(p, middle) + rel_entr(q, middle)).sum(axis=1) / np.log(4)


def summary(values: np.ndarray, posts: Runs, unit: int = 1) -> dict[str, np.ndarray]:
    """Of each post's whole numbers, divided by `unit`. Of several modes, the least."""
    least, count = values.min(initial=0), posts.lengths
    span = values.max(initial=0) - least + 1
    ordered = np.sort(posts.ids * span + values - least) % span + least
    padded = np.append(ordered, 0)  # An empty post at the end points here.
    equal = Runs.of(posts.ids, ordered)
    by_post = Runs(np.bincount(posts.ids[equal.starts], minlength=len(posts)))
    commonest = by_post.max(equal.lengths * span + least + span - 1 - ordered[equal.starts])
    total = posts.sum(values)
    found = {
        "mean": ratio(total, count),
        "median": (padded[posts.starts + (count - 1) // 2] + padded[posts.starts + count // 2]) / 2,
        "mode": least + span - 1 - commonest % span,
        "standard deviation": ratio(np.sqrt(count * posts.sum(values**2) - total**2), count),
        "minimum": padded[posts.starts],
        "maximum": padded[posts.ends - 1],
    }
    return {name: np.where(count > 0, each / unit, np.nan) for name, each in found.items()}


def _normalised(counts: np.ndarray) -> np.ndarray:
    return ratio(counts, counts.sum(axis=1, keepdims=True))
