"""`emodyn hashtags`, `vectors` and `classify`."""

import pandas as pd
import pytest

from tests.classifiers.made_up import needs_gensim, posts
from tests.cli.running import refusal, run


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def written(frame, name="posts.csv"):
    frame.to_csv(name, index=False)
    return name


def test_hashtags_train_a_classifier_that_predicts_rows_in_order():
    frame, new = posts(), posts(20, seed=1)
    raw = pd.DataFrame({"text": frame["text"] + " #" + frame["label"]})
    run("hashtags", written(raw), "--out", "tags")
    pd.testing.assert_frame_equal(pd.read_csv("tags/labelled.csv"), frame)
    flags = ["--text", "text", "--label", "label", "--test", written(new, "new.csv")]
    assert "Macro F1 is 1.000" in run("classify", "train", "tags/labelled.csv", *flags)
    assert pd.read_csv("out/evaluation.csv")["examples"][3] == 20
    run("classify", "predict", "out", "new.csv", "--out", "scored")
    table = pd.read_csv("scored/predictions.csv")
    pd.testing.assert_frame_equal(table[["text", "label"]], new)
    assert table["prediction"].tolist() == new["label"].tolist()
    assert table.filter(like="probability_").sum(axis=1).tolist() == pytest.approx([1] * 20)


def test_a_choice_of_hashtag_that_has_no_effect_is_named():
    raw = written(pd.DataFrame({"text": ["beach #happy #sun"] * 3}))
    output = run("hashtags", raw, "--accept", "sun", "snu", "--reject", "#happy")
    assert "neither accepted nor rejected: “snu”, “happy”." in output


@needs_gensim
def test_vectors_are_trained_exported_questioned_and_used(tmp_path):
    corpus = written(posts(500, seed=1), "corpus.csv")
    run("vectors", "train", corpus, "--size", 16, "--epochs", 30, "--export", "binary")
    (tmp_path / "odd.txt").write_text("glad sunny smile tears\nglad sunny smile zebra\n")
    for model in ("out", "out/word2vec.bin"):
        assert "1 of 1 right; 1 more" in run("vectors", "evaluate", model, "odd.txt", "--out", "q")
        run("classify", "train", written(posts()), "--vectors", model, "--out", "model")
        assert pd.read_csv("model/evaluation.csv")["f1"][3] > 0.9


@needs_gensim
def test_a_comparison_writes_its_table_and_chart(tmp_path):
    corpus = written(posts(seed=1), "corpus.csv")
    output = run("classify", "compare", written(posts(60)), "--corpus", corpus)
    assert "doc2vec DBOW, corpus.csv" in output
    assert len(pd.read_csv("out/comparison.csv")) == 6
    assert b"<svg" in (tmp_path / "out/roc.svg").read_bytes()


@pytest.mark.parametrize(
    ("command", "frame", "message"),
    [
        ("classify train", posts(6), "too few examples"),
        ("classify train", posts(30).assign(label=""), "too few examples"),
        ("classify train", posts(30).assign(label="sad"), "same label, “sad”"),
        ("classify train", posts(60).assign(speaker="me"), "at least 5 speakers"),
        ("classify train", posts(30)[["text"]], "which columns hold the labels"),
        ("classify predict posts.csv", posts(6), "not a complete emodyn model"),
        ("hashtags", posts(6), "no hashtags"),
        ("hashtags", posts(6).assign(text="a #bus"), "The commonest are “bus”"),
        pytest.param("vectors train", posts(2), "Use more text", marks=needs_gensim),
    ],
)
def test_bad_input_gets_one_clear_message(command, frame, message, tmp_path):
    assert message in refusal(*command.split(), written(frame), out=tmp_path / "out")
