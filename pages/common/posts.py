"""The posts that the Hashtags and Emotion classifier pages read."""

import pandas as pd
import streamlit as st

from emodyn_core.classifiers.hashtag_labels import hashtags
from emodyn_core.site import SITE
from emodyn_core.tables import File, csv_bytes, read_table
from emodyn_core.workspace import Entry
from pages.common import corpora, shelves
from pages.common.state import workspace


def current_posts(labelled: bool) -> Entry:
    """The chosen data set, with a way to add one. With none, offer that and stop."""
    if workspace().current(corpora.SHELF) is None:
        _offer(labelled)
        st.stop()
    entry = corpora.current_entry()
    with st.sidebar.expander("Add a data set"):
        _offer(labelled)
    if entry.settings.get("example") in ("posts", "labelled posts"):
        st.badge("Example: a language model wrote these posts", color="violet")
    return entry


def train_on(name: str, table: pd.DataFrame, text: str, labels: list[str]) -> None:
    """Keep a labelled table as a data set, and open it on the classifier's page."""
    corpora.add_corpus(name, [File("labelled.csv", csv_bytes(table))], text=text, labels=labels)
    st.switch_page("pages/language/classifier.py")


def _offer(labelled: bool) -> None:
    label = "Texts with their labels" if labelled else "Posts with hashtags"
    shelves.uploader(
        label, "posts", lambda files: corpora.add_corpus(shelves.name_for(files), files)
    )
    st.button(
        "Open the example posts",
        on_click=_open_example,
        args=(labelled,),
        icon=":material/play_arrow:",
    )


def _open_example(labelled: bool) -> None:
    key = "labelled posts" if labelled else "posts"
    if not shelves.reopen_example(corpora.SHELF, key):
        posts = read_table(SITE / "data/posts.csv")
        table = hashtags(posts, accept_all=True).labelled if labelled else posts
        corpora.add_corpus(
            f"{key.capitalize()} (model-written)",
            [File("posts.csv", csv_bytes(table))],
            example=key,
            train_now=labelled,
        )
