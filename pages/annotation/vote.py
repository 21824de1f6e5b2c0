"""Majority vote: from ratings to gold labels."""

from collections.abc import Callable

import numpy as np
import pandas as pd
import streamlit as st

from emodyn_core.charts.coverage import bars
from emodyn_core.ratings.disputes import disputes, with_item_settled
from emodyn_core.ratings.items import answers_to
from emodyn_core.ratings.rules import Voting
from emodyn_core.ratings.table import Ratings
from emodyn_core.ratings.votes import EmotionVotes, LabelVotes
from emodyn_core.workspace import Entry
from pages.common.display import chart, choose_page, download, figures, lazy_tabs, table
from pages.common.models import train_on
from pages.common.ratings import current_ratings, votes_of
from pages.common.state import kept, kept_choice
from pages.common.takeaway import take_away
from pages.common.text import heading, plain, remark

Votes = EmotionVotes | LabelVotes
AT_ONCE = 8
RULES = {
    "majority": "Majority",
    "unanimous": "Unanimous",
    "thresholds": "At least so many votes",
    "dawid-skene": "Weigh by reliability",
}
MEANINGS = {
    "single_label": "Texts with exactly one unanimous emotion.",
    "multi_label": "Texts for which two or more emotions won the vote.",
    "neutral": "Texts for which no emotion won the vote or tied.",
    "labelled": "Gold labels. With several questions, an item has one for each.",
    "open_ties": "Tied votes that you have not settled. They give no label.",
    "share": "The share of the ratings that chose it.",
    "decided": "You settled this yourself.",
}


def choose_voting(entry: Entry, ratings: Ratings) -> Voting:
    about = "Weighing by reliability is the method of Dawid and Skene (1979)."
    rule = kept_choice(entry, "rule", st.selectbox, "Rule", RULES, help=about)
    min_votes = min_mean = None
    if rule == "thresholds":
        rule = "majority"
        min_votes = kept(entry, "min_votes", 2, st.number_input, "Votes", min_value=1)
        if ratings.multi_label:
            about = "The mean of all the ratings. An intensity of 1 or more is a vote."
            min_mean = kept(
                entry, "min_mean", 0.0, st.number_input, "Mean above", step=0.25, help=about
            )
    about = "A single-label text may have no second emotion that won the vote."
    strict = ratings.multi_label and kept(
        entry, "strict", False, st.toggle, "Strict single labels", help=about
    )
    return Voting(rule, min_votes, min_mean, strict)


def show_gold(entry: Entry, result: Votes) -> None:
    if isinstance(result, EmotionVotes):
        won = result.votes.groupby("emotion", sort=False)["majority_vote"].sum()
        name = "gold.csv"
    else:
        won, name = result.labels["label"].value_counts(), "labels.csv"
    if won.any():
        top = won.nlargest(20)
        chart(bars(top.index.to_series(), top, "Gold labels", ",d"), "gold_labels")
    table(result.files[name], name, MEANINGS, titles=False)
    offer_classifier(entry, result)


def offer_classifier(entry: Entry, result: Votes) -> None:
    """It needs the texts, and one set of labels for each."""
    ratings = result.ratings
    if ratings.texts is None or (len(ratings.questions) > 1 and not ratings.multi_label):
        return
    if ties := result.counts.get("open_ties"):
        st.caption(
            f"Open ties give no label: {ties:,}. You can settle them under Ties and disputes."
        )
    if st.button("Train a classifier on these", icon=":material/model_training:"):
        name = f"Gold labels of {entry.name or 'a study'}"
        if isinstance(result, EmotionVotes):
            train_on(name, result.gold, "text_content", list(ratings.questions))
        else:
            train_on(name, result.labels, "text", ["label"])


def show_file(name: str, about: str) -> Callable[[Entry, Votes], None]:
    def show(_: Entry, result: Votes) -> None:
        st.caption(about)
        table(result.files[name], name, MEANINGS, titles=False)
        if name == "votes.csv" and (key := result.files.get("annotator_columns.csv")) is not None:
            download("Who is which annotator", "annotator_columns.csv", lambda: key)

    return show


