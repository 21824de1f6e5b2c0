"""Utterance Emotion Dynamics, from a table to its results."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import Any

import pandas as pd

from emodyn_core.corpus import Aliases, Corpus, Names, as_names, make_corpus, resolve_layout
from emodyn_core.dynamics import frames
from emodyn_core.dynamics.chance import Chance, Shuffle, ShuffleTask, baselines
from emodyn_core.dynamics.series import Series, series_of_columns, series_of_words
from emodyn_core.dynamics.trajectories import Convention, HomeBase, Method, Trajectories, trace
from emodyn_core.dynamics.uncertainty import speaker_intervals
from emodyn_core.errors import EmodynError, listing
from emodyn_core.lexicons.diagnosis import diagnose
from emodyn_core.lexicons.lexicon import Lexicon, Part
from emodyn_core.lexicons.matching import Scoring, Unknown, match
from emodyn_core.lexicons.options import lexicon_keywords, resolve_lexicon, resolve_scoring
from emodyn_core.tables import Source
from emodyn_core.text.stopwords import StopWords
from emodyn_core.text.tokens import TokenRule


def ued(
    frame: pd.DataFrame,
    *,
    text: str | None = None,
    speaker: Names | None = None,
    time: str | None = None,
    day_first: bool | None = None,
    drop: Names = (),
    alias: Aliases = (),
    leave_out: str | None = None,
    score: Names = (),
    lexicon: Source | Lexicon = "vader",
    dimension: Names = (),
    joint: bool = False,
    tokens: TokenRule = "words",
    stopwords: StopWords = "default",
    exclude: Names = (),
    drop_neutral: bool = False,
    part: Part = "whole",
    unknown: Unknown | None = None,
    scale: tuple[float, float] | None = None,
    skip_negated: bool = False,
    window: int = 20,
    level: float = 0.68,
    min_words: int | None = None,
    min_length: int = 3,
    home_base: HomeBase = "all",
    convention: Convention = "standard",
    shuffles: int = 0,
    shuffle: Shuffle = "words",
    seed: int = 0,
    intervals: bool = False,
) -> "Dynamics":
    """Each speaker's emotion dynamics (Hipson and Mohammad 2021).

    The keywords are the command's flags. Columns left as None are guessed, and `speaker=[]` or
    `time=""` says that there is none. With `score`, columns of numbers replace the lexicon.
    """
    method = Method(window, level, min_words, min_length, home_base, convention)
    scoring = resolve_scoring(
        tokens, stopwords, exclude, drop_neutral, part, unknown, scale, skip_negated
    )
    checks = (Chance(shuffles, shuffle, seed), intervals)
    layout = resolve_layout(frame, text, speaker, time, score, day_first, drop, alias, leave_out)
    corpus = make_corpus(frame, layout)
    if layout.score:
        return Dynamics(corpus, None, layout.score, scoring, method, joint, *checks)
    wanted = as_names(dimension) or (("valence", "arousal") if joint else ())
    return Dynamics(corpus, *resolve_lexicon(lexicon, wanted), scoring, method, joint, *checks)


@dataclass(frozen=True, eq=False, repr=False)
class Dynamics:
    """The result tables, each worked out on first use, with a block of rows per dimension.

    Without a lexicon, the dimensions are the corpus's score columns.
    """

    corpus: Corpus
    lexicon: Lexicon | None
    dimensions: tuple[str, ...]
    scoring: Scoring
    method: Method
    joint: bool = False
    chance: Chance = field(default_factory=Chance)
    intervals: bool = False

    def __post_init__(self) -> None:
        if self.joint and len(self.dimensions) != 2:
            raise EmodynError(
                "A joint analysis needs exactly two dimensions, such as valence and arousal. "
                f"It was given {listing(self.dimensions)}."
            )

    @cached_property
    def trajectories(self) -> list[Trajectories]:
        groups = [self.dimensions] if self.joint else [(name,) for name in self.dimensions]
        return [trace(self._series(group), self.method) for group in groups]

    @property
    def only(self) -> Trajectories:
        """The trajectories, for an analysis that takes one dimension, or one pair, at a time."""
        if len(self.dimensions) > 1 and not self.joint:
            raise EmodynError(
                f"This takes one dimension. Choose one of {listing(self.dimensions)}."
            )
        return self.trajectories[0]

    @cached_property
    def metrics(self) -> pd.DataFrame:
        return self._stack(frames.speakers_table)

    @cached_property
    def speakers(self) -> pd.DataFrame:
        """With `intervals` or shuffles, their columns follow the metrics."""
        table = self.metrics
        if self.intervals:
            table = table.join(self._stack(lambda _, paths: pd.DataFrame(speaker_intervals(paths))))
        return table.join(self.baselines) if self.chance.shuffles else table

    @cached_property
    def baselines(self) -> pd.DataFrame:
        return baselines(self.shuffle_tasks(self.chance))

    def with_intervals(self) -> "Dynamics":
        checked = replace(self, intervals=True)
        vars(checked).update(trajectories=self.trajectories)
        return checked

    def with_baselines(self, chance: Chance, table: pd.DataFrame) -> "Dynamics":
        """This result, with the shuffles that another process has run."""
        checked = replace(self, chance=chance)
        vars(checked).update(trajectories=self.trajectories, baselines=table)
        return checked

    def shuffle_tasks(self, chance: Chance) -> list[ShuffleTask]:
        return [
            ShuffleTask.of(paths, self.corpus.speaker_names, chance) for paths in self.trajectories
        ]

    @property
    def keywords(self) -> dict[str, Any]:
        """The keywords of `ued` that give this result."""
        keywords = self.corpus.layout.keywords | asdict(self.method) | asdict(self.chance)
        keywords |= {"joint": self.joint, "intervals": self.intervals}
        if self.lexicon is not None:
            keywords |= lexicon_keywords(self.lexicon, self.dimensions, self.scoring)
        return keywords

    @cached_property
    def displacements(self) -> pd.DataFrame:
        return self._stack(frames.displacements_table)

    @cached_property
    def steps(self) -> pd.DataFrame:
        return self._stack(frames.steps_table)

    @cached_property
    def excluded(self) -> pd.DataFrame:
        return self._stack(frames.excluded_table)

    @cached_property
    def ellipses(self) -> pd.DataFrame:
        return self._stack(frames.ellipses_table)

    @property
    def set_aside(self) -> pd.DataFrame:
        return self.corpus.set_aside

    @property
    def files(self) -> dict[str, pd.DataFrame]:
        names = ["speakers", "displacements", "steps", "excluded", "set_aside"]
        return {f"{name}.csv": getattr(self, name) for name in names + ["ellipses"] * self.joint}

    @cached_property
    def warnings(self) -> list[str]:
        """Very low coverage and flat arcs."""
        found = []
        if self.lexicon is not None and (matches := self.trajectories[0].series.matches):
            found.append(diagnose(matches, self.lexicon))
        flat = self.metrics[self.metrics["variability"] == 0]
        if len(flat):
            names = flat.iloc[:, len(self.corpus.speakers.columns) - 1].unique()
            found.append(
                f"The arc is flat for {listing(names, 5)}: every window has the same mean, "
                "so there are no displacements."
            )
        return [warning for warning in found if warning]

    @property
    def summary(self) -> str:
        return frames.excluded_summary(self.corpus, self.followed, self.excluded)

    @property
    def followed(self) -> int:
        """How many speakers have an arc."""
        return len({speaker for paths in self.trajectories for speaker in paths.speakers})

    @property
    def notes(self) -> list[str]:
        lexicon_notes = () if self.lexicon is None else self.lexicon.notes
        matches = self.trajectories[0].series.matches
        return [
            *self.corpus.notes,
            *lexicon_notes,
            *self.warnings,
            *(matches.notes if matches else ()),
        ]

    def _series(self, dimensions: tuple[str, ...]) -> Series:
        if self.lexicon is None:
            return series_of_columns(self.corpus, dimensions)
        tokens = self.corpus.tokens(self.scoring.tokens)
        return series_of_words(self.corpus, match(tokens, self.lexicon, dimensions, self.scoring))

    def _stack(self, table: Callable[[Corpus, Trajectories], pd.DataFrame]) -> pd.DataFrame:
        blocks = [table(self.corpus, paths) for paths in self.trajectories]
        return pd.concat(blocks, ignore_index=True)
