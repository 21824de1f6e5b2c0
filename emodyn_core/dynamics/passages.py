"""The text behind a stretch of an arc."""

from dataclasses import dataclass

import numpy as np

from emodyn_core.corpus import Corpus
from emodyn_core.dynamics.trajectories import Trajectories
from emodyn_core.lexicons.matching import Matches
from emodyn_core.text.tokens import spans_at


@dataclass(frozen=True)
class ScoredWord:
    start: int
    end: int
    scores: tuple[float, ...]


@dataclass(frozen=True)
class Passage:
    utterance: int
    text: str
    words: list[ScoredWord]
    mean: tuple[float, ...]


def scores_behind(paths: Trajectories, first_step: int, last_step: int) -> np.ndarray:
    """The positions of the scores in the windows of these steps."""
    last_score = paths.arcs.last_score
    return np.arange(last_score[first_step] - paths.method.window + 1, last_score[last_step] + 1)


def passage(corpus: Corpus, paths: Trajectories, utterance: int, scores: np.ndarray) -> Passage:
    """One utterance, with those of its words that are among `scores`."""
    series = paths.series
    own = scores[series.utterances.ids[scores] == utterance]
    text = "" if corpus.layout.text is None else corpus.texts.iloc[utterance]
    words = []
    if series.matches is not None and series.position is not None:
        spans = _spans(series.matches, utterance, text, series.position[own])
        words = [
            ScoredWord(*span, tuple(values))
            for span, values in zip(spans, series.values[:, own].T.tolist(), strict=True)
        ]
    return Passage(utterance, text, words, tuple(series.values[:, own].mean(axis=1).tolist()))


def _spans(
    matches: Matches, utterance: int, text: str, positions: np.ndarray
) -> list[tuple[int, int]]:
    """Where the terms at these stream positions stand in the text. A phrase is one span."""
    tokens, stretch = matches.tokens, matches.tokens.texts.span(utterance)
    word_number = np.cumsum(~tokens.is_mark[tokens.ids[stretch]]) - 1
    ids = matches.ids[stretch]
    begins_term = matches.is_word[ids] | (ids == tokens.ids[stretch])
    term_ends = np.append(np.flatnonzero(begins_term)[1:], len(ids)) - 1
    first = positions - stretch.start
    last = term_ends[np.searchsorted(term_ends, first)]
    spans = spans_at(text, tokens.rule, word_number[np.c_[first, last].ravel()])
    return [(start, end) for (start, _), (_, end) in zip(spans[::2], spans[1::2], strict=True)]
