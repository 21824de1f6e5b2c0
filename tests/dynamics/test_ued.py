import math
import random

import numpy as np
import pandas as pd
import pytest

from emodyn_core import EmodynError, ued
from tests.dynamics import naive
from tests.dynamics.samples import lexicon_of, ued_of_scores, ued_of_texts


def random_case(seed):
    """A shuffled table, its lexicon, each speaker's scores by utterance, and settings."""
    rng = random.Random(seed)
    scores = {f"w{i}": (rng.uniform(1, 9), rng.uniform(1, 9)) for i in range(40)}
    lines = [f"{word},{v!r},{a!r}" for word, (v, a) in scores.items()]
    rows, said = [], {}
    for name in "abc":
        texts = [
            rng.choices([*scores, "unlisted"], k=rng.randint(1, 4))
            for _ in range(rng.randint(20, 70))
        ]
        rows += [(name, turn, " ".join(words)) for turn, words in enumerate(texts)]
        said[name] = [[scores[w] for w in words if w in scores] for words in texts]
    rng.shuffle(rows)
    settings = {
        "window": rng.randint(1, 9),
        "level": rng.uniform(0.3, 0.9),
        "min_length": rng.randint(1, 4),
    }
    lexicon = lexicon_of("\n".join(["word,valence,arousal", *lines]))
    return pd.DataFrame(rows, columns=["speaker", "turn", "text"]), lexicon, said, settings


def assert_metrics(table, expected):
    expected = pd.DataFrame(expected)
    metrics = table.drop(columns=["speaker", "dimension"])
    pd.testing.assert_frame_equal(
        metrics, expected, check_like=True, check_dtype=False, atol=1e-8, rtol=0
    )


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("joint", [False, True])
@pytest.mark.parametrize("home_base", ["all", "first"])
@pytest.mark.parametrize("convention", ["standard", "ted"])
def test_metrics_equal_the_naive_loops(seed, joint, home_base, convention):
    frame, lexicon, said, settings = random_case(seed)
    settings |= {"home_base": home_base, "convention": convention}
    expected = [
        naive.speaker([[score[: 1 + joint] for score in u] for u in utterances], **settings)
        for utterances in said.values()
    ]
    result = ued(frame, time="turn", lexicon=lexicon, joint=joint, min_words=0, **settings)
    assert_metrics(result.speakers, expected)


@pytest.mark.parametrize("columns", [["v"], ["v", "a"]])
@pytest.mark.parametrize("home_base", ["all", "first"])
def test_scored_input_has_one_score_per_utterance(columns, home_base):
    frame = pd.DataFrame(np.random.default_rng(1).normal(size=(90, 2)), columns=["v", "a"])
    settings = {"window": 4, "level": 0.68, "min_length": 2, "convention": "standard"}
    settings["home_base"] = home_base
    result = ued(frame, score=columns, joint=len(columns) == 2, speaker=[], time="", **settings)
    utterances = [[row] for row in frame[columns].to_numpy().tolist()]
    assert_metrics(result.speakers, [naive.speaker(utterances, **settings)])


@pytest.mark.parametrize("joint", [False, True])
@pytest.mark.parametrize("home_base", ["all", "first"])
def test_a_speaker_does_not_depend_on_the_others(joint, home_base):
    frame, lexicon, _, settings = random_case(7)
    settings |= {"lexicon": lexicon, "joint": joint, "home_base": home_base, "min_words": 0}
    settings |= {"speaker": "speaker", "time": "turn"}
    together = ued(frame, **settings).speakers.iloc[[1]].reset_index(drop=True)
    alone = ued(frame[frame["speaker"] == "b"], **settings).speakers
    pd.testing.assert_frame_equal(alone, together, check_exact=True)


def test_displacement_table_equals_the_naive_loops():
    scores = np.random.default_rng(2).normal(size=300).tolist()
    arc = naive.arc(scores, 5)
    expected = [
        (d["side"], d["start"] + 1, d["start"] + d["rise"] + 1, d["length"], d["length"] >= 3)
        for d in naive.displacements(naive.band_offsets(arc, arc, 0.68)[0])
    ]
    table = ued_of_scores(scores, window=5).displacements
    columns = ["side", "start_step", "peak_step", "length", "long"]
    assert list(table[columns].itertuples(index=False, name=None)) == expected


def test_a_step_takes_the_word_and_row_of_its_last_score():
    steps = ued_of_texts(["good bad", "nothing", "okay, fine"], window=2).steps
    assert steps["word"].tolist() == ["bad", "okay", "fine"]
    assert steps["row"].tolist() == [0, 2, 2]
    assert steps["value"].tolist() == pytest.approx([0.5, 0.3, 0.6])


def test_the_peak_is_the_first_of_tied_steps_and_a_rate_without_steps_is_empty():
    found = ued_of_scores([0] * 10 + [5, 5 + 1e-10, 4] + [0] * 10).displacements.iloc[0]
    assert found["peak_step"] == 11
    assert math.isnan(found["rise_rate"])
    assert found["recovery_rate"] == pytest.approx(found["peak_distance"] / 2)


@pytest.mark.parametrize(("count", "arcs"), [(20, 0), (21, 1)])
def test_scored_input_needs_one_more_score_than_the_window(count, arcs):
    result = ued_of_scores(list(range(count)), window=20)
    assert (len(result.speakers), len(result.excluded)) == (arcs, 1 - arcs)


def test_an_ellipse_without_area_excludes_its_speaker():
    frame = pd.DataFrame({"v": [0.1, 0.7, 0.3, 0.9], "a": [0.3, 2.1, 0.9, 2.7]})
    result = ued(frame, score=["v", "a"], joint=True, window=1, speaker=[], time="")
    assert "no area" in result.excluded["reason"].item()
    assert all(table.empty for table in (result.speakers, result.steps, result.ellipses))


def test_unknown_words_can_score_neutral():
    steps = ued_of_texts(["good the teapot"], unknown="neutral").steps
    assert steps["value"].tolist() == [0.9, 0.5]


def test_a_list_of_words_scores_the_others_zero():
    steps = ued_of_texts(["glad teapot merry"], lexicon="word\nglad\nmerry\n").steps
    assert steps["value"].tolist() == [1, 0, 1]


@pytest.mark.parametrize(
    "setting", [{"window": 0}, {"window": 2.5}, {"level": 68}, {"min_length": -1}, {"joint": True}]
)
def test_impossible_settings_are_refused(setting):
    with pytest.raises(EmodynError):
        ued_of_scores([1, 2, 3], **setting)
