"""From scores to arcs, home bases and displacements, for all speakers at once."""

from dataclasses import dataclass
from numbers import Integral, Real
from typing import Literal, get_args

import numpy as np

from emodyn_core.dynamics.arcs import Arcs, make_arcs
from emodyn_core.dynamics.displacements import Displacements, find_displacements
from emodyn_core.dynamics.home import Bands, Ellipses, first_steps
from emodyn_core.dynamics.series import Series
from emodyn_core.errors import EmodynError, require_choice
from emodyn_core.runs import Runs

HomeBase = Literal["all", "first"]
Convention = Literal["standard", "ted"]
MIN_WORDS = 50
LARGEST_SETTING = 1_000_000


@dataclass(frozen=True)
class Method:
    """How scores become dynamics."""

    window: int = 20
    level: float = 0.68
    min_words: int | None = None
    min_length: int = 3
    home_base: HomeBase = "all"
    convention: Convention = "standard"

    def __post_init__(self) -> None:
        require_choice("home base", self.home_base, get_args(HomeBase))
        require_choice("convention", self.convention, get_args(Convention))
        if not (isinstance(self.level, Real) and 0 < self.level < 1):
            raise EmodynError(
                f"The level must lie between 0 and 1, such as 0.68, not {self.level}."
            )
        for name, value, least in [
            ("window", self.window, 1),
            ("least number of words", self.min_words or 0, 0),
            ("least displacement length", self.min_length, 0),
        ]:
            if not (isinstance(value, Integral) and least <= value <= LARGEST_SETTING):
                raise EmodynError(
                    f"The {name} must be a whole number from {least} to {LARGEST_SETTING:,}, "
                    f"not {value}."
                )

    def scores_needed(self, series: Series) -> int:
        """At least `min_words`, and enough for two steps, or three in two dimensions."""
        default = 0 if series.matches is None else MIN_WORDS
        wanted = default if self.min_words is None else self.min_words
        return max(wanted, self.window + len(series.dimensions))


@dataclass(frozen=True, eq=False)
class Trajectories:
    """The dynamics of every speaker who has any, on one dimension or one pair."""

    series: Series
    method: Method
    speakers: np.ndarray  # The position in the corpus of each arc's speaker.
    arcs: Arcs
    home: Bands | Ellipses
    offsets: np.ndarray  # Each step's signed distance from the home base; 0 inside.
    displacements: Displacements

    @property
    def by_size(self) -> np.ndarray:
        """The arcs, the longest first."""
        return np.argsort(-self.arcs.speakers.lengths, kind="stable")

    @property
    def is_long(self) -> np.ndarray:
        return self.displacements.length >= self.method.min_length

    def utterance(self, steps: np.ndarray | slice = slice(None)) -> np.ndarray:
        """The utterance in which each step's window ends."""
        return self.series.utterances.ids[self.arcs.last_score[steps]]


def trace(series: Series, method: Method) -> Trajectories:
    """Follow each speaker with enough scores."""
    speakers = np.flatnonzero(series.speakers.lengths >= method.scores_needed(series))
    arcs, home = _arcs_and_home(series, method, speakers)
    if isinstance(home, Ellipses) and not (sound := home.has_area(arcs.noise)).all():
        speakers = speakers[sound]
        arcs, home = _arcs_and_home(series, method, speakers)
    offsets = home.offsets(arcs)
    offsets *= np.abs(offsets) > arcs.speakers.spread(arcs.noise)
    displacements = find_displacements(offsets, arcs.speakers)
    return Trajectories(series, method, speakers, arcs, home, offsets, displacements)


def _arcs_and_home(
    series: Series, method: Method, speakers: np.ndarray
) -> tuple[Arcs, Bands | Ellipses]:
    arcs = make_arcs(series.values, series.speakers, speakers, method.window)
    values, runs = arcs.values, arcs.speakers
    if method.home_base == "first":
        early = first_steps(series.utterances.ids[arcs.last_score], runs)
        values, runs = values[:, early], Runs(runs.sum(early))
    shape = Bands if len(series.dimensions) == 1 else Ellipses
    return arcs, shape.fit(values, runs, method.level)
