"""Tests and effect sizes between groups, where each speaker is one case.

`values` has a row per speaker and a column per group, with NaN where they are not in it.
"""

import warnings
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

_Z = stats.norm.ppf(0.975)
COLUMNS = [
    "test",
    "first",
    "second",
    "first_speakers",
    "second_speakers",
    "difference",
    "ci_low",
    "ci_high",
]
COLUMNS += ["effect_size", "effect_low", "effect_high", "statistic", "df", "p", "p_corrected"]


def group_tests(values: pd.DataFrame) -> pd.DataFrame:
    """Welch's ANOVA for three groups or more, then each pair, with Holm's correction.

    Speakers who are in both of two groups are compared with themselves, and the rest apart.
    """
    rows = []
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", RuntimeWarning)  # Equal values have no test: NaN.
        for first, second in combinations(values.columns, 2):
            a, b = values[first], values[second]
            both = a.notna() & b.notna()
            found = [_paired(a[both], b[both]), _welch(a[~both].dropna(), b[~both].dropna())]
            rows += [{"first": first, "second": second, **row} for row in found if row]
        table = pd.DataFrame(rows, columns=COLUMNS)
        table["p_corrected"] = holm(table["p"].to_numpy(dtype=float))
        overall = _anova(values)
    return pd.DataFrame([*overall, *table.to_dict("records")], columns=COLUMNS)


def holm(p: np.ndarray) -> np.ndarray:
    order = np.argsort(p)
    corrected = np.empty(len(p))
    steps = np.isfinite(p).sum() - np.arange(len(p))
    corrected[order] = np.minimum(np.maximum.accumulate(p[order] * steps), 1)
    return corrected


def _welch(a: pd.Series, b: pd.Series) -> dict[str, Any] | None:
    if min(len(a), len(b)) < 2:
        return None
    spread = (a.var() + b.var()) / 2
    shares = np.array([a.var(), b.var()]) / spread
    freedom = np.array([len(a), len(b)]) - 1
    errors = ((shares**2 / freedom).sum() / 8, (shares / freedom).sum())
    return _row("Welch", a, b, stats.ttest_ind(b, a, equal_var=False), errors)


def _paired(a: pd.Series, b: pd.Series) -> dict[str, Any] | None:
    if len(a) < 2:
        return None
    spread, freedom = (a.var() + b.var()) / 2, len(a) - 1
    wobble = (a.var() ** 2 + b.var() ** 2 + 2 * a.cov(b) ** 2) / (8 * freedom * spread**2)
    return _row("paired", a, b, stats.ttest_rel(b, a), (wobble, (b - a).var() / (freedom * spread)))


def _row(
    name: str, a: pd.Series, b: pd.Series, test: Any, errors: tuple[float, float]
) -> dict[str, Any]:
    """The effect size is the difference in average standard deviations, with Bonett's (2008) interval."""
    difference = b.mean() - a.mean()
    effect = difference / np.sqrt((a.var() + b.var()) / 2)
    reach = _Z * np.sqrt(effect**2 * errors[0] + errors[1])
    is_testable = np.isfinite(test.statistic) and np.isfinite(effect)
    figures = (
        *test.confidence_interval(),
        effect,
        effect - reach,
        effect + reach,
        test.statistic,
        test.df,
        test.pvalue,
    )
    tested = dict(zip(COLUMNS[6:], figures, strict=False)) if is_testable else {}
    return {
        "test": name,
        "first_speakers": len(a),
        "second_speakers": len(b),
        "difference": difference,
        **tested,
    }


def _anova(values: pd.DataFrame) -> list[dict[str, Any]]:
    """On the speakers who are in one group only."""
    apart = values[values.count(axis=1) == 1]
    samples = [column.dropna() for _, column in apart.items() if column.count() >= 2]
    if len(samples) < 3:
        return []
    test = stats.f_oneway(*samples, equal_var=False)
    figures = {
        "statistic": test.statistic,
        "df": len(samples) - 1,
        "p": test.pvalue,
        "p_corrected": test.pvalue,
    }
    return [{"test": "Welch ANOVA", "first_speakers": sum(map(len, samples)), **figures}]
