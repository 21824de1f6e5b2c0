"""A test for each fault of the TED library and of edyn, under both conventions."""

import numpy as np
import pandas as pd
import pytest

from emodyn_core import ued
from tests.dynamics import naive
from tests.dynamics.samples import ued_of_scores, ued_of_texts

pytestmark = pytest.mark.parametrize("convention", ["standard", "ted"])
COUNTS = ["displacements", "low_displacements", "high_displacements"]


@pytest.mark.parametrize("score", [0.1, 0.7, 1e6 / 3])
def test_a_flat_arc_has_no_displacements(convention, score):
    row = ued_of_scores([score] * 77, window=7, convention=convention).speakers.iloc[0]
    assert row[[*COUNTS, "home_share", "variability"]].tolist() == [0, 0, 0, 1, 0]


def test_a_jump_from_high_to_low_is_two_displacements(convention):
    scores = [0] * 10 + [9] * 3 + [-9] * 3 + [0] * 10
    assert ued_of_scores(scores, convention=convention).speakers[COUNTS].iloc[0].tolist() == [
        2,
        1,
        1,
    ]


def test_punctuation_does_not_hide_lexicon_words(convention):
    result = ued_of_texts(["“Good,” _bad_--okay! (Fine.)"], convention=convention)
    assert result.steps["word"].tolist() == ["good", "bad", "okay", "fine"]


def test_dates_are_not_sorted_as_text(convention):
    when = ["Fri Jan 10 10:00:00 +0000 2020", "Thu Jan 09 10:00:00 +0000 2020"]
    result = ued_of_texts({"text": ["good", "bad"], "at": when}, time="at", convention=convention)
    assert result.steps["word"].tolist() == ["bad", "good"]


def test_tied_times_keep_file_order(convention):
    table = {"text": ["good"] * 200, "at": [2, 1] * 100}
    rows = ued_of_texts(table, time="at", convention=convention).steps["row"]
    assert rows.tolist() == [*range(1, 200, 2), *range(0, 200, 2)]


def test_an_empty_text_cell_does_not_crash_the_run(convention):
    result = ued_of_texts(["good", None, "", "bad"], convention=convention)
    assert result.set_aside["row"].tolist() == [1, 2]
    assert result.speakers["steps"].tolist() == [2]


def test_a_speaker_with_one_step_does_not_crash_the_run(convention):
    table = {"text": ["good bad", "good bad okay"], "who": ["one", "two"]}
    result = ued_of_texts(table, speaker="who", window=2, convention=convention)
    assert (result.excluded["who"].item(), result.speakers["who"].item()) == ("one", "two")


def test_short_speakers_do_not_vanish(convention):
    table = {"text": ["good " * 49, "teapot", "bad " * 50], "who": ["a", "b", "c"]}
    excluded = ued_of_texts(table, speaker="who", min_words=None, convention=convention).excluded
    assert excluded["lexicon_words"].tolist() == [49, 0]
    assert excluded["reason"].str.contains("at least 50").all()


def test_the_first_utterances_move_the_home_base(convention):
    row = ued_of_scores(list(range(100)), home_base="first", convention=convention).speakers.iloc[0]
    assert (row["home_low"] + row["home_high"]) / 2 == pytest.approx(4.5)


def test_stop_words_can_be_turned_off(convention):
    settings = {"lexicon": "word,valence\nwill,6\ngood,8\n", "convention": convention}
    assert len(ued_of_texts(["good will good"], **settings).steps) == 2
    assert len(ued_of_texts(["good will good"], stopwords="none", **settings).steps) == 3


def test_the_neutral_filter_follows_the_scale(convention):
    lexicon = "word,valence\nbad,-0.5\nokay,0\nfine,0.5\n"
    result = ued_of_texts(["bad okay fine"], lexicon, drop_neutral=True, convention=convention)
    assert result.steps["word"].tolist() == ["bad", "fine"]


def test_the_distance_to_the_ellipse_follows_its_rotation(convention):
    points = np.random.default_rng(3).normal(size=(60, 2)) @ [[3, 3], [-0.2, 0.2]]
    frame = pd.DataFrame(points, columns=["v", "a"])
    settings = {"speaker": [], "time": "", "window": 1, "convention": convention}
    steps = ued(frame, score=["v", "a"], joint=True, **settings).steps
    expected = naive.ellipse_distances(points, points, 0.68)
    assert steps["distance"].tolist() == pytest.approx(expected, abs=1e-8)
