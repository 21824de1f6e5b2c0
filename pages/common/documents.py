"""The documents that the Lengthening and Explanations pages read."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from emodyn_core.recipes import Recipe
from emodyn_core.site import SITE
from emodyn_core.tables import File
from emodyn_core.workspace import Entry
from pages.common import corpora, shelves
from pages.common.state import workspace
from pages.common.takeaway import show_lines

_EXAMPLE = "Reviews (model-written)"


def current_documents() -> Entry:
    """The chosen data set, with a way to add one. With none, offer that and stop."""
    if workspace().current(corpora.SHELF) is None:
        _offer(
            "A row for each review, post or sentence, with its sentiment or stars if you have them"
        )
        st.stop()
    entry = corpora.current_entry()
    with st.sidebar.expander("Add a data set"):
        _offer("Documents, or sentences with word scores")
    if entry.settings.get("example") == "reviews":
        st.badge("Example: a language model wrote these reviews and their stars", color="violet")
    return entry


def show_recipe(entry: Entry, function: Callable[..., Any], **keywords: Any) -> None:
    """The command and the Python lines for a function that a subpackage offers."""
    recipe = Recipe.of([function], entry.file_names, keywords, entry.settings.get("encoding"))
    show_lines(replace(recipe, package=function.__module__.rpartition(".")[0]))


def _offer(label: str) -> None:
    shelves.uploader(
        label, "documents", lambda files: corpora.add_corpus(shelves.name_for(files), files)
    )
    st.button("Open the example reviews", on_click=_open_example, icon=":material/play_arrow:")


def _open_example() -> None:
    if not shelves.reopen_example(corpora.SHELF, "reviews"):
        file = File("reviews.csv", (SITE / "data/reviews.csv").read_bytes())
        corpora.add_corpus(_EXAMPLE, [file], example="reviews", groups=["topic"])
