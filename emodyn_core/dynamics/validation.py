"""How well a lexicon's arc follows people's ratings of the same text."""

import numpy as np
import pandas as pd

from emodyn_core.corpus import Corpus
from emodyn_core.dynamics.series import Series
from emodyn_core.errors import EmodynError
from emodyn_core.intervals import correlation
from emodyn_core.runs import ratio
from emodyn_core.tables import find_column, to_numbers

BIN_SIZES = (1, 3, 10, 30, 100, 300, 1000)
_FEWEST_BINS = 8


def validation_table(corpus: Corpus, series: Series, ratings: str) -> pd.DataFrame:
    """Cut the rated utterances, in order, into separate bins, and correlate their means."""
    rated = to_numbers(corpus.frame[find_column(corpus.frame, ratings)])[corpus.rows]
    known = np.isfinite(rated)
    if known.sum() < _FEWEST_BINS:
        raise EmodynError(
            f"“{ratings}” has fewer than {_FEWEST_BINS} numbers. Choose a column of ratings."
        )
    utterances = series.utterances
    columns = np.array([rated, utterances.sum(series.values[0]), utterances.lengths])[:, known]
    rows = []
    for size in BIN_SIZES:
        if (bins := known.sum() // size) >= _FEWEST_BINS:
            human, total, scores = columns[:, : bins * size].reshape(3, bins, size).sum(axis=2)
            rows.append((size, *correlation(human, ratio(total, scores))))
    return pd.DataFrame(rows, columns=["bin_size", "bins", "correlation", "ci_low", "ci_high"])
