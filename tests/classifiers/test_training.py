import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array, hstack
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier

from emodyn_core import vectors
from emodyn_core.classifiers import compare, comparison, predict, train, training
from emodyn_core.classifiers.classifier import undersampled
from emodyn_core.classifiers.examples import read_examples
from emodyn_core.errors import EmodynError
from emodyn_core.tables import read_table
from emodyn_core.text.tokens import strings
from tests.classifiers.made_up import CUES, METHODS, needs_gensim, posts, shuffled

MODELS = [pytest.param({}, id="tfidf")] + [
    pytest.param({"features": "vectors", "method": method}, id=method, marks=needs_gensim)
    for method in METHODS
]


def macro(result):
    return result.evaluation.set_index("class").loc["macro average"]


@pytest.mark.parametrize("choices", MODELS)
def test_true_labels_are_learnt_and_shuffled_ones_score_at_chance(choices):
    frame = posts(400)
    assert train(frame, evaluate="split", **choices).macro_f1 > 0.75
    # Each text comes twice, so a leak between the sides would be rewarded.
    twice = pd.concat([shuffled(frame[:250])] * 2)
    assert macro(train(twice, **choices))["auc"] == pytest.approx(0.5, abs=0.1)


@pytest.mark.parametrize("choices", MODELS)
def test_the_test_side_has_no_effect_on_what_is_fitted(choices):
    frame, rows = posts(100), np.arange(80)
    other = pd.concat([frame[:80], shuffled(posts(20, seed=1)).assign(text="zebra zebra")])
    first, second = (
        training.Setup(**choices).fit(read_examples(each, None, None, None), rows, None)
        for each in (frame, other)
    )
    assert first.files == second.files


def test_probabilities_match_scikit_learn_on_the_same_features():
    frame, new = posts(90, shares=[0.6, 0.3, 0.1]), strings(posts(20, seed=1)["text"])
    model = train(frame, evaluate="split").classifier
    known, unknown = (
        hstack([csr_array(block) for block in model.features.transform(texts)], "csr")
        for texts in (strings(frame["text"]), new)
    )
    one = LogisticRegression(C=3, class_weight="balanced", solver="liblinear")
    expected = OneVsRestClassifier(one).fit(known, frame["label"]).predict_proba(unknown)
    np.testing.assert_allclose(model.probabilities(new), expected, atol=1e-4)


def test_top_words_are_the_cues_and_the_baseline_is_the_commonest_class():
    frame = posts(shares=[0.6, 0.2, 0.2])
    result = train(frame)
    tops = result.top_words.groupby("class").head(4).groupby("class")["word"].agg(sorted)
    assert tops.to_dict() == {name: sorted(words) for name, words in CUES.items()}
    share = (frame["label"] == "anger").mean()
    assert result.evaluation["f1"].iloc[-1] == pytest.approx(2 * share / (1 + share) / 3)


def test_undersampling_evens_the_classes_and_draws_on_small_clusters():
    places = np.r_[np.repeat(np.arange(8), [130] + [10] * 7), np.zeros(16, int)]
    classes = np.repeat([0, 1], [200, 16])
    kept = undersampled(csr_array(np.eye(8)[places]), classes, 0)
    assert len(set(kept)) == 32
    assert np.bincount(places[kept[classes[kept] == 0]]).tolist() == [2] * 8


@pytest.mark.parametrize("balance", ["weights", "undersample"])
def test_balancing_lifts_the_rare_class_and_leaves_the_test_side_whole(balance):
    frame = shuffled(posts(200, shares=[0.8, 0.1, 0.1]))
    plain, balanced = (train(frame, balance=each) for each in ("none", balance))
    assert macro(balanced)["examples"] == 200
    new = posts(50, seed=1)
    rare = [predict(r.classifier, new)["probability_sad"].mean() for r in (plain, balanced)]
    assert rare[1] > rare[0] + 0.05


@pytest.mark.parametrize("balance", ["weights", "undersample", "none"])
def test_several_labels_are_learnt_and_predicted(balance):
    first, second = posts(200), posts(200, seed=1)
    frame = pd.DataFrame({name: (first.label == name) | (second.label == name) for name in CUES})
    frame["text"] = first["text"] + " " + second["text"]
    result = train(frame, label=list(CUES), balance=balance, evaluate="split")
    assert result.macro_f1 > 0.9
    new = pd.DataFrame({"text": ["furious rage livid tears gloom grief", ""]})
    table = predict(result.classifier, new)
    assert table["prediction"].tolist() == ["anger#sad", ""]
    assert table["probability_sad"].isna().tolist() == [False, True]


def test_a_test_file_is_tested_and_never_learnt_from():
    frame, test = posts(100), posts(40, seed=1)
    test = pd.concat([test.assign(text=test["text"] + " zebra"), frame[:5]], ignore_index=True)
    test.loc[0, "label"] = "awe"
    result = train(frame, test=test.assign(label=test["label"].str.upper()))
    assert (macro(result)["examples"], result.macro_f1) == (44, 1)
    assert "zebra" not in result.classifier.features.tfidf.words
    assert "“AWE”" in result.notes[1]
    assert result.notes[2].endswith(": 5.")
    with pytest.raises(EmodynError, match="other texts"):
        train(frame, test=frame)


@needs_gensim
@pytest.mark.parametrize("tag", ["", " #happy"])
def test_texts_that_the_vectors_saw_are_not_tested(tag):
    frame = posts(100)
    raw = frame.assign(text=frame["text"] + tag)
    assert macro(train(frame, vectors=vectors.train(raw[:60])))["examples"] == 40
    with pytest.raises(EmodynError, match="no test would be fair"):
        train(frame, vectors=vectors.train(raw))


@needs_gensim
def test_a_comparison_has_ten_models_and_keeps_labelled_texts_from_the_vectors(monkeypatch):
    frame, made = posts(60), []
    frame["text"] += " zebra"
    corpus = pd.concat([posts(100, seed=1), frame, frame.assign(text=frame["text"] + " #sad")])
    fit = comparison.fit_vectors
    monkeypatch.setattr(comparison, "fit_vectors", lambda *a: made.append(fit(*a)) or made[-1])
    result = compare(frame, {"one": corpus, "two": posts(100, seed=2)})
    assert result.comparison["model"][:2].tolist() == ["majority baseline", "TF-IDF"]
    assert result.comparison["model"].nunique() == result.roc["model"].nunique() == 10
    assert result.comparison["examples"].nunique() == 1
    assert [("zebra" in model.words) for model in made] == [False] * 8


def test_tweets_reach_the_published_score(reference):
    assert train(read_table(reference / "emotion/tweeteval_emotion.csv")).macro_f1 >= 0.67


def test_the_baseline_guesses_one_class_even_if_the_folds_differ_in_their_majority():
    labels = ["a"] * 21 + ["b"] * 22 + ["c"] * 22
    frame = pd.DataFrame({"text": [f"{x} text {n}" for n, x in enumerate(labels)], "label": labels})
    assert train(frame).evaluation["f1"].iloc[-1] == pytest.approx(2 * 22 / (22 + 65) / 3)
