"""Hashtags: label posts by the emotions that their authors tagged."""

from html import escape

import numpy as np
import streamlit as st

from emodyn_core.charts.coverage import bars
from emodyn_core.classifiers.hashtag_labels import Hashtags, hashtags
from emodyn_core.classifiers.root_hashtags import ROOTS
from emodyn_core.workspace import Entry
from pages.common import corpora, models, offers
from pages.common.cache import cached
from pages.common.display import chart, lazy_tabs, table
from pages.common.state import kept, kept_choice
from pages.common.text import heading

MOST_IN_CLOUD = 90
MEANINGS = {
    "together": "Posts that have both this hashtag and one of the emotion’s roots.",
    "agreement": "The share of the posts for which people gave that emotion too.",
}


@cached(3)
def hashtags_of(
    entry: Entry, source: tuple, roots: tuple[tuple[str, str], ...], accept: tuple[str, ...]
) -> Hashtags:
    return hashtags(corpora.frame_of(entry), text=source[0], roots=dict(roots), accept=accept)


def choose_roots(entry: Entry) -> tuple[tuple[str, str], ...]:
    language = kept_choice(
        entry, "roots", st.selectbox, "Root hashtags", {name: name.capitalize() for name in ROOTS}
    )
    with st.expander("Edit them"):
        return tuple(
            (
                emotion,
                kept(entry, f"{language} {emotion}", usual, st.text_area, emotion.capitalize()),
            )
            for emotion, usual in ROOTS[language].items()
        )


def show_classes(entry: Entry, result: Hashtags) -> None:
    st.caption(
        "A post is labelled when its hashtags point to one emotion, and those hashtags are "
        "removed. “None” is a sample of the posts without any."
    )
    chart(bars(result.counts["label"], result.counts["posts"], "Posts", ",d"), "classes")
    if st.button("Train a classifier on these", type="primary"):
        models.train_on(
            f"{entry.name}, labelled by hashtags", result.labelled, result.text, ["label"]
        )
    table(result.labelled[["label", result.text]], "labelled.csv", saved=result.labelled)
    if len(result.agreement):
        st.subheader("Against the file’s own labels", anchor=False)
        table(result.agreement, "agreement.csv", MEANINGS)


def show_derived(entry: Entry, result: Hashtags) -> None:
    derived = result.derived
    if derived.empty:
        st.info("No other hashtag occurs often with the roots of just one emotion.")
        return
    names = {
        tag: f"#{tag} → {emotion}"
        for tag, emotion in zip(derived["hashtag"], derived["emotion"], strict=True)
    }
    about = "These occur often with one emotion’s roots. Only those that you accept give labels."
    st.caption(about)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        kept(
            entry,
            "accepted",
            [],
            st.multiselect,
            "Accepted",
            options=list(names),
            format_func=names.get,
        )
        st.button("Accept all", on_click=entry.update, args=({"accepted": list(names)},))
    table(derived, "derived.csv", MEANINGS)


def show_cloud(_: Entry, result: Hashtags) -> None:
    st.caption(
        "The commonest hashtags, larger the more posts have them. Those in bold give a label."
    )
    counts = result.uses["hashtag"].value_counts().head(MOST_IN_CLOUD).sort_index()
    tags = (
        f'<span class="{"telling" * (tag in result.emotion_of)}" title="{count:,}" '
        f'style="font-size: {0.7 + 2 * np.sqrt(count / counts.max()):.2f}rem">#{escape(tag)}</span>'
        for tag, count in counts.items()
    )
    st.html(f'<div class="cloud">{" ".join(tags)}</div>')


heading("Hashtags", "No labels yet? Take them from the emotions that authors tagged themselves.")
data = offers.current_data("Posts with hashtags", "posts")
with st.sidebar:
    chosen_roots = choose_roots(data)
with st.spinner("Reading hashtags…"):
    settings = data.settings
    found = hashtags_of(
        data,
        (settings["text"], settings.get("encoding")),
        chosen_roots,
        tuple(settings.get("accepted", ())),
    )
    lazy_tabs(
        {"Classes": show_classes, "More hashtags": show_derived, "Cloud": show_cloud}, data, found
    )
