"""How good predictions are on texts that their classifier never saw."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from emodyn_core.classifiers.classifier import decided, named
from emodyn_core.classifiers.examples import Examples
from emodyn_core.counting import tally
from emodyn_core.ratings.bootstrap import Sample
from emodyn_core.runs import ratio

MACRO, MICRO = "macro average", "micro average"
_DRAWS, _GRID = 1000, np.linspace(0, 1, 101)


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation:
    examples: Examples
    rows: np.ndarray  # Those that were tested.
    probabilities: np.ndarray

    @cached_property
    def scores(self) -> pd.DataFrame:
        """F1's 95% interval resamples speakers, or different texts where there are none."""
        width = len(self.examples.classes)
        outcome = (2 * self._truth + self._chosen) * width + np.arange(
            width
        )  # 1 false alarm, 2 miss, 3 hit.
        groups, distinct = pd.factorize(self.examples.groups[self.rows])
        sample = Sample.of(
            tally(groups.repeat(width), outcome.ravel(), (len(distinct), 4 * width)),
            np.arange(len(distinct)),
        )
        f1, low, high = sample.estimate(
            [lambda weights: _figures(sample.counts.T @ weights)[2]], _DRAWS, 0
        ).T
        precision, recall, _ = _figures(np.bincount(outcome.ravel(), minlength=4 * width)[:, None])[
            :, :, 0
        ]
        support = self._truth.sum(axis=0)
        return pd.DataFrame(
            {
                "class": [*self.examples.classes, MACRO, MICRO],
                "precision": precision,
                "recall": recall,
                "f1": f1,
            }
            | {
                "ci_low": low,
                "ci_high": high,
                "auc": self._aucs,
                "examples": [*support, support.sum(), support.sum()],
            }
        )

    @cached_property
    def roc(self) -> pd.DataFrame:
        from sklearn.metrics import roc_curve

        curves = {
            name: np.interp(_GRID, *roc_curve(truth, p)[:2])
            for name, (truth, p) in self._problems.items()
        }
        if own := [curve for name, curve in curves.items() if name != MICRO]:
            curves[MACRO] = np.mean(own, axis=0)
        table = pd.DataFrame(curves, pd.Index(_GRID, name="false_positive_rate"))
        return table.melt(
            var_name="class", value_name="true_positive_rate", ignore_index=False
        ).reset_index()

    @cached_property
    def confusion(self) -> pd.DataFrame:
        """With several labels, a text counts for each true label and each predicted one."""
        classes = self.examples.classes
        counts = pd.DataFrame(
            self._truth.T.astype(int) @ self._chosen,
            pd.Index(classes, name="label"),
            pd.Index(classes, name="prediction"),
        )
        return counts.stack().reset_index(name="texts")

    @cached_property
    def mistakes(self) -> pd.DataFrame:
        """The hundred that the classifier was surest of."""
        error = np.abs(self.probabilities - self._truth).max(axis=1)
        wrong = np.flatnonzero((self._truth != self._chosen).any(axis=1))
        worst = wrong[np.argsort(-error[wrong], kind="stable")[:100]]
        labels = {"label": self._truth, "prediction": self._chosen}
        columns = {
            name: named(chosen, self.examples.classes)[worst] for name, chosen in labels.items()
        }
        return pd.DataFrame(
            {
                **columns,
                "error": error[worst],
                "text": self.examples.texts.take(self.rows[worst]).to_pylist(),
            }
        )

    @cached_property
    def _truth(self) -> np.ndarray:
        return self.examples.truth[self.rows]

    @cached_property
    def _chosen(self) -> np.ndarray:
        return decided(self.probabilities, self.examples.multi_label)

    @cached_property
    def _problems(self) -> dict[str, tuple[np.ndarray, np.ndarray]]:
        """Each class that the test side has both with and without."""
        pairs = dict(
            zip(
                self.examples.classes,
                zip(self._truth.T, self.probabilities.T, strict=True),
                strict=True,
            )
        )
        pairs[MICRO] = (self._truth.ravel(), self.probabilities.ravel())
        return {name: pair for name, pair in pairs.items() if 0 < pair[0].sum() < len(pair[0])}

    @property
    def _aucs(self) -> list[float]:
        from sklearn.metrics import roc_auc_score

        found = pd.Series(
            {name: roc_auc_score(*pair) for name, pair in self._problems.items()}, dtype=float
        )
        own = found.reindex(self.examples.classes)
        return [*own, own.mean(), found.get(MICRO, np.nan)]


def _figures(outcomes: np.ndarray) -> np.ndarray:
    """Precision, recall and F1 × each class, macro and micro × draws."""
    _, false, missed, hit = (np.vstack([part, part.sum(axis=0)]) for part in np.split(outcomes, 4))
    figures = np.array(
        [
            ratio(hit, hit + false),
            ratio(hit, hit + missed),
            ratio(2 * hit, 2 * hit + false + missed),
        ]
    )
    occurs = ~np.isnan(figures[2, :-1])
    macro = ratio(np.nansum(figures[:, :-1], axis=1), occurs.sum(axis=0))
    return np.concatenate([figures[:, :-1], macro[:, None], figures[:, -1:]], axis=1)
