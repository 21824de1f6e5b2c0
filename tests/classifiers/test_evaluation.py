import numpy as np
import pytest
from sklearn import metrics

from emodyn_core.classifiers.evaluation import Evaluation
from emodyn_core.classifiers.examples import Examples
from emodyn_core.text.tokens import strings

COUNT = 300


def evaluation(multi_label, never_predicted=False):
    random = np.random.default_rng(0)
    truth = np.eye(3, dtype=bool)[random.choice(3, COUNT, p=[0.6, 0.3, 0.1])]
    if multi_label:
        truth = random.random((COUNT, 3)) < 0.3
    probabilities = (random.random((COUNT, 3)) + 0.4 * truth) / 1.4
    probabilities[:, 2] *= 0.01 if never_predicted else 1
    texts = strings([f"post {i}" for i in range(COUNT)])
    examples = Examples(texts, truth, ["a", "b", "c"], multi_label, np.full(COUNT, ""))
    return Evaluation(examples, np.arange(COUNT), probabilities), truth, probabilities


@pytest.mark.parametrize("multi_label", [False, True])
@pytest.mark.parametrize("never_predicted", [False, True])
def test_scores_match_scikit_learn(multi_label, never_predicted):
    found, truth, p = evaluation(multi_label, never_predicted)
    chosen = p >= 0.5 if multi_label else p == p.max(axis=1, keepdims=True)
    for average, rows in [(None, slice(3)), ("macro", 3), ("micro", 4)]:
        *expected, _ = metrics.precision_recall_fscore_support(
            truth, chosen, average=average, zero_division=0
        )
        expected.append(metrics.roc_auc_score(truth, p, average=average))
        own = found.scores[["precision", "recall", "f1", "auc"]].fillna(0).to_numpy()[rows]
        np.testing.assert_allclose(own.T, expected)


def test_confusion_matches_scikit_learn():
    found, truth, p = evaluation(False)
    expected = metrics.confusion_matrix(truth.argmax(axis=1), p.argmax(axis=1))
    assert found.confusion["texts"].tolist() == expected.ravel().tolist()
    assert found.confusion.iloc[1][["label", "prediction"]].tolist() == ["a", "b"]


def test_each_curve_encloses_its_auc():
    found = evaluation(True)[0]
    for name, auc in found.scores[["class", "auc"]].to_numpy():
        curve = found.roc[found.roc["class"] == name]
        area = metrics.auc(curve["false_positive_rate"], curve["true_positive_rate"])
        assert area == pytest.approx(auc, abs=0.01)


def test_the_interval_of_micro_f1_is_that_of_a_proportion():
    f1, low, high = evaluation(False)[0].scores[["f1", "ci_low", "ci_high"]].iloc[-1]
    margin = 1.96 * np.sqrt(f1 * (1 - f1) / COUNT)
    assert (low, high) == pytest.approx((f1 - margin, f1 + margin), abs=0.01)


def test_mistakes_are_the_wrong_ones_with_the_surest_first():
    found, truth, p = evaluation(False)
    wrong = np.flatnonzero(truth.argmax(axis=1) != p.argmax(axis=1))
    assert set(found.mistakes["text"]) <= {f"post {i}" for i in wrong}
    assert len(found.mistakes) == min(len(wrong), 100)
    assert found.mistakes["error"].is_monotonic_decreasing
