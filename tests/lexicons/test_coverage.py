import random
from collections import Counter

import pandas as pd
import pytest

from emodyn_core import coverage
from tests.dynamics.naive import average
from tests.dynamics.samples import SMALL, lexicon_of

SCORES = {"good": 0.9, "bad": 0.1, "okay": 0.5, "fine": 0.7}


@pytest.fixture(scope="module", params=range(3))
def result(request):
    rng, vocabulary = random.Random(request.param), [*SCORES, "the", "teapot", "kettle"]
    rows = [
        (rng.choice("abc"), rng.choice("xy"), rng.randrange(5), " ".join(words))
        for words in (rng.choices(vocabulary, k=rng.randint(1, 4)) for _ in range(60))
    ]
    frame = pd.DataFrame(rows, columns=["who", "team", "day", "text"])
    return coverage(frame, text="text", speaker="who", time="day", lexicon=lexicon_of(SMALL))


def naive_usage(texts):
    scores = [[SCORES[word] for word in text.split() if word in SCORES] for text in texts]
    known, words = [s for own in scores for s in own], sum(len(text.split()) for text in texts)
    return {
        "words": words,
        "lexicon_words": len(known),
        "coverage": len(known) / words,
        "score": average(known),
        "utterances": len(texts),
        "with_lexicon_word": average([bool(own) for own in scores]),
        "with_low_word": average([any(s <= 0.33 for s in own) for own in scores]),
        "with_high_word": average([any(s >= 0.67 for s in own) for own in scores]),
        "density": sum(s >= 0.67 for s in known) / words,
    }


def assert_usage(table, groups, columns=slice(None)):
    expected = pd.DataFrame([naive_usage(texts) for texts in groups]).iloc[:, columns]
    pd.testing.assert_frame_equal(table[expected.columns], expected, check_dtype=False)


def test_utterances_equal_a_naive_loop(result):
    assert_usage(result.utterances, [[text] for text in result.corpus.frame["text"]], slice(4))


def test_groups_equal_a_naive_loop(result):
    frame = result.corpus.frame
    assert_usage(result.overall, [frame["text"]])
    tables = {"who": result.speakers, "team": result.by("team"), "day": result.over_time}
    for column, table in tables.items():
        assert_usage(table, [texts for _, texts in frame.groupby(column)["text"]])


def test_words_are_counted_and_weighed(result):
    counts = Counter(" ".join(result.corpus.frame["text"]).split())
    words, missing = (t.set_index("word") for t in (result.words, result.missing_words))
    assert words["count"].to_dict() == {word: counts[word] for word in SCORES}
    assert missing["count"].to_dict() == {word: counts[word] for word in ("teapot", "kettle")}
    assert words["weight"].sum() == pytest.approx(result.overall["score"].item() - 0.5)
    assert words["weight"].abs().is_monotonic_decreasing
