"""Counts as sparse tables."""

import numpy as np
from scipy.sparse import csr_array


def tally(row: np.ndarray, column: np.ndarray, shape: tuple[int, int]) -> csr_array:
    """How often each pair of a row and a column occurs. liblinear needs 32-bit indices."""
    return csr_array((np.ones(len(row)), (row.astype(np.int32), column.astype(np.int32))), shape)
