"""Take an analysis away: its report, its settings, and the code that repeats it."""

from typing import Any

import streamlit as st

from emodyn_core.analyses import command_of, recipe_of
from emodyn_core.corpus import Corpus
from emodyn_core.dynamics.settings import settings_yaml
from emodyn_core.recipes import Recipe
from emodyn_core.reports.building import REPORTED, report
from emodyn_core.workspace import Entry
from pages.common.display import download

_MARKED = "marked.csv"


def take_away(entry: Entry, result: Any, names: list[str] | None = None) -> None:
    """`names` stand for the input files, where the entry has none."""
    encoding = entry.settings.get("encoding")

    def html() -> str:
        return report(result).html(_recipe(entry, result, names))

    def settings() -> str:
        return settings_yaml(result, entry.files, encoding)

    st.divider()
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        if command_of(result) in REPORTED:
            download("Download the report", "report.html", html, "primary")
        if (corpus := _screened(result)) is not None:
            download("The table with its sarcasm marked", _MARKED, lambda: corpus.frame)
        elif entry.file_names:
            download("These settings", "settings.yaml", settings)
            st.caption("`emodyn ued --config settings.yaml` reruns any saved analysis.")
    show_recipe(entry, result, names)


def show_recipe(
    entry: Entry, result: Any, names: list[str] | None = None, title: str = "Repeat this"
) -> None:
    show_lines(_recipe(entry, result, names), title)


def show_lines(recipe: Recipe, title: str = "Repeat this") -> None:
    """Drawn only when open, since the browser is slow to load its code highlighter."""
    box = st.expander(f"{title} from a shell or from Python", key=title, on_change="rerun")
    if not box.open:
        return
    with box:
        st.caption("Run it in a folder that holds the files.")
        st.code(recipe.shell, "bash")
        st.code(recipe.python, "python")


def _recipe(entry: Entry, result: Any, names: list[str] | None) -> Recipe:
    if _screened(result) is not None:
        return recipe_of(result, [_MARKED])
    return recipe_of(result, names or entry.file_names, entry.settings.get("encoding"))


def _screened(result: Any) -> Corpus | None:
    """The corpus, if rows were left out of it by a column that the upload does not have."""
    corpus = getattr(getattr(result, "dynamics", result), "corpus", None)
    return corpus if corpus is not None and corpus.layout.leave_out else None
