import numpy as np
import pandas as pd
import pytest
from scipy.stats import spearmanr

from emodyn_core import EmodynError, read_table, trust, ued
from tests.dynamics.samples import lexicon_of
from tests.dynamics.simulated import LEXICON, SCORED, scored, talk

RANDOM = np.random.default_rng(3)
SPEAKERS = [RANDOM.normal(RANDOM.normal(), 1, RANDOM.integers(100, 900)) for _ in range(80)]


def test_reliability_agrees_with_halves_cut_by_hand():
    table = trust(scored(SPEAKERS), **SCORED).reliability.set_index("metric")
    first = ued(scored([s[: len(s) // 2] for s in SPEAKERS]), **SCORED).speakers
    second = ued(scored([s[len(s) // 2 :] for s in SPEAKERS]), **SCORED).speakers
    for metric in ("mean", "variability"):
        expected = spearmanr(first[metric], second[metric]).statistic
        assert table["split_half"][metric] == pytest.approx(expected)
    assert table["verdict"]["mean"].startswith("Reliable")
    assert table["verdict"]["rmssd"].startswith("Mostly noise")
    assert table["verdict"]["displacements"].startswith("Follows text length")


def test_a_few_speakers_get_no_verdict():
    verdicts = trust(scored(SPEAKERS[:6]), **SCORED).reliability["verdict"]
    assert verdicts.str.startswith("Too few speakers").all()


def test_sensitivity_agrees_with_separate_runs():
    frame, other = talk(RANDOM, 12, 40, 20), lexicon_of(LEXICON[:1200].rpartition("\n")[0], "b.csv")
    usual = {"text": "text", "speaker": "speaker", "time": "", "lexicon": lexicon_of(LEXICON)}
    table = trust(frame, windows=[5], other_lexicon=[other], **usual).sensitivity
    table = table[table["metric"] == "variability"].set_index("setting")
    for setting, change in [("5", {"window": 5}), ("b", {"lexicon": other})]:
        before, after = (ued(frame, **usual | c).speakers["variability"] for c in ({}, change))
        assert table["median"][setting] == pytest.approx(after.median())
        assert table["rank_correlation"][setting] == pytest.approx(spearmanr(before, after)[0])


def test_validation_correlates_the_means_of_bins():
    frame = scored([RANDOM.normal(size=305)])
    frame["human"] = (frame["score"] + RANDOM.normal(size=305)).where(frame.index != 7)
    table = trust(frame, ratings="human", **SCORED).validation.set_index("bin_size")
    bins = frame.dropna()[:300].groupby(np.arange(300) // 10).mean()
    assert list(table.index) == [1, 3, 10, 30]
    assert table["correlation"][10] == pytest.approx(spearmanr(bins["score"], bins["human"])[0])


def test_ratings_must_be_numbers():
    with pytest.raises(EmodynError, match="fewer than 8 numbers"):
        trust(scored(SPEAKERS).assign(note="x"), ratings="note", **SCORED).validation  # noqa: B018


def test_the_arc_follows_emobanks_ratings_better_in_larger_bins(reference):
    frame = read_table(reference / "dynamics/emobank.csv")
    found = trust(frame, speaker="document", time="offset", ratings="V").validation
    by_size = pd.Series(found["correlation"].array, found["bin_size"])
    assert 0.4 < by_size[1] < by_size[100]
