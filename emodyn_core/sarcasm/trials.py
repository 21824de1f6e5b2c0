"""Cross-validate models and baselines on one sample of the labelled posts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from emodyn_core.classifiers.evaluation import MICRO, Evaluation
from emodyn_core.classifiers.examples import FOLDS, Examples
from emodyn_core.errors import EmodynError
from emodyn_core.sarcasm.detector import Encoder, probabilities
from emodyn_core.sarcasm.encoding import HistoryTfidf, Ranks
from emodyn_core.sarcasm.evidence import Evidence
from emodyn_core.sarcasm.learners import Columns, Model, learn

SARCASTIC = "sarcastic"
RATIOS = {"1:1": 1, "20:80": 4, "10:90": 9}  # Other posts for each sarcastic one.
MOST_TESTED = 10_000


def sample_at(ratio: str, truth: np.ndarray, seed: int) -> np.ndarray:
    """As many posts as the ratio allows, drawn at random."""
    random, each = np.random.default_rng(seed), RATIOS[ratio]
    count = min(truth.sum(), (~truth).sum() // each, MOST_TESTED // (1 + each))
    if count < FOLDS:
        raise EmodynError(f"There are too few labelled posts to test at {ratio}.")
    sarcastic, others = (random.permutation(np.flatnonzero(side)) for side in (truth, ~truth))
    return np.sort(np.r_[sarcastic[:count], others[: count * each]])


@dataclass(frozen=True, eq=False)
class Fold:
    """Encoded once, for all the models that are tested on it."""

    is_test: np.ndarray
    encoder: Encoder
    columns: Columns

    def side(self, rows: np.ndarray, names: Sequence[str]) -> Columns:
        """Only the named features and blocks."""
        width = len(self.encoder.ranks.names)
        ranks, blocks = np.split(np.isin(self.encoder.names, names), [width])
        ngrams = [block[rows] for block, on in zip(self.columns.ngrams, blocks, strict=True) if on]
        return Columns(self.columns.ranks[rows][:, ranks], tuple(ngrams))

    def with_history(self, evidence: Evidence) -> "Fold":
        """For the same posts with another history. Their own n-grams stay as they are."""
        training = evidence.take(np.flatnonzero(~self.is_test))
        ranks = Ranks.fit(training.features[self.encoder.ranks.names])
        ngrams = self.columns.ngrams[:1]
        if self.encoder.history:
            ngrams += (HistoryTfidf.fit(training.recent).transform(evidence.recent),)
        return replace(self, columns=Columns(ranks.transform(evidence.features), ngrams))


@dataclass(frozen=True, eq=False)
class Trial:
    """No user and no repeated text is on both sides of a fold."""

    evidence: Evidence
    examples: Examples
    folds: list[Fold]
    seed: int

    @classmethod
    def of(cls, evidence: Evidence, examples: Examples, names: list[str], seed: int) -> "Trial":
        is_test = examples.folds(seed) == np.arange(FOLDS)[:, None]
        if not all(examples.truth[~test].any(axis=0).all() for test in is_test):
            raise EmodynError(
                "All the posts of one class come from too few users, so no test by user is "
                "possible. Add labelled posts by more users."
            )
        folds = []
        for test in is_test[is_test.any(axis=1)]:
            encoder = Encoder.fit(evidence.take(np.flatnonzero(~test)), names)
            folds.append(Fold(test, encoder, encoder.columns(evidence)))
        return cls(evidence, examples, folds, seed)

    @cached_property
    def truth(self) -> np.ndarray:
        return self.examples.truth[:, 1]

    def predicted(self, model: Model, names: Sequence[str]) -> np.ndarray:
        """Each post's probability, from the model that did not learn from its fold."""
        result = np.empty(len(self.truth))
        for fold in self.folds:
            training, test = np.flatnonzero(~fold.is_test), np.flatnonzero(fold.is_test)
            columns = fold.side(training, names)
            learner = learn(model, columns, self.truth[training], random_state=self.seed)
            result[test] = probabilities(learner, fold.side(test, names))
        return result

    def scores(self, sarcastic: np.ndarray) -> dict[str, float]:
        """The 95% interval of the accuracy resamples users."""
        both = np.column_stack([1 - sarcastic, sarcastic])
        table = Evaluation(self.examples, np.arange(len(both)), both).scores.set_index("class")
        overall, own = (
            table.loc[MICRO],
            table.loc[SARCASTIC],
        )  # With one label each, F1 is accuracy.
        return {"accuracy": overall["f1"], **overall[["ci_low", "ci_high"]], **own[["auc", "f1"]]}

    def table(self, column: str, predictions: dict[str, np.ndarray]) -> pd.DataFrame:
        rows = [{column: name, **self.scores(each)} for name, each in predictions.items()]
        return pd.DataFrame(rows).assign(posts=len(self.truth))
