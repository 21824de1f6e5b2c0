import re

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emodyn_core import read_table
from emodyn_core.lengthening.finding import find_lengthened, lengthened_words
from emodyn_core.text.sentences import split_sentences


@pytest.mark.parametrize(
    "expected",
    [
        ("loooovvve", "love", "lo+v+e", "letter"),
        ("goooood", "good", "goo+d", "letter"),
        ("SOoo", "SO", "SO+", "letter"),
        ("looool", "lol", "lo+l", "letter"),
        ("sooo!!!", "so!", "so+!+", "letter"),
        ("дааа", "да", "да+", "letter"),
        ("ναιιι", "ναι", "ναι+", "letter"),
        ("جمييييل", "جميل", "جمي+ل", "letter"),
        ("book!!!!!", "book!", "book!+", "punctuation"),
        ("why???", "why?", "why?+", "punctuation"),
        ("well,,,", "well,", "well,+", "punctuation"),
        ("well....", "well...", "well...+", "punctuation"),
        ("III!!!", "III!", "III!+", "punctuation"),
    ],
)
def test_root_pattern_and_style(expected):
    assert lengthened_words(f"and {expected[0]} then") == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "good!! why?? well,, so... what?!?!",
        "1000 3.000.000 100!!! 1000s",
        "$1000!!! US$20!!! 5000€!!!",
        "https://example.org/aaa???x www.example.org sooo.com",
        "@sooo (@heyyy) @ann!!! ann@wooow.example",
        "III www Schifffahrt VIII's",
        "哈哈哈 ははは 😂😂😂 --- ***",
    ],
)
def test_what_does_not_count(text):
    assert find_lengthened(pd.Series([text])).empty


def test_rows_count_from_zero_across_batches():
    texts = pd.Series(["plain"] * 20_001 + ["Fine. It was sooo good!!!Bye"]).rename(index=str)
    assert find_lengthened(texts)[["row", "sentence", "word"]].to_numpy().tolist() == [
        [20_001, "It was sooo good!!!", "sooo"],
        [20_001, "It was sooo good!!!", "good!!!"],
    ]


@settings(deadline=None)
@given(st.lists(st.lists(st.sampled_from([*"oOİß.!, 1😂", "..", "oo", "!!", "дд"])).map("".join)))
def test_the_sieve_loses_nothing(texts):
    expected = [
        [row, found.word]
        for row, text in enumerate(texts)
        for sentence in split_sentences(text)
        for found in lengthened_words(sentence)
    ]
    table = find_lengthened(pd.Series(texts, dtype="str"))
    assert table[["row", "word"]].to_numpy().tolist() == expected


def test_the_authors_words_and_roots(reference):
    theirs = read_table(reference / "lengthening/reviews.csv")
    ours = find_lengthened(theirs["document"]).join(theirs[["rlf", "root_word"]], on="row")
    same = ours[[rlf in word for rlf, word in zip(ours["rlf"], ours["word"], strict=True)]]
    same = same.drop_duplicates("row")
    assert len(same) / len(theirs) >= 0.99

    def letters(words):
        return words.map(lambda word: re.sub(r"\W", "", word.lower()))

    lettered = same[same["style"] == "letter"]
    assert len(lettered) > 400
    assert (letters(lettered["root"]) == letters(lettered["root_word"])).mean() >= 0.94
