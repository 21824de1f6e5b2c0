"""Studies: invite annotators, watch the progress, and read the results."""

import streamlit as st

from emodyn_core import demo
from emodyn_core.studies import example
from emodyn_core.studies.store import Study, set_status
from pages.annotation.study.links import show_links
from pages.annotation.study.progress import show_progress
from pages.annotation.study.results import show_results
from pages.annotation.study.settings import show_export, show_settings
from pages.common import studies
from pages.common.display import lazy_tabs
from pages.common.state import kept_choice, workspace
from pages.common.text import heading, warn

STATUSES = {"open": "Open", "paused": "Paused", "closed": "Closed"}


def new_study_button(is_first: bool = False) -> None:
    if st.button("New study", type="primary" if is_first else "secondary", icon=":material/add:"):
        st.switch_page("pages/annotation/new_study.py")


def choose_study(known: dict[str, Study]) -> Study:
    names = {key: study.design.name for key, study in reversed(known.items())}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        study = known[kept_choice(workspace(), "study", st.selectbox, "Study", names)]
        st.session_state["status"] = study.status
        st.segmented_control(
            "Status",
            list(STATUSES),
            format_func=STATUSES.__getitem__,
            key="status",
            required=True,
            on_change=lambda: set_status(studies.database(), study.id, st.session_state["status"]),
        )
        label = "Try it as an annotator" if study.id == example.ID else "Preview"
        st.link_button(label, f"/try/{study.id}", icon=":material/visibility:")
        new_study_button()
    return study


@st.fragment(run_every=3)
def await_first_study() -> None:
    if studies.studies():
        st.rerun()


heading("Studies", "Have people label your texts, and see the results as they arrive.")
if known_studies := studies.studies():
    chosen = choose_study(known_studies)
    if chosen.status != "open":
        st.caption(f"This study is {chosen.status}, so nobody can label until you open it.")
    if demo.is_on() and chosen.id == example.ID:
        st.badge("Simulated: three of its annotators are a program", color="violet")
    warn(st.session_state.pop("study-notes", ()))
    views = {
        "Invite": show_links,
        "Progress": show_progress,
        "Results": show_results,
        "Export": show_export,
        "Settings": show_settings,
    }
    with st.spinner("Reading the answers…"):
        lazy_tabs(views, chosen)
else:
    st.info("There is no study yet. Setting one up takes about two minutes.")
    with st.container(horizontal=True):
        new_study_button(is_first=True)
        studies.example_link()
    st.caption("The example’s sentences are model-written.")
    await_first_study()
