"""A study's Progress tab."""

import pandas as pd
import streamlit as st

from emodyn_core.studies import people
from emodyn_core.studies.report import FLAG_FROM_ANSWERS, RUSHING_SECONDS
from emodyn_core.studies.store import Study
from pages.common import studies
from pages.common.access import share_from_this_browser
from pages.common.display import figures, number, table

MEANINGS = {
    "seconds_per_item": "The median over the items that they finished.",
    "check_accuracy": "The share of their answers on check items that are right.",
    "flags": f"From {FLAG_FROM_ANSWERS} answers: a median under {RUSHING_SECONDS:g} s an answer, "
    "or the same answer throughout a task.",
    "left_out": "Their answers are kept, but not analysed.",
}


def show_progress(study: Study) -> None:
    studies.follow(study)
    report = studies.report_of(study)
    done, annotators = report.progress, report.annotators
    pace = annotators["seconds_per_item"].median() if len(annotators) else float("nan")
    figures(
        {
            "ratings": f"{done['ratings']:,} of {done['ratings_wanted']:,}",
            "complete_items": f"{done['complete_items']:,} of {done['items']:,}",
            "annotators": f"{done['annotators']:,}",
            "seconds_per_item": number(pace, ".1f"),
        }
    )
    st.progress(done["ratings"] / done["ratings_wanted"])
    if annotators.empty:
        st.info("Nobody is invited yet. Make links under Invite.")
        return
    seconds = st.column_config.NumberColumn(
        "Seconds per item", help=MEANINGS["seconds_per_item"], format="%.1f"
    )
    # In words, as a tick box would look as if it could be clicked.
    shown = annotators.assign(left_out=annotators["left_out"].map({True: "yes", False: ""}))
    table(shown, "annotators.csv", MEANINGS, {"seconds_per_item": seconds}, saved=annotators)
    _manage(study, annotators[annotators["link"] != "withdrawn"].set_index("annotator"))
    if len(report.comments):
        st.subheader("Comments", anchor=False)
        table(report.comments, "comments.csv", MEANINGS)


def _manage(study: Study, annotators: pd.DataFrame) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.selectbox(
            "Annotator", annotators.index, None, key="managed", placeholder="Choose one to manage"
        )
        if name is None:
            return
        who, person = (studies.database(), study.id, name), annotators.loc[name]

        def renew() -> None:
            share_from_this_browser()
            people.renew(*who)

        label = "Include again" if person["left_out"] else "Leave out of the analysis"
        about = "The answers of someone left out are kept, and their items are handed out again."
        st.button(
            label,
            on_click=people.include if person["left_out"] else people.leave_out,
            args=who,
            help=about,
        )
        st.button(
            "Revoke the link", on_click=people.revoke, args=who, disabled=person["link"] != "active"
        )
        st.button(
            "Make a new link", on_click=renew, help="It opens the same work, and is under Invite."
        )
