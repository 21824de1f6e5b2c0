import numpy as np
import pytest

from emodyn_core.errors import EmodynError
from emodyn_core.tables import File, write_results
from emodyn_core.text.tokens import tokenise
from emodyn_core.vectors import load_vectors, train
from emodyn_core.vectors.maps import project
from emodyn_core.vectors.model import Plan
from tests.classifiers.made_up import CUES, METHODS, posts

gensim = pytest.importorskip("gensim", reason="Needs the extra “vectors”.")


@pytest.fixture(scope="module")
def model():
    return train(posts(300), size=16)


def test_a_sentence_is_the_sum_or_mean_of_its_known_words(model):
    of = dict(zip(model.words, model.arrays["vectors"], strict=True))
    tokens = tokenise(["Glad, glad unheard tears!", "unheard", ""])
    expected = np.array([2 * of["glad"] + of["tears"], np.zeros(16), np.zeros(16)])
    np.testing.assert_allclose(model.of_texts(tokens), expected, atol=1e-6)
    np.testing.assert_allclose(model.of_texts(tokens, "mean"), expected / 3, atol=1e-6)


@pytest.mark.parametrize("method", METHODS)
def test_vectors_are_the_same_after_loading_and_in_any_company(method, tmp_path):
    model = train(posts(), method=method, size=16, stopwords=["kob"])
    write_results(tmp_path, model.files)
    loaded, texts = load_vectors(tmp_path), posts(5, seed=1)["text"].tolist()
    assert loaded.plan == model.plan
    expected = model.of_texts(tokenise(texts))
    assert expected.any(axis=1).all()
    np.testing.assert_array_equal(loaded.of_texts(tokenise(texts[::-1]))[::-1], expected)


@pytest.mark.parametrize("method", ["dm", "dbow"])
def test_inference_is_gensims_from_a_start_of_zero(method, monkeypatch):
    made, untrained = [], Plan.untrained
    monkeypatch.setattr(Plan, "untrained", lambda plan: made.append(untrained(plan)) or made[-1])
    monkeypatch.setattr(
        "gensim.models.doc2vec.pseudorandom_weak_vector", lambda size, **_: np.zeros(size, "f4")
    )
    model, text = train(posts(), method=method, size=16, epochs=20), "glad kob smile tears mib zed"
    made[0].random.seed(0)
    expected = made[0].infer_vector(text.split(), epochs=20)
    np.testing.assert_allclose(model.of_texts(tokenise([text]))[0], expected, atol=1e-5)


@pytest.mark.parametrize("name", ["vectors.txt", "vectors.bin"])
def test_word2vec_files_come_back_the_same(model, name):
    loaded = load_vectors(File(name, model.word2vec_bytes(name.endswith(".bin"))))
    assert loaded.words == model.words
    np.testing.assert_array_equal(loaded.arrays["vectors"], model.arrays["vectors"])


def test_neighbours_and_relations_are_gensims(model, tmp_path):
    (path := tmp_path / "vectors.bin").write_bytes(model.word2vec_bytes(True))
    keyed = gensim.models.KeyedVectors.load_word2vec_format(path, binary=True)
    words, similarities = zip(*keyed.most_similar(["glad", "rage"], ["tears"]), strict=True)
    found = model.nearest(["Glad", "rage"], ["tears"])
    assert found["word"].tolist() == list(words)
    np.testing.assert_allclose(found["similarity"], similarities, atol=1e-5)
    with pytest.raises(EmodynError, match="don’t know “zebra”"):
        model.nearest(["zebra"])


@pytest.mark.parametrize("data", [b"", b"just words", b"3 2\na 1 2\n", b"1 2\na 1 x\n"])
def test_other_files_are_refused(data):
    with pytest.raises(EmodynError):
        load_vectors(File("vectors.txt", data))


@pytest.mark.parametrize("lost", ["seen.npy", "counts.npy", "output.npy", "vectors.json"])
def test_an_incomplete_folder_is_refused(lost):
    files = train(posts(50), method="dm", size=4).files
    with pytest.raises(EmodynError, match="not a complete"):
        load_vectors([File(name, data) for name, data in files.items() if name != lost])


@pytest.mark.parametrize("projection", ["pca", "tsne"])
def test_maps_keep_clusters_together(projection):
    cluster = np.arange(60) % len(CUES)
    points = np.eye(8)[cluster] + np.random.default_rng(0).normal(0, 0.02, (60, 8))
    plane = project(points, projection)
    nearest = np.linalg.norm(plane[:, None] - plane, axis=2).argsort(axis=1)[:, 1]
    assert (cluster[nearest] == cluster).all()
    with pytest.raises(EmodynError, match="three different points"):
        project(points[:2], projection)
