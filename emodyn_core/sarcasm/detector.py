"""A fitted sarcasm detector, and its files."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit

from emodyn_core.classifiers.tfidf import Tfidf
from emodyn_core.lexicons.lexicon import Lexicon, Scale
from emodyn_core.model_files import Arrays, Stored, model_files, opened
from emodyn_core.sarcasm.encoding import HistoryTfidf, Ranks, post_columns
from emodyn_core.sarcasm.evidence import POST_WORDS, RECENT_WORDS, Evidence
from emodyn_core.sarcasm.learners import Columns, Learner, Linear, Tree
from emodyn_core.text.tokens import strings


@dataclass(frozen=True, eq=False)
class Encoder:
    """Without `post`, it has no n-grams at all."""

    ranks: Ranks
    post: Tfidf | None = None
    history: HistoryTfidf | None = None

    @classmethod
    def fit(cls, evidence: Evidence, names: Sequence[str]) -> "Encoder":
        """`names` are the features to use, perhaps with POST_WORDS and RECENT_WORDS."""
        ranks = Ranks.fit(evidence.features[[name for name in names if name in evidence.features]])
        if POST_WORDS not in names:
            return cls(ranks)
        history = HistoryTfidf.fit(evidence.recent) if RECENT_WORDS in names else None
        return cls(ranks, Tfidf.fit(evidence.tokens), history)

    @property
    def names(self) -> list[str]:
        return (
            self.ranks.names + [POST_WORDS] * bool(self.post) + [RECENT_WORDS] * bool(self.history)
        )

    def columns(self, evidence: Evidence) -> Columns:
        ngrams = [post_columns(self.post, evidence)] if self.post else []
        ngrams += [self.history.transform(evidence.recent)] if self.history else []
        return Columns(self.ranks.transform(evidence.features), tuple(ngrams))


@dataclass(frozen=True, eq=False, repr=False)
class Detector:
    encoder: Encoder
    learner: Learner
    affect: Lexicon
    settings: Mapping[str, Any] = field(default_factory=dict)

    def pulls(self, evidence: Evidence) -> tuple[float, pd.DataFrame]:
        """The log-odds of an average post, and what each feature adds to them for each post."""
        usual, pulls = self.learner.pulls(self.encoder.columns(evidence))
        return usual, pd.DataFrame(pulls, columns=self.encoder.names, copy=False)

    def probabilities(self, evidence: Evidence) -> np.ndarray:
        return probabilities(self.learner, self.encoder.columns(evidence))

    @property
    def files(self) -> dict[str, bytes]:
        ranks, post, history = self.encoder.ranks, self.encoder.post, self.encoder.history
        affect = {"name": self.affect.name, "entries": self.affect.entries.to_pylist()}
        record = {
            "settings": self.settings,
            "features": ranks.names,
            "affect": affect | {"scale": asdict(self.affect.scales["valence"])},
            "post": post and {"words": post.words, "grams": post.grams},
            "history": history and history.words,
        }
        arrays = {"grid": ranks.grid, "spread": ranks.spread, **vars(self.learner)}
        arrays["affect"] = self.affect.scores["valence"]
        arrays |= {"pairs": post.pairs, "idf": post.idf} if post else {}
        arrays |= {"history_idf": history.idf} if history else {}
        return model_files("sarcasm", record, arrays)


def probabilities(learner: Learner, columns: Columns) -> np.ndarray:
    usual, pulls = learner.pulls(columns)
    return expit(usual + pulls.sum(axis=1))


def load_detector(stored: Stored | Detector) -> Detector:
    if isinstance(stored, Detector):
        return stored
    with opened("sarcasm", stored) as (record, arrays):
        affect, history = record["affect"], record["history"]
        encoder = Encoder(
            Ranks(record["features"], arrays["grid"], arrays["spread"]),
            record["post"] and Tfidf.restored(record["post"], arrays),
            None if history is None else HistoryTfidf(history, arrays["history_idf"]),
        )
        scales = {"valence": Scale(**affect["scale"])}
        lexicon = Lexicon(
            affect["name"], strings(affect["entries"]), {"valence": arrays["affect"]}, scales
        )
        detector = Detector(encoder, _learner(record, arrays), lexicon, record["settings"])
        detector.probabilities(Evidence.blank())  # Parts that don't fit fail here.
        return detector


def _learner(record: Mapping[str, Any], arrays: Arrays) -> Learner:
    if record["settings"]["model"] == "tree":
        return Tree(*(arrays[name] for name in ("feature", "threshold", "children", "odds")))
    return Linear(arrays["weights"], arrays["usual"])
