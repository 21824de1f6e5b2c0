"""From evidence to the columns that a model weighs, as learnt from the training posts alone."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array, hstack

from emodyn_core.classifiers.tfidf import Tfidf, inverse_frequency, weighted
from emodyn_core.counting import tally
from emodyn_core.sarcasm.evidence import Bags, Evidence
from emodyn_core.text.tokens import positions_in, strings

_QUANTILES, _FARTHEST, _FEWEST_HISTORIES = 200, 4, 3


@dataclass(frozen=True, eq=False)
class Ranks:
    """A feature becomes its rank among the training posts, standardised. Unknown is average."""

    names: list[str]
    grid: np.ndarray  # Features × quantiles.
    spread: np.ndarray

    @classmethod
    def fit(cls, features: pd.DataFrame) -> "Ranks":
        ordered = np.sort(features.to_numpy().T)  # NaN comes last.
        places = np.outer(features.count(), (np.arange(_QUANTILES) + 0.5) / _QUANTILES)
        grid = np.take_along_axis(ordered, places.astype(int), axis=1)
        spread = np.array([_centred_rank(row, row).std() for row in grid])
        return cls(list(features.columns), grid, np.where(spread > 0, spread, np.inf))

    def transform(self, features: pd.DataFrame) -> np.ndarray:
        values = features[self.names].to_numpy().T
        ranks = np.reshape([*map(_centred_rank, self.grid, values)], values.shape)
        return (ranks.T / self.spread).clip(-_FARTHEST, _FARTHEST)


@dataclass(frozen=True, eq=False)
class HistoryTfidf:
    """A user's recent posts as one document."""

    words: list[str]
    idf: np.ndarray

    @classmethod
    def fit(cls, bags: Bags) -> "HistoryTfidf":
        found_in = np.bincount(bags.counts.indices, minlength=len(bags.words))
        kept = found_in >= _FEWEST_HISTORIES
        idf = inverse_frequency(found_in[kept], bags.counts.shape[0])
        return cls(bags.words.filter(kept).to_pylist(), idf)

    def transform(self, bags: Bags) -> csr_array:
        place = positions_in(bags.words, strings(self.words))
        known = np.flatnonzero(place >= 0)
        renumber = tally(known, place[known], (len(place), len(self.words)))
        return weighted(bags.counts @ renumber, self.idf)


def post_columns(tfidf: Tfidf, evidence: Evidence) -> csr_array:
    return hstack([csr_array(block) for block in tfidf.transform(evidence.tokens)], "csr")


def _centred_rank(grid: np.ndarray, values: np.ndarray) -> np.ndarray:
    middle = np.searchsorted(grid, values) + np.searchsorted(grid, values, "right")
    return np.where(np.isnan(values), 0, middle / len(grid) - 1)
