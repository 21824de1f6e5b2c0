"""What each feature tells alone. One that tells too much shows how the posts were collected."""

import numpy as np
import pandas as pd
from scipy.stats import entropy, rankdata

from emodyn_core.sarcasm.evidence import POST_WORDS, RECENT_WORDS, Bags, Evidence
from emodyn_core.sarcasm.features.table import catalogue

LEAK_AUC = 0.9
DATE, WORDS = "Date", "words"
_DEPTH, _SMALLEST_LEAF, _WORTH_TESTING = 3, 0.02, 0.8


def alone(features: pd.DataFrame, truth: np.ndarray, folds: np.ndarray) -> pd.DataFrame:
    """Each feature's `auc`, as it stands or by a shallow tree, and the tree's `information_gain`.

    A tree's AUC is cross-validated, since in a small set it could learn any feature by heart.
    """
    rows = []
    for name, column in features.items():
        values = rankdata(column.fillna(-np.inf), "dense").astype(np.float32)[:, None]
        straight, fitted = _auc(truth, values[:, 0]), _by_tree(values, truth, values)
        auc = max(straight, 1 - straight)
        if _auc(truth, fitted) >= _WORTH_TESTING:
            auc = max(auc, _auc(truth, _out_of_fold(values, truth, folds)))
        rows.append((name, auc, _bits(truth.mean()) - _bits(fitted).mean(), straight > 0.5))
    return pd.DataFrame(rows, columns=["feature", "auc", "information_gain", "higher_if_sarcastic"])


def find_leaks(single: pd.DataFrame, evidence: Evidence, truth: np.ndarray) -> pd.DataFrame:
    """The `feature`, `kind` and `auc` of each leak among features and words, the worst first."""
    kinds = single["feature"].map({**catalogue()["kind"], DATE: "clock"})
    found = [
        single[["feature", "auc"]].assign(kind=kinds),
        _telling_words(Bags.of(evidence.tokens), truth, "the post", WORDS),
        _telling_words(evidence.recent, truth, "the recent posts", RECENT_WORDS.lower()),
    ]
    leaks = pd.concat(found).query(f"auc >= {LEAK_AUC}")[["feature", "kind", "auc"]]
    return leaks.sort_values("auc", ascending=False, kind="stable", ignore_index=True)


def without_leaks(names: list[str], leaks: pd.DataFrame) -> list[str]:
    kinds = {**catalogue()["kind"], POST_WORDS: WORDS, RECENT_WORDS: RECENT_WORDS.lower()}
    return [name for name in names if kinds[name] not in set(leaks["kind"])]


def leak_warnings(leaks: pd.DataFrame, kept: bool) -> list[str]:
    warnings = []
    for kind, own in leaks.groupby("kind", sort=False):
        named = ", ".join(f"“{row.feature}” (AUC {row.auc:.2f})" for row in own[:3].itertuples())
        outcome = (
            "were kept, as you asked, so these scores are probably too high."
            if kept
            else "were left out."
        )
        warnings.append(
            f"Possible leak: one feature alone separates the classes: {named}. That usually shows "
            f"how the posts were collected. All features of its kind ({kind}) {outcome}"
        )
    return warnings


def _telling_words(bags: Bags, truth: np.ndarray, where: str, kind: str) -> pd.DataFrame:
    """The AUC of having a word is half the gap between its shares in the classes, above .5."""
    gap = (truth / truth.sum() - ~truth / (~truth).sum()) @ bags.counts.sign()
    telling = np.flatnonzero(0.5 + np.abs(gap) / 2 >= LEAK_AUC)
    names = [f"The word ‘{word}’ in {where}" for word in bags.words.take(telling).to_pylist()]
    return pd.DataFrame({"feature": names, "kind": kind, "auc": 0.5 + np.abs(gap[telling]) / 2})


def _out_of_fold(values: np.ndarray, truth: np.ndarray, folds: np.ndarray) -> np.ndarray:
    scores = np.empty(len(truth))
    for test in folds == np.unique(folds)[:, None]:
        scores[test] = _by_tree(values[~test], truth[~test], values[test])
    return scores


def _by_tree(values: np.ndarray, truth: np.ndarray, tested: np.ndarray) -> np.ndarray:
    from sklearn.tree import DecisionTreeRegressor

    tree = DecisionTreeRegressor(max_depth=_DEPTH, min_samples_leaf=_SMALLEST_LEAF, random_state=0)
    return tree.fit(values, truth.astype(float)).predict(tested)


def _auc(truth: np.ndarray, scores: np.ndarray) -> float:
    positives = truth.sum()
    return (rankdata(scores)[truth].mean() - (positives + 1) / 2) / (len(truth) - positives)


def _bits(share: float | np.ndarray) -> np.ndarray:
    return entropy([share, 1 - share], base=2)
