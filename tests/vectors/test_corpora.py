import gzip
from collections import Counter

import pandas as pd
import pytest

from emodyn_core.errors import EmodynError
from emodyn_core.text.tokens import tokenise
from emodyn_core.vectors import cleaning, train
from emodyn_core.vectors.cleaning import Cleaning, text_batches
from tests.classifiers.made_up import CUES, METHODS, needs_gensim, posts

SENTENCES = ["Der Bär schläft.", 'Er sagte: "Nein, danke.', "2024 war ein Jahr.", "Das ist gut."]
LEIPZIG = "".join(f"{i}\t{sentence}\n" for i, sentence in enumerate(SENTENCES, 1)).encode()


def test_cleaning_drops_only_what_is_asked():
    tokens = tokenise(["The 3.5 shit days, B12!", ""])
    assert Cleaning().words(tokens).to_pylist() == [["the", "3.5", "shit", "days", "b12"], []]
    assert Cleaning(("the",), True, True).words(tokens).to_pylist() == [["days", "b12"], []]


@pytest.mark.parametrize("name", ["deu-sentences.txt", "deu-sentences.txt.gz"])
@pytest.mark.parametrize("streamed", [False, True])
def test_leipzig_files_lose_their_numbers(name, streamed, tmp_path, monkeypatch):
    (tmp_path / name).write_bytes(gzip.compress(LEIPZIG) if name.endswith("gz") else LEIPZIG)
    monkeypatch.setattr(cleaning, "_TEXTS_AT_ONCE", 3)
    if streamed:
        monkeypatch.setattr(cleaning, "_STREAM_FROM_BYTES", 0)
        monkeypatch.delattr(cleaning, "read_table")
    batches = [[text.strip() for text in batch.to_pylist()] for batch in text_batches(tmp_path)]
    assert batches == [SENTENCES[:3], SENTENCES[3:]]


def test_a_streamed_file_in_another_encoding_asks_for_its_name(tmp_path, monkeypatch):
    monkeypatch.setattr(cleaning, "_STREAM_FROM_BYTES", 0)
    (path := tmp_path / "old.txt").write_text("Der Bär", encoding="cp1252")
    with pytest.raises(EmodynError, match="name its encoding"):
        list(text_batches(path))
    assert next(text_batches(path, encoding="cp1252")).to_pylist() == ["Der Bär"]


@needs_gensim
@pytest.mark.parametrize("method", METHODS)
def test_words_that_share_contexts_become_neighbours(method, monkeypatch):
    monkeypatch.setattr(cleaning, "_TEXTS_AT_ONCE", 400)
    frame = pd.concat([posts(1500), pd.DataFrame({"text": ["zebra zebra", "", "yak yak yak"]})])
    model = train(frame, method=method, size=16, epochs=20)
    counts = Counter(" ".join(frame["text"]).split())
    assert set(model.words) == set(counts) - {"zebra"}
    assert [counts[word] for word in model.words] == sorted(counts.values(), reverse=True)[:-1]
    for first, *others in CUES.values():
        assert model.nearest([first])["word"][0] in others
