"""The home base: where an arc usually is. A band in one dimension, an ellipse in two."""

from dataclasses import dataclass

import numpy as np
from scipy.special import stdtrit

from emodyn_core.dynamics.arcs import Arcs
from emodyn_core.runs import Runs

_FIRST_ONE_IN, _FIRST_AT_LEAST = 10, 5
_THINNEST_ELLIPSE = 1e-6  # Minor ÷ major axis. Anything thinner is a line blurred by rounding.


@dataclass(frozen=True, eq=False)
class Bands:
    """Each speaker's mean ∓ t × s, with s the population standard deviation."""

    low: np.ndarray
    high: np.ndarray

    @classmethod
    def fit(cls, values: np.ndarray, speakers: Runs, level: float) -> "Bands":
        mean = speakers.mean(values[0])
        deviation = np.sqrt(speakers.mean((values[0] - speakers.spread(mean)) ** 2))
        steps, which = np.unique(speakers.lengths, return_inverse=True)
        reach = stdtrit(steps - 1, (1 + level) / 2)[which] * deviation
        return cls(mean - reach, mean + reach)

    def offsets(self, arcs: Arcs) -> np.ndarray:
        """How far each step lies above (+) or below (−) the band; 0 inside it."""
        spread = arcs.speakers.spread
        return arcs.values[0] - np.clip(arcs.values[0], spread(self.low), spread(self.high))


@dataclass(frozen=True, eq=False)
class Ellipses:
    """Each speaker's covariance ellipse at the χ² quantile of the level."""

    centre: np.ndarray  # 2 × speakers.
    major: np.ndarray
    minor: np.ndarray
    angle: np.ndarray  # Of the major axis, in radians.

    @classmethod
    def fit(cls, values: np.ndarray, speakers: Runs, level: float) -> "Ellipses":
        centre = speakers.mean(values)
        x, y = values - speakers.spread(centre)
        xx, yy, xy = (speakers.sum(p) / (speakers.lengths - 1) for p in (x * x, y * y, x * y))
        middle, half_gap = (xx + yy) / 2, np.hypot((xx - yy) / 2, xy)
        quantile = -2 * np.log1p(-level)  # χ² with 2 degrees of freedom.
        major, minor = np.sqrt(quantile * np.maximum([middle + half_gap, middle - half_gap], 0))
        return cls(centre, major, minor, np.arctan2(2 * xy, xx - yy) / 2)

    def has_area(self, noise: np.ndarray) -> np.ndarray:
        return self.minor > np.maximum(_THINNEST_ELLIPSE * self.major, noise)

    def offsets(self, arcs: Arcs) -> np.ndarray:
        """The Euclidean distance from each step to the ellipse; 0 inside it."""
        spread = arcs.speakers.spread
        x, y = arcs.values - spread(self.centre)
        cos, sin = spread(np.cos(self.angle)), spread(np.sin(self.angle))
        point = np.abs([x * cos + y * sin, y * cos - x * sin])
        axes = spread(np.array([self.major, self.minor]))
        outside = np.flatnonzero(((point / axes) ** 2).sum(axis=0) > 1)
        distance = np.zeros(len(x))
        distance[outside] = _distance(point.take(outside, axis=1), axes.take(outside, axis=1))
        return distance

    def outline(self, speaker: int, points: int = 120) -> np.ndarray:
        turn = np.linspace(0, 2 * np.pi, points)
        upright = self.major[speaker] * np.cos(turn) + 1j * self.minor[speaker] * np.sin(turn)
        turned = upright * np.exp(1j * self.angle[speaker])
        return self.centre[:, [speaker]] + [turned.real, turned.imag]


def first_steps(utterance: np.ndarray, speakers: Runs) -> np.ndarray:
    """Mark the steps in the first tenth of each speaker's utterances that have a step."""
    number = Runs.of(utterance).ids
    number = number - speakers.spread(number[speakers.starts])
    utterances = number[speakers.ends - 1] + 1
    return number < speakers.spread(np.maximum(-(-utterances // _FIRST_ONE_IN), _FIRST_AT_LEAST))


def _distance(point: np.ndarray, axes: np.ndarray) -> np.ndarray:
    """From points outside upright ellipses to those ellipses.

    The nearest point is a²p / (t + a²) on each axis, where t solves Σ (ap / (t + a²))² = 1.
    That sum is convex and falling, so Newton's method climbs to t without overshooting.
    """
    reach, squares = axes * point, axes**2
    t = np.maximum((reach - squares).max(axis=0), 0)
    for _ in range(100):
        terms = (reach / (t + squares)) ** 2
        excess = terms.sum(axis=0) - 1
        unsettled = excess > 1e-14
        if not unsettled.any():
            break
        t += unsettled * excess / (2 * (terms / (t + squares)).sum(axis=0))
    return np.hypot(*(t * point / (t + squares)))
