"""Each speaker's metrics."""

import numpy as np

from emodyn_core.dynamics.arcs import Arcs
from emodyn_core.dynamics.home import Bands
from emodyn_core.dynamics.trajectories import Trajectories
from emodyn_core.runs import ratio

METRICS = {
    "lexicon_words": "How many scores the arc is made from: words, or scored utterances.",
    "steps": "How many points the arc has: one for each position of the window.",
    "mean": "The arc's average: the speaker's typical level. The first and last scores fall in "
    "fewer windows, so they weigh less than in a plain mean.",
    "variability": "The arc's standard deviation: how widely it ranges.",
    "rmssd": "The typical change from one step to the next (root mean square).",
    "home_low": "The lower edge of the home base, where the arc usually is.",
    "home_high": "The upper edge of the home base.",
    "home_share": "The share of steps inside the home base.",
    "displacements": "How often the arc leaves the home base for long enough to count. "
    "Grows with the amount of text.",
    "low_displacements": "How often it drops below the home base.",
    "high_displacements": "How often it climbs above the home base.",
    "peak_distance": "How far from the home base a displacement gets, on average.",
    "displacement_length": "How many steps a displacement lasts, on average.",
    "rise_rate": "How fast the arc moves from the home base to a peak, per step.",
    "low_rise_rate": "The rise rate of displacements below the home base.",
    "high_rise_rate": "The rise rate of displacements above the home base.",
    "recovery_rate": "How fast the arc returns from a peak to the home base, per step.",
    "low_recovery_rate": "The recovery rate of displacements below the home base.",
    "high_recovery_rate": "The recovery rate of displacements above the home base.",
}


def summarise(paths: Trajectories) -> dict[str, np.ndarray]:
    """The metrics that apply, in the order of `METRICS`, with a value per arc."""
    speakers = paths.arcs.speakers
    mean = speakers.mean(paths.arcs.values)
    metrics = {
        "lexicon_words": paths.series.speakers.lengths[paths.speakers],
        "steps": speakers.lengths,
        "home_share": speakers.mean(paths.offsets == 0),
        **_spread(paths.arcs, mean),
        **_displacement_metrics(paths),
    }
    if isinstance(paths.home, Bands):
        metrics |= {"mean": mean[0], "home_low": paths.home.low, "home_high": paths.home.high}
    return {name: metrics[name] for name in METRICS if name in metrics}


def _spread(arcs: Arcs, mean: np.ndarray) -> dict[str, np.ndarray]:
    speakers = arcs.speakers
    change = np.diff(arcs.values, prepend=0)
    change[:, speakers.starts] = 0

    def root_mean_square(differences: np.ndarray) -> np.ndarray:
        size = np.sqrt(speakers.sum(differences**2) / (speakers.lengths - 1))
        return (size * (size > arcs.noise)).mean(axis=0)

    return {
        "variability": root_mean_square(arcs.values - speakers.spread(mean)),
        "rmssd": root_mean_square(change),
    }


def _displacement_metrics(paths: Trajectories) -> dict[str, np.ndarray]:
    """`standard` counts each long displacement once. `ted` weighs each by its steps."""
    found, long, ted = paths.displacements, paths.is_long, paths.method.convention == "ted"

    def total(values: np.ndarray) -> np.ndarray:
        return np.bincount(found.speaker, values, minlength=len(paths.speakers))

    def average(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
        return ratio(total(np.where(weights, values * weights, 0)), total(weights))

    metrics = {
        "displacement_length": average(found.length, long * found.length if ted else long),
        "peak_distance": total(found.distance * found.length) / paths.arcs.speakers.lengths
        if ted
        else average(found.distance, long),
    }
    sides = {"": np.ones_like(long)}
    if isinstance(paths.home, Bands):
        sides |= {"low_": ~found.is_high, "high_": found.is_high}
    for side, on_side in sides.items():
        metrics[f"{side}displacements"] = total(on_side & (long | ted)).astype(np.int64)
        for phase, steps, cut_off in [
            ("rise", found.rise_steps, found.at_start),
            ("recovery", found.recovery_steps, found.at_end),
        ]:
            weights = (long & on_side) * (steps if ted else (steps > 0) & ~cut_off)
            metrics[f"{side}{phase}_rate"] = average(ratio(found.distance, steps), weights)
    return metrics
