import statistics
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import jensenshannon
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from emodyn_core.runs import Runs
from emodyn_core.sarcasm import post_features
from emodyn_core.sarcasm.features.measures import summary
from emodyn_core.sarcasm.features.table import catalogue

ROLES = {"text": "text", "speaker": "user", "time": "time"}
SENTIMENT = {word: 1.25 * score for word, score in SentimentIntensityAnalyzer().lexicon.items()}
PLAIN = ["love", "hate", "great", "awful", "table", "a", "extraordinary", "good"]
ODD = ["not", "#sarcasm", "#Not", "SOOO", ":)", "😀", "@ann", "your", "the", "!!!", "RT", "looove"]


def posts(words, minutes):
    text = st.lists(st.sampled_from(words), min_size=1, max_size=6).map(" ".join)
    return st.lists(st.tuples(st.sampled_from("ab"), minutes, text), min_size=1, max_size=12)


def features(rows, **options):
    frame = pd.DataFrame(rows, columns=["user", "time", "text"])
    frame["time"] = pd.Timestamp("2024-01-01") + pd.to_timedelta(frame["time"], "min")
    return post_features(frame, **ROLES | options)


def of_text(text):
    return features([("a", 0, text)]).iloc[0]


@settings(max_examples=25, deadline=None, derandomize=True)
@given(posts(PLAIN + ODD, st.integers(0, 100)), posts(PLAIN + ODD, st.integers(100, 3000)))
def test_later_or_simultaneous_posts_never_change_a_posts_features(earlier, later):
    together = features(later + earlier).iloc[len(later) :]
    np.testing.assert_array_equal(together, features(earlier))


@settings(max_examples=25, deadline=None, derandomize=True)
@given(posts(PLAIN, st.sampled_from([0, 1, 2, 5, 6, 61, 700, 1440, 1441])))
def test_history_features_match_a_naive_loop(rows):
    def sentiment(text):
        return sum(SENTIMENT.get(word, 0) for word in text.split())

    def lengths(words):
        return np.bincount([min(len(word), 12) for word in words], minlength=13)

    for (user, time, text), (_, found) in zip(rows, features(rows).iterrows(), strict=True):
        past = sorted((r for r in rows if r[0] == user and r[1] < time), key=lambda r: r[1])
        words = [word for _, _, each in past for word in each.split()]
        lately = [sentiment(each) for _, then, each in past if time - then <= 5]
        expected = {
            "Past posts": len(past),
            "Vocabulary size": len(set(words)),
            "Share of words new for the user": np.mean([w not in words for w in text.split()]),
            "Mood over the last 2 posts: negative": sum(
                max(-sentiment(r[2]), 0) for r in past[-2:]
            ),
            "Mood over the last 5 minutes: positive": sum(max(score, 0) for score in lately),
            "Mood over the last 5 minutes: posts": len(lately),
            "Minutes since the last post": time - past[-1][1] if past else np.nan,
        }
        if past:
            hours = [then // 60 % 24 for _, then, _ in past]
            expected["How unusual this hour is"] = np.mean(np.array(hours) != time // 60 % 24)
            distance = jensenshannon(lengths(words), lengths(text.split()), 2)
            expected["Word lengths unlike the past"] = distance**2
        assert found[list(expected)].to_dict() == pytest.approx(expected, abs=1e-5, nan_ok=True)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.lists(st.integers(-5, 5), max_size=7), min_size=1, max_size=5))
def test_summaries_match_the_standard_library(groups):
    values = np.array([value for group in groups for value in group], dtype=np.int64)
    found = pd.DataFrame(summary(values, Runs(np.array([len(group) for group in groups]))))
    ways = [statistics.mean, statistics.median, lambda g: min(statistics.multimode(g))]
    ways += [statistics.pstdev, min, max]
    expected = [[way(group) if group else np.nan for way in ways] for group in groups]
    np.testing.assert_allclose(found, expected)


@pytest.mark.parametrize(
    "tag", ["#not", "#NOT", "#irony", "#Ironic", "#sarcasm", "#SarcasticTweet"]
)
def test_a_tag_leaves_no_trace_in_its_post_but_counts_in_later_ones(tag):
    found = features([("a", 0, f"Lovely {tag} day. {tag}"), ("a", 1, "Hello")])
    pd.testing.assert_series_equal(found.iloc[0], of_text("Lovely day."))
    assert found["Past posts tagged sarcastic: count"].tolist() == [0, 1]


def test_other_hashtags_stay():
    assert of_text("so #nothing #ironman #not_mine")["Hashtags in the post"] == 3


def test_a_post_counted_by_hand():
    found = of_text('@ann I LOOOVE this "terrible" damn table... so gr8!!! :) 😀 #BestDay')
    expected = {
        "Words": 9,
        "Syllables": 13,
        "Polysyllables": 1,
        "Range of sentiment": SENTIMENT["love"] - SENTIMENT["terrible"],
        "Positive phrase before a negative situation": 1,
        "Repeated letters: in sentiment words": 1,
        "Capitals: whole words": 1,
        "Capitals: capitalised hashtags": 1,
        "Punctuation: exclamation marks": 3,
        "Punctuation: ellipses": 1,
        "Punctuation: quotation marks": 2,
        "Emoticons": 1,
        "Emoji": 1,
        "Mentions in the post": 1,
        "Shortened words in the post": 1,
        "Swear words": 1,
        "Intensifiers": 1,
        "Pronouns: first person singular": 1,
    }
    assert found[list(expected)].to_dict() == pytest.approx(expected)


def test_phrases_follow_negation_and_stay_within_their_post():
    found = features([("a", 0, "not good at all"), ("a", 1, "good")])
    assert found["Bigrams: negative count"].tolist() == [2, 0]
    assert found["Trigrams: negative sum"].tolist() == [2 * SENTIMENT["good"], 0]
    assert found["Transition from the previous post: negative to positive"][1] == 1


def test_without_the_clock_only_the_order_matters():
    texts = ["great day", "awful night", "good morning"]
    one, other = (
        features(list(zip("aaa", minutes, texts, strict=True)), no_clock=True)
        for minutes in ([0, 1, 2], [500, 9000, 99_999])
    )
    pd.testing.assert_frame_equal(one, other)


def test_profile_columns_are_used_where_the_file_has_them():
    row = {"user": "a", "time": "2024-01-11", "text": "hi", "user_created_at": "2024-01-01"}
    found = post_features(pd.DataFrame([row | {"Followers Count": "12"}]), **ROLES).iloc[0]
    assert (found["Followers"], found["Account age"], "Friends" in found) == (12, 10, False)


def test_the_manual_has_a_line_for_every_measure_with_its_kind():
    manual = (Path(__file__).parents[2] / "docs/sarcasm-features.md").read_text(encoding="utf-8")
    cells = [line.strip("| ").split("|") for line in manual.splitlines() if line.startswith("| ")]
    listed = Counter((row[0].strip(), row[-1].strip()) for row in cells)
    assert all(listed[row.measure, row.kind] == 1 for row in catalogue().itertuples())
    assert f"{len(catalogue())} features" in manual
