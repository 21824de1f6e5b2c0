"""How far apart two answers are.

Each distance sums itself over all pairs of answers: `within` each row of a sparse table of
counts, and `between` two dense tables that have a row per scale point and a column per draw.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from emodyn_core.errors import EmodynError
from emodyn_core.ratings.scales import Level, Weights
from emodyn_core.runs import ratio

MOST_TABLED_POINTS = 5000


class Nominal:
    largest = 1.0

    def within(self, counts: csr_array) -> np.ndarray:
        return counts.sum(axis=1) ** 2 - counts.power(2).sum(axis=1)

    def between(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        return first.sum(axis=0) * second.sum(axis=0) - (first * second).sum(axis=0)


@dataclass(frozen=True, eq=False)
class Squared:
    """The squared difference, from sums and sums of squares, so that no table is needed."""

    values: np.ndarray

    @property
    def largest(self) -> float:
        return np.ptp(self.values) ** 2

    def within(self, counts: csr_array) -> np.ndarray:
        x = self.values - self.values[0]
        return 2 * (counts.sum(axis=1) * (counts @ x**2) - (counts @ x) ** 2)

    def between(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        powers = (self.values - self.values[0]) ** np.arange(3)[:, None]
        a, b = powers @ first, powers @ second
        return a[0] * b[2] + a[2] * b[0] - 2 * a[1] * b[1]


@dataclass(frozen=True, eq=False)
class Tabled:
    table: np.ndarray

    @property
    def largest(self) -> float:
        return self.table.max()

    def within(self, counts: csr_array) -> np.ndarray:
        rows = max(1, 4_000_000 // len(self.table))
        blocks = (counts[start : start + rows] for start in range(0, max(counts.shape[0], 1), rows))
        return np.concatenate([block.multiply(block @ self.table).sum(axis=1) for block in blocks])

    def between(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        return (first * (self.table @ second)).sum(axis=0)


Distance = Nominal | Squared | Tabled


def for_level(level: Level, values: np.ndarray) -> Distance | None:
    """None for ordinal answers, whose distances depend on how often each was given."""
    if level == "ratio":
        column = _tabled(values)[:, None]
        return Tabled(np.nan_to_num(ratio(column - values, column + values)) ** 2)
    return {"nominal": Nominal(), "ordinal": None, "interval": Squared(values)}[level]


def for_weights(weights: Weights, values: np.ndarray) -> Distance:
    if weights == "linear":
        return Tabled(np.abs(_tabled(values)[:, None] - values))
    return Nominal() if weights == "none" else Squared(values)


def masi(sets: np.ndarray) -> Tabled:
    """1 − Jaccard × monotonicity (Passonneau 2006). Two empty sets agree."""
    members = _tabled(sets).astype(float)
    shared, size = members @ members.T, members.sum(axis=1)
    nested = shared == np.minimum.outer(size, size)
    table = 1 - ratio(shared, np.add.outer(size, size) - shared) * np.where(nested, 2 / 3, 1 / 3)
    np.fill_diagonal(table, 0)
    return Tabled(table)


def _tabled(points: np.ndarray) -> np.ndarray:
    if len(points) > MOST_TABLED_POINTS:
        raise EmodynError(
            f"There are {len(points):,} different answers, and this distance takes at most "
            f"{MOST_TABLED_POINTS:,}. Round them, or use the interval level."
        )
    return points
