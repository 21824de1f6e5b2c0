"""What each speaker's dynamics would be if their words came in any order."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Literal, get_args

import numpy as np
import pandas as pd

from emodyn_core.dynamics.arcs import make_arcs
from emodyn_core.dynamics.series import Series
from emodyn_core.dynamics.summary import summarise
from emodyn_core.dynamics.trajectories import Method, Trajectories, trace
from emodyn_core.errors import EmodynError, require_choice
from emodyn_core.progress import report_progress
from emodyn_core.runs import Runs, ratio

Shuffle = Literal["words", "utterances"]
MOST_SHUFFLES = 100_000
UNTESTED = ("lexicon_words", "steps", "mean", "home_low", "home_high")
_SCORES_AT_ONCE = 100_000  # Small enough to stay in the processor's cache.
_EQUAL = 1e-9


@dataclass(frozen=True)
class Chance:
    shuffles: int = 0
    shuffle: Shuffle = "words"
    seed: int = 0

    def __post_init__(self) -> None:
        require_choice("unit to shuffle", self.shuffle, get_args(Shuffle))
        if not (isinstance(self.shuffles, Integral) and 0 <= self.shuffles <= MOST_SHUFFLES):
            raise EmodynError(f"The shuffles must be a whole number from 0 to {MOST_SHUFFLES:,}.")
        if not (isinstance(self.seed, Integral) and self.seed >= 0):
            raise EmodynError("The seed must be a whole number, 0 or more.")


@dataclass(frozen=True, eq=False)
class ShuffleTask:
    """All that shuffling needs, and little enough to send to another process."""

    series: Series
    method: Method
    chance: Chance
    speakers: np.ndarray
    keys: list[int]  # From each speaker's name, so that their shuffles depend on nobody else.
    observed: dict[str, np.ndarray]

    @classmethod
    def of(cls, paths: Trajectories, names: Sequence[str], chance: Chance) -> "ShuffleTask":
        speakers = paths.speakers
        return cls(
            series=replace(paths.series, matches=None, position=None),
            method=paths.method,
            chance=chance,
            speakers=speakers,
            keys=[_key(names[speaker]) for speaker in speakers],
            observed={m: values for m, values in summarise(paths).items() if m not in UNTESTED},
        )


def baselines(tasks: Sequence[ShuffleTask]) -> pd.DataFrame:
    """A row per arc, with each metric's `_chance`, `_chance_low`, `_chance_high` and `_p`."""
    sizes = [
        task.series.speakers.lengths[task.speakers].sum() * task.chance.shuffles for task in tasks
    ]
    done, blocks = 0, []
    for task in tasks:
        for arcs in _batches(task):
            rounds = []
            for scores, metrics in _shuffled_metrics(task, arcs):
                rounds.append(metrics)
                report_progress((done := done + scores) / sum(sizes))
            blocks.append(_judge_all(task, arcs, np.concatenate(rounds, axis=2)))
    columns = [name for metric in tasks[0].observed for name in _columns(metric)]
    return pd.DataFrame(np.vstack([np.empty((0, len(columns))), *blocks]), columns=columns)


