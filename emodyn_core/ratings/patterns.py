"""Counts of answers, and the few distinct patterns that many units' counts fall into."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from emodyn_core.counting import tally

_EXACT_IN_A_FLOAT = 2**53


@dataclass(frozen=True, eq=False)
class Patterns:
    """The distinct rows of a table with a row per unit and a column per scale point."""

    counts: csr_array
    of_unit: np.ndarray

    @cached_property
    def frequency(self) -> np.ndarray:
        return np.bincount(self.of_unit).astype(float)


def find_patterns(unit: np.ndarray, point: np.ndarray, units: int, points: int) -> Patterns:
    """On a short scale a unit's counts are the digits of one number, which saves the table."""
    base = int(np.bincount(unit).max()) + 1 if points < 53 else _EXACT_IN_A_FLOAT
    if base ** min(points, 53) > _EXACT_IN_A_FLOAT:
        return Patterns(*distinct_rows(tally(unit, point, (units, points))))
    places = base ** np.arange(points)
    numbers = np.bincount(unit, places.astype(float)[point], units).astype(np.int64)
    of_unit, distinct = pd.factorize(numbers)
    return Patterns(csr_array((distinct[:, None] // places % base).astype(float)), of_unit)


def distinct_rows(counts: csr_array) -> tuple[csr_array, np.ndarray]:
    """Rows are told apart by a random 64-bit sum, which two different ones all but never share."""
    keys = np.random.default_rng(0).integers(2**64, size=counts.shape[1], dtype=np.uint64)
    which, distinct = pd.factorize(counts.astype(np.uint64) @ keys)
    example = np.empty(len(distinct), dtype=np.intp)
    example[which] = np.arange(len(which))
    return counts[example], which
