import numpy as np
import pandas as pd
import pytest

from emodyn_core import EmodynError, vote
from emodyn_core.ratings.disputes import disputes, with_item_settled
from tests.ratings.samples import long, random_matrix

RULES = [{}, {"rule": "unanimous"}, {"rule": "dawid-skene"}, {"min_votes": 2}]


def emotions(*texts):
    """For each text, what each annotator chose, such as “joy sad”."""
    names = ["joy", "sad", "neutral"]
    rows = [
        (item, who, *(int(name in chosen) for name in names))
        for item, answers in enumerate(texts, 1)
        for who, chosen in enumerate(answers)
    ]
    return pd.DataFrame(rows, columns=["item", "annotator", *names])


def kept(rows):
    return list(zip(rows["text_id"], rows["emotion"], strict=True))


MIXED = emotions(
    ["joy sad", "joy", "joy sad"], ["sad"] * 3, ["", "", "joy"], ["neutral"] * 3, ["joy sad"] * 3
)


def test_single_and_multi_label_texts():
    result = vote(MIXED)
    assert kept(result.single_label) == [(1, "joy"), (2, "sad")]
    assert kept(vote(MIXED, strict=True).single_label) == [(2, "sad")]
    assert kept(result.multi_label) == [(1, "joy"), (1, "sad"), (5, "joy"), (5, "sad")]
    assert result.counts["neutral"] == 2
    assert result.gold["neutral"].tolist() == [0, 0, 0, 1, 0]
    assert result.votes.loc[1, "share"] == pytest.approx(2 / 3)
    assert vote(MIXED, rule="unanimous").gold["sad"].tolist() == [0, 1, 0, 0, 1]


def test_half_is_a_tie_and_only_those_who_rated_count():
    frame = emotions(["joy", "joy", "", ""], ["joy", "joy", "", ""]).astype({"joy": float})
    frame.loc[7, "joy"] = np.nan
    joy = vote(frame).votes.query("emotion == 'joy'")
    assert joy[["majority_vote", "tie", "ratings"]].to_numpy().tolist() == [[0, 1, 4], [1, 0, 3]]


def test_thresholds_count_votes_and_average_raw_intensities():
    rows = [[3, 0, 0, 0], [1, 1, 0, 0], [2, 1, 0, 0], [1, 1, 0, None]]
    frame = pd.DataFrame(rows, columns=[f"rater{n}" for n in range(4)])
    frame = frame.assign(id=range(4), emotion="joy")
    assert vote(frame, min_votes=2, min_mean=0.5).votes["majority_vote"].tolist() == [0, 0, 1, 1]


@pytest.mark.parametrize(("annotators", "columns"), [(50, 50), (51, 0)])
def test_a_crowd_gets_counts_in_place_of_columns(annotators, columns):
    votes = vote(emotions(["joy"] * 30 + [""] * (annotators - 30))).votes
    assert votes.columns.str.startswith("annotator_").sum() == columns
    assert votes.loc[0, ["votes", "ratings", "majority_vote"]].tolist() == [30, annotators, 1]


@pytest.mark.parametrize("rule", RULES)
def test_row_order_changes_nothing(rule):
    labels = long(random_matrix(0, points=3, items=40))
    ticks = labels.assign(joy=labels["label"] == 1, sad=labels["label"] == 2).drop(columns="label")
    for frame, name, key in [(labels, "labels", "item"), (ticks, "gold", "text_id")]:
        first, second = (
            getattr(vote(rows, **rule), name).sort_values(key, ignore_index=True)
            for rows in (frame, frame.sample(frac=1, random_state=1))
        )
        pd.testing.assert_frame_equal(first, second)


@pytest.mark.parametrize("rule", RULES)
def test_a_tie_gives_no_label(rule):
    labels = vote(long(["aabb", "aabb", "abab", "abab"]), **rule).labels
    assert labels["tie"].tolist() == [False, True, True, False]
    assert labels["label"].fillna("").tolist() == ["a", "", "", "b"]


def test_labels_and_shares():
    result = vote(long(["aa", "ab", "ba", "ca"]))
    assert result.labels[["label", "votes", "ratings"]].to_numpy().tolist() == [
        ["a", 2, 4],
        ["a", 3, 4],
    ]
    assert result.shares["share"].tolist() == [0.5, 0.25, 0.25, 0.75, 0.25]


def test_dawid_skene_trusts_the_reliable():
    random = np.random.default_rng(0)
    truth = random.integers(3, size=600)
    skill = np.array([[0.95], [0.9], [0.2], [0.1], [0.1]])
    frame = long(
        np.where(random.random((5, 600)) < skill, truth, random.integers(3, size=(5, 600)))
    )
    weighed, counted = (
        (pd.to_numeric(vote(frame, rule=rule).labels["label"]) == truth).mean()
        for rule in ("dawid-skene", "majority")
    )
    assert weighed > 0.93 > 0.85 > counted


def test_decisions_on_labels_are_marked_and_can_be_undone():
    frame = long(["aaa", "aab", "aba", [None, "b", None]])
    assert disputes(vote(frame)).index.tolist() == [1, 2]
    decisions = with_item_settled((), "2", {"label": "b"})
    labels = vote(frame, decisions=decisions).labels
    assert labels.loc[2, ["label", "votes", "decided"]].tolist() == ["b", 1, True]
    assert labels["decided"].sum() == 1
    assert with_item_settled(decisions, "2", {}) == ()


def test_decisions_on_emotions_reach_every_file():
    result = vote(emotions(["joy sad", "joy"], ["", ""]), decisions=[("1", "sad", "1")])
    assert kept(result.multi_label) == [(1, "joy"), (1, "sad")]
    assert result.multi_label["decided"].tolist() == [False, True]
    assert result.gold["decided"].tolist() == [True, False]
    assert result.counts["open_ties"] == 0


def test_a_decision_that_fits_nothing_is_reported():
    result = vote(MIXED, decisions=[("9", "sad", "1")])
    assert not result.votes["decided"].any()
    assert result.notes == ["Left out decisions that fit no item, question or label: 1."]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"min_mean": 0.5}, "one label per item"),
        ({"min_mean": float("nan")}, "must be a number"),
        ({"min_votes": 0}, "1 or more"),
        ({"min_votes": 2, "rule": "unanimous"}, "rule of its own"),
        ({"rule": "dawid-skene", "annotator": "", "label": "label"}, "who gave each rating"),
    ],
)
def test_rules_that_do_not_fit(settings, message):
    with pytest.raises(EmodynError, match=message):
        _ = vote(long(["ab", "ab"]), **settings).labels
