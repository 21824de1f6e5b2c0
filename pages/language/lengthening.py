"""Lengthening: how common stretched words are, and whether they carry the sentiment."""

import pandas as pd
import streamlit as st

from emodyn_core.charts.coverage import bars
from emodyn_core.charts.statistical import intervals
from emodyn_core.lengthening.analysis import Lengthening, lengthening
from emodyn_core.lengthening.labels import find_label_column
from emodyn_core.workspace import Entry
from pages.common import corpora
from pages.common.cache import cached
from pages.common.display import chart, download, figures, lazy_tabs, number, table
from pages.common.documents import current_documents, show_recipe
from pages.common.state import kept
from pages.common.text import heading, remark, title_of

MOST_DRAWN = 15
MEANINGS = {
    "share": "The share of documents with a lengthened word.",
    "pattern": "A + marks where the root was stretched.",
    "pos": "An English tagger’s guess. It is unknown in other scripts.",
    "plain": "A random sentence of the same document with no lengthened word.",
    "label": "The document’s sentiment: 1 is positive.",
}


@cached(3)
def lengthening_of(entry: Entry, encoding: str | None, *columns: str | None) -> Lengthening:
    text, label, group = columns
    return Lengthening(corpora.frame_of(entry), text or "", label, group)


def choose_columns(entry: Entry, frame: pd.DataFrame) -> tuple[str | None, ...]:
    offer = {"options": list(frame.columns), "index": None, "placeholder": "None"}
    about = (
        "0 and 1, negative and positive, or stars: 1–2 are negative, 4–5 positive, 3 is left out."
    )
    return (
        kept(entry, "text", None, st.selectbox, "Text", **offer),
        kept(
            entry,
            "sentiment",
            find_label_column(frame, None),
            st.selectbox,
            "Sentiment",
            help=about,
            **offer,
        ),
        kept(
            entry,
            "lengthening_by",
            next(iter(entry.settings["groups"]), None),
            st.selectbox,
            "Groups",
            **offer,
        ),
    )


def show_counts(result: Lengthening, titles: dict[str, str]) -> None:
    for cell, (column, title) in zip(st.columns(2, gap="large"), titles.items(), strict=True):
        with cell:
            st.subheader(title, anchor=False)
            top = (counts := result.counts(column)).head(MOST_DRAWN)
            chart(bars(top[column], top["count"], "Lengthened words", ",d"), column)
            download(f"Download {column}.csv", f"{column}.csv", counts.copy)


def show_prevalence(result: Lengthening) -> None:
    if result.group:
        top = (
            result.prevalence[1:]
            .nlargest(MOST_DRAWN, "documents")
            .sort_values("share", ascending=False)
        )
        if (numbers := pd.to_numeric(top["group"], errors="coerce")).notna().all():
            top = top.loc[numbers.sort_values().index]
        title = f"Documents with a lengthened word, by {result.group}"
        ends = (top["ci_low"], top["ci_high"])
        chart(intervals(top["group"], top["share"], title, ends, number_format=".1%"), "prevalence")
        table(result.prevalence, "prevalence.csv", MEANINGS)
    show_counts(result, {"style": "By style", "pos": "By part of speech"})


def show_roots(result: Lengthening) -> None:
    show_counts(result, {"root": "Top roots", "pattern": "Top patterns"})


def show_prediction(result: Lengthening) -> None:
    if result.label is None:
        st.info("Choose the column with each document’s sentiment or stars, in the sidebar.")
    elif len(found := result.prediction):
        kinds, gap = found[:2], found.iloc[2]
        way = "better" if gap["ci_low"] > 0 else "worse" if gap["ci_high"] < 0 else None
        verdict = f"**{way}** than" if way else "with **no clear difference** from"
        st.markdown(
            f"Scored with VADER, lengthened sentences predict their document’s label {verdict} "
            f"plain ones. The difference is {gap['accuracy']:+.1%} (95% interval "
            f"{number(gap['ci_low'], '+.1%')} to {number(gap['ci_high'], '+.1%')}), "
            f"over {gap['documents']:,} documents."
        )
        st.caption("A sentence that VADER finds neutral counts as half right.")
        ends = (kinds["ci_low"].clip(0, 1), kinds["ci_high"].clip(0, 1))
        chart(
            intervals(
                kinds["sentence"].map(title_of), kinds["accuracy"], "Accuracy", ends, [0.5], ".1%"
            ),
            "prediction",
        )
        download("Download prediction.csv", "prediction.csv", found.copy)
    st.subheader("The pairs", anchor=False)
    remark(result.notes)
    table(result.pairs, "pairs.csv", MEANINGS)


def show_words(result: Lengthening) -> None:
    order = ["word", "root", "pattern", "style", "pos", "sentence", "row"]
    table(result.lengthened[order], "lengthened.csv", MEANINGS, saved=result.lengthened, height=520)


heading("Lengthening", "People stretch words when they feel strongly: *loooove*, *amazing!!!!*")
data = current_documents()
with st.sidebar:
    roles = choose_columns(data, corpora.frame_of(data))
if roles[0] is None:
    st.info("Choose the column that holds the text, in the sidebar.")
    st.stop()
with st.spinner("Looking for lengthened words…"):
    analysis = lengthening_of(data, data.settings.get("encoding"), *roles)
    if analysis.found.empty:
        st.info("No word in this text is lengthened. Try reviews, or the example in the sidebar.")
        st.stop()
    everything = analysis.prevalence.iloc[0]
    figures(
        {
            "documents": f"{everything['documents']:,}",
            "with_lengthening": f"{everything['share']:.1%}",
            "lengthened_words": f"{len(analysis.found):,}",
        }
    )
    st.page_link(
        "pages/language/explanations.py",
        label="See whether models notice",
        icon=":material/highlight:",
    )
    views = {
        "How common": show_prevalence,
        "Roots and patterns": show_roots,
        "Do they carry the sentiment?": show_prediction,
        "Every word": show_words,
    }
    lazy_tabs(views, analysis)
show_recipe(data, lengthening, text=analysis.text, label=analysis.label or "", group=analysis.group)
