"""A saved sarcasm detector: its verdicts with their reasons, and how good it is."""

from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from emodyn_core.charts.coverage import bars
from emodyn_core.charts.sarcasm import history_chart
from emodyn_core.charts.statistical import intervals
from emodyn_core.sarcasm.learners import MODELS
from emodyn_core.sarcasm.prediction import Explanation, explain
from emodyn_core.workspace import Entry
from pages.common import corpora, models, sarcasm
from pages.common.cache import cached
from pages.common.display import chart, figures, lazy_tabs, number, table
from pages.common.state import kept_choice
from pages.common.text import remark, warn

MOST_LISTED, DRIVERS = 500, 10
_ABOUT_POSTS = (
    "The likeliest come first. Tick one to see why. "
    "The detector is surer of posts that it learnt from than it will be of new ones."
)
MEANINGS = {
    "accuracy": "The share of posts judged rightly, by a model that never saw their author.",
    "auc": "The chance that a sarcastic post scores above one that isn’t. Guessing gives 0.5.",
    "f1": "Precision and recall for sarcasm, in one number.",
    "information_gain": "How many bits of the label the feature alone reveals. The most is 1.",
}


def show_detector(entry: Entry, data: Entry) -> None:
    settings, scores = sarcasm.detector_of(entry).settings, models.table_of(entry, "evaluation")
    own = scores[scores["model"] == MODELS[settings["model"]]].iloc[0]
    shown = {
        "accuracy": number(own["accuracy"], ".1%"),
        "95% interval": f"{own['ci_low']:.0%} to {own['ci_high']:.0%}",
        "auc": number(own["auc"]),
        "tested on": f"{own['posts']:,} posts, 1:1",
    }
    figures(shown, MEANINGS)
    warn(settings["warnings"])
    remark([" ".join(settings["notes"])])
    views = {"Posts": _posts, "Models": _models, "Features": _features, "History": _history}
    lazy_tabs(views, entry, data)


def _posts(entry: Entry, data: Entry) -> None:
    if (judged := sarcasm.predictions_of(data, entry)) is None:
        return
    roles, chance = sarcasm.roles_of(data), judged["probability"].to_numpy()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        sought = st.text_input("Find a post", placeholder="Some of its words, or its author")
        if st.button("Mark them on Trajectories", icon=":material/show_chart:"):
            data.update({"sarcasm": "mark", "detector": entry.id})
            st.switch_page("pages/dynamics/trajectories.py")
    cells = corpora.frame_of(data)[list(dict.fromkeys([*roles["speaker"], roles["text"]]))]
    is_found = cells.apply(lambda c: c.str.contains(sought.strip(), case=False, regex=False))
    rows = np.flatnonzero(is_found.any(axis=1) & ~np.isnan(chance))
    rows = rows[np.argsort(-chance[rows], kind="stable")][:MOST_LISTED]
    remark(judged.attrs["notes"])
    st.caption(_ABOUT_POSTS if len(rows) else "No post has that.")
    listed = cells.iloc[rows].rename(columns={"probability": "probability "})
    listed.insert(0, "probability", chance[rows])
    bar = st.column_config.ProgressColumn(
        "Probability", min_value=0, max_value=1, format="percent", width=160
    )
    key = f"posts-{data.id}-{entry.id}-{sought}"
    options: dict[str, Any] = {
        "key": key,
        "on_select": "rerun",
        "selection_mode": "single-row",
        "height": 250,
    }
    table(listed, "predictions.csv", columns={"probability": bar}, saved=judged, **options)
    if len(rows):
        row = int(rows[next(iter(st.session_state[key].selection.rows), 0)])
        _reasons(_explained(entry, data, row, repr(data.settings)), cells.iloc[row], roles)


@cached(8)
def _explained(entry: Entry, data: Entry, row: int, _settings: str) -> Explanation:
    frame = corpora.frame_of(data)
    return explain(sarcasm.detector_of(entry), frame, row, **sarcasm.roles_of(data))


def _reasons(why: Explanation, post: pd.Series, roles: dict[str, Any]) -> None:
    st.subheader(f"{why.probability:.0%} likely to be sarcastic", anchor=False)
    st.text(post[roles["text"]])
    left, right = st.columns([3, 2], gap="large")
    with left:
        st.caption("What drove it. Bars to the right speak for sarcasm, and to the left against.")
        top = why.drivers.head(DRIVERS)
        values = top["value"].map(lambda value: "" if pd.isna(value) else f" = {value:.3g}")
        chart(bars(top["feature"] + values, top["pull"], "Pull on the log-odds"), "drivers")
    with right:
        st.caption(
            "The author’s recent posts, the latest first."
            if len(why.recent)
            else "No earlier post."
        )
        if len(why.recent):
            columns = list(dict.fromkeys(filter(None, [roles["text"], roles["time"]])))
            st.dataframe(why.recent[columns], hide_index=True)


def _models(entry: Entry, _: Entry) -> None:
    scores = models.table_of(entry, "evaluation")
    ratios = {ratio: ratio for ratio in scores["ratio"]}
    ratio = kept_choice(entry, "ratio", st.segmented_control, "Sarcastic posts to others", ratios)
    own = scores[scores["ratio"] == ratio]
    _accuracy(own, "model", own.loc[own["model"] == "Majority", "accuracy"].iloc[0], "models")
    st.caption("The dashed line is what always saying “not sarcastic” gets.")
    table(own, "evaluation.csv", MEANINGS, hide=("ratio",), saved=scores, height="content")


def _features(entry: Entry, _: Entry) -> None:
    families = models.table_of(entry, "families")
    titles = {"alone": "Each family alone", "without": "All families but this one"}
    for cell, (how, title) in zip(st.columns(2, gap="large"), titles.items(), strict=True):
        with cell:
            st.subheader(title, anchor=False)
            _accuracy(families[families["features"] == how], "family", 0.5, f"families_{how}")
    st.caption("By L1 logistic regression, at 1:1.")
    st.subheader("The top ten features", anchor=False)
    table(models.table_of(entry, "top_features"), "top_features.csv", MEANINGS, height="content")


def _history(entry: Entry, _: Entry) -> None:
    history = models.table_of(entry, "history")
    if len(history) == 1:
        st.info("None of the labelled posts had earlier posts by the same speaker.")
        return
    st.caption(
        "The model, trained and tested again with only so many of each user’s earlier posts."
    )
    chart(history_chart(history), "history")
    table(history, "history.csv", MEANINGS)


def _accuracy(scores: pd.DataFrame, by: str, chance: float, file_name: str) -> None:
    ends, title = (scores["ci_low"], scores["ci_high"]), "Accuracy, with its 95% interval"
    chart(intervals(scores[by], scores["accuracy"], title, ends, [chance], ".1%"), file_name)
