import numpy as np
import pandas as pd
import pytest

from emodyn_core import EmodynError
from emodyn_core.classifiers import predict, train
from emodyn_core.explanations import explain
from emodyn_core.tables import File, write_results
from emodyn_core.workspace import Workspace

SENTENCES = pd.DataFrame({"sentence": ["the soup was lovely!!!"], "label": [1]})


def trained_on(good, bad):
    """Model-written."""
    rows = [
        (f"the {thing} was {word}", label)
        for word, label in [("lovely", good), ("dreadful", bad)]
        for thing in ("soup", "room", "book", "film", "view", "tea", "bed")
    ]
    return train(pd.DataFrame(rows, columns=["text", "label"]))


def test_a_trained_classifier_explains_by_the_change_in_its_loss(tmp_path):
    trained = trained_on("positive", "negative")
    write_results(tmp_path / "own", trained.files)
    texts = ["soup was lovely!!!", "the was lovely!!!", "the soup lovely!!!", "the soup was"]
    chances = predict(
        trained.classifier, pd.DataFrame({"text": [*texts, "the soup was lovely!!!"]})
    )
    loss = -np.log(chances["probability_positive"].to_numpy())
    found = explain(SENTENCES, explainer=str(tmp_path / "own")).explanations
    assert found["own_wis"][0] == pytest.approx(np.abs(loss[:-1] - loss[-1]))
    assert np.argmax(found["own_wis"][0]) == 3


def test_one_in_the_workspace_goes_by_its_name_and_must_be_about_sentiment(tmp_path):
    def saved(name, *labels):
        files = [File(*file) for file in trained_on(*labels).classifier.files.items()]
        return str(Workspace.at(tmp_path).add("classifiers", name, files).path.parent)

    assert explain(SENTENCES, explainer=saved("Stars", 5, 1)).summary["model"][0] == "Stars"
    with pytest.raises(EmodynError, match="To explain sentiment"):
        explain(SENTENCES, explainer=saved("Emotions", "joy", "anger"))
