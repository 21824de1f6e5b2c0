"""A study's Results tab."""

import pandas as pd
import streamlit as st

from emodyn_core.charts.explanations import reliability_against_score
from emodyn_core.charts.statistical import intervals
from emodyn_core.studies.results import result_files
from emodyn_core.studies.store import Study
from pages.common import ratings, studies
from pages.common.display import chart, table
from pages.common.state import workspace
from pages.common.text import plain

MEANINGS = {
    "positive": "The share of the sentences whose majority is Positive.",
    "alpha": "Krippendorff’s alpha: 1 is perfect agreement, and 0 is chance.",
    "known": "The sentences with a known label and no tie.",
    "accuracy": "How often the majority matches the known label.",
    "f1": "The mean of the F1 for Positive and for Negative.",
    "reliability": "The share of Agree, averaged over the items.",
    "explainability": "The lengthened word’s mean share of the importance, on the same items.",
    "ci_low": "The lower end of the 95% interval.",
    "ci_high": "The upper end of the 95% interval.",
}


def show_results(study: Study) -> None:
    studies.follow(study)
    report = studies.report_of(study)
    if report.analysed.empty:
        st.info("There are no answers yet. Results appear here as they arrive.")
        return
    files = result_files(report)
    if "sentiment.csv" in files:
        st.subheader("Sentiment", anchor=False)
        st.caption("Alpha needs two annotators. Accuracy and F1 need sentences with a known label.")
        table(files["sentiment.csv"], "sentiment.csv", MEANINGS)
        with st.expander("Each sentence’s majority (1 is Positive)"):
            table(files["sentiment_labels.csv"], "sentiment_labels.csv")
    if "reliability.csv" in files:
        _show_reliability(files["reliability.csv"].sort_values("reliability", ascending=False))
    st.subheader("Agreement and gold labels", anchor=False)
    for task, name in study.design.task_names.items():
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(plain(name), width=260)
            for label, page in [("Agreement", "agreement"), ("Majority vote", "vote")]:
                if st.button(label, key=f"{page}-{task}"):
                    workspace().update({ratings.SHELF: studies.task_entry(study, task).id})
                    st.switch_page(f"pages/annotation/{page}.py")


def _show_reliability(models: pd.DataFrame) -> None:
    st.subheader("Explanation reliability", anchor=False)
    st.caption("Reliability is the share of people who agreed with a model’s explanations.")
    table(models, "reliability.csv", MEANINGS, hide=("explainability_low", "explainability_high"))
    if len(models) > 1:
        ends = (models["ci_low"], models["ci_high"])
        chart(intervals(models["model"], models["reliability"], "Reliability", ends), "reliability")
    if models["explainability"].notna().any():
        st.caption("People’s verdict on each model, against how much it notices lengthening.")
        chart(reliability_against_score(models), "reliability_against_explainability")
