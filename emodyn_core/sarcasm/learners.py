"""The paper's three models and ours. Each splits a post's log-odds among what it was given."""

import warnings
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from scipy.sparse import csr_array, hstack
from scipy.special import logit

Model = Literal["default", "tree", "logistic", "svm"]
MODELS: dict[Model, str] = {
    "default": "Default",
    "tree": "Decision tree",
    "logistic": "L1 logistic regression",
    "svm": "L1 linear SVM",
}
_INVERSE_PENALTY, _FEATURE_WEIGHT, _HISTORY_WEIGHT = 10, 0.08, 1.5  # See docs/sarcasm.md.
_L1_INVERSE_PENALTIES = {"logistic": 4, "svm": 1}
_DEPTH, _SMALLEST_LEAF = 6, 0.01


@dataclass(frozen=True, eq=False)
class Columns:
    """Ranked features, and blocks of n-grams: of the post, then of the history."""

    ranks: np.ndarray
    ngrams: tuple[csr_array, ...] = ()

    @property
    def widths(self) -> list[int]:
        return [part.shape[1] for part in (self.ranks, *self.ngrams)]

    def split(self, weights: np.ndarray) -> list[np.ndarray]:
        return np.split(weights, np.cumsum(self.widths)[:-1])


@dataclass(frozen=True, eq=False)
class Linear:
    weights: np.ndarray
    usual: np.ndarray  # The log-odds of an average post, then each block's average pull.

    def pulls(self, columns: Columns) -> tuple[float, np.ndarray]:
        """The log-odds to start from, and how far each feature and each block moves them."""
        own, *rest = columns.split(self.weights)
        blocks = [
            np.where(np.diff(block.indptr) > 0, block @ weights - usual, 0)
            for block, weights, usual in zip(columns.ngrams, rest, self.usual[1:], strict=True)
        ]
        return self.usual[0], np.column_stack([columns.ranks * own, *blocks])


@dataclass(frozen=True, eq=False)
class Tree:
    """Arrays by node. A leaf is its own child."""

    feature: np.ndarray
    threshold: np.ndarray
    children: np.ndarray
    odds: np.ndarray

    def pulls(self, columns: Columns) -> tuple[float, np.ndarray]:
        """Each step down credits its change in log-odds to the feature that it asked about."""
        ranks = columns.ranks.astype(np.float32)  # As the tree saw them.
        rows, node, pulls = np.arange(len(ranks)), np.zeros(len(ranks), int), np.zeros(ranks.shape)
        for _ in range(_DEPTH):
            asked = self.feature[node]
            child = self.children[(ranks[rows, asked] > self.threshold[node]).astype(int), node]
            pulls[rows, asked] += self.odds[child] - self.odds[node]
            node = child
        return self.odds[0], pulls


Learner = Linear | Tree


def learn(model: Model, columns: Columns, truth: np.ndarray, **options: Any) -> Learner:
    """`options` are scikit-learn's `class_weight` and `random_state`."""
    from sklearn.exceptions import ConvergenceWarning

    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        if model == "default":
            return _with_ngrams(columns, truth, options)
        if model == "tree":
            return _tree(columns.ranks, truth, options)
        return _sparse(model, columns.ranks, truth, options)


def _with_ngrams(columns: Columns, truth: np.ndarray, options: dict[str, Any]) -> Linear:
    from sklearn.linear_model import LogisticRegression

    scales = np.repeat([_FEATURE_WEIGHT, 1, _HISTORY_WEIGHT][: len(columns.widths)], columns.widths)
    table = hstack([csr_array(columns.ranks), *columns.ngrams], "csr")
    table.data *= scales[table.indices]
    fitted = LogisticRegression(C=_INVERSE_PENALTY, solver="liblinear", tol=1e-3, **options)
    weights = fitted.fit(table, truth).coef_[0] * scales
    _, *own = columns.split(weights)
    usual = [(block @ part).mean() for block, part in zip(columns.ngrams, own, strict=True)]
    return Linear(weights, np.array([fitted.intercept_[0] + sum(usual), *usual]))


def _sparse(model: Model, ranks: np.ndarray, truth: np.ndarray, options: dict[str, Any]) -> Linear:
    """The penalty grows with the square root of the number of posts, as chance correlations do."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.svm import LinearSVC

    common = {"C": _L1_INVERSE_PENALTIES[model] / np.sqrt(len(truth)), "tol": 1e-2}
    common |= {"intercept_scaling": 10, **options}
    if model == "logistic":
        fitted = LogisticRegression(l1_ratio=1, solver="liblinear", **common).fit(ranks, truth)
        return Linear(fitted.coef_[0], fitted.intercept_)
    weights = LinearSVC(penalty="l1", dual=False, **common).fit(ranks, truth).coef_[0]
    platt = LogisticRegression(**options).fit((ranks @ weights)[:, None], truth)
    return Linear(weights * platt.coef_[0], platt.intercept_)


def _tree(ranks: np.ndarray, truth: np.ndarray, options: dict[str, Any]) -> Tree:
    from sklearn.tree import DecisionTreeClassifier

    shape = {"criterion": "entropy", "max_depth": _DEPTH, "min_samples_leaf": _SMALLEST_LEAF}
    tree = DecisionTreeClassifier(**shape, **options).fit(ranks, truth).tree_
    children = np.array([tree.children_left, tree.children_right])
    posts = tree.n_node_samples
    return Tree(
        tree.feature.clip(0),
        tree.threshold,
        np.where(children < 0, np.arange(tree.node_count), children),
        logit((tree.value[:, 0, 1] * posts + 0.5) / (posts + 1)),  # No leaf is certain.
    )
