"""Judge posts with a trained detector, and say why."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit

from emodyn_core.corpus import Corpus, Layout, Names, as_names, make_corpus, resolve_layout
from emodyn_core.errors import EmodynError
from emodyn_core.lexicons.lexicon import Lexicon
from emodyn_core.lexicons.options import resolve_lexicon
from emodyn_core.model_files import Stored
from emodyn_core.progress import report_progress
from emodyn_core.sarcasm.detector import Detector, load_detector
from emodyn_core.sarcasm.evidence import Evidence
from emodyn_core.sarcasm.features.reading import Reading
from emodyn_core.sarcasm.features.table import available, catalogue, feature_table, features_of
from emodyn_core.sarcasm.missing import missing_notes
from emodyn_core.sarcasm.posts import Posts
from emodyn_core.tables import Source, as_text

_POSTS_AT_ONCE, _RECENT_SHOWN = 10_000, 10


@dataclass(frozen=True, eq=False, repr=False)
class Explanation:
    probability: float
    drivers: pd.DataFrame  # Each `feature`, its `value` and its `pull` on the log-odds.
    recent: pd.DataFrame  # The user's latest earlier rows, the latest first.


def post_features(
    frame: pd.DataFrame,
    *,
    lexicon: Source | Lexicon = "starter",
    no_clock: bool = False,
    **roles: Any,
) -> pd.DataFrame:
    """The features that the file allows, indexed by row. `roles` are as in `predict`."""
    corpus = make_corpus(frame, resolve_layout(frame, **roles))
    posts, (affect, _) = Posts.of(corpus, not no_clock), resolve_lexicon(lexicon, ("valence",))
    table = features_of(posts, np.arange(len(posts)), affect)[available(posts)]
    return table.set_axis(pd.Index(corpus.rows, name="row")).sort_index()


def predict(
    model: Stored | Detector,
    frame: pd.DataFrame,
    *,
    text: str | None = None,
    speaker: Names | None = None,
    time: str | None = None,
    day_first: bool | None = None,
) -> pd.DataFrame:
    """The rows in order, with `prediction` (0 or 1) and `probability`. Empty texts get neither.

    A column left as None is as in training, or else guessed. `attrs["notes"]` says what is missing.
    """
    model = load_detector(model)
    corpus = _corpus(model, frame, text, speaker, time, day_first)
    posts, chance = _posts(model, corpus), np.full(len(frame), np.nan)
    chance[corpus.rows] = _probabilities(model, posts)
    needs = catalogue()["needs"][model.encoder.ranks.names]
    notes = missing_notes(corpus, posts, needs, model.settings["no_clock"])
    if len(rows := _unplaced(corpus)):
        chance[rows] = _probabilities(model, _alone(model, corpus, rows))
        notes.append(f"Judged without history, for lack of a speaker or time: {len(rows):,} rows.")
    if empty := np.isnan(chance).sum():
        notes.append(f"Not judged, for lack of text: {empty:,} rows.")
    verdict = pd.arrays.IntegerArray((chance > 0.5).astype(np.int8), np.isnan(chance))
    columns = {"prediction": verdict, "probability": chance}
    table = frame.rename(columns={name: f"earlier_{name}" for name in columns}).assign(**columns)
    table.attrs["notes"] = tuple(notes)
    return table


def explain(model: Stored | Detector, frame: pd.DataFrame, row: int, **roles: Any) -> Explanation:
    """Why the post in `row`, counted from 0, got its probability. `roles` are as in `predict`."""
    model = load_detector(model)
    corpus = _corpus(model, frame, **roles)
    if len(place := np.flatnonzero(corpus.rows == row)):
        posts = _posts(model, corpus)
    elif row in _unplaced(corpus):
        posts, place = _alone(model, corpus, np.array([row])), np.array([0])
    else:
        raise EmodynError(f"Row {row:,} has no post. Rows run from 0 to {len(corpus.frame) - 1:,}.")
    evidence = Evidence.of(posts, place, features_of(posts, place, model.affect))
    usual, pulls = model.pulls(evidence)
    pull = pulls.iloc[0].sort_values(key=abs, ascending=False, kind="stable")
    values = evidence.features.iloc[0].reindex(pull.index).astype(float)
    drivers = pd.DataFrame({"value": values, "pull": pull}).rename_axis("feature").reset_index()
    earlier = corpus.rows[posts.last_posts(_RECENT_SHOWN)[place[0]] : posts.end[place[0]]]
    return Explanation(expit(usual + pull.sum()), drivers, corpus.frame.iloc[earlier[::-1]])


def _corpus(
    model: Detector,
    frame: pd.DataFrame,
    text: str | None = None,
    speaker: Names | None = None,
    time: str | None = None,
    day_first: bool | None = None,
) -> Corpus:
    given = {"text": text, "speaker": speaker, "time": time}
    for role, name in given.items():
        trained = model.settings[role]
        if name is None and set(as_names(trained)) <= set(frame.columns):
            given[role] = trained
    return make_corpus(frame, resolve_layout(frame, **given, day_first=day_first))  # type: ignore[arg-type]


def _posts(model: Detector, corpus: Corpus) -> Posts:
    return Posts.of(corpus, not model.settings["no_clock"])


def _unplaced(corpus: Corpus) -> np.ndarray:
    """The rows that have a text, but no speaker or time."""
    rows = corpus.set_aside["row"].to_numpy()
    return rows[(as_text(corpus.frame[corpus.layout.text]).iloc[rows].str.strip() != "").to_numpy()]


def _alone(model: Detector, corpus: Corpus, rows: np.ndarray) -> Posts:
    return _posts(model, make_corpus(corpus.frame.iloc[rows], Layout(corpus.layout.text)))


def _probabilities(model: Detector, posts: Posts) -> np.ndarray:
    found: list[np.ndarray] = []
    for batch, rows in posts.batches(np.arange(len(posts))):
        features = feature_table(Reading(batch, model.affect), rows)
        for part in np.array_split(rows, -(-len(rows) // _POSTS_AT_ONCE)):
            found.append(model.probabilities(Evidence.of(batch, part, features.iloc[part])))
            report_progress(sum(map(len, found)) / len(posts))
    return np.concatenate(found)
