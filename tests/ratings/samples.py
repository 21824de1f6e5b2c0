"""Small ratings to test with. The texts are model-written, and the answers made up."""

import numpy as np
import pandas as pd

TEXTS = ["We won the cup at last", "The old dog died today", "They lied to us again", "It is noon"]
PEOPLE = ["Ana", "Ben", "Cleo"]
# A row per text, and a column per person.
LABELS = [
    ["joy", "joy", "joy"],
    ["sad", "sad", "anger"],
    ["anger", "sad", "joy"],
    ["joy", "sad", "sad"],
]
SETS = [
    [["joy", "sad"], ["joy"], ["joy", "sad"]],
    [["sad"], ["sad", "anger"], ["sad"]],
    [["anger"], ["anger", "sad"], ["joy", "anger", "sad"]],
    [["joy"], ["sad"], ["anger"]],
]
EMOTIONS = ["anger", "joy", "sad"]


def long(matrix):
    """An item, annotator, label frame from annotators × items. None or NaN is a gap."""
    rows = [
        (item, f"a{who}", label)
        for who, labels in enumerate(matrix)
        for item, label in enumerate(labels)
        if not pd.isna(label)
    ]
    return pd.DataFrame(rows, columns=["item", "annotator", "label"])


def random_matrix(seed, annotators=4, points=5, gaps=0.25, items=25):
    """Annotators × items on 1…points, with some agreement."""
    random = np.random.default_rng(seed)
    guesses = random.integers(1, points + 1, (annotators + 1, items)).astype(float)
    matrix = np.where(random.random((annotators, items)) < 0.5, guesses[0], guesses[1:])
    return np.where(random.random(matrix.shape) < gaps, np.nan, matrix)


def figure(result, statistic, question=None, column="value"):
    rows = result.agreement[result.agreement["statistic"] == statistic]
    (value,) = rows[column] if question is None else rows[rows["question"] == question][column]
    return value
