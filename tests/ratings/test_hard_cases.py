"""Cases that other tools get wrong."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from emodyn_core import EmodynError, agreement, alpha, read_table, vote
from emodyn_core.ratings.example import simulated_ratings
from emodyn_core.ratings.verdict import verdict
from emodyn_core.tables import File
from tests.ratings import naive
from tests.ratings.samples import figure, long, random_matrix


def table(text):
    return read_table(File("ratings.csv", text.encode()))


@pytest.mark.parametrize("gap", ["", "–"])
@pytest.mark.parametrize(("one", "two"), [(1, 2), ("joy", "sad")])
def test_missing_is_not_a_label(one, two, gap):
    assert alpha(long([[one, one, two], [one, one, None], [None, one, two]])) == 1
    wide = f"id,A,B,C\n1,{one},{one},{gap}\n2,{one},{one},{one}\n3,{two},{gap},{two}"
    assert alpha(table(wide)) == 1


@pytest.mark.parametrize("label", ["joy", 3, 0.1])
def test_one_label_throughout(label):
    result = agreement(long([[label] * 4] * 2))
    assert figure(result, "percent_agreement") == 1
    for statistic in ("alpha", "fleiss_kappa", "cohen_kappa"):
        assert np.isnan(figure(result, statistic))
        assert "same label" in figure(result, statistic, column="note")
    assert "same label" in verdict(result).sentence


def test_skewed_answers():
    matrix = [[3] * 5, [3] * 5, [3, 3, None, None, 3], [3, 3, 3, 3, 1], [3, None, 3, 3, 3]]
    lead = verdict(agreement(long(matrix)))
    assert (lead.value, lead.percent_agreement) == approx((0, 0.92))
    assert "no more than chance" in lead.sentence
    assert "skewed" in lead.sentence


def test_no_emotion_is_an_answer_and_an_empty_cell_is_not():
    result = agreement(table("id,rater,joy,sad\n1,a,0,0\n1,b,0,0\n2,a,1,0\n2,b,1,0\n2,c,,"))
    assert figure(result, "alpha_masi") == figure(result, "percent_agreement", "all") == 1


def test_an_item_rated_once():
    matrix = np.array([[1, 1, 2, 2, 2], [1, 2, 2, 2, np.nan]])
    result, without = agreement(long(matrix)), agreement(long(matrix[:, :4]))
    for statistic in ("alpha", "percent_agreement"):
        assert figure(result, statistic) == approx(figure(without, statistic))
    units = naive.units_of(matrix)
    assert figure(result, "fleiss_kappa") == approx(naive.fleiss(units, [1, 2]))
    assert figure(result, "gwet_ac") == approx(naive.gwet(units, [1, 2], "none"))
    assert "only one rating" in result.notes[0]


def test_the_last_of_two_ratings_counts():
    result = vote(table("item,annotator,label\n1,a,sad\n1,b,joy\n1,a,joy"))
    assert result.labels.loc[0, ["label", "votes", "ratings"]].tolist() == ["joy", 2, 2]
    assert result.notes == ["Left out answers that the same annotator gave again later: 1."]


def test_ids_and_labels_stay_as_written():
    result = vote(table("item,annotator,label\n007,01,None\n007,1,None\n7,01,NA\n7,1,NA"))
    rows = result.labels[["item", "label", "votes"]].to_numpy().tolist()
    assert rows == [["007", "None", 2], ["7", "NA", 2]]


def test_words_on_a_stated_scale_count_as_their_ranks():
    frame = long(random_matrix(0, annotators=2, points=3)).replace({"label": {3: 4}})
    words = frame.assign(label=frame["label"].map({1: "low", 2: "Mid", 4: "top"}))
    ranked = agreement(words, scale="low,mid,high,top", weights="linear", draws=0).agreement
    pd.testing.assert_frame_equal(ranked, agreement(frame, weights="linear", draws=0).agreement)


@pytest.mark.parametrize(
    ("labels", "level"),
    [
        ("a b c", "nominal"),
        ("0 1", "nominal"),
        ("1 2 5", "ordinal"),
        ("0 40 95", "interval"),
        ("1 1.5 2", "interval"),
    ],
)
def test_the_level_is_guessed_and_shown(labels, level):
    assert level in verdict(agreement(long([labels.split()] * 2), draws=0)).assumption


@pytest.mark.parametrize(
    ("labels", "settings", "message"),
    [
        ("ab", {"level": "ordinal"}, "order is unknown"),
        ("19", {"scale": "1,5"}, "“9” are not on the scale"),
        ("12", {"scale": "5"}, "two ends"),
        ([-1, 2], {"level": "ratio"}, "no negative"),
        ("12", {"level": "loud"}, "unknown"),
        ("12", {"label": "item", "item": "item"}, "chosen twice"),
    ],
)
def test_settings_that_do_not_fit(labels, settings, message):
    with pytest.raises(EmodynError, match=message):
        verdict(agreement(long([labels] * 2), **settings))


def test_a_question_called_all_is_not_mixed_up_with_the_pooled_figures():
    frame = long(random_matrix(0)).rename(columns={"label": "all"}).assign(some=lambda f: f["all"])
    rows = agreement(frame, label=["all", "some"], draws=0).agreement
    assert not rows.duplicated(["question", "statistic"]).any()


def test_the_example_shows_its_careless_annotator():
    result = agreement(simulated_ratings(), draws=0)
    assert result.annotators.set_index("annotator")["alpha_without"].idxmax() == "Simulated E"
    assert verdict(result).statistic == "alpha_masi"


def test_a_label_typed_in_another_form_is_the_same_label():
    assert alpha(long([["Trübsal", "joy", "sad"], ["Tru\u0308bsal ", "Joy.", "ｓａｄ"]])) == 1
    assert alpha(long([["1", "2.5", "4"], ["１", "2,5", "4.0"]]), "interval") == 1


def test_a_word_among_numbers_is_pointed_out():
    (note,) = agreement(long([["1", "2", "3"], ["about 1", "2", "4"]])).notes
    assert "“about 1” among its numbers" in note


def test_a_row_of_totals_is_no_intensity():
    result = vote(table("id,rater,joy,sad\n1,a,1,0\n1,b,1,1\nTotal,,2,1"))
    assert list(result.ratings.labels) == ["0", "1"]
