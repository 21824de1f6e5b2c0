"""Take an analysis away: its report, its settings, and the code that repeats it."""

from typing import Any

import streamlit as st

from emodyn_core.analyses import command_of, recipe_of
from emodyn_core.dynamics.settings import settings_yaml
from emodyn_core.reports.building import REPORTED, report
from emodyn_core.workspace import Entry
from pages.common.display import download


def take_away(entry: Entry, result: Any, names: list[str] | None = None) -> None:
    """`names` stand for the input files, where the entry has none."""
    encoding = entry.settings.get("encoding")
    recipe = recipe_of(result, names or entry.file_names, encoding)
    st.divider()
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        if command_of(result) in REPORTED:
            download(
                "Download the report", "report.html", lambda: report(result).html(recipe), "primary"
            )
        if command_of(result) in ("ued", "trust", "compare", "shift"):
            download(
                "These settings",
                "settings.yaml",
                lambda: settings_yaml(result, entry.files, encoding),
            )
    show_recipe(entry, result, names)


def show_recipe(entry: Entry, result: Any, names: list[str] | None = None) -> None:
    recipe = recipe_of(result, names or entry.file_names, entry.settings.get("encoding"))
    with st.expander("Repeat this from a shell or from Python"):
        st.caption(
            "Run it in a folder that holds the files. `emodyn ued --config` runs a settings.yaml."
        )
        st.code(recipe.shell, "bash")
        st.code(recipe.python, "python")
