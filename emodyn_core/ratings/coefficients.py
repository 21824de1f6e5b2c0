"""Agreement coefficients.

Each takes `counts`, a row per rated unit and a column per scale point. It returns a function of
the rows' weights, with a column per draw, so that one code serves the value and its bootstrap.
An undefined result is NaN.
"""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array, diags_array

from emodyn_core.ratings.distances import Distance, Nominal
from emodyn_core.runs import ratio

Statistic = Callable[[np.ndarray], np.ndarray]


def observed_disagreement(counts: csr_array, distance: Distance) -> Statistic:
    """The mean distance between two ratings of a unit, over the units that have two."""
    raters = counts.sum(axis=1)
    per_unit = distance.within(counts) / np.maximum(raters * (raters - 1), 1)
    return lambda weights: ratio(per_unit @ weights, (raters > 1) @ weights)


def percent_agreement(counts: csr_array) -> Statistic:
    """The share of pairs of ratings that are equal, averaged over units."""
    disagreement = observed_disagreement(counts, Nominal())
    return lambda weights: 1 - disagreement(weights)


def alpha(counts: csr_array, distance: Distance | None) -> Statistic:
    """Krippendorff (2011): 1 − observed ÷ expected disagreement. No distance means ordinal."""
    raters = counts.sum(axis=1)
    pairable = (raters > 1)[:, None]
    share = pairable[:, 0] / np.maximum(raters - 1, 1)
    by_point = counts.T
    per_unit = share * (0 if distance is None else distance.within(counts))

    def statistic(weights: np.ndarray) -> np.ndarray:
        totals = by_point @ (weights * pairable)
        n = totals.sum(axis=0)
        if distance is None:  # The ordinal distance is the squared difference of mid-ranks.
            rank = totals.cumsum(axis=0) - totals / 2 - n / 2
            within = raters[:, None] * (counts @ rank**2) - (counts @ rank) ** 2
            observed, expected = share @ (within * weights), n * (totals * rank**2).sum(axis=0)
        else:
            observed, expected = per_unit @ weights, distance.between(totals, totals)
        return 1 - (n - 1) * ratio(observed, expected * _varies(totals))

    return statistic


def fleiss_kappa(counts: csr_array) -> Statistic:
    """Fleiss (1971), with Gwet's label shares where units have unequal numbers of raters."""
    observed, shares = observed_disagreement(counts, Nominal()), _label_shares(counts)

    def statistic(weights: np.ndarray) -> np.ndarray:
        share = shares(weights)
        return 1 - ratio(observed(weights), Nominal().between(share, share) * _varies(share))

    return statistic


def gwet_ac(counts: csr_array, distance: Distance) -> Statistic:
    """Gwet's AC1 (2008), or AC2 with weights. Every point of the scale counts, used or not."""
    observed, shares = observed_disagreement(counts, distance), _label_shares(counts)
    points = counts.shape[1]
    each = np.ones((points, 1))
    closeness = points**2 - ratio(distance.between(each, each), distance.largest)

    def statistic(weights: np.ndarray) -> np.ndarray:
        share = shares(weights)
        chance = ratio(closeness * (share * (1 - share)).sum(axis=0), points * (points - 1))
        return 1 - ratio(ratio(observed(weights), distance.largest), 1 - chance)

    return statistic


def cohen_kappa(first: csr_array, second: csr_array, distance: Distance) -> Statistic:
    """Cohen (1960, 1968), from two annotators' counts on the units that both rated."""
    observed = observed_disagreement(first + second, distance)

    def statistic(weights: np.ndarray) -> np.ndarray:
        a, b = first.T @ weights, second.T @ weights
        expected = ratio(distance.between(a, b), a.sum(axis=0) ** 2)
        return 1 - ratio(observed(weights), expected * _varies(a + b))

    return statistic


def one_way_icc(counts: csr_array, values: np.ndarray) -> Statistic:
    """ICC(1,1) and ICC(1,k) of Shrout and Fleiss (1979), also for unequal numbers of raters."""
    x = values - values[0]
    raters, total, squares = (counts @ x**power for power in range(3))
    sums = (raters > 1) * np.array(
        [np.ones(len(raters)), raters, raters**2, total, squares, total**2 / raters]
    )

    def statistic(weights: np.ndarray) -> np.ndarray:
        units, n, n_squared, total, squares, explained = sums @ weights
        between = ratio(_clean(explained - ratio(total**2, n), squares), units - 1)
        within = ratio(_clean(squares - explained, squares), n - units)
        k = ratio(n - ratio(n_squared, n), units - 1)
        return ratio(between - within, [between + (k - 1) * within, between])

    return statistic


def two_way_icc(scores: np.ndarray) -> Statistic:
    """ICC(2,1), (2,k), (3,1) and (3,k), from a full table with a column per annotator."""
    x, k = scores - scores.min(initial=0), scores.shape[1]
    sums = np.array([np.ones(len(x)), (x**2).sum(axis=1), x.sum(axis=1) ** 2 / k])

    def statistic(weights: np.ndarray) -> np.ndarray:
        n, squares, by_unit = sums @ weights
        columns = x.T @ weights
        level = ratio(columns.sum(axis=0) ** 2, n * k)
        of_units = _clean(by_unit - level, squares)
        of_raters = _clean(ratio((columns**2).sum(axis=0), n) - level, squares)
        error = ratio(_clean(squares - level - of_units - of_raters, squares), (n - 1) * (k - 1))
        units, bias = ratio(of_units, n - 1), ratio(of_raters / (k - 1) - error, n)
        single = units + (k - 1) * error
        return ratio(units - error, [single + k * bias, units + bias, single, units])

    return statistic


def _label_shares(counts: csr_array) -> Statistic:
    """Each point's share of a unit's ratings, averaged over all units, also those rated once."""
    by_point = (diags_array(1 / counts.sum(axis=1)) @ counts).T
    return lambda weights: ratio(by_point @ weights, weights.sum(axis=0))


def _varies(totals: np.ndarray) -> np.ndarray:
    """Where one point has everything, chance disagreement is 0, whatever rounding says."""
    return (totals > 0).sum(axis=0) > 1


def _clean(sum_of_squares: np.ndarray, total: np.ndarray) -> np.ndarray:
    return sum_of_squares * (sum_of_squares > 1e-12 * total)