def chance_band(paths: Trajectories, names: Sequence[str], arc: int, chance: Chance) -> np.ndarray:
    """Where 95% of the steps of a speaker's shuffled arcs lie."""
    speaker = paths.speakers[arc]
    shuffler = _Shuffler.of(paths.series, speaker, _key(names[speaker]), chance)
    copies = max(1, _SCORES_AT_ONCE // shuffler.values.shape[1])
    scores, _ = shuffler.draw(copies)
    each = Runs(np.full(copies, shuffler.values.shape[1]))
    arcs = make_arcs(scores, each, np.arange(copies), paths.method.window)
    return np.quantile(arcs.values[0], [0.025, 0.975])


@dataclass(frozen=True, eq=False)
class _Shuffler:
    values: np.ndarray
    utterances: Runs
    random: np.random.Generator
    unit: Shuffle

    @classmethod
    def of(cls, series: Series, speaker: int, key: int, chance: Chance) -> "_Shuffler":
        span, random = series.speakers.span(speaker), np.random.default_rng([chance.seed, key])
        return cls(
            series.values[:, span], Runs.of(series.utterances.ids[span]), random, chance.shuffle
        )

    def draw(self, copies: int) -> tuple[np.ndarray, np.ndarray]:
        """Shuffled copies end to end: their scores, and their utterances' lengths."""
        count = self.values.shape[1] if self.unit == "words" else len(self.utterances)
        order = self.random.permuted(np.tile(np.arange(count), (copies, 1)), axis=1).ravel()
        if self.unit == "words":
            return self.values.take(order, axis=1), np.tile(self.utterances.lengths, copies)
        moved = Runs(self.utterances.lengths[order])
        picks = moved.count_from(self.utterances.starts[order])
        return self.values.take(picks, axis=1), moved.lengths


def _key(name: str) -> int:
    return zlib.crc32(name.encode())


def _batches(task: ShuffleTask) -> list[np.ndarray]:
    """Short speakers go together, so that no round is too small to be worth its overhead."""
    total = np.cumsum(task.series.speakers.lengths[task.speakers])
    batches = Runs.of(total // (_SCORES_AT_ONCE // 10))
    return [np.arange(start, end) for start, end in zip(batches.starts, batches.ends, strict=True)]


def _shuffled_metrics(task: ShuffleTask, arcs: np.ndarray) -> Iterator[tuple[int, np.ndarray]]:
    """For each round, how many scores it took, and metrics × arcs × copies."""
    shufflers = [
        _Shuffler.of(task.series, task.speakers[arc], task.keys[arc], task.chance) for arc in arcs
    ]
    lengths = task.series.speakers.lengths[task.speakers[arcs]]
    at_once = max(1, _SCORES_AT_ONCE // lengths.sum())
    for done in range(0, task.chance.shuffles, at_once):
        copies = min(at_once, task.chance.shuffles - done)
        scores, utterances = (
            np.hstack(parts) for parts in zip(*(s.draw(copies) for s in shufflers), strict=True)
        )
        paths = trace(
            Series(task.series.dimensions, scores, Runs(utterances), Runs(lengths.repeat(copies))),
            task.method,
        )
        summary = summarise(paths)
        metrics = np.full((len(task.observed), len(arcs) * copies), np.nan)
        metrics[:, paths.speakers] = [summary[name] for name in task.observed]
        yield scores.shape[1], metrics.reshape(-1, len(arcs), copies)


def _judge_all(task: ShuffleTask, arcs: np.ndarray, drawn: np.ndarray) -> np.ndarray:
    metrics = zip(task.observed.items(), drawn, strict=True)
    return np.hstack([_judge(metric, seen[arcs], own) for (metric, seen), own in metrics])


def _judge(metric: str, observed: np.ndarray, drawn: np.ndarray) -> np.ndarray:
    """A one-sided test among the shuffles that have the metric.

    A tie counts in full against a count. Elsewhere it counts half, or a short speaker's few
    possible values would make the test too timid.
    """
    defined = (~np.isnan(drawn)).sum(axis=1)
    gap, slack = drawn - observed[:, None], _EQUAL * np.abs(observed[:, None])
    above, tied = (gap > slack).sum(axis=1), (np.abs(gap) <= slack).sum(axis=1)
    weight = np.where(metric.endswith("displacements") | (tied == defined), 1, 0.5)
    p = np.where(
        np.isnan(observed) | (defined == 0), np.nan, (1 + above + weight * tied) / (1 + defined)
    )
    ranks = np.rint(np.outer(np.maximum(defined - 1, 0), [0.025, 0.975])).astype(int)
    low, high = np.take_along_axis(np.sort(drawn, axis=1), ranks, axis=1).T
    return np.c_[ratio(np.nansum(drawn, axis=1), defined), low, high, p]


def _columns(metric: str) -> list[str]:
    return [f"{metric}_{end}" for end in ("chance", "chance_low", "chance_high", "p")]
