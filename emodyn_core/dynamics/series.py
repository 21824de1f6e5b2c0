"""Each speaker's scores in order, from a lexicon or from columns of the table."""

from dataclasses import dataclass

import numpy as np

from emodyn_core.corpus import Corpus
from emodyn_core.lexicons.matching import Matches
from emodyn_core.runs import Runs


@dataclass(frozen=True, eq=False)
class Series:
    """All speakers' scores, end to end. Scored input has no `matches` and no `position`."""

    dimensions: tuple[str, ...]
    values: np.ndarray  # Dimensions × scores.
    utterances: Runs
    speakers: Runs
    matches: Matches | None = None
    position: np.ndarray | None = None  # Of each score in the token stream.

    @property
    def name(self) -> str:
        return "+".join(self.dimensions)

    @property
    def unit(self) -> str:
        return "scored utterances" if self.matches is None else "scored words"

    def recut(self, picks: np.ndarray, speakers: Runs) -> "Series":
        """Some of the scores, in a new order and divided among new speakers."""
        utterances = Runs.of(self.utterances.ids[picks], speakers.ids)
        position = None if self.position is None else self.position[picks]
        values = self.values.take(picks, axis=1)
        return Series(self.dimensions, values, utterances, speakers, self.matches, position)


def series_of_words(corpus: Corpus, matches: Matches) -> Series:
    is_scored, values = matches.scored(matches.unknown)
    position, utterances = matches.locate(is_scored)
    speakers = Runs(corpus.by_speaker.sum(utterances.lengths))
    scores = values.take(matches.ids.take(position), axis=1)
    return Series(matches.dimensions, scores, utterances, speakers, matches, position)


def series_of_columns(corpus: Corpus, columns: tuple[str, ...]) -> Series:
    scores = np.array([corpus.scores[column] for column in columns])
    return Series(columns, scores, Runs(np.ones(len(corpus), dtype=np.int64)), corpus.by_speaker)
