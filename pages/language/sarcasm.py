"""Sarcasm: learn it from posts and their authors' history, and see why a post was judged so."""

from functools import partial
from typing import Any

import streamlit as st

from emodyn_core.jobs import Job
from emodyn_core.lexicons import catalogue
from emodyn_core.sarcasm.labels import label_column
from emodyn_core.sarcasm.learners import MODELS
from emodyn_core.sarcasm.training import Trained, train
from emodyn_core.workspace import Entry
from pages.common import corpora, lexicons, models, offers, sarcasm
from pages.common.failures import failures_shown
from pages.common.state import kept, kept_choice
from pages.common.text import heading
from pages.language.parts.detector import show_detector

TRAINING = "training a sarcasm detector"
USE = "sarcasm predict model.zip posts.csv"


def choose_columns(data: Entry) -> str:
    """The label column, or "" for the authors' tags."""
    frame = corpora.frame_of(data)
    several = {"options": list(frame.columns), "placeholder": "None"}
    labels = {"": "Tags such as #sarcasm"} | {name: name for name in frame.columns}
    about = "1 is sarcastic and 0 is not. A post with an empty cell is only history."
    with st.container(horizontal=True):
        kept(data, "text", None, st.selectbox, "Text", index=None, **several)
        kept(data, "speaker", [], st.multiselect, "Speaker", **several)
        kept(data, "time", None, st.selectbox, "Time", index=None, **several)
        usual = label_column(frame)
        return kept_choice(
            data, "sarcastic", st.selectbox, "Labels", labels, default=usual, help=about
        )


def choose_options(data: Entry) -> dict[str, Any]:
    names = lexicons.lexicon_names()
    usual = next((key for key, name in names.items() if name == catalogue.WARRINER.name), "starter")
    with st.popover("Options", icon=":material/tune:"):
        model = kept_choice(data, "sarcasm_model", st.selectbox, "Model to keep", MODELS)
        affect = kept_choice(data, "affect", st.selectbox, "Word affect from", names, default=usual)
        about = "Leaves out dates, hours, gaps, posting rates and the moods over minutes."
        no_clock = kept(data, "no_clock", False, st.toggle, "Use time only for order", help=about)
        about = "A feature that alone gives the label away usually shows how posts were collected."
        keep_leaks = kept(data, "keep_leaks", False, st.toggle, "Keep leaks", help=about)
    lexicon = lexicons.lexicon_of(affect)
    return {"model": model, "lexicon": lexicon, "no_clock": no_clock, "keep_leaks": keep_leaks}


def offer_training(data: Entry) -> None:
    label = choose_columns(data)
    with st.container(horizontal=True):
        is_asked = st.button("Train", type="primary") or data.settings.get("detect_now")
        keywords = {**choose_options(data), **sarcasm.roles_of(data), "label": label}
    if is_asked:
        data.forget("detect_now")
        frame, name = corpora.frame_of(data), f"{data.name}: {MODELS[keywords['model']]}"

        def keep(trained: Trained) -> None:
            models.shelve(sarcasm.SHELF, name, trained.files)

        doing = "Checking for leaks, testing and training…"
        models.make(TRAINING, doing, lambda: Job(partial(train, **keywords), frame), keep)
    models.watch(TRAINING)


heading("Sarcasm", "Tell whether a post is sarcastic, from the post and its author’s earlier ones.")
chosen = offers.current_data("Posts, with their author and time", "timelines")
with st.container(border=True), st.spinner("Reading…"), failures_shown():
    offer_training(chosen)
if saved := models.choose_saved(sarcasm.SHELF, "Saved detector", USE):
    with st.spinner("Explaining…"):
        show_detector(saved, chosen)
