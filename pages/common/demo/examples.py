"""Every example, with its model trained, so that no visitor waits for one."""

from contextlib import suppress

import streamlit as st

from emodyn_core import classifiers, sarcasm, vectors
from emodyn_core.errors import EmodynError
from emodyn_core.extras import require_extra
from emodyn_core.studies.database import close_database
from emodyn_core.studies.example import simulate_annotators
from emodyn_core.workspace import Entry
from pages.common import corpora, models, studies, tour
from pages.common.sarcasm import SHELF as DETECTORS
from pages.common.state import workspace


def prepare_examples() -> None:
    for stop in tour.STOPS.values():
        stop.open_example()
    labelled, timelines, addresses = map(_data, ("labelled posts", "timelines", "addresses"))
    trained = classifiers.train(corpora.frame_of(labelled), speaker=labelled.settings["speaker"])
    models.shelve(models.CLASSIFIERS, labelled.name, trained.files)
    models.shelve(DETECTORS, timelines.name, sarcasm.train(corpora.frame_of(timelines)).files)
    with suppress(EmodynError):
        require_extra("vectors")
        words = vectors.train(corpora.frame_of(addresses), **models.EXAMPLE_VECTORS)
        models.shelve(models.VECTORS, addresses.name, words.files)
    for entry in workspace().entries(corpora.SHELF).values():
        entry.forget("train_now", "detect_now")
    corpora.open_example()
    corpora.corpus_of(addresses).tokens()
    simulate_annotators(studies.database())
    close_database(workspace())


def welcome(url_path: str) -> None:
    """A page's own example takes the place of the last page's, but never of an upload."""
    stop = tour.STOPS.get(tour.page_at(url_path) or "")
    if stop is None:
        return
    last, st.session_state["example"] = st.session_state.get("example"), stop.data
    if stop.data in (None, last):
        return
    settings = data.settings if (data := workspace().current(corpora.SHELF)) else {}
    is_sent_here = url_path == "trajectories" and settings.get("detector")
    if settings.get("example") and not is_sent_here:
        stop.open_example()


def _data(example: str) -> Entry:
    entries = workspace().entries(corpora.SHELF).values()
    return next(entry for entry in entries if entry.settings["example"] == example)
