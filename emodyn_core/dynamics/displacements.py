"""Displacements: the longest runs of steps on one side of the home base."""

from dataclasses import dataclass

import numpy as np

from emodyn_core.runs import Runs

PEAK_TOLERANCE = 1e-9


@dataclass(frozen=True, eq=False)
class Displacements:
    """One value per displacement. `start` and `peak` are positions among all the arcs' steps."""

    speaker: np.ndarray
    start: np.ndarray
    length: np.ndarray
    peak: np.ndarray
    distance: np.ndarray
    is_high: np.ndarray
    at_start: np.ndarray
    at_end: np.ndarray

    @property
    def end(self) -> np.ndarray:
        return self.start + self.length - 1

    @property
    def rise_steps(self) -> np.ndarray:
        return self.peak - self.start

    @property
    def recovery_steps(self) -> np.ndarray:
        return self.end - self.peak


def find_displacements(offsets: np.ndarray, speakers: Runs) -> Displacements:
    """Cut the steps outside the home base into runs. `offsets` is signed, and 0 inside."""
    steps = np.flatnonzero(offsets != 0)
    speaker, away = speakers.ids[steps], offsets[steps]
    runs = Runs.of(steps - np.arange(len(steps)), away > 0, speaker)
    distance = runs.max(np.abs(away))
    near_peak = np.flatnonzero(np.abs(away) >= runs.spread(distance - PEAK_TOLERANCE))
    start, owner = steps[runs.starts], speaker[runs.starts]
    return Displacements(
        speaker=owner,
        start=start,
        length=runs.lengths,
        peak=steps[near_peak[np.searchsorted(near_peak, runs.starts)]],
        distance=distance,
        is_high=away[runs.starts] > 0,
        at_start=start == speakers.starts[owner],
        at_end=start + runs.lengths == speakers.ends[owner],
    )
