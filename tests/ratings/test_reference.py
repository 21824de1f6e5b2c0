"""Published worked examples, and real ratings."""

import re

import pandas as pd
import pytest
from pytest import approx

from emodyn_core import agreement, alpha, read_table, vote
from emodyn_core.ratings.reading import read_ratings
from tests.ratings.samples import figure, long


def test_krippendorffs_worked_example():
    """Krippendorff (2011), example C."""
    rows = ["123321412...", "1233224125.3", ".3332342251.", "12332441251."]
    frame = long([[None if c == "." else int(c) for c in row] for row in rows])
    found = [alpha(frame, level) for level in ("nominal", "ordinal", "interval", "ratio")]
    assert found == approx([0.743, 0.815, 0.849, 0.797], abs=5e-4)


def test_shrout_and_fleiss_worked_example():
    judges = [[9, 6, 8, 7, 10, 6], [2, 1, 4, 1, 5, 2], [5, 3, 6, 2, 6, 4], [8, 2, 8, 6, 9, 7]]
    result = agreement(long(judges), draws=0)
    found = [figure(result, f"icc_{model}_{of}") for of in "1k" for model in "123"]
    assert found == approx([0.17, 0.29, 0.71, 0.44, 0.62, 0.91], abs=5e-3)


def our_terms(name):
    """A row of expected.csv as our statistic, question and settings."""
    if name.startswith("fleiss_kappa_category"):
        return name, None, {}
    if icc := re.fullmatch(r"ICC\((\d),(\d)\)", name):
        return f"icc_{icc[1]}_{'1' if icc[2] == '1' else 'k'}", None, {}
    if found := re.fullmatch(r"alpha_(nominal|ordinal|interval|ratio):?(.+)?", name):
        return "alpha", found[2], {"level": found[1]}
    weights = re.search("linear|quadratic", name)
    statistic = re.match(r"gwet_ac|\w+?_kappa|\w+", name)[0]
    return statistic, None, {"weights": weights[0]} if weights else {}


@pytest.mark.parametrize("read", [read_table, pd.read_csv])
def test_every_expected_value(reference, read):
    folder = reference / "agreement/published"
    for file, rows in pd.read_csv(folder / "expected.csv").groupby("file"):
        frame = read(folder / file)
        for name, value in zip(rows["statistic"], rows["value"], strict=True):
            statistic, question, settings = our_terms(name)
            found = figure(agreement(frame, draws=0, **settings), statistic, question)
            assert found == approx(value, abs=1e-6), (file, name)


@pytest.mark.parametrize("read", [read_table, pd.read_csv])
def test_the_afrikaans_votes(reference, read):
    path = reference / "agreement/brighter_afr.csv"
    result, theirs = vote(read(path)), pd.read_csv(path)
    columns = [
        "text_content",
        "emotion",
        "annotator_1",
        "annotator_2",
        "annotator_3",
        "majority_vote",
    ]
    assert len(theirs) == 16_821
    assert sorted(result.votes[columns].to_numpy().tolist()) == sorted(
        theirs[columns].to_numpy().tolist()
    )
    assert (len(result.single_label), result.multi_label["text_id"].nunique()) == (623, 291)


def test_the_official_arabic_labels(reference):
    frame = read_table(reference / "agreement/brighter_arq.csv")
    official = read_table(reference / "agreement/brighter_arq_official_labels.csv")
    votes = vote(frame, min_votes=2, min_mean=0.5).votes
    both = votes.merge(official, on=["text_id", "emotion"])
    assert (len(both), len(votes)) == (11_088, 11_088 + 330)
    assert both["majority_vote"].tolist() == both["gold"].astype(int).tolist()


def test_the_three_annotators(reference):
    result = vote(read_table(reference / "agreement/three_annotators.csv"))
    assert (result.single_label["text_id"] + result.single_label["emotion"]).tolist() == [
        "1happy",
        "2sad",
    ]
    several = result.multi_label["text_id"] + result.multi_label["emotion"]
    assert several.tolist() == ["1happy", "1surprise", "2sad", "2anger"]
    assert result.counts["neutral"] == 1


def test_label_studios_two_exports_agree(reference):
    first, second = (
        read_ratings(read_table(reference / f"agreement/exports/label_studio.{kind}")).table
        for kind in ("json", "csv")
    )
    pd.testing.assert_frame_equal(first, second)
    assert first.groupby("item")["annotator"].agg(set).tolist() == [{"1", "2"}, {"1", "3"}]
