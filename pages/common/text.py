"""Show users' text as text. Streamlit reads Markdown in nearly every label and message."""

import re
from collections.abc import Iterable

import streamlit as st

_TITLES = {
    "rmssd": "RMSSD",
    "auc": "AUC",
    "p": "p",
    "p_corrected": "Corrected p",
    "ci_low": "From",
    "ci_high": "To",
    "multi_label": "Multi-label",
}


def plain(text: object) -> str:
    """Escape text for a place that renders Markdown."""
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(str(text).split()))


def heading(title: str, purpose: str) -> None:
    st.title(title, anchor=False)
    st.caption(purpose)


def warn(messages: Iterable[str]) -> None:
    for message in messages:
        st.warning(plain(message), icon=":material/warning:")


def remark(messages: Iterable[str]) -> None:
    for message in messages:
        st.caption(plain(message))


def title_of(column: str) -> str:
    """A result column's name as a heading."""
    spaced = column.replace("_", " ")
    return _TITLES.get(column, spaced[:1].upper() + spaced[1:])
