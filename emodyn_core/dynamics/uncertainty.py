"""95% intervals for a speaker's mean and variability, from blocks of their text.

Steps overlap and moods last, so the error is judged from how far whole blocks differ. A speaker
with too few blocks gets no interval, since it would cover the truth too seldom.
"""

import numpy as np
from scipy.special import gammaincinv, stdtrit

from emodyn_core.dynamics.trajectories import Trajectories

COLUMNS = ("mean_low", "mean_high", "variability_low", "variability_high")
_FEWEST_BLOCKS, _MOST_BLOCKS, _SHORTEST_BLOCK = 4, 20, 50
_MEMORIES_PER_BLOCK, _FEWEST_MEMORIES_PER_BLOCK = 60, 15
_FEWEST_WINDOWS = 10
_FEWEST_TELLING_SCORES = 15  # A rare emotion's few hits are too lopsided for these intervals.
# A short text can miss a slow mood altogether. So the mean's interval is a little wider than its
# blocks suggest, and variability's reaches further up than down. Both were set by simulation.
_UNSEEN_MOOD = 50
_LOPSIDED_TAILS = (0.954, 0.004)


def speaker_intervals(paths: Trajectories) -> dict[str, np.ndarray]:
    """A value per arc, NaN where none can be given. A joint analysis has none."""
    series, arcs = paths.series, paths.arcs
    if len(series.dimensions) > 1:
        return {}
    ends = np.full((len(paths.speakers), 4), np.nan)
    is_long = series.speakers.lengths[paths.speakers] >= _FEWEST_BLOCKS * _SHORTEST_BLOCK
    for arc in np.flatnonzero(is_long).tolist():
        scores = series.values[0, series.speakers.span(paths.speakers[arc])]
        ends[arc] = _intervals(scores, arcs.values[0, arcs.speakers.span(arc)], paths.method.window)
    return dict(zip(COLUMNS, ends.T, strict=True))


def _intervals(scores: np.ndarray, arc: np.ndarray, window: int) -> list[float]:
    squares = (scores - scores.mean()) ** 2
    if np.ptp(scores) == 0 or squares.sum() ** 2 < _FEWEST_TELLING_SCORES * (squares**2).sum():
        return [np.nan] * 4
    memory = _memory(scores)
    longest = max(_SHORTEST_BLOCK, _MEMORIES_PER_BLOCK * memory)
    blocks = int(np.clip(len(scores) // longest, _FEWEST_BLOCKS, _MOST_BLOCKS))
    if len(scores) < blocks * max(_SHORTEST_BLOCK, _FEWEST_MEMORIES_PER_BLOCK * memory):
        return [np.nan] * 4
    error = _squared_error(scores, blocks) * _cost_of_the_ends(len(scores), window)
    unseen = 1 + _UNSEEN_MOOD * min(memory, 2) / len(scores)
    reach = stdtrit(blocks - 1, 0.975) * np.sqrt(error * unseen)
    kurtosis = (squares**2).mean() / squares.mean() ** 2 - 3
    spread = _variability(arc, window, memory, kurtosis, error)
    return [arc.mean() - reach, arc.mean() + reach, *spread]


def _cost_of_the_ends(count: int, window: int) -> float:
    """The arc's mean gives less weight to the first and last scores, and so is less certain."""
    steps, places = count - window + 1, np.arange(1, count + 1)
    windows = np.minimum(np.minimum(places, places[::-1]), min(window, steps))
    return count * ((windows / (window * steps)) ** 2).sum()


def _variability(
    arc: np.ndarray, window: int, memory: float, kurtosis: float, mean_error: float
) -> list[float]:
    """A χ² interval. Its degrees of freedom are the fewer of what overlap and blocks allow."""
    squares = (arc - arc.mean()) ** 2
    if len(arc) + window - 1 < _FEWEST_WINDOWS * window or not squares.mean() > 1e-20:
        return [np.nan] * 2
    overlap = (2 * window**2 + 1) / (3 * window)  # The steps that are worth one degree.
    by_overlap = len(arc) / max(overlap + kurtosis / 2 + window / 5 * np.log(memory), 0.1)
    blocks = int(np.clip(len(arc) / (3 * window + 20 * memory), 4, 30))
    freedom = min(by_overlap, 2 * squares.mean() ** 2 / _squared_error(squares, blocks))
    quantiles = 2 * gammaincinv(freedom / 2, _LOPSIDED_TAILS)
    return list(np.sqrt((squares.mean() + mean_error) * freedom / quantiles))


def _memory(scores: np.ndarray) -> float:
    """About how many neighbouring scores move as one: 1 for independent words."""
    stretch = max(min(len(scores) // 20, 200), 1)
    sums = np.convolve(scores - scores.mean(), np.ones(stretch), "valid")
    return max((sums**2).mean() / (stretch * scores.var()), 1)


def _squared_error(values: np.ndarray, blocks: int) -> float:
    """Of the values' mean, by the jackknife that leaves out one block at a time."""
    edges = np.linspace(0, len(values), blocks + 1).astype(int)
    means = np.add.reduceat(values, edges[:-1]) / np.diff(edges)
    return max(means.var(ddof=1) / blocks, 1e-300)
