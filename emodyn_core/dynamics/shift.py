"""Word shifts: which words make one stretch of arc differ from another."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from emodyn_core.dynamics.arcs import window_sums
from emodyn_core.dynamics.trajectories import Trajectories
from emodyn_core.dynamics.ued import Dynamics, ued
from emodyn_core.errors import EmodynError, listing


def shift(
    frame: pd.DataFrame,
    *,
    of: str,
    against: str | None = None,
    displacement: int | None = None,
    **keywords: Any,
) -> "Shift":
    """A speaker against another or all others, or a displacement against their whole arc."""
    return Shift(ued(frame, **keywords), of, against, displacement)


@dataclass(frozen=True, eq=False, repr=False)
class Shift:
    dynamics: Dynamics
    of: str
    against: str | None = None
    displacement: int | None = None

    @cached_property
    def word_shift(self) -> pd.DataFrame:
        paths, arc = self.dynamics.only, self._arc(self.of)
        own = mean_of_arcs(paths, [arc])
        if self.displacement is not None:
            found, numbers = paths.displacements, np.flatnonzero(paths.displacements.speaker == arc)
            if self.against is not None or not 1 <= self.displacement <= len(numbers):
                raise EmodynError(
                    f"“{self.of}” has {len(numbers):,} displacements. "
                    "Choose one of them, and no other speaker."
                )
            which = numbers[self.displacement - 1]
            return word_shift(
                paths, own, mean_of_steps(paths, found.start[which], found.end[which])
            )
        others = (
            np.delete(np.arange(len(paths.speakers)), arc)
            if self.against is None
            else [self._arc(self.against)]
        )
        return word_shift(paths, mean_of_arcs(paths, others), own)

    @property
    def files(self) -> dict[str, pd.DataFrame]:
        return {"word_shift.csv": self.word_shift}

    @property
    def summary(self) -> str:
        words = self.word_shift
        difference, leading = words["contribution"].sum(), listing(words["word"][:5])
        return f"The difference is {difference:.3g}. The weightiest words are {leading}."

    @property
    def notes(self) -> list[str]:
        return self.dynamics.notes

    @property
    def keywords(self) -> dict[str, Any]:
        return self.dynamics.keywords | {
            "of": self.of,
            "against": self.against,
            "displacement": self.displacement,
        }

    def _arc(self, name: str) -> int:
        corpus = self.dynamics.corpus
        names = [corpus.speaker_names[speaker] for speaker in self.dynamics.only.speakers]
        found = [i for i, full in enumerate(names) if full == name]
        found = found or [i for i, full in enumerate(names) if full.endswith(f" · {name}")]
        if len(found) != 1:
            raise EmodynError(
                f"“{name}” is not one speaker with an arc. "
                f"Choose from {listing([names[i] for i in found] or names)}."
            )
        return found[0]


def mean_of_arcs(paths: Trajectories, arcs: Sequence[int] | np.ndarray) -> np.ndarray:
    """Each step's weight in the mean of these arcs' means."""
    if not len(arcs):
        raise EmodynError("A word shift needs a speaker with an arc on each side.")
    runs = paths.arcs.speakers
    return runs.spread(np.isin(np.arange(len(runs)), arcs) / (runs.lengths * len(arcs)))


def mean_of_steps(paths: Trajectories, first: int, last: int) -> np.ndarray:
    weights = np.zeros(len(paths.offsets))
    weights[first : last + 1] = 1 / (last - first + 1)
    return weights


def word_shift(paths: Trajectories, first: np.ndarray, second: np.ndarray) -> pd.DataFrame:
    """Each word's part in the second weighted mean of the steps minus the first.

    It is the change in the word's share, times its score's distance from the first mean. The
    parts add up to the difference (Dodds and others 2011).
    """
    series = paths.series
    if series.matches is None or series.position is None or len(series.dimensions) > 1:
        raise EmodynError("A word shift needs a lexicon, and one dimension of it.")
    term, used = pd.factorize(series.matches.ids[series.position])
    score = np.empty(len(used))
    score[term] = series.values[0]
    shares = {
        name: np.bincount(term, _score_weights(paths, w), len(used))
        for name, w in [("first_share", first), ("second_share", second)]
    }
    words = pd.DataFrame(
        {"word": series.matches.terms.take(used).to_pandas(), "score": score, **shares}
    )
    words = words.groupby(["word", "score"], as_index=False).sum()
    words = words[words["first_share"] + words["second_share"] > 1e-13]
    more, higher = (
        words["second_share"] - words["first_share"],
        words["score"] - first @ paths.arcs.values[0],
    )
    words["kind"] = np.char.add(
        np.where(more > 0, "more of a ", "less of a "),
        np.where(higher > 0, "high word", "low word"),
    )
    words["contribution"] = more * higher
    return words.sort_values(
        "contribution", key=abs, ascending=False, kind="stable", ignore_index=True
    )


def _score_weights(paths: Trajectories, step_weights: np.ndarray) -> np.ndarray:
    """Share each step's weight among the scores of its window."""
    window, count = paths.method.window, paths.series.values.shape[1]
    at_last = np.bincount(paths.arcs.last_score, step_weights, count)
    return window_sums(np.pad(at_last, (0, window - 1)), window) / window
