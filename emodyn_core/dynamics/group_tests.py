"""Tests and effect sizes between groups, where each speaker is one case.

`values` has a row per speaker and a column per group, with NaN where they are not in it.
"""

import warnings
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import stats

ANOVA = "Welch ANOVA"
ENOUGH_SPEAKERS = 5  # In each group, for the tests to keep their level.
COLUMNS = [
    *("test", "first", "second", "first_speakers", "second_speakers"),
    *("difference", "ci_low", "ci_high", "effect_size", "effect_low", "effect_high"),
    *("statistic", "df", "p", "p_corrected"),
]
_Z = stats.norm.ppf(0.975)
_ROUNDING = 1e-12
_FEWEST_DEALS, _MOST_DEALS, _VALUES_DEALT = 199, 999, 1_000_000


class _Sample(NamedTuple):
    """One side of every pair of groups."""

    mean: np.ndarray
    variance: np.ndarray
    n: np.ndarray


def group_tests(values: pd.DataFrame) -> pd.DataFrame:
    """Welch's ANOVA for three groups or more, then each pair, with Holm's correction.

    Speakers who are in both of two groups are compared with themselves, and the rest apart.
    """
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", RuntimeWarning)  # Equal values have no test: NaN.
        pairs, overall = _pairs(values), _anova(values)
    pairs["p_corrected"] = holm(pairs["p"].to_numpy())
    return pd.concat([pd.DataFrame([overall]), pairs] if overall else [pairs], ignore_index=True)[
        COLUMNS
    ]


def holm(p: np.ndarray) -> np.ndarray:
    order = np.argsort(p)
    corrected = np.empty(len(p))
    steps = np.isfinite(p).sum() - np.arange(len(p))
    corrected[order] = np.minimum(np.maximum.accumulate(p[order] * steps), 1)
    return corrected


def _pairs(values: pd.DataFrame) -> pd.DataFrame:
    """All pairs at once: a product of matrices sums one group over those in or outside another."""
    centre = values.median().to_numpy()  # Taken out, so that sums of squares keep their digits.
    inside, centred = values.notna().to_numpy(float), (values - centre).fillna(0).to_numpy()
    first, second = np.triu_indices(values.shape[1], 1)

    def sides(among: np.ndarray) -> list[_Sample]:
        count, total, squares = (power.T @ among for power in (inside, centred, centred**2))
        mean = total / count
        variance = _above_rounding(squares - total * mean, squares) / (count - 1)
        whole = (mean + centre[:, None], variance, count)
        return [_Sample(*(m[at] for m in whole)) for at in [(first, second), (second, first)]]

    a, b = sides(inside)
    products = (centred.T @ centred)[first, second]
    excess = a.n * (a.mean - centre[first]) * (b.mean - centre[second])
    tests = [_paired(a, b, (products - excess) / (a.n - 1)), _welch(*sides(1 - inside))]
    names = {"first": values.columns[first], "second": values.columns[second]}
    table = pd.concat(test.assign(**names) for test in tests).sort_index(kind="stable")
    return table[table[["first_speakers", "second_speakers"]].min(axis=1) >= 2]


def _above_rounding(spread: np.ndarray, size: np.ndarray) -> np.ndarray:
    return np.where(spread > _ROUNDING * size, spread, 0)


def _welch(a: _Sample, b: _Sample) -> pd.DataFrame:
    wobble = sum(side.variance**2 / (side.n - 1) for side in (a, b))
    error = sum(side.variance / (side.n - 1) for side in (a, b))
    return _table("Welch", a, b, _t_test(a, b), wobble, error)


def _paired(a: _Sample, b: _Sample, covariance: np.ndarray) -> pd.DataFrame:
    """A paired test sets the differences against a constant zero."""
    both = a.variance + b.variance
    changes = _Sample(b.mean - a.mean, _above_rounding(both - 2 * covariance, both), a.n)
    zero = _Sample(0 * a.n, 0 * a.n, a.n)
    wobble = (a.variance**2 + b.variance**2 + 2 * covariance**2) / (a.n - 1)
    return _table("paired", a, b, _t_test(zero, changes), wobble, changes.variance / (a.n - 1))


def _t_test(a: _Sample, b: _Sample) -> dict[str, np.ndarray]:
    moments = (b.mean, np.sqrt(b.variance), b.n, a.mean, np.sqrt(a.variance), a.n)
    statistic, p = stats.ttest_ind_from_stats(*moments, equal_var=False)
    error = a.variance / a.n + b.variance / b.n
    freedom = error**2 / sum((s.variance / s.n) ** 2 / (s.n - 1) for s in (a, b))
    difference, reach = b.mean - a.mean, stats.t.ppf(0.975, freedom) * np.sqrt(error)
    ends = {"ci_low": difference - reach, "ci_high": difference + reach}
    return ends | {"statistic": statistic, "df": freedom, "p": p}


def _table(
    name: str, a: _Sample, b: _Sample, test: dict[str, np.ndarray], wobble: Any, error: Any
) -> pd.DataFrame:
    """The effect is the difference in average standard deviations, with Bonett's (2008) interval.

    `wobble` is the uncertainty that the variances add to it, and `error` that of the means.
    """
    difference, spread = b.mean - a.mean, (a.variance + b.variance) / 2
    effect = difference / np.sqrt(spread)
    reach = _Z * np.sqrt(effect**2 * wobble / (8 * spread**2) + error / spread)
    sized = {"effect_size": effect, "effect_low": effect - reach, "effect_high": effect + reach}
    tested = pd.DataFrame(test | sized).where(pd.Series(np.isfinite(test["statistic"])), axis=0)
    counts = {"first_speakers": a.n.astype(int), "second_speakers": b.n.astype(int)}
    return tested.assign(test=name, difference=difference, **counts)


def _anova(values: pd.DataFrame) -> dict[str, Any]:
    """On the speakers who are in one group only, in the groups whose values vary."""
    apart = values.to_numpy()[values.count(axis=1) == 1]
    samples = [column[~np.isnan(column)] for column in apart.T]
    samples = [sample for sample in samples if len(sample) > 1 and np.ptp(sample) > 0]
    if len(samples) < 3:
        return {}
    statistic, p = stats.f_oneway(*samples, equal_var=False)
    if min(map(len, samples)) < 2 * len(samples):
        p = _p_by_dealing(samples, statistic)
    figures = {"statistic": statistic, "df": len(samples) - 1, "p": p, "p_corrected": p}
    return {"test": ANOVA, "first_speakers": sum(map(len, samples)), **figures}


def _p_by_dealing(samples: list[np.ndarray], statistic: float) -> float:
    """Deal the speakers into the groups anew. For many small groups, F's own p is far too low."""
    pooled, ends = np.concatenate(samples), np.cumsum([len(sample) for sample in samples])
    deals = np.clip(_VALUES_DEALT // len(pooled), _FEWEST_DEALS, _MOST_DEALS)
    dealt = np.random.default_rng(0).permuted(np.tile(pooled, (deals, 1)), axis=1)
    drawn = stats.f_oneway(*np.split(dealt, ends[:-1], axis=1), equal_var=False, axis=1).statistic
    return (1 + (drawn >= statistic * (1 - _ROUNDING)).sum()) / (1 + np.isfinite(drawn).sum())
