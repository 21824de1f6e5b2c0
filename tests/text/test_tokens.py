from itertools import groupby

import numpy as np
import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from emodyn_core.text import words
from emodyn_core.text.tokens import spans_at, token_spans, tokenise


def words_of(tokens, text):
    ids = tokens.ids[tokens.texts.span(text)]
    return tokens.vocabulary.take(ids[~tokens.is_mark[ids]]).to_pylist()


PARTS = [
    *["good", "Bad", "x", "D", "o", "www", "com", "3", "é", "e\u0301", "İ", "日本", "हिंदी", "ℹ"],
    *["😀", "👍🏽", "🇩🇪", "❤\ufe0f", "&amp;", "&lt;", "http://", "\u00ad", "\u200d", "’", "…"],
    *" \n\t\u00a0\x1c-:;=@/\\<>^",
    *words.QUIET_BEFORE,
    *words.QUIET_AFTER,
]
texts = st.lists(st.sampled_from(PARTS), max_size=10).map("".join)
quick = settings(derandomize=True, deadline=None, max_examples=100, database=None)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("“Good,” she SAID--twice!", "good she said twice"),
        ("_very_ *glad* 'indeed'", "very glad indeed"),
        ("don't don’t dogs' o'clock", "don't don't dogs o'clock"),
        ("Größe ПРИВЕТ हिंदी سَعِيد", "größe привет हिंदी سَعِيد"),
        ("cafe\u0301 café", "café café"),
        ("yes😀😀 👍🏽 🇩🇪🇫🇷 👩\u200d🔬 ❤\ufe0f", "yes 😀 😀 👍🏽 🇩🇪 🇫🇷 👩\u200d🔬 ❤"),
        ("fine:) :-( :D <3 &lt;3 (:", "fine :) :-( :d <3 <3 (:"),
        ("note:do at 10:30", "note do at 10 30"),
        ("#Happy #so#glad", "happy so glad"),
        ("@ann see https://example.org/good?x=1 www.example.org example.com/sad", "see"),
        ("well-known 1,000.5 you &amp; me", "well known 1,000.5 you me"),
        ("... !", ""),
    ],
)
def test_words(text, expected):
    assert words_of(tokenise([text]), 0) == expected.split()


@quick
@given(st.lists(texts, max_size=8))
def test_whitespace_tokens_are_pythons_split(several):
    tokens = tokenise(several, "whitespace")
    assert [words_of(tokens, i) for i in range(len(several))] == [
        t.lower().split() for t in several
    ]


def with_single_breaks(stream):
    return [t for token, run in groupby(stream) for t in ([token] if token == "." else run)]


@quick
@given(st.lists(texts, max_size=30))
def test_the_fast_path_equals_the_pattern(several):
    tokens = tokenise(several)
    for i, text in enumerate(several):
        stream = tokens.vocabulary.take(tokens.ids[tokens.texts.span(i)]).to_pylist()
        found = words.TOKEN.findall(words.normalise(text).replace("\n", " "))
        assert with_single_breaks(stream) == with_single_breaks(t or "." for t in found), text


@quick
@given(st.lists(texts, max_size=30))
@pytest.mark.parametrize(("rule", "spell"), [("words", words.normalise), ("whitespace", str.lower)])
def test_spans_line_up_with_tokens(rule, spell, several):
    tokens = tokenise(several, rule)
    for i, text in enumerate(several):
        marked = [spell(text[start:end]) for start, end in token_spans(text, rule)]
        assert all(w in m for w, m in zip(words_of(tokens, i), marked, strict=True)), text


def test_texts_split_among_threads_keep_their_order():
    tokens = tokenise([f"word{i} {'filler' * 50}" for i in range(5000)])
    assert [words_of(tokens, i)[0] for i in (0, 2500, 2501, 4999)] == [
        f"word{i}" for i in (0, 2500, 2501, 4999)
    ]


@pytest.mark.parametrize(
    ("unit", "each"), [("a", 0), ("a'", 0), ("ab.", 1), ("ab-", 1), ("🇩🇪", 1), ("\u0301\u0316", 0)]
)
def test_a_megabyte_without_spaces_is_tokenised(unit, each):
    """Quadratic work on any of these would not finish."""
    repeats = 1_000_000 // len(unit.encode())
    assert len(words_of(tokenise(["x" * (not each) + unit * repeats]), 0)) == max(each * repeats, 1)


@settings(quick, max_examples=500)
@given(st.lists(st.sampled_from([*PARTS, "--", ".com", "x-d", "so"]), max_size=10).map("".join))
def test_the_short_cut_in_the_pattern_changes_nothing(text):
    without = regex.compile(words.TOKEN.pattern.replace(words._EVIDENT_WORD, r"\n"), regex.VERBOSE)
    line = words.normalise(text) + "\n"
    assert words.TOKEN.findall(line) == without.findall(line)


@settings(quick, max_examples=20)
@given(st.lists(texts, min_size=1, max_size=10))
@pytest.mark.parametrize("rule", ["words", "whitespace"])
def test_a_few_spans_of_a_long_text_equal_those_of_the_whole(rule, several):
    text = " ".join([*several, "good"] * 80)
    every = token_spans(text, rule)
    assert spans_at(text, rule, np.arange(len(every))[::7]) == every[::7]


def test_only_the_wanted_part_of_a_long_text_is_searched(monkeypatch):
    searched, search = [], words.word_spans
    monkeypatch.setattr(words, "word_spans", lambda text: searched.append(text) or search(text))
    assert spans_at("good " * 100_000, "words", np.array([50_000])) == [(250_000, 250_004)]
    assert len("".join(searched)) < 1000
