"""Whether a metric tells this corpus's speakers apart, and how it moves with the settings."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from emodyn_core.dynamics.summary import summarise
from emodyn_core.dynamics.trajectories import Trajectories, trace
from emodyn_core.intervals import Correlation, correlation
from emodyn_core.runs import Runs

FEWEST_SPEAKERS = 10
_NOT_FINDINGS = ["lexicon_words", "steps", "home_low", "home_high"]
_FOLLOWS_LENGTH, _RELIABLE, _WEAK = 0.5, 0.7, 0.4


def metrics_of(paths: Trajectories) -> pd.DataFrame:
    """The metrics that could be findings, indexed by speaker."""
    return pd.DataFrame(summarise(paths), paths.speakers).drop(
        columns=_NOT_FINDINGS, errors="ignore"
    )


def reliability_table(paths: Trajectories) -> pd.DataFrame:
    """Rank correlations across speakers: first half with second half, and whole with length."""
    lengths = paths.series.speakers.lengths
    halves = Runs(np.c_[lengths // 2, lengths - lengths // 2].ravel())
    cut = metrics_of(trace(paths.series.recut(np.arange(lengths.sum()), halves), paths.method))
    first, second = (cut.reindex(2 * paths.speakers + half) for half in (0, 1))
    rows = []
    for metric, whole in metrics_of(paths).items():
        split = correlation(first[metric], second[metric])
        length = correlation(whole, lengths[paths.speakers])
        rows.append((metric, *split, length.r, _verdict(split, length)))
    columns = ["speakers", "split_half", "ci_low", "ci_high", "length_correlation"]
    return pd.DataFrame(rows, columns=["metric", *columns, "verdict"])


def sensitivity_table(
    paths: Trajectories, variants: Mapping[tuple[str, str], Trajectories]
) -> pd.DataFrame:
    """Each metric's median under each variant, and how well that keeps the speakers' ranking."""
    usual, rows = metrics_of(paths), []
    for (varied, setting), other in variants.items():
        changed = metrics_of(other)
        for metric, values in changed.items():
            ranking = correlation(usual[metric], values.reindex(usual.index))
            rows.append(
                (metric, varied, setting, values.count(), values.dropna().median(), ranking.r)
            )
    return pd.DataFrame(
        rows, columns=["metric", "varied", "setting", "speakers", "median", "rank_correlation"]
    )


def _verdict(split: Correlation, length: Correlation) -> str:
    """Among many metrics and few speakers, some agree by luck. So the interval must concur."""
    if length.n >= FEWEST_SPEAKERS and abs(length.r) >= _FOLLOWS_LENGTH:
        return "Follows text length. Hold length equal before comparing speakers."
    if split.n < FEWEST_SPEAKERS or np.isnan(split.r):
        return "Too few speakers with enough text to tell."
    whole, low, high = (2 * r / (1 + r) if r > 0 else 0 for r in split[1:])  # Spearman–Brown.
    if whole >= _RELIABLE and low >= _WEAK:
        return "Reliable. It tells these speakers apart."
    if _WEAK <= whole < _RELIABLE and low > 0:
        return "Weak. Use it for groups, not for single speakers."
    if whole < _WEAK and high < _RELIABLE:
        return "Mostly noise. The two halves of a speaker’s text barely agree."
    return "Unclear. It takes more speakers to be sure."
