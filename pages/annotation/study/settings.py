"""A study's Export and Settings tabs."""

from functools import partial

import pandas as pd
import streamlit as st

from emodyn_core.studies.records import read_records
from emodyn_core.studies.report import Report
from emodyn_core.studies.store import Study, delete_study, revise
from pages.common import shelves, studies
from pages.common.display import download

EXPORTS = {
    "answers.csv": "Long form: a row for each answer.",
    "by_annotator.csv": "A row for each item and annotator, and a column for each question.",
    "not_analysed.csv": "Answers to check items, and of annotators who are left out.",
    "history.csv": "Every answer that was ever given, changed ones too.",
}


def show_export(study: Study) -> None:
    records = partial(read_records, studies.database(), study)

    def exported(name: str) -> pd.DataFrame:
        return Report(records()).files[name]

    offers = {name: (about, partial(exported, name)) for name, about in EXPORTS.items()}
    whole = (
        "The whole study, without its links, for another installation to import under New study."
    )
    for name, (about, content) in (
        offers | {"study.json": (whole, lambda: records().model_dump_json())}
    ).items():
        button, text = st.columns([1, 3], vertical_alignment="center")
        with button:
            download(name, name, content)
        text.markdown(about)


def show_settings(study: Study) -> None:
    design = study.design
    with st.form(f"settings-{study.id}", border=False):
        changes: dict[str, object] = {
            "instructions": st.text_area("Instructions", design.instructions),
            "consent": st.text_area("Consent text", design.consent),
            "warning": st.text_area("Content warning", design.warning),
        }
        with st.container(horizontal=True):
            changes["ratings_per_item"] = st.number_input(
                "Ratings per item", 1, value=design.ratings_per_item
            )
            changes["items_per_annotator"] = st.number_input(
                "Items per annotator", 1, value=design.items_per_annotator, placeholder="No limit"
            )
            changes["completion_code"] = st.text_input("Completion code", design.completion_code)
        if st.form_submit_button("Save", type="primary"):
            revise(studies.database(), study.id, **changes)
            st.success("Saved.")

    def delete() -> None:
        delete_study(studies.database(), study.id)
        for entry in (studies.task_entry(study, task) for task in design.task_names):
            entry.delete()

    shelves.confirm_delete(study.id, f"{design.name}, with all its answers", delete)
