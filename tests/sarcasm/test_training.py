import numpy as np
import pandas as pd
import pytest
from scipy.special import logit
from sklearn.tree import DecisionTreeClassifier

from emodyn_core import EmodynError, read_table, ued
from emodyn_core.sarcasm import explain, load_detector, predict, train
from emodyn_core.sarcasm.detector import probabilities
from emodyn_core.sarcasm.effect import metric_changes
from emodyn_core.sarcasm.learners import Columns, learn
from emodyn_core.sarcasm.trials import sample_at
from emodyn_core.tables import File
from tests.cli.running import refusal, run
from tests.sarcasm.made_up import timelines


@pytest.fixture(scope="module")
def trained():
    return train(timelines(120))


def test_history_tells_what_the_post_cannot(trained):
    accuracy = trained.evaluation.set_index(["ratio", "model"])["accuracy"]
    assert accuracy["1:1", "Default"] > 0.68 > 0.62 > accuracy["1:1", "N-grams"]
    assert accuracy[:, "Majority"].tolist() == pytest.approx([0.5, 0.8, 0.9])
    history = trained.history.set_index("earlier_posts")["accuracy"]
    assert history["0"] < 0.62 < history["1"]
    assert (trained.leaks.empty, len(trained.top_features)) == (True, 10)
    alone = trained.families.query("features == 'alone'").set_index("family")["accuracy"]
    assert alone["Emotion"] > 0.68 > alone["Written expression"]


def test_a_saved_detector_judges_new_users_alike_and_never_reads_their_labels(trained):
    new = timelines(40, seed=1).sample(frac=1, random_state=0)
    files = [File(name, data) for name, data in trained.detector.files.items()]
    judged = predict(load_detector(files), new.drop(columns="sarcastic"))
    pd.testing.assert_series_equal(
        judged["probability"], predict(trained.detector, new)["probability"]
    )
    assert (judged["prediction"].astype(str) == new["sarcastic"])[
        new["sarcastic"] != ""
    ].mean() > 0.65


def test_the_drivers_add_up_to_the_probability(trained):
    frame = timelines(3, seed=2)
    why = explain(trained.detector, frame, 7)
    assert why.probability == pytest.approx(predict(trained.detector, frame)["probability"][7])
    usual = trained.detector.learner.usual[0]
    assert usual + why.drivers["pull"].sum() == pytest.approx(logit(why.probability))
    assert why.recent.index.tolist() == [6, 5, 4]


def test_a_post_with_no_history_speaker_or_time_is_still_judged(trained):
    frame = pd.DataFrame({"user": ["new", "", "b", "c"], "text": ["great"] * 3 + [" "]})
    judged = predict(trained.detector, frame.assign(time=["2024-01-01"] * 2 + ["", "2024-01-01"]))
    assert judged["prediction"].notna().tolist() == [True, True, True, False]
    notes = " ".join(predict(trained.detector, frame[["text"]]).attrs["notes"])
    assert "no speaker column" in notes and "no time column" in notes


def test_a_leak_that_only_a_tree_sees_is_named_and_left_out_unless_insisted_on():
    frame = timelines()
    last = frame["sarcastic"] != ""
    hour = np.where(frame["sarcastic"] == "1", 12, np.where(frame.index % 16 < 8, 3, 21))
    frame.loc[last, "time"] = [f"2025-01-01 {each:02}:00:00" for each in hour[last]]
    careful, insistent = train(frame), train(frame, keep_leaks=True, model="tree")
    assert careful.leaks.loc[0, ["feature", "kind"]].tolist() == ["Time of day", "clock"]
    assert "Time of day" in careful.notes[-1] and "left out" in careful.notes[-1]
    assert not any("minute" in name or "day" in name for name in careful.detector.encoder.names)
    assert careful.headline["accuracy"] < 0.9 < insistent.headline["accuracy"]
    assert "too high" in insistent.notes[-1]


def test_a_word_that_gives_the_label_away_is_a_leak():
    frame = timelines()
    frame["text"] += np.where(frame["sarcastic"] == "1", " jape", " cape")
    result = train(frame)
    assert "The word ‘jape’ in the post" in result.leaks["feature"].tolist()
    assert result.headline["accuracy"] < 0.9


def test_tags_label_a_file_that_has_only_text():
    frame = timelines()
    tagged = frame["text"] + np.where(frame["sarcastic"] == "1", " #sarcasm", "")
    result = train(tagged[frame["sarcastic"] != ""].to_frame("text"), model="svm")
    assert "tags: 30 are sarcastic" in result.notes[0]
    assert "features of history are missing" in " ".join(result.notes)
    assert result.evaluation.query("ratio == '1:1'")["accuracy"].max() < 0.75


def test_the_stored_tree_decides_as_scikit_learns():
    random = np.random.default_rng(0)
    ranks, new = random.normal(size=(2, 400, 5))
    truth = ranks[:, 0] * ranks[:, 1] + random.normal(size=400) > 0
    peer = DecisionTreeClassifier(
        criterion="entropy", max_depth=6, min_samples_leaf=0.01, random_state=0
    )
    expected = peer.fit(ranks, truth).predict_proba(new)[:, 1]
    found = probabilities(learn("tree", Columns(ranks), truth, random_state=0), Columns(new))
    np.testing.assert_array_equal(np.sign((found - 0.5).round(9)), np.sign(expected - 0.5))


def test_samples_have_their_ratio():
    truth = np.arange(1000) < 150
    counts = [
        np.bincount(truth[sample_at(r, truth, 0)]).tolist() for r in ("1:1", "20:80", "10:90")
    ]
    assert counts == [[150, 150], [600, 150], [846, 94]]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"sarcastic": "maybe"}, "“maybe”"),
        ({"sarcastic": ""}, "marks 0 posts"),
        ({"user": "one"}, "at least 5 speakers"),
    ],
)
def test_bad_input_is_refused(change, message):
    with pytest.raises(EmodynError, match=message):
        train(timelines(20).assign(**change))


def test_the_commands_lead_to_dynamics_without_the_sarcasm(tmp_path):
    frame = timelines(20)
    frame.to_csv(file := tmp_path / "posts.csv", index=False)
    run("sarcasm", "train", file, "--no-clock", "--out", model := tmp_path / "model")
    run("sarcasm", "predict", model, file, "--out", tmp_path)
    judged = pd.read_csv(tmp_path / "predictions.csv")
    assert judged["text"].tolist() == frame["text"].tolist()
    assert (judged["prediction"] == (judged["probability"] > 0.5)).all()
    assert "complete emodyn model" in refusal("sarcasm", "predict", file, file, out=tmp_path / "x")

    settings = {"speaker": [], "window": 2, "min_words": 3}
    whole, without = ued(judged, **settings), ued(judged, leave_out="prediction", **settings)
    by_hand = ued(judged[judged["prediction"] == 0], **settings).speakers["mean"][0]
    change = metric_changes(whole, without).set_index("metric")["change"]
    assert change["mean"] == pytest.approx(by_hand - whole.speakers["mean"][0])
    assert change["lexicon_words"] == -judged["prediction"].sum()


def test_the_real_timelines_leak_their_time_of_day_and_meet_the_targets_without_it(reference):
    result = train(read_table(reference / "sarcasm/timelines.csv.gz"))
    assert result.leaks["feature"][0] == "Time of day"
    assert set(result.leaks["kind"]) == {"clock"}
    assert result.headline["accuracy"] >= 0.85 and result.headline["auc"] >= 0.92
