"""Dawid and Skene (1979): infer true labels together with each annotator's habits of error."""

import numpy as np
import pandas as pd

from emodyn_core.counting import tally
from emodyn_core.errors import EmodynError

_MOST_ROUNDS, _SETTLED = 100, 1e-5
_PRIOR_COUNT = 0.01  # Keeps one unseen kind of error from ruling a label out for good.
_MOST_CELLS = 50_000_000


def posteriors(
    item: np.ndarray, annotator: np.ndarray, answer: np.ndarray, items: int, labels: int
) -> np.ndarray:
    """The probability of each label (columns) for each item (rows), by EM from the vote shares."""
    who, everyone = pd.factorize(annotator, sort=True)
    if labels * max(items, len(everyone) * labels) > _MOST_CELLS:
        raise EmodynError(
            f"Dawid–Skene cannot weigh {labels:,} different labels. Use the majority."
        )
    said = tally(item, who * labels + answer, (items, len(everyone) * labels))
    votes = tally(answer, item, (labels, items)).toarray()
    belief = votes / np.maximum(votes.sum(axis=0), 1)
    is_rated, fit = votes.any(axis=0), -np.inf
    for _ in range(_MOST_ROUNDS):
        errors = (said.T @ belief.T).reshape(len(everyone), labels, labels) + _PRIOR_COUNT
        errors /= errors.sum(axis=1, keepdims=True)
        prior = belief.sum(axis=1, keepdims=True) + _PRIOR_COUNT
        odds = np.ascontiguousarray((said @ np.log(errors).reshape(-1, labels)).T)
        odds += np.log(prior / prior.sum())
        best = odds.max(axis=0)
        belief = np.exp(odds - best)
        total = belief.sum(axis=0)
        belief *= is_rated / total
        earlier, fit = fit, (best + np.log(total)).sum() / len(item)
        if abs(fit - earlier) < _SETTLED:
            break
    return belief.T
