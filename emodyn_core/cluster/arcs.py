"""Stored steps and home bases as trajectories again, so that the usual charts can draw them."""

import numpy as np
import pandas as pd

from emodyn_core.cluster.results import Results
from emodyn_core.corpus import Corpus, Layout, make_corpus
from emodyn_core.dynamics.arcs import make_arcs
from emodyn_core.dynamics.displacements import find_displacements
from emodyn_core.dynamics.home import Bands, Ellipses
from emodyn_core.dynamics.series import Series
from emodyn_core.dynamics.trajectories import Method, Trajectories
from emodyn_core.runs import Runs


def stored_arcs(
    results: Results, speakers: pd.DataFrame, dimension: str
) -> tuple[Corpus, Trajectories]:
    """The corpus has a row for each step. `speakers` must have an arc on the dimension."""
    is_joint, columns = results.keywords["joint"], results.speaker_columns

    def stored(table: str) -> pd.DataFrame:
        rows = results.of_speakers(table, speakers)
        rows = rows[rows["dimension"] == dimension]
        return rows.sort_values(list(rows.columns[: len(columns)]), kind="stable")

    steps = stored("steps")
    names = ("value", "second_value")[: 1 + is_joint]
    time = "time" if "time" in steps else None
    corpus = make_corpus(steps, Layout(None, tuple(steps.columns[: len(columns)]), time, names))
    values, each = np.array([corpus.scores[name] for name in names]), corpus.by_speaker
    dimensions = tuple(dimension.split("+", 1)) if is_joint else (dimension,)
    series = Series(dimensions, values, Runs(np.ones(len(steps), np.int64)), each)
    everyone = np.arange(len(each))
    offsets = np.where(steps["state"] == "low", -1, 1) * steps["distance"].to_numpy()
    return corpus, Trajectories(
        series,
        Method(window=1, min_length=results.keywords["min_length"]),
        everyone,
        make_arcs(values, each, everyone, 1),
        _ellipses(stored("ellipses")) if is_joint else _bands(stored("speakers")),
        offsets,
        find_displacements(offsets, each),
    )


def _bands(speakers: pd.DataFrame) -> Bands:
    return Bands(*speakers[["home_low", "home_high"]].to_numpy().T)


def _ellipses(table: pd.DataFrame) -> Ellipses:
    centre = table[["centre", "second_centre"]].to_numpy().T
    major, minor, angle = table[["major_radius", "minor_radius", "angle"]].to_numpy().T
    return Ellipses(centre, major, minor, np.radians(angle))
