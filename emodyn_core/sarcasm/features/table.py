"""All five families as one table, and the catalogue of its columns."""

from collections.abc import Iterator
from functools import cache

import numpy as np
import pandas as pd

from emodyn_core.corpus import Layout, make_corpus
from emodyn_core.lexicons.lexicon import Lexicon
from emodyn_core.lexicons.loading import load_lexicon
from emodyn_core.sarcasm.features import complexity, contrast, emotion, expression, familiarity
from emodyn_core.sarcasm.features.measures import Measure
from emodyn_core.sarcasm.features.reading import Reading
from emodyn_core.sarcasm.posts import Posts

FAMILIES = {
    "Contrast": contrast,
    "Complexity": complexity,
    "Emotion": emotion,
    "Familiarity": familiarity,
    "Written expression": expression,
}


@cache
def catalogue() -> pd.DataFrame:
    """By the feature's name: its `measure`, `family` and `kind`, and the inputs that it `needs`."""
    posts = Posts.of(make_corpus(pd.DataFrame({"text": ["any"]}), Layout("text")))
    rows = {
        name: (measure.name, family, measure.kind, frozenset(measure.needs))
        for family, measure in _measures(Reading(posts, load_lexicon("vader")))
        for name in measure.columns
    }
    return pd.DataFrame(rows.values(), list(rows), ["measure", "family", "kind", "needs"])


def available(posts: Posts) -> list[str]:
    return [name for name, needs in catalogue()["needs"].items() if needs <= posts.inputs]


def feature_table(reading: Reading, rows: np.ndarray) -> pd.DataFrame:
    """Every feature of these posts. One that the file lacks the inputs for is NaN throughout."""
    names = catalogue().index
    table = np.full((len(names), len(rows)), np.nan, np.float32)
    for _, measure in _measures(reading):
        if reading.posts.inputs.issuperset(measure.needs):
            for name, values in measure.columns.items():
                table[names.get_loc(name)] = values[rows]
    return pd.DataFrame(table.T, columns=names, copy=False)


def features_of(posts: Posts, wanted: np.ndarray, affect: Lexicon) -> pd.DataFrame:
    tables = [feature_table(Reading(batch, affect), rows) for batch, rows in posts.batches(wanted)]
    return pd.concat(tables, ignore_index=True)


def _measures(reading: Reading) -> Iterator[tuple[str, Measure]]:
    for family, module in FAMILIES.items():
        yield from ((family, measure) for measure in module.measures(reading))
