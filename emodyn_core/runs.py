"""Arithmetic on consecutive runs of one flat array, so that all speakers are handled at once."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike


@dataclass(frozen=True, eq=False)
class Runs:
    """Cuts the last axis of an array into consecutive runs. No run's result depends on another."""

    lengths: np.ndarray

    @classmethod
    def of(cls, *keys: np.ndarray) -> "Runs":
        """The longest runs over which every key keeps its value."""
        first = np.zeros(len(keys[0]), dtype=bool)
        first[:1] = True
        for key in keys:
            first[1:] |= key[1:] != key[:-1]
        return cls(np.diff(np.flatnonzero(first), append=len(first)))

    def __len__(self) -> int:
        return len(self.lengths)

    @cached_property
    def ends(self) -> np.ndarray:
        return np.cumsum(self.lengths)

    @cached_property
    def starts(self) -> np.ndarray:
        return self.ends - self.lengths

    @cached_property
    def ids(self) -> np.ndarray:
        """Each element's run."""
        return self.spread(np.arange(len(self), dtype=np.int32))

    def span(self, run: int) -> slice:
        return slice(int(self.starts[run]), int(self.ends[run]))

    def spread(self, per_run: np.ndarray) -> np.ndarray:
        """Repeat each run's value for each of its elements."""
        return np.repeat(per_run, self.lengths, axis=-1)

    def count_from(self, firsts: np.ndarray | int = 0) -> np.ndarray:
        """Number the elements of each run upwards from its entry in `firsts`."""
        numbers = self.spread(firsts - self.starts)
        numbers += np.arange(len(numbers))
        return numbers

    def sum(self, values: np.ndarray) -> np.ndarray:
        return self._reduce(np.add, values, np.result_type(values, np.int64))

    def max(self, values: np.ndarray) -> np.ndarray:
        return self._reduce(np.maximum, values, values.dtype)

    def mean(self, values: np.ndarray) -> np.ndarray:
        return ratio(self.sum(values), self.lengths)

    def _reduce(self, operation: np.ufunc, values: np.ndarray, dtype: np.dtype) -> np.ndarray:
        """An empty run gives 0."""
        filled = self.lengths > 0
        result = np.zeros((*values.shape[:-1], len(self)), dtype=dtype)
        result[..., filled] = operation.reduceat(values, self.starts[filled], axis=-1, dtype=dtype)
        return result


def ratio(top: ArrayLike, bottom: ArrayLike) -> np.ndarray:
    """Divide. With nothing to divide by, the result is missing, never 0 or infinite."""
    return np.divide(top, np.where(np.equal(bottom, 0), np.nan, bottom))