def show_disputes(entry: Entry, result: Votes) -> None:
    found = disputes(result)
    groups = {"open": found[~found["decided"]], "decided": found[found["decided"]]}
    names = {
        "open": f"Disputed ({len(groups['open']):,})",
        "decided": f"Settled ({len(groups['decided']):,})",
    }
    with st.container(horizontal=True, vertical_alignment="bottom"):
        listed = groups[kept_choice(entry, "disputes", st.segmented_control, "Show", names)]
        page = choose_page(len(listed), AT_ONCE)
    st.caption(
        "Ties come first, then the closest votes. Decisions are kept, and marked in the files."
    )
    shown = listed.index.to_numpy()[page]
    for item, answers in zip(shown, answers_to(result.ratings, shown), strict=True):
        with st.container(border=True):
            show_dispute(entry, result, item, answers)


def show_dispute(entry: Entry, result: Votes, item: int, answers: str) -> None:
    ratings, rows = result.ratings, result.outcomes[result.outcomes["item"] == item]
    name, key = str(ratings.items[item]), f"{entry.id}-{item}-{hash(result.voting)}"
    is_decided = rows["decided"].any()
    st.text(ratings.text_of(np.array([item]))[0][:2000] or f"Item {name}")
    tied = ", ".join(ratings.questions[rows["question"][rows["tie"]]])
    badge = f"Tie: {plain(tied)}" if len(ratings.questions) > 1 else "Tie"
    st.caption(plain(answers[:2000]) + f" :orange-badge[{badge}]" * bool(tied))

    def settle(labels: dict[str, str]) -> None:
        entry.update({"decisions": with_item_settled(result.decisions, name, labels)})

    with st.container(horizontal=True, vertical_alignment="bottom"):
        choose = choose_emotions if ratings.multi_label else choose_labels
        labels = choose(ratings, rows, f"{key}-{is_decided}")
        if st.button("Keep this", key=f"{key}-keep", disabled=not labels):
            settle(labels)
            st.rerun()
        if is_decided:
            st.button("Undo", key=f"{key}-undo", on_click=settle, args=({},))


def choose_emotions(ratings: Ratings, rows: pd.DataFrame, key: str) -> dict[str, str]:
    emotions = ratings.questions[rows["question"]]
    won = list(emotions[rows["chosen"]])
    chosen = st.multiselect("Gold emotions", list(emotions), won, key=key, placeholder="No emotion")
    contested = rows["share"].between(0, 1, inclusive="neither") | rows["decided"]
    return {
        emotion: str(int(emotion in chosen))
        for emotion, is_contested in zip(emotions, contested, strict=True)
        if is_contested or (emotion in chosen) != (emotion in won)
    }


def choose_labels(ratings: Ratings, rows: pd.DataFrame, key: str) -> dict[str, str]:
    chosen = {}
    contested = rows[(rows["votes"] < rows["ratings"]) | rows["decided"]]
    for question, label in zip(
        ratings.questions[contested["question"]], contested["label"], strict=True
    ):
        title = plain(question) if len(ratings.questions) > 1 else "Gold label"
        index = None if label < 0 else label
        chosen[question] = st.selectbox(title, list(ratings.labels), index, key=f"{key}-{question}")
    return {question: label for question, label in chosen.items() if label is not None}


heading("Majority vote", "Turn your annotators’ ratings into gold labels.")
chosen_entry, rated = current_ratings()
with st.sidebar:
    voting = choose_voting(chosen_entry, rated)
with st.spinner("Counting votes…"):
    decided = tuple(map(tuple, chosen_entry.settings.get("decisions", ())))
    counted = votes_of(rated, voting, decided)
    figures({name: f"{count:,}" for name, count in counted.counts.items()}, MEANINGS)
if rated.multi_label:
    st.caption("The other texts have one emotion that won without being unanimous, or only a tie.")
remark(counted.notes)
files = {
    "All votes": ("votes.csv", "A row for each text and emotion."),
    "Single label": ("single_label.csv", MEANINGS["single_label"]),
    "Multi-label": ("multi_label.csv", MEANINGS["multi_label"]),
    "Shares": ("shares.csv", "Each label’s share of an item’s votes."),
}
views = {title: show_file(*file) for title, file in files.items() if file[0] in counted.files}
lazy_tabs(
    {"Gold labels": show_gold, **views, "Ties and disputes": show_disputes}, chosen_entry, counted
)
take_away(chosen_entry, counted, chosen_entry.file_names or ["ratings.csv"])
