"""The sentence encoder, with a tiny random model."""

import numpy as np
import pandas as pd
import pytest

from emodyn_core.classifiers import load_classifier, train
from emodyn_core.tables import File
from emodyn_core.text.tokens import strings
from tests.classifiers.made_up import posts, shuffled

torch = pytest.importorskip("torch", reason="Needs the extra “models”.")
transformers = pytest.importorskip("transformers", reason="Needs the extra “models”.")


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("encoder")
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
    words += sorted(set(" ".join(posts()["text"]).split()))
    (folder / "vocab.txt").write_text("\n".join(words))
    tokeniser = transformers.BertTokenizer.from_pretrained(folder)
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_attention_heads": 1}
    torch.manual_seed(0)
    config = transformers.BertConfig(vocab_size=len(words), num_hidden_layers=1, **sizes)
    model = transformers.BertModel(config).eval()
    model.save_pretrained(folder)
    tokeniser.save_pretrained(folder)
    return str(folder), model, tokeniser


def test_the_centred_mean_token_vector_joins_tfidf_and_survives_saving(encoder):
    folder, model, tokeniser = encoder
    frame = pd.concat([posts(60), pd.DataFrame({"text": ["glad", "tears kob"], "label": "sad"})])
    own = train(frame, features="encoder", encoder=folder, evaluate="split").classifier
    texts = frame["text"].tolist()
    with torch.no_grad():
        states = [model(**tokeniser(text, return_tensors="pt"))[0][0].mean(0) for text in texts]
    centred = np.array([(state / state.norm()).numpy() for state in states])
    centred -= centred.mean(axis=0)
    *tfidf, encoded = own.features.transform(strings(texts[-3:]))
    assert len(tfidf) == 3
    expected = centred[-3:] / np.sqrt((centred**2).sum(axis=1).mean())
    np.testing.assert_allclose(encoded, expected, atol=1e-4)
    loaded = load_classifier([File(name, data) for name, data in own.files.items()])
    np.testing.assert_array_equal(*(m.probabilities(strings(texts)) for m in (own, loaded)))


def test_shuffled_labels_score_at_chance(encoder):
    result = train(shuffled(posts(250)), features="encoder", encoder=encoder[0])
    assert result.evaluation["auc"][3] == pytest.approx(0.5, abs=0.1)
