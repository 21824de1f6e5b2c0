"""Emotion classifier: train one on labelled texts, see how good it is, and use it."""

from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from emodyn_core import demo
from emodyn_core.charts.classifiers import roc_chart
from emodyn_core.classifiers.comparison import Compared, compare
from emodyn_core.classifiers.examples import guess_labels
from emodyn_core.classifiers.features import USUAL_ENCODER
from emodyn_core.classifiers.training import Trained, train
from emodyn_core.extras import require_extra
from emodyn_core.jobs import Job
from emodyn_core.tables import text_column
from emodyn_core.vectors.model import METHODS
from emodyn_core.workspace import Entry
from pages.common import corpora, models, offers
from pages.common.display import chart, table
from pages.common.failures import failures_shown
from pages.common.state import kept, kept_choice, workspace
from pages.common.text import heading
from pages.language.parts.trained import MEANINGS, show_trained

TRAINING, COMPARING = "training a classifier", "comparing vectors"
USE = "classify predict model.zip texts.csv"
FEATURES = {
    "tfidf": "Words and letters (TF-IDF)",
    "vectors": "Word vectors",
    "encoder": "TF-IDF and a sentence encoder",
}
BALANCES = {
    "weights": "Weigh the classes",
    "undersample": "Undersample by clusters",
    "none": "Leave as they are",
}
TESTS = {"cross-validation": "Five-fold cross-validation", "split": "An 80/20 split"}


def choose_examples(data: Entry) -> dict[str, Any]:
    frame = corpora.frame_of(data)
    offer = {"options": list(frame.columns)}
    with st.container(horizontal=True):
        text = kept(data, "text", None, st.selectbox, "Text", index=None, **offer)
        about = "One column of classes, or a 0/1 column for each."
        labels = kept(
            data, "labels", list(guess_labels(frame)), st.multiselect, "Labels", help=about, **offer
        )
        about = "One speaker’s texts are never both trained and tested on."
        speaker = kept(
            data, "speaker", [], st.multiselect, "Speaker", placeholder="None", help=about, **offer
        )
    return {"text": text, "label": labels, "speaker": speaker}


def choose_features(data: Entry) -> dict[str, Any]:
    features = kept_choice(data, "features", st.selectbox, "Features", FEATURES)
    if features == "encoder":
        demo.forbid("A sentence encoder")
        require_extra("models")
        about = (
            "It is downloaded from huggingface.co once. For German, use "
            "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2."
        )
        return {
            "features": features,
            "encoder": kept(data, "encoder", USUAL_ENCODER, st.text_input, "Encoder", help=about),
        }
    if features == "vectors":
        require_extra("vectors")
        saved = workspace().entries(models.VECTORS)
        names = {key: entry.name for key, entry in saved.items()} | {
            m: f"New: {name}" for m, name in METHODS.items()
        }
        key = kept_choice(data, "vectors", st.selectbox, "Vectors", names)
        pooling = kept_choice(
            data,
            "pooling",
            st.selectbox,
            "A sentence is its words’",
            {"sum": "Sum", "mean": "Mean"},
        )
        source = {"vectors": models.vectors_of(saved[key])} if key in saved else {"method": key}
        return {"features": features, "pooling": pooling, **source}
    return {"features": features}


def offer_training(data: Entry, roles: dict[str, Any]) -> None:
    others = {
        key: entry for key, entry in workspace().entries(corpora.SHELF).items() if entry != data
    }
    with st.container(horizontal=True):
        keywords = roles | choose_features(data)
        keywords["balance"] = kept_choice(data, "balance", st.selectbox, "Skewed classes", BALANCES)
        test = kept_choice(
            data,
            "tested",
            st.selectbox,
            "Test by",
            TESTS | {key: entry.name for key, entry in others.items()},
        )
    if st.button("Train", type="primary") or data.settings.get("train_now"):
        data.forget("train_now")
        keywords |= (
            {"test": corpora.frame_of(others[test])} if test in others else {"evaluate": test}
        )
        frame, name = corpora.frame_of(data), f"{data.name}: {FEATURES[keywords['features']]}"

        def keep(trained: Trained) -> None:
            models.shelve(models.CLASSIFIERS, name, trained.files)

        models.make(
            TRAINING, "Training and testing…", lambda: Job(partial(train, **keywords), frame), keep
        )


def offer_comparison(data: Entry, roles: dict[str, Any]) -> None:
    st.caption(
        "Train all four vector models on each corpus, such as tweets and speeches, and test them "
        "on these labels."
    )
    require_extra("vectors")
    offered = {
        entry.name: entry for entry in workspace().entries(corpora.SHELF).values() if entry != data
    }
    names = kept(
        data,
        "vector corpora",
        [],
        st.multiselect,
        "Corpora of raw text",
        options=list(offered),
        max_selections=2,
    )
    if st.button("Compare", disabled=not names):
        frames = {
            name: (corpora.frame_of(offered[name]), offered[name].settings["text"])
            for name in names
        }
        texts = {
            name: frame[text_column(frame, text)].to_frame("text")
            for name, (frame, text) in frames.items()
        }
        labelled = corpora.frame_of(data)

        def keep(result: Compared) -> None:
            data.update(
                {"compared": [part.to_dict("list") for part in (result.comparison, result.roc)]}
            )

        models.make(
            COMPARING,
            "Training the vector models…",
            lambda: Job(partial(compare, **roles), labelled, texts),
            keep,
        )
    models.watch(COMPARING)
    if stored := data.settings.get("compared"):
        table(pd.DataFrame(stored[0]), "comparison.csv", MEANINGS, height="content")
        chart(roc_chart(pd.DataFrame(stored[1]), "model"), "comparison_roc")


heading("Emotion classifier", "Learn emotions from labelled texts, and score any corpus with them.")
chosen_data = offers.current_data("Texts with their labels", "labelled posts")
with st.container(border=True), st.spinner("Reading…"):
    chosen_roles = choose_examples(chosen_data)
    with failures_shown():
        if not chosen_roles["label"]:
            st.info(
                "Choose the label columns. With no labels yet, make some on Hashtags or Majority "
                "vote."
            )
        elif kept(chosen_data, "comparing", False, st.toggle, "Compare vector models"):
            offer_comparison(chosen_data, chosen_roles)
        else:
            offer_training(chosen_data, chosen_roles)
        models.watch(TRAINING)
if saved_model := models.choose_saved(models.CLASSIFIERS, "Saved classifier", USE):
    show_trained(saved_model)
