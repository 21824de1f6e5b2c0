"""The sidebar that sets up emotion dynamics, for every page that shows them."""

import numpy as np
import streamlit as st

from emodyn_core.dynamics.trajectories import LARGEST_SETTING, MIN_WORDS, Method
from emodyn_core.dynamics.ued import Dynamics
from emodyn_core.lexicons.matching import Scoring
from emodyn_core.workspace import Entry
from pages.common import corpora, lexicons
from pages.common.analysis import dynamics_of
from pages.common.state import kept, kept_choice
from pages.common.text import remark, warn

PLANE = ("valence", "arousal")
_SOURCES = {"columns": "The file’s own scores", "lexicon": "A lexicon"}
_HOME_BASES = {"all": "The whole arc", "first": "The first tenth of the utterances"}
_CONVENTIONS = {"standard": "Standard", "ted": "As in the TED library"}


def choose_dynamics(entry: Entry, joint: bool = False) -> Dynamics | None:
    """The analysis that the sidebar describes. None if `joint` lacks its two dimensions."""
    settings = entry.settings
    with st.sidebar:
        is_scored = bool(settings.get("score")) and (
            not settings["text"]
            or kept_choice(entry, "source", st.selectbox, "Scores from", _SOURCES) == "columns"
        )
        if is_scored:
            lexicon, scoring = None, Scoring()
            dimensions = _choose_columns(entry, settings["score"], joint)
            method = _choose_method(entry, is_scored)
        else:
            choice = lexicons.choose_lexicon(entry, with_dimension=not joint)
            method = _choose_method(entry, is_scored)
            lexicon = choice.lexicon
            dimensions = (
                tuple(d for d in PLANE if d in lexicon.scores) if joint else (choice.dimension,)
            )
            share_a_scale = len({lexicon.scales[name] for name in dimensions}) == 1
            scoring = lexicons.choose_scoring(entry, choice, share_a_scale)
    if joint and len(dimensions) != 2:
        return None
    corpus = corpora.corpus_of(entry, dimensions if is_scored else ())
    return dynamics_of(corpus, lexicon, dimensions, scoring, method, joint)


def require_arcs(entry: Entry, result: Dynamics | None) -> Dynamics:
    """Stop the page where no speaker has an arc."""
    assert result is not None
    warn(result.warnings)
    if not has_arcs(entry, result):
        st.stop()
    return result


def has_arcs(entry: Entry, result: Dynamics) -> bool:
    """Say where the text is short, and offer settings that fit it."""
    series = result.only.series
    if series.matches:
        remark(series.matches.notes)
    counts = series.speakers.lengths
    span = " to ".join(dict.fromkeys(f"{count:,}" for count in (counts.min(), counts.max())))
    have = f"The speakers have {span} {series.unit} each"
    if len(result.metrics):
        if series.matches and counts.max() < MIN_WORDS:
            warn([f"{have}. That is little, so only the mean is worth reading, and it is rough."])
        return True
    needed = result.method.scores_needed(series)
    st.info(f"No speaker has enough scores for an arc. {have}, and these settings need {needed:,}.")
    if len(usable := counts[counts > 1 + len(series.dimensions)]) and counts.max() < needed:
        window = max(1, min(int(np.median(usable)) // 4, result.method.window))
        fitting = {"window": window, "min_words" if series.matches else "min_scores": window + 1}
        label = f"Use a window of {window}, and keep short texts"
        st.button(label, on_click=entry.update, args=(fitting,), type="primary")
    return False


def _choose_columns(entry: Entry, columns: list[str], joint: bool) -> tuple[str, ...]:
    if joint:
        offer = {"options": columns, "max_selections": 2}
        return tuple(kept(entry, "score_pair", columns[:2], st.multiselect, "Two scores", **offer))
    return (kept(entry, "score_shown", columns[0], st.selectbox, "Score", options=columns),)


def _choose_method(entry: Entry, is_scored: bool) -> Method:
    usual, unit = Method(), "utterances" if is_scored else "scored words"

    def whole_number(name: str, default: int, label: str, about: str, step: int = 1) -> int:
        limits = {"min_value": 1, "max_value": LARGEST_SETTING, "step": step, "help": about}
        return kept(entry, name, default, st.number_input, label, **limits)

    about = f"Each step of the arc is the mean of this many {unit}. A larger window is smoother."
    window = whole_number("window", usual.window, "Window", about, 5)
    with st.expander("Home base and displacements"):
        about = "The share of a bell curve that the home base spans."
        limits = {"min_value": 0.05, "max_value": 0.99, "step": 0.01, "help": about}
        level = kept(entry, "level", usual.level, st.slider, "Width of the home base", **limits)
        home_base = kept_choice(entry, "home_base", st.selectbox, "Take it from", _HOME_BASES)
        about = "Shorter displacements are shaded, but get no peak and stay out of the averages."
        min_length = whole_number("min_length", usual.min_length, "Steps in a displacement", about)
        setting, default = ("min_scores", 1) if is_scored else ("min_words", MIN_WORDS)
        about = "Speakers with fewer are listed, and get no arc. It is always more than the window."
        min_words = whole_number(setting, default, f"Least {unit} per speaker", about, 10)
        convention = kept_choice(entry, "convention", st.selectbox, "Averages", _CONVENTIONS)
    return Method(window, level, min_words, min_length, home_base, convention)
