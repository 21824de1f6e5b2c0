import io
import json
import os
import shutil
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from emodyn_core.classifiers import load_classifier, predict, train
from emodyn_core.errors import EmodynError
from emodyn_core.tables import write_results
from tests.classifiers.made_up import METHODS, needs_gensim, posts

NEW = posts(10, seed=1)


def saved(folder, **choices):
    result = train(posts(60), evaluate="split", **choices)
    write_results(folder, result.files)
    return result.classifier


def npy(array):
    np.save(stream := io.BytesIO(), array)
    return stream.getvalue()


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved") / "model"
    return folder, saved(folder, seed=3)


def test_a_folder_or_its_zip_keeps_settings_scores_and_predictions(original, tmp_path):
    folder, model = original
    assert {path.suffix for path in folder.iterdir()} == {".json", ".npy", ".csv"}
    assert (folder / "evaluation.csv").is_file()
    for stored in (folder, shutil.make_archive(tmp_path / "model", "zip", folder)):
        assert load_classifier(stored).settings["seed"] == 3
        pd.testing.assert_frame_equal(predict(stored, NEW), predict(model, NEW))


@needs_gensim
@pytest.mark.parametrize("method", METHODS)
def test_vector_classifiers_predict_the_same_after_loading(method, tmp_path):
    model = saved(tmp_path, features="vectors", method=method, pooling="mean")
    pd.testing.assert_frame_equal(predict(tmp_path, NEW), predict(model, NEW))


@needs_gensim
def test_doc2vec_predicts_the_same_in_another_process(tmp_path):
    model = saved(tmp_path / "model", features="vectors", method="dm")
    NEW.to_csv(tmp_path / "new.csv", index=False)
    arguments = [tmp_path / "model", tmp_path / "new.csv", "--out", tmp_path / "out"]
    command = [sys.executable, "-m", "emodyn_core", "classify", "predict", *arguments]
    subprocess.run(command, check=True, env=os.environ | {"PYTHONHASHSEED": "7"})
    found = pd.read_csv(tmp_path / "out/predictions.csv")["probability_sad"]
    np.testing.assert_allclose(found, predict(model, NEW)["probability_sad"], atol=1e-6)


def test_a_format_1_model_still_gives_the_probabilities_worked_out_from_it(tmp_path):
    features = {"words": ["kob", "mib"], "grams": [" k", "ib"], "encoder": None}
    record = {"format": 1, "classes": ["a", "b"], "multi_label": True, "settings": {}}
    (tmp_path / "classifier.json").write_text(json.dumps(record | {"features": features}))
    # Two words, their pair, two runs of characters, 14 lexicon totals and the intercept.
    weights = np.zeros((20, 2))
    weights[:5, 0], weights[5, 1], weights[-1] = [1, 2, 3, 4, -5], 1, [-1, -2]
    for name, array in {"weights": weights, "pairs": [1], "idf": [1.0, 2, 2, 3, 4]}.items():
        np.save(tmp_path / f"{name}.npy", array)
    table = predict(tmp_path, pd.DataFrame({"text": ["kob mib", "good"]}))
    good = 0.3 * np.sqrt(1.9 / 4)  # VADER gives it 1.9 on a scale that ends at 4.
    odds = np.array([[(1 + 4 + 6) / 3 + (12 - 20) / 5 - 1, -2], [-1, good - 2]])
    np.testing.assert_allclose(table.filter(like="probability"), 1 / (1 + np.exp(-odds)), 1e-6)


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("classifier.json", b'{"format": 2}', "newer emodyn"),
        ("classifier.json", b'{"format": 1, "feat', "not a complete"),
        ("classifier.json", b"[]", "not a complete"),
        ("classifier.json", None, "not a complete"),
        ("weights.npy", None, "not a complete"),
        ("weights.npy", b"", "not a complete"),
        ("weights.npy", npy(np.zeros((9, 3)))[:-8], "not a complete"),
        ("weights.npy", npy(np.zeros((9, 3))), "not a complete"),
        ("idf.npy", npy(np.ones(500_000)), "not a complete"),
        ("pairs.npy", npy(np.array([{}])), "not a complete"),  # Pickled.
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_newer_and_damaged_models_are_refused(original, tmp_path, name, data, message):
    folder = shutil.copytree(original[0], tmp_path / "model")
    (folder / name).unlink()
    if data is not None:
        (folder / name).write_bytes(data)
    with pytest.raises(EmodynError, match=message):
        load_classifier(folder)
