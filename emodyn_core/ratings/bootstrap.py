"""A seeded bootstrap over items. Items with the same answers are resampled as one pattern."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from emodyn_core.counting import tally
from emodyn_core.ratings.coefficients import Statistic
from emodyn_core.ratings.patterns import distinct_rows

_CELLS_AT_ONCE = 4_000_000


@dataclass(frozen=True, eq=False)
class Sample:
    """The distinct rows of counts, and how the items' patterns are made up of them."""

    counts: csr_array
    made_of: csr_array  # Rows of counts × patterns. With one question it is the identity.
    frequency: np.ndarray

    @classmethod
    def of(cls, counts: csr_array, item: np.ndarray) -> "Sample":
        """`item` names the item of each row of `counts`."""
        rated = np.flatnonzero(np.diff(counts.indptr))
        distinct, row = distinct_rows(counts[rated])
        item = pd.factorize(item[rated])[0]
        patterns, pattern = distinct_rows(
            tally(item, row, (item.max(initial=-1) + 1, distinct.shape[0]))
        )
        return cls(distinct, patterns.T.tocsr(), np.bincount(pattern).astype(float))

    def estimate(self, statistics: Sequence[Statistic], draws: int, seed: int) -> np.ndarray:
        """A row of value, low and high for each figure: the middle 95% of the defined draws."""

        def figures(frequencies: np.ndarray) -> np.ndarray:
            weights = self.made_of @ frequencies
            return np.vstack([statistic(weights) for statistic in statistics])

        values = figures(self.frequency[:, None])
        ends = np.full((len(values), 2), np.nan)
        if draws and self.frequency.sum() > 1:
            drawn = np.hstack([figures(block) for block in self._resampled(draws, seed)])
            sound = np.isfinite(values[:, 0]) & np.isfinite(drawn).any(axis=1)
            if sound.any():
                ends[sound] = np.nanquantile(drawn[sound], [0.025, 0.975], axis=1).T
        return np.hstack([values, ends])

    def _resampled(self, draws: int, seed: int) -> Iterator[np.ndarray]:
        random, items, patterns = (
            np.random.default_rng(seed),
            int(self.frequency.sum()),
            len(self.frequency),
        )
        pattern_of = np.repeat(np.arange(patterns), self.frequency.astype(int))
        at_once = max(1, _CELLS_AT_ONCE // max(patterns, *self.counts.shape))
        for done in range(0, draws, at_once):
            size = min(at_once, draws - done)
            if 8 * patterns < items:  # A count per pattern costs about eight drawn items.
                block = random.multinomial(items, self.frequency / items, size)
            else:
                picks = (pattern_of[random.integers(items, size=items)] for _ in range(size))
                block = np.array([np.bincount(pick, minlength=patterns) for pick in picks])
            yield np.ascontiguousarray(block.T, dtype=float)
