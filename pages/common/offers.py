"""The data set of a page under Language, with a way to add one or to open the page's example."""

from typing import Any

import streamlit as st

from emodyn_core.classifiers.hashtag_labels import hashtags
from emodyn_core.site import SITE
from emodyn_core.tables import File, csv_bytes, read_table
from emodyn_core.workspace import Entry
from pages.common import corpora, shelves
from pages.common.state import workspace

# By example: what its rows are, what a language model wrote, and the settings that it opens with.
EXAMPLES: dict[str, tuple[str, str, dict[str, Any]]] = {
    "reviews": ("reviews", "these reviews and their stars", {"groups": ["topic"]}),
    "posts": ("posts", "these posts", {}),
    "labelled posts": ("posts", "these posts", {"train_now": True}),
    "timelines": (
        "timelines",
        "these posts and their labels",
        {"detect_now": True, "window": 5, "min_words": 10},
    ),
}


def current_data(wanted: str, example: str) -> Entry:
    """The chosen data set. With none, offer to upload what is `wanted`, and stop."""
    if workspace().current(corpora.SHELF) is None:
        _offer(wanted, example)
        st.stop()
    entry = corpora.current_entry()
    with st.sidebar.expander("Add a data set"):
        _offer(wanted, example)
    if shown := EXAMPLES.get(entry.settings.get("example", "")):
        st.badge(f"Example: a language model wrote {shown[1]}", color="violet")
    return entry


def open_example(example: str) -> None:
    if shelves.reopen_example(corpora.SHELF, example):
        return
    rows, _, settings = EXAMPLES[example]
    file = File(f"{rows}.csv", (SITE / f"data/{rows}.csv").read_bytes())
    if example == "labelled posts":
        file = File(file.name, csv_bytes(hashtags(read_table(file), accept_all=True).labelled))
    name = f"{example.capitalize()} (model-written)"
    corpora.add_corpus(name, [file], example=example, **settings)


def _offer(wanted: str, example: str) -> None:
    shelves.uploader(
        wanted, example, lambda files: corpora.add_corpus(shelves.name_for(files), files)
    )
    label = f"Open the example {EXAMPLES[example][0]}"
    st.button(label, on_click=open_example, args=(example,), icon=":material/play_arrow:")
