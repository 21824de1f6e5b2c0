"""The vectors and classifiers in the workspace, and the jobs that make them."""

import io
import zipfile
from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from emodyn_core.classifiers.classifier import Classifier, load_classifier
from emodyn_core.jobs import Job
from emodyn_core.tables import File, csv_bytes, read_table, to_numbers
from emodyn_core.vectors.model import Vectors, load_vectors
from emodyn_core.workspace import Entry, Workspace
from pages.common import corpora, jobs, shelves
from pages.common.cache import cached
from pages.common.display import download
from pages.common.state import workspace

VECTORS, CLASSIFIERS = "vectors", "classifiers"
_WORDS = (
    *("class", "label", "prediction", "text", "word"),
    *("ratio", "model", "family", "feature", "features", "earlier_posts", "higher_if_sarcastic"),
)
EXAMPLE_VECTORS: dict[str, Any] = {"method": "cbow", "epochs": 10}
_Work = tuple[str, Callable[[], Job], Callable[[Any], object]]
_making: defaultdict[Workspace, dict[str, _Work]] = defaultdict(dict)


def make(slot: str, doing: str, start: Callable[[], Job], keep: Callable[[Any], object]) -> None:
    """Begin work whose result `keep` stores, once `watch` sees that it is done."""
    jobs.stop(slot)
    _making[workspace()][slot] = (doing, start, keep)
    st.rerun()


def watch(slot: str) -> None:
    if slot not in (making := _making[workspace()]):
        return
    doing, start, keep = work = making[slot]
    try:
        result = jobs.in_background(slot, id(work), doing, start, retry=False)
    except Exception:
        del making[slot]
        raise
    if result is not None:
        making.pop(slot, None)
        jobs.stop(slot)
        keep(result)
        st.rerun()


def abandon(space: Workspace) -> None:
    _making.pop(space, None)


def shelve(shelf: str, name: str, files: Mapping[str, Any], **settings: Any) -> Entry:
    stored = [
        File(n, csv_bytes(part) if isinstance(part, pd.DataFrame) else part)
        for n, part in files.items()
    ]
    return workspace().add(shelf, name, stored, settings)


def choose_saved(shelf: str, label: str, command: str) -> Entry | None:
    """A saved model, which can be deleted, or downloaded for `command`."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if entry := shelves.choose(shelf, label):
            about = f"The commands take it as it is: `emodyn {command}`"
            download("Download", "model.zip", partial(_zipped, entry), "secondary", about)
            shelves.delete_button(entry)
    return entry


def _zipped(entry: Entry) -> bytes:
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for file in entry.files:
            archive.writestr(file.name, file.data)
    return stream.getvalue()


@cached(2)
def vectors_of(entry: Entry) -> Vectors:
    return load_vectors(entry.files)


@cached(2)
def classifier_of(entry: Entry) -> Classifier:
    return load_classifier(entry.files)


@cached(10)
def table_of(entry: Entry, name: str) -> pd.DataFrame:
    """A table that was saved with a model."""
    cells = read_table(next(file for file in entry.files if file.name == f"{name}.csv"))
    numbers = {
        c: pd.to_numeric(to_numbers(cells[c]), downcast="integer") for c in cells if c not in _WORDS
    }
    return cells.assign(**numbers)


def train_on(name: str, table: pd.DataFrame, text: str, labels: list[str]) -> None:
    """Keep a labelled table as a data set, and open it on the classifier's page."""
    files, saved = [File("labelled.csv", csv_bytes(table))], workspace().entries(corpora.SHELF)
    if same := [key for key, e in saved.items() if e.name.startswith(name) and e.files == files]:
        workspace().update({corpora.SHELF: same[0]})
    else:
        corpora.add_corpus(name, files, text=text, labels=labels)
    st.switch_page("pages/language/classifier.py")
