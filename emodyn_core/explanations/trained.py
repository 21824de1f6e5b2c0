"""One of emodyn's own classifiers as a sentiment scorer."""

from pathlib import Path

import numpy as np
import pandas as pd

from emodyn_core.classifiers.classifier import load_classifier
from emodyn_core.errors import EmodynError, listing
from emodyn_core.explanations.occlusion import Scorer
from emodyn_core.lengthening.labels import read_sentiments
from emodyn_core.text.tokens import strings
from emodyn_core.workspace import Entry


def is_trained(folder: Path) -> bool:
    """Whether `classify train` wrote this folder, or the workspace keeps a classifier in it."""
    return (folder / "classifier.json").is_file() or "classifier.json" in _entry(folder).file_names


def trained_name(folder: Path) -> str:
    return _entry(folder).name or folder.name


def trained_scorer(folder: Path) -> Scorer:
    """Classes such as 4 and 5 stars add up to one side."""
    model = load_classifier(_entry(folder).files or folder)
    refusal = EmodynError(
        f"This classifier’s classes are {listing(model.classes)}. To explain sentiment, train one "
        "on negative and positive, on 0 and 1, or on stars."
    )
    try:
        sentiment = read_sentiments(pd.Series(model.classes)).to_numpy(float, na_value=np.nan)
    except EmodynError:
        raise refusal from None
    sides = sentiment[:, None] == [0, 1]
    if model.multi_label or not sides.any(axis=0).all():
        raise refusal
    return lambda texts: np.log(model.probabilities(strings(texts)) @ sides)


def _entry(folder: Path) -> Entry:
    return Entry(folder / "entry.json")
