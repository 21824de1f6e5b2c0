import pandas as pd
import pytest

from emodyn_core import EmodynError
from emodyn_core.corpus import Layout, make_corpus, resolve_layout


def corpus_of(columns, **roles):
    frame = pd.DataFrame(columns)
    return make_corpus(frame, resolve_layout(frame, **{"speaker": [], "time": ""} | roles))


def test_utterances_are_ordered_by_speaker_then_numeric_time():
    columns = {"who": list("baab"), "at": ["10", "10", "9", "10"], "text": list("wxyz")}
    corpus = corpus_of(columns, text="text", speaker="who", time="at")
    assert corpus.texts.tolist() == list("yxwz")
    assert corpus.rows.tolist() == [2, 1, 0, 3]


def test_a_speaker_can_be_several_columns():
    columns = {"book": ["1", "2", "1"], "who": ["ann", "ann", " ann "], "text": list("xyz")}
    corpus = corpus_of(columns, text="text", speaker=["book", "who"])
    assert corpus.speaker_names == ["1 · ann", "2 · ann"]
    assert corpus.by_speaker.lengths.tolist() == [2, 1]


def test_ids_that_differ_in_leading_zeros_stay_apart():
    corpus = corpus_of({"who": ["007", "7"], "text": ["x", "y"]}, text="text", speaker="who")
    assert corpus.speaker_names == ["007", "7"]


def test_every_row_is_used_or_set_aside_with_its_first_fault():
    columns = {"who": ["a", "", "a", "a"], "at": ["1", "", "?", "4"], "text": ["x", "x", "x", " "]}
    corpus = corpus_of(columns, text="text", speaker="who", time="at")
    assert corpus.rows.tolist() == [0]
    assert corpus.set_aside["reason"].str.split().str[1].tolist() == ["speaker", "time", "text"]


@pytest.mark.parametrize(("drop", "row"), [("duplicates", 0), ("retweets", 2), ("links", 3)])
def test_cleaning_sets_rows_aside(drop, row):
    texts = ["same", "same", "RT @ann: hello", "see https://example.org", "same", "awww.yes"]
    columns = {"who": list("aaaaba"), "at": [2, 1, 3, 4, 5, 6], "text": texts}
    corpus = corpus_of(columns, text="text", speaker="who", time="at", drop=drop)
    assert corpus.set_aside["row"].tolist() == [row]


def test_scored_rows_need_a_score_and_no_text():
    corpus = corpus_of({"text": ["", "x", "y"], "v": ["1.5", "", "high"]}, text="text", score="v")
    assert corpus.scores["v"].tolist() == [1.5]
    assert corpus.set_aside["row"].tolist() == [1, 2]


def test_a_speaker_column_does_not_overwrite_a_result_column():
    corpus = corpus_of({"mean": ["a"], "text": ["x"]}, text="text", speaker="mean")
    assert corpus.table([0], {"mean": [1]}).to_dict("list") == {"speaker_mean": ["a"], "mean": [1]}


def test_a_table_without_rows_is_refused():
    with pytest.raises(EmodynError, match="no rows"):
        corpus_of({"text": []}, text="text")


def test_aliases_merge_speakers_in_time_order_and_may_form_a_chain():
    frame = pd.DataFrame({"who": ["Liz", "Lizzy", "Beth", "Jo"], "turn": [3, 1, 2, 0], "text": "a"})
    alias = {"Liz": "Lizzy", "Lizzy": "Beth"}
    corpus = make_corpus(frame, resolve_layout(frame, "text", "who", "turn", alias=alias))
    assert corpus.speaker_names == ["Beth", "Jo"]
    assert corpus.rows.tolist() == [1, 2, 0, 3]
    with pytest.raises(EmodynError, match="lead to each other"):
        resolve_layout(frame, "text", "who", "turn", alias=alias | {"Beth": "Liz"})


def test_accents_are_one_spelling_and_names_that_look_alike_get_a_note():
    frame = pd.DataFrame({"who": ["Zo\u00eb", "Zoe\u0308", "Al", "Ben", "al."], "text": "good"})
    corpus = make_corpus(frame, Layout("text", ("who",)))
    assert corpus.speaker_names == ["Al", "Ben", "Zo\u00eb", "al."]
    assert "“Al”, “al.”." in corpus.notes[0]
