from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from emodyn_core import EmodynError, compare, shift
from tests.dynamics.samples import lexicon_of
from tests.dynamics.simulated import LEXICON, SCORED, scored, talk

TALK = talk(np.random.default_rng(0), 8, 40, 20).assign(
    side=lambda rows: np.where(rows["speaker"] < 4, "left", "right"),
    day=lambda rows: pd.Timestamp("2024-01-01") + pd.to_timedelta(rows.index % 40, "D"),
)
WORDS = {"text": "text", "speaker": "speaker", "time": "day", "lexicon": lexicon_of(LEXICON)}


def test_a_word_shift_adds_up_to_the_difference_between_groups():
    for contrast in [{"group": "side"}, {"group": "side", "length": 150}, {"split": "2024-01-20"}]:
        result = compare(TALK, **contrast, **WORDS)
        difference = result.tests_of("mean")["difference"][0]
        assert result.word_shift["contribution"].sum() == pytest.approx(difference)
        assert result.word_shift["second_share"].sum() == pytest.approx(1)


def test_a_word_shift_adds_up_for_speakers_and_displacements():
    def total(**what):
        return shift(TALK, of="1", **what, **WORDS).word_shift["contribution"].sum()

    dynamics = shift(TALK, of="1", **WORDS).dynamics
    means = dynamics.speakers["mean"]
    assert total(against="2") == pytest.approx(means[1] - means[2])
    assert total() == pytest.approx(means[1] - means.drop(1).mean())
    second = dynamics.displacements.query("speaker == 1 and displacement == 2").iloc[0]
    steps = dynamics.steps.query("speaker == 1").set_index("step")["value"]
    during = steps.loc[second["start_step"] : second["end_step"]].mean()
    assert total(displacement=2) == pytest.approx(during - means[1])


def test_speakers_in_both_periods_are_compared_with_themselves():
    (test,) = compare(TALK, split="2024-01-20", **WORDS).tests_of("mean").to_dict("records")
    assert (test["test"], test["first_speakers"]) == ("paired", 8)


def test_groups_come_from_a_table_that_may_use_an_alias_or_lack_a_speaker():
    table = pd.DataFrame({"Who": ["nought", *"123456"], "team": [*"aAa", *"bbbb"]})
    result = compare(TALK, group="team", speaker_table=table, alias={"nought": "0"}, **WORDS)
    assert result.speakers["group"].tolist() == [*"aaabbbb"]
    assert result.excluded["speaker"].tolist() == ["7"]
    assert result.notes[-1].startswith("Left out of a group: 1.")


def test_equal_length_keeps_the_middle_and_lists_who_is_too_short():
    frame = scored([np.arange(9.0), np.arange(5.0), np.arange(4.0)], group=[*"abb"])
    result = compare(frame, group="group", length=5, window=1, **SCORED)
    assert result.speakers["mean"].tolist() == [4, 2]
    assert result.excluded["lexicon_words"].tolist() == [4]


@pytest.mark.parametrize(("period", "count"), [("day", 40), ("week", 6), ("narrative", 20)])
def test_group_arcs_account_for_every_score(period, count):
    result = compare(TALK, group="side", period=period, **WORDS)
    assert result.group_arcs.groupby("group").size().tolist() == [count, count]
    assert result.group_arcs["lexicon_words"].sum() == result.speakers["lexicon_words"].sum()


def test_a_group_arc_weighs_speakers_alike_and_has_no_band_on_little_text():
    frame = scored([[1.0, 1, 1], [3.0]], day=[1, 1])
    (row,) = compare(frame, **SCORED | {"time": "day"}).group_arcs.to_dict("records")
    assert (row["mean"], row["band"]) == (2, "")


def test_discordance_is_the_distance_between_arcs_on_one_timeline():
    wave = np.sin(np.arange(200) / 9)
    frame = scored([wave, wave + 0.5, -wave, wave], book=[*"xxxy"])
    frame["turn"] = np.tile(np.arange(200), 4)
    layout = {"score": "score", "speaker": ["book", "speaker"], "time": "turn", "window": 1}
    pairs = compare(frame, **layout).discordance
    apart = [0.5, np.abs(2 * wave).mean(), np.abs(2 * wave + 0.5).mean()]
    assert pairs["discordance"].tolist() == pytest.approx(apart)
    assert pairs["correlation"].tolist() == pytest.approx([1, -1, -1])


def test_granularity_is_the_negated_mean_rank_correlation_of_varying_arcs():
    random, emotions = np.random.default_rng(1), ["joy", "fear", "anger"]
    frame = pd.DataFrame(random.integers(0, 4, (200, 3)), columns=emotions).assign(trust=1)
    frame["fear"] += frame["anger"]
    arcs = frame.rolling(8).mean()
    pairs = [arcs[a].corr(arcs[b], method="spearman") for a, b in combinations(emotions, 2)]
    table = compare(frame, score=list(frame), speaker=[], time="", window=8).granularity
    assert table["granularity"][0] == pytest.approx(-np.mean(pairs))
    assert table["emotions"][0] == 3


def test_density_is_each_emotions_share_of_all_words():
    lexicon = lexicon_of("word,joy,fear\nsun,1,0\nwolf,0,1\n")
    frame = pd.DataFrame({"text": ["the sun sun wolf", "a wolf"], "day": [1, 2]})
    table = compare(frame, text="text", speaker=[], time="day", lexicon=lexicon).density
    assert table["density"].tolist() == [0.5, 0, 0.25, 0.5]


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"group": "text"}, "2 to 50 groups"),
        ({"group": "side", "only": ["left", "up"]}, "no group “up”"),
        ({"group": "side", "split": "2024"}, "not both"),
        ({"split": "1999"}, "not a time within"),
        ({"group": "side", "length": 3}, "An arc needs 50"),
        ({"group": "side", "metric": "charm"}, "“charm” is unknown"),
        ({"group": "g", "speaker_table": pd.DataFrame({"n": [*"11"], "g": [*"ab"]})}, "two groups"),
        ({"group": "g", "speaker_table": pd.DataFrame({"n": [*"xy"], "g": [*"ab"]})}, "No name"),
        ({"group": "g", "speaker_table": pd.DataFrame({"g": [*"ab"]})}, "column of names"),
    ],
)
def test_what_cannot_be_compared_is_refused(keywords, message):
    with pytest.raises(EmodynError, match=message):
        compare(TALK, **keywords, **WORDS).summary  # noqa: B018
