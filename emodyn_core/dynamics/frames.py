"""The tables that describe one set of trajectories."""

from typing import Any

import numpy as np
import pandas as pd

from emodyn_core.corpus import Corpus
from emodyn_core.dynamics.home import Bands, Ellipses
from emodyn_core.dynamics.summary import summarise
from emodyn_core.dynamics.trajectories import Trajectories
from emodyn_core.runs import ratio


def speakers_table(corpus: Corpus, paths: Trajectories) -> pd.DataFrame:
    return _table(corpus, paths, slice(None), summarise(paths))


def steps_table(corpus: Corpus, paths: Trajectories) -> pd.DataFrame:
    """A row per step. Steps count from 1 within a speaker."""
    runs, series = paths.arcs.speakers, paths.series
    owner, offsets = runs.ids, paths.offsets
    columns: dict[str, Any] = {"step": np.arange(len(offsets)) - runs.starts[owner] + 1}
    columns |= corpus.whereabouts(paths.utterance())
    if series.matches is not None and series.position is not None:
        terms = series.matches.ids[series.position[paths.arcs.last_score]]
        columns["word"] = series.matches.terms.take(terms).to_pandas().array
    names = ["value"] if len(series.dimensions) == 1 else ["value", "second_value"]
    columns |= dict(zip(names, paths.arcs.values, strict=True))
    columns["state"] = _sides(paths, np.sign(offsets))
    columns["distance"] = np.abs(offsets)
    return _table(corpus, paths, owner, columns)


def displacements_table(corpus: Corpus, paths: Trajectories) -> pd.DataFrame:
    """A row per displacement, the short ones included."""
    found = paths.displacements
    first_step = paths.arcs.speakers.starts[found.speaker]
    columns = {
        "displacement": np.arange(len(first_step)) - np.searchsorted(found.start, first_step) + 1,
        "side": _sides(paths, np.where(found.is_high, 1, -1)),
        "long": paths.is_long,
        "start_step": found.start - first_step + 1,
        "peak_step": found.peak - first_step + 1,
        "end_step": found.end - first_step + 1,
        "length": found.length,
        "peak_distance": found.distance,
        "rise_rate": ratio(found.distance, found.rise_steps),
        "recovery_rate": ratio(found.distance, found.recovery_steps),
        "at_arc_start": found.at_start,
        "at_arc_end": found.at_end,
        **corpus.whereabouts(paths.utterance(found.peak), "peak_"),
    }
    return _table(corpus, paths, found.speaker, columns)


def ellipses_table(corpus: Corpus, paths: Trajectories) -> pd.DataFrame:
    home = paths.home
    if not isinstance(home, Ellipses):
        return pd.DataFrame()
    columns = {
        "centre": home.centre[0],
        "second_centre": home.centre[1],
        "major_radius": home.major,
        "minor_radius": home.minor,
        "angle": np.degrees(home.angle),
    }
    return _table(corpus, paths, slice(None), columns)


def excluded_table(corpus: Corpus, paths: Trajectories) -> pd.DataFrame:
    """Everyone without an arc, and why."""
    series, needed = paths.series, paths.method.scores_needed(paths.series)
    speakers = np.delete(np.arange(len(corpus.speakers)), paths.speakers)
    scores = series.speakers.lengths[speakers]
    reasons = [
        "All of this speaker’s rows were set aside.",
        f"Too few {series.unit}: at least {needed:,} are needed.",
        "The home-base ellipse has no area: the path is flat or a straight line.",
    ]
    why = np.select([corpus.by_speaker.lengths[speakers] == 0, scores < needed], [0, 1], 2)
    columns = {"dimension": series.name, "lexicon_words": scores, "reason": _labels(reasons, why)}
    return corpus.table(speakers, columns)


def arcs_summary(followed: int, speakers: int) -> str:
    return f"{followed:,} of {speakers:,} speakers have an arc."


def excluded_summary(corpus: Corpus, followed: int, excluded: pd.DataFrame) -> str:
    summary = arcs_summary(followed, len(corpus.speakers))
    return summary + " excluded.csv says who is left out, and why." * bool(len(excluded))


def _table(
    corpus: Corpus, paths: Trajectories, arc: np.ndarray | slice, columns: dict[str, Any]
) -> pd.DataFrame:
    return corpus.table(paths.speakers[arc], {"dimension": paths.series.name, **columns})


def _sides(paths: Trajectories, sign: np.ndarray) -> pd.api.extensions.ExtensionArray:
    names = ["low", "home", "high" if isinstance(paths.home, Bands) else "outside"]
    return _labels(names, sign.astype(np.intp) + 1)


def _labels(names: list[str], which: np.ndarray) -> pd.api.extensions.ExtensionArray:
    return pd.array(names, dtype="str").take(which)
