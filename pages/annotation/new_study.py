"""New study: from a table of texts to a study that is ready to send out."""

from typing import Any

import pandas as pd
import streamlit as st

from emodyn_core.studies.building import USUAL_INSTRUCTIONS, own_question, plan_study, usual_tasks
from emodyn_core.studies.design import MOST_ITEMS, TASKS
from emodyn_core.studies.items import Columns, item_columns
from emodyn_core.studies.records import import_study
from emodyn_core.studies.store import Study, create_study
from emodyn_core.tables import File, read_table
from emodyn_core.workspace import Entry
from pages.common import corpora, shelves, studies
from pages.common.failures import failures_shown
from pages.common.state import kept, kept_choice, workspace
from pages.common.text import heading, remark

SHELF = "study-items"
KINDS = {"single": "One choice", "multiple": "Several choices", "scale": "A scale"}
ROLES = {
    "text": ("Text", None),
    "plain": ("Plain sentence", "A second sentence that gets its own sentiment label."),
    "lengthened": ("Lengthened word", "It is underlined in explanations."),
    "known": ("Known answer", "Such as 1 or Positive. It is used for accuracy and check items."),
    "key": ("Item id", "Without one, items are named by their row."),
    "check": ("Is a check item", "1 marks a row as a check item."),
}


def open_study(study: Study) -> None:
    workspace().update({"study": study.id})
    st.switch_page("pages/annotation/studies.py")


def choose_source() -> Entry | None:
    def keep(files: list[File]) -> None:
        read_table(files)
        for earlier in workspace().entries(SHELF).values():
            earlier.delete()
        workspace().update(
            {"study_source": workspace().add(SHELF, shelves.name_for(files), files).id}
        )

    shelves.uploader("A table with a row for each item", "items", keep)
    offered = workspace().entries(SHELF) | workspace().entries(corpora.SHELF)
    if not offered:
        return None
    names = {key: entry.name for key, entry in offered.items()}
    return offered[
        kept_choice(workspace(), "study_source", st.selectbox, "Take the items from", names)
    ]


def choose_columns(source: Entry, frame: pd.DataFrame) -> Columns:
    guessed = vars(item_columns(frame, text=source.settings.get("text")))
    chosen = {}
    with st.expander("Which column is which", guessed["text"] is None):
        for cell, (role, (label, about)) in zip(
            st.columns(3) + st.columns(3), ROLES.items(), strict=True
        ):
            with cell:
                offer = {
                    "options": list(frame.columns),
                    "index": None,
                    "placeholder": "None",
                    "help": about,
                }
                chosen[role] = kept(
                    source, f"study {role}", guessed[role], st.selectbox, label, **offer
                )
    return Columns(**chosen)


def choose_questions(source: Entry) -> list[dict[str, Any]]:
    count = kept(
        source,
        "study questions",
        0,
        st.number_input,
        "Questions of your own",
        min_value=0,
        max_value=20,
        width=200,
    )
    questions = []
    for n in range(count):
        with st.container(border=True, horizontal=True):
            prompt = kept(source, f"study prompt {n}", "", st.text_input, "Question")
            kind = kept_choice(
                source, f"study kind {n}", st.selectbox, "Answered with", KINDS, width=190
            )
            label, usual = (
                ("Points, low to high", "1, 2, 3, 4, 5") if kind == "scale" else ("Options", "")
            )
            about = "Separate them with commas, or with semicolons if they hold commas."
            typed = kept(source, f"study {label} {n}", usual, st.text_input, label, help=about)
        questions.append(own_question(prompt, kind, typed))
    return questions


def choose_texts(source: Entry) -> dict[str, Any]:
    def write(field: str, label: str, usual: str = "") -> str:
        return kept(source, f"study {field}", usual, st.text_area, label)

    texts = {"instructions": write("instructions", "Instructions", USUAL_INSTRUCTIONS)}
    with st.expander("Consent, content warning and completion code"):
        texts["consent"] = write("consent", "Consent text, which annotators must accept")
        texts["warning"] = write("warning", "Content warning")
        if code := kept(
            source, "study code", "", st.text_input, "Completion code", placeholder="A random one"
        ):
            texts["completion_code"] = code
    return texts


def set_up(source: Entry) -> None:
    frame = corpora.frame_of(source)
    columns = choose_columns(source, frame)

    def number(name: str, usual: int | None, label: str, least: int = 1, **more: Any) -> Any:
        return kept(
            source,
            f"study {name}",
            usual,
            st.number_input,
            label,
            min_value=least,
            value=None,
            **more,
        )

    st.header("2. Questions", anchor=False)
    offer = {"options": list(TASKS), "format_func": TASKS.get}
    tasks = kept(source, "study tasks", list(usual_tasks(frame)), st.multiselect, "Tasks", **offer)
    questions = choose_questions(source)

    st.header("3. Set-up", anchor=False)
    name = kept(
        source,
        "study name",
        source.name.rsplit(".", 1)[0],
        st.text_input,
        "Name, which annotators see",
    )
    is_corpus = source.id in workspace().entries(corpora.SHELF)
    with st.container(horizontal=True):
        sample = number(
            "sample",
            100 if is_corpus else None,
            "Random sample of",
            max_value=MOST_ITEMS,
            placeholder=f"All {len(frame):,} rows",
        )
        ratings = number("ratings", 3, "Ratings per item") or 3
        most = number("most", None, "Items per annotator", placeholder="No limit")
        about = "Items with a known answer. Everyone gets them, and they are not analysed."
        checks = number("checks", 0, "Check items", 0, help=about) or 0
    choices = {"name": name.strip(), "tasks": tasks, "questions": questions, **choose_texts(source)}

    if st.button("Create the study", type="primary"):
        with st.spinner("Creating…"):
            limits = {"ratings_per_item": ratings, "items_per_annotator": most}
            design, items, notes = plan_study(frame, columns, sample, checks, **choices, **limits)
            study = create_study(studies.database(), design, items)
        st.session_state["study-notes"] = notes
        open_study(study)
    remark(["You can preview it, and change its texts, before you invite anyone."])


def receive_study_file() -> None:
    def keep(files: list[File]) -> None:
        open_study(import_study(studies.database(), files[0]))

    with st.expander("Or import a whole study from another installation"):
        shelves.uploader("A study file", "study-file", keep, several=False)


heading("New study", "Choose the texts and the questions. Then send out links.")
st.header("1. Items", anchor=False)
if (chosen_source := choose_source()) is None:
    st.caption("Upload a table. Data sets that you load under Text can be sampled here too.")
else:
    with st.spinner("Reading…"), failures_shown():
        set_up(chosen_source)
receive_study_file()
