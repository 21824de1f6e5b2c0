"""The arc: a rolling mean of each speaker's scores."""

from dataclasses import dataclass

import numpy as np

from emodyn_core.runs import Runs

# Relative to a speaker's largest score: far above rounding error, far below a real difference.
_NOISE = 1e-11


@dataclass(frozen=True, eq=False)
class Arcs:
    """The steps of several speakers' arcs, end to end."""

    values: np.ndarray  # Dimensions × steps.
    last_score: np.ndarray  # For each step, the position of its window's last score.
    speakers: Runs
    noise: np.ndarray  # For each speaker, the size below which a difference is rounding error.


def make_arcs(scores: np.ndarray, speakers: Runs, chosen: np.ndarray, window: int) -> Arcs:
    """The arcs of the chosen speakers, each of whom has at least `window` scores."""
    steps = Runs(speakers.lengths[chosen] - window + 1)
    first_score = steps.count_from(speakers.starts[chosen])
    values = window_sums(scores, window).take(first_score, axis=-1) / window
    noise = _NOISE * speakers.max(np.abs(scores)).max(axis=0)[chosen]
    return Arcs(values, first_score + (window - 1), steps, noise)


def window_sums(scores: np.ndarray, window: int) -> np.ndarray:
    """The sum of each window, built from sums of 1, 2, 4, … scores.

    A running total would be simpler, but would carry one speaker's rounding error into the next.
    """
    count = max(scores.shape[-1] - window + 1, 0)
    total = np.zeros((*scores.shape[:-1], count))
    blocks, width, covered = scores, 1, 0
    while True:
        if window & width:
            total += blocks[..., covered : covered + count]
            covered += width
        if covered == window:
            return total
        blocks, width = blocks[..., :-width] + blocks[..., width:], width * 2
