"""Several emotions at once: how dense each is over time, and how far a speaker keeps them apart."""

from dataclasses import replace

import numpy as np
import pandas as pd

from emodyn_core.corpus import Corpus
from emodyn_core.dynamics.arcs import make_arcs
from emodyn_core.dynamics.series import Series, series_of_columns, series_of_words
from emodyn_core.dynamics.trajectories import Method
from emodyn_core.dynamics.ued import Dynamics
from emodyn_core.lexicons.coverage import Coverage
from emodyn_core.lexicons.matching import match
from emodyn_core.runs import ratio

_NO_EMOTIONS = {"valence", "arousal", "dominance", "positive", "negative", "v", "a", "d"}


def emotions_of(dynamics: Dynamics) -> tuple[str, ...]:
    """The lexicon's emotions, or the score columns, if there are at least two."""
    offered = (
        dynamics.corpus.layout.score if dynamics.lexicon is None else dynamics.lexicon.dimensions
    )
    emotions = tuple(name for name in offered if name.lower() not in _NO_EMOTIONS)
    return emotions if len(emotions) > 1 else ()


def density_table(dynamics: Dynamics) -> pd.DataFrame:
    """For each emotion and period, the share of all words that carry it."""
    if dynamics.lexicon is None or not emotions_of(dynamics):
        return pd.DataFrame()
    scoring = replace(dynamics.scoring, scale=None)
    periods = Coverage(dynamics.corpus, dynamics.lexicon, emotions_of(dynamics), scoring).over_time
    return periods[["dimension", "period", "words", "density"]].rename(
        columns={"dimension": "emotion"}
    )


def granularity_table(dynamics: Dynamics) -> pd.DataFrame:
    """The negated mean rank correlation between those of a speaker's emotion arcs that vary."""
    if not emotions_of(dynamics):
        return pd.DataFrame()
    return _granularity(dynamics.corpus, _emotion_series(dynamics), dynamics.method)


def _emotion_series(dynamics: Dynamics) -> Series:
    """On the same words for every emotion: one that lacks an emotion has none of it."""
    corpus, lexicon, emotions = dynamics.corpus, dynamics.lexicon, emotions_of(dynamics)
    if lexicon is None:
        return series_of_columns(corpus, emotions)
    scores = {e: np.nan_to_num(lexicon.scores[e], nan=lexicon.scales[e].low) for e in emotions}
    is_list = all(np.nanmin(lexicon.scores[e]) == 1 and lexicon.scales[e].binary for e in emotions)
    unknown = dynamics.scoring.unknown or ("neutral" if is_list else None)
    scoring = replace(dynamics.scoring, scale=None, unknown=unknown)
    return series_of_words(
        corpus,
        match(corpus.tokens(scoring.tokens), replace(lexicon, scores=scores), emotions, scoring),
    )


def _granularity(corpus: Corpus, series: Series, method: Method) -> pd.DataFrame:
    needed = method.scores_needed(replace(series, dimensions=series.dimensions[:2]))
    speakers = np.flatnonzero(series.speakers.lengths >= needed)
    arcs = make_arcs(series.values, series.speakers, speakers, method.window)
    runs = arcs.speakers
    ranks = pd.DataFrame(arcs.values.T.round(10)).groupby(runs.ids).rank().to_numpy().T
    ranks = ranks - runs.spread((runs.lengths + 1) / 2)
    size = np.sqrt(runs.sum(ranks**2))
    varying = (size > 0).sum(axis=0)
    # The squared sum of unit vectors is their count plus twice the sum of their correlations.
    summed = np.nansum(ranks * runs.spread(ratio(1, size)), axis=0)
    granularity = -ratio(runs.sum(summed**2) - varying, varying * (varying - 1))
    columns = {
        "lexicon_words": series.speakers.lengths[speakers],
        "emotions": varying,
        "granularity": granularity,
    }
    return corpus.table(speakers, columns)
