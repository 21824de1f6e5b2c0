"""The ratings in the workspace: upload them, see what was understood, and correct it."""

from dataclasses import asdict
from typing import Any

import pandas as pd
import streamlit as st

from emodyn_core.errors import EmodynError
from emodyn_core.ratings import example
from emodyn_core.ratings.agreement import Agreement
from emodyn_core.ratings.exports import recognise_export
from emodyn_core.ratings.labels import LIST, ROWS
from emodyn_core.ratings.reading import read_ratings
from emodyn_core.ratings.table import Ratings
from emodyn_core.ratings.votes import count_votes
from emodyn_core.studies.report import Report
from emodyn_core.studies.store import Study
from emodyn_core.tables import File, csv_bytes, read_table
from emodyn_core.workspace import Entry
from pages.common import shelves, studies
from pages.common.cache import cached
from pages.common.display import download
from pages.common.failures import show_failure
from pages.common.state import kept, kept_choice, workspace
from pages.common.text import remark

SHELF = "ratings"
_ROLES = (
    "shape",
    "item",
    "text",
    "annotator",
    "question",
    "label",
    "separator",
    "empty",
    "multi_label",
)
_SHAPES = {"rows": "A row for each annotator", "columns": "A column for each annotator"}
_SEPARATORS = {"": "One label in a cell", LIST: "As a list", ROWS: "In several rows"} | {
    mark: f"Joined by {mark}" for mark in "#|;,"
}
_EMPTY = {"missing": "No answer", "none": "No emotion"}
_KINDS = {False: "One label for each question", True: "Emotions, each present or not"}

agreement_of = cached(4)(Agreement)
votes_of = cached(4)(count_votes)
_answers = cached(3)(Report.ratings)


def current_ratings() -> tuple[Entry, Ratings]:
    """The chosen ratings, with their controls. With none that can be read, say why and stop."""
    uploads = workspace().entries(SHELF)
    tasks = {
        studies.task_entry(study, task).id: (study, task)
        for study in studies.studies().values()
        for task in study.design.task_names
    }
    names = {key: entry.name for key, entry in reversed(uploads.items())}
    names |= {
        key: f"{s.design.name}: {s.design.task_names[task]}" for key, (s, task) in tasks.items()
    }
    if not names:
        _uploader("Your ratings in any layout, or an export of Label Studio, doccano or MTurk")
        st.caption("No file at hand? The example has model-written texts and simulated annotators.")
        st.button("Open the example", on_click=open_example, icon=":material/play_arrow:")
        st.stop()
    with st.sidebar:
        key = kept_choice(workspace(), SHELF, st.selectbox, "Ratings", names)
        with st.expander("Add or delete ratings", not uploads):
            _uploader("One file, or one per annotator")
            st.button("Open the example", on_click=open_example, icon=":material/play_arrow:")
            if key in uploads:
                shelves.delete_button(uploads[key])
    return _uploaded(uploads[key]) if key in uploads else _from_study(*tasks[key])


def _from_study(study: Study, task: str) -> tuple[Entry, Ratings]:
    studies.follow(study)
    if (ratings := _answers(studies.report_of(study), task)) is None:
        st.info("This task has no answers yet. They appear here as they arrive.")
        st.stop()
    remark([ratings.description])
    download("Download these ratings", "ratings.csv", lambda: ratings.table)
    entry = studies.task_entry(study, task)
    own = next((q for q in study.design.questions if q.prompt == task), None)
    if own and own.kind != "multiple" and not entry.path.exists():
        is_scale = own.kind == "scale"
        entry.update(
            {"scale": "; ".join(own.options), "level": "ordinal" if is_scale else "nominal"}
        )
    return entry, ratings


def _uploaded(entry: Entry) -> tuple[Entry, Ratings]:
    try:
        with st.spinner("Reading the ratings…"):
            ratings = _ratings(entry, _corrections(entry))
    except EmodynError as error:
        show_failure(error)
        _correct(entry, None)
        st.stop()
    if entry.settings.get("example"):
        st.badge("Simulated: a model wrote the texts, and no person rated them", color="violet")
    remark(ratings.understood)
    _correct(entry, ratings)
    return entry, ratings


def _uploader(label: str) -> None:
    def keep(files: list[File]) -> None:
        read_table(files, plain_text=False)
        workspace().add(SHELF, shelves.name_for(files), files)

    shelves.uploader(label, "ratings", keep)


def open_example() -> None:
    if not shelves.reopen_example(SHELF):
        file = File("ratings.csv", csv_bytes(example.simulated_ratings()))
        workspace().add(SHELF, example.NAME, [file], {"example": True})


def _corrections(entry: Entry) -> tuple[tuple[str, Any], ...]:
    """The roles that the user set. An emptied box means that there is no such column."""
    stored = {role: value for role, value in entry.settings.items() if role in _ROLES}
    return tuple(
        (role, tuple(value) if isinstance(value, list) else "" if value is None else value)
        for role, value in stored.items()
    )


def _correct(entry: Entry, ratings: Ratings | None) -> None:
    frame = _frame(entry)
    export = recognise_export(frame) if ratings is None or st.session_state.get("layout") else None
    with st.expander("How the file was read", ratings is None, key="layout", on_change="rerun"):
        if export is None:
            return
        found = (
            {} if ratings is None else asdict(ratings.layout) | {"multi_label": ratings.multi_label}
        )
        _choose_roles(entry, list(export.frame.columns), found)
        remark(
            [*[f"This is an export of {export.tool}."] * bool(export.tool), *frame.attrs["notes"]]
        )
        st.dataframe(export.frame.head(50), hide_index=True, height=220)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button("Guess again", on_click=entry.forget, args=_ROLES)
            if ratings is not None:
                download("The ratings as one long table", "ratings.csv", lambda: ratings.table)


def _choose_roles(entry: Entry, columns: list[str], found: dict[str, Any]) -> None:
    def column(role: str, label: str, placeholder: str) -> None:
        offer = {"options": columns, "index": None, "placeholder": placeholder}
        kept(entry, role, found.get(role), st.selectbox, label, **offer)

    def several(role: str, label: str, placeholder: str) -> None:
        offer = {"options": columns, "placeholder": placeholder}
        kept(entry, role, list(found.get(role, ())), st.multiselect, label, **offer)

    def choice(role: str, label: str, choices: dict[Any, str]) -> Any:
        guessed = found.get(role) if found.get(role) in choices else next(iter(choices))
        return kept_choice(entry, role, st.selectbox, label, choices, default=guessed)

    with st.container(horizontal=True):
        shape = choice("shape", "Layout", _SHAPES)
        several("item", "Item", "The text, or the row")
        column("text", "Text", "None")
        if shape == "rows":
            column("annotator", "Annotator", "Unknown")
    several("label", "Answers" if shape == "rows" else "Annotators’ columns", "Choose columns")
    with st.container(horizontal=True):
        column("question", "Column that names the emotion or question", "None")
        if choice("separator", "Several labels at once", _SEPARATORS):
            choice("empty", "An empty cell means", _EMPTY)
        else:
            choice("multi_label", "The answers are", _KINDS)


@cached(2)
def _frame(entry: Entry) -> pd.DataFrame:
    return read_table(entry.files, plain_text=False)


@cached(3)
def _ratings(entry: Entry, corrections: tuple[tuple[str, Any], ...]) -> Ratings:
    return read_ratings(_frame(entry), **dict(corrections))
