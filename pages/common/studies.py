"""The workspace's studies, for the researcher's pages."""

import time

import streamlit as st

from emodyn_core.studies import example
from emodyn_core.studies.database import Database, database_of, has_database
from emodyn_core.studies.records import read_records
from emodyn_core.studies.report import Report
from emodyn_core.studies.store import Study, list_studies
from emodyn_core.workspace import Entry
from pages.common.cache import cached
from pages.common.state import workspace

_REFRESH_SECONDS = 5
_ANSWERS_PER_SECOND_OF_PAUSE = 2000


def database() -> Database:
    return database_of(workspace())


def studies() -> dict[str, Study]:
    return {s.id: s for s in list_studies(database())} if has_database(workspace()) else {}


def report_of(study: Study) -> Report:
    return _report(database(), study)


def task_entry(study: Study, task: str) -> Entry:
    """Where the Agreement and Majority vote pages keep their settings for a study's task."""
    number = list(study.design.task_names).index(task)
    return Entry(workspace().folder / "study-settings" / f"{study.id}-{number}" / "entry.json")


def example_link() -> None:
    st.link_button("Try labelling the example", f"/try/{example.ID}", icon=":material/touch_app:")


def follow(study: Study) -> None:
    """Draw the page again when answers have arrived. A large study is redrawn less often."""
    answers = sum(len(work.answers) for work in report_of(study).records.annotators)
    pause = max(_REFRESH_SECONDS, answers / _ANSWERS_PER_SECOND_OF_PAUSE)
    due = time.monotonic() + pause / 2  # The fragment also runs at once, as part of the page.

    @st.fragment(run_every=pause)
    def look() -> None:
        if time.monotonic() > due and studies().get(study.id) != study:
            st.rerun()

    look()


@cached(2)
def _report(store: Database, study: Study) -> Report:
    return Report(read_records(store, study, with_history=False))
