"""Alpha with each annotator left out, without counting all the ratings again for each."""

import numpy as np
import pandas as pd
from scipy.sparse import vstack

from emodyn_core.counting import tally
from emodyn_core.ratings.questions import Answers

_CELLS_AT_ONCE, _MOST_CELLS, _AT_LEAST = 2_000_000, 60_000_000, 25


def alpha_without_each(answers: Answers, annotators: np.ndarray) -> np.ndarray:
    """By annotator. Where there are too many patterns, only for the first of `annotators`."""
    cells = max(answers.patterns.counts.nnz, 1)
    wanted = annotators[: max(_MOST_CELLS // cells, _AT_LEAST)]
    at_once = max(_CELLS_AT_ONCE // cells, 1)
    without = np.full(len(annotators), np.nan)
    for start in range(0, len(wanted), at_once):
        some = wanted[start : start + at_once]
        without[some] = _alphas(answers, some, len(annotators))
    return without


def _alphas(answers: Answers, annotators: np.ndarray, everyone: int) -> np.ndarray:
    """Each of an annotator's ratings moves its unit to the pattern that lacks that rating."""
    patterns, points = answers.patterns, len(answers.scale.points)
    place = np.full(everyone, -1, dtype=np.int32)
    place[annotators] = np.arange(len(annotators))
    rows = np.flatnonzero((place >= 0)[answers.annotator])
    who, before = place[answers.annotator[rows]], patterns.of_unit[answers.unit[rows]]
    after, changes = pd.factorize(before * points + answers.point[rows])
    pattern, point = np.divmod(changes, points)
    lacking = patterns.counts[pattern] - tally(np.arange(len(point)), point, (len(point), points))
    moved_from = tally(before, who, (len(patterns.frequency), len(annotators))).toarray()
    moved_to = tally(after, who, (len(changes), len(annotators))).toarray()
    statistic = answers.alpha_of(vstack([patterns.counts, lacking], format="csr"))
    return statistic(np.vstack([patterns.frequency[:, None] - moved_from, moved_to]))
