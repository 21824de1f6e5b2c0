"""The lexicons on offer, and the sidebar that chooses one and how it is applied."""

from dataclasses import dataclass

import streamlit as st

from emodyn_core.lexicons import catalogue
from emodyn_core.lexicons.lexicon import Lexicon
from emodyn_core.lexicons.loading import languages_in, load_lexicon
from emodyn_core.lexicons.matching import Scoring
from emodyn_core.tables import File
from emodyn_core.text.stopwords import load_stopwords, split_words
from emodyn_core.workspace import Entry
from pages.common import corpora
from pages.common.cache import cached
from pages.common.state import kept, kept_choice, workspace
from pages.common.text import plain

SHELF = "lexicons"
_PARTS = {
    "whole": "All of it",
    "polar": "Low and high words (drop neutral)",
    "low": "Low words only",
    "high": "High words only",
}
_UNKNOWN = {
    "usual": "As suits the lexicon",
    "skip": "Skip them",
    "neutral": "Score them as neutral",
}
_TOKENS = {"words": "Find the words", "whitespace": "Split at spaces only"}
_STOPWORDS = {"default": "English", "german": "German", "none": "None", "own": "My own list"}


@dataclass(frozen=True)
class Choice:
    lexicon: Lexicon
    dimension: str


def add_lexicon(files: list[File]) -> None:
    """Keep a readable lexicon, and use it for the current data set."""
    entry = workspace().add(SHELF, load_lexicon(files[0]).name, files)
    if data := workspace().current(corpora.SHELF):
        data.update({"lexicon": entry.id})


def lexicon_names() -> dict[str, str]:
    built_in = {key: published.name for key, published in catalogue.BUILT_IN.items()}
    return built_in | {key: entry.name for key, entry in workspace().entries(SHELF).items()}


def lexicon_of(key: str, language: str | None = None) -> Lexicon:
    if key in catalogue.BUILT_IN:
        return load_lexicon(key)
    return _uploaded(workspace().entries(SHELF)[key], language)


def languages_of(key: str) -> list[str]:
    """The translations that a lexicon offers."""
    return [] if key in catalogue.BUILT_IN else _languages(workspace().entries(SHELF)[key])


def choose_lexicon(entry: Entry, with_dimension: bool = True) -> Choice:
    names = lexicon_names()
    key = kept_choice(entry, "lexicon", st.selectbox, "Lexicon", names)
    language = None
    if offered := languages_of(key):
        choices = {"": "English"} | {name: name for name in offered}
        language = kept_choice(entry, "language", st.selectbox, "Language", choices) or None
    lexicon = lexicon_of(key, language)
    dimension = lexicon.choose(())[0]
    if with_dimension and len(lexicon.dimensions) > 1:
        dimension = kept(
            entry, "dimension", dimension, st.selectbox, "Dimension", options=lexicon.dimensions
        )
    ends = lexicon.scales[dimension]
    about = plain(" ".join([lexicon.credit, *lexicon.notes])) or None
    st.caption(plain(f"{len(lexicon):,} entries; {dimension} {ends}"), help=about)
    return Choice(lexicon, dimension)


def offer_starter(entry: Entry) -> None:
    if entry.settings["text"]:
        switch = {"lexicon": "starter", "source": "lexicon"}
        st.button("Use the starter lexicon (model-labelled)", on_click=entry.update, args=(switch,))


def choose_scoring(entry: Entry, choice: Choice, with_scale: bool = True) -> Scoring:
    excluded = kept(
        entry,
        "exclude",
        [],
        st.multiselect,
        "Excluded words",
        options=entry.settings.get("exclude", []),
        accept_new_options=True,
        placeholder="Type a word that misleads",
    )
    with st.expander("How words are scored"):
        part = kept_choice(entry, "part", st.selectbox, "Part of the lexicon", _PARTS)
        unknown = kept_choice(
            entry,
            "unknown",
            st.selectbox,
            "Words that the lexicon lacks",
            _UNKNOWN,
            help="They are usually skipped. With a lexicon that only lists words, they count as 0.",
        )
        tokens = kept_choice(entry, "tokens", st.selectbox, "Splitting", _TOKENS)
        stopwords = kept_choice(entry, "stopwords", st.selectbox, "Stop words", _STOPWORDS)
        if stopwords == "own":
            stopwords = split_words(kept(entry, "own_stopwords", "", st.text_area, "Words to drop"))
        about = "Up to three words after “not”, “never” and the like, as in “not very happy”."
        skip_negated = kept(
            entry, "skip_negated", False, st.toggle, "Skip negated words", help=about
        )
        scale = _choose_scale(entry, choice) if with_scale else None
    return Scoring(
        tokens=tokens,
        stopwords=load_stopwords(stopwords),
        exclude=tuple(" ".join(word.lower().split()) for word in excluded),
        part=part,
        unknown=None if unknown == "usual" else unknown,
        scale=scale,
        skip_negated=skip_negated,
    )


def _choose_scale(entry: Entry, choice: Choice) -> tuple[float, float] | None:
    usual = choice.lexicon.scales[choice.dimension]
    name = f"{choice.lexicon.name}, {choice.dimension}"
    with st.container(horizontal=True, wrap=False):
        low, high = (
            kept(
                entry, f"{label}: {name}", float(end), st.number_input, label, step=1.0, format="%g"
            )
            for label, end in [("Scale from", usual.low), ("Scale to", usual.high)]
        )
    return None if (low, high) == (usual.low, usual.high) else (low, high)


@cached(8)
def _uploaded(entry: Entry, language: str | None) -> Lexicon:
    return load_lexicon(entry.files[0], language=language)


@cached(32)
def _languages(entry: Entry) -> list[str]:
    return languages_in(entry.files[0])
