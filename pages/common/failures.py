"""Errors as plain messages."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from emodyn_core.errors import EmodynError, MissingExtraError
from pages.common.text import plain


def show_failure(error: Exception) -> bool:
    if isinstance(error, MissingExtraError):
        st.info(error.args[0], icon=":material/extension:")
        for command in error.args[1:]:
            st.code(command, None, wrap_lines=True)
    elif isinstance(error, EmodynError):
        st.error(plain(str(error)), icon=":material/error:")
    else:
        st.error(
            "Something went wrong in emodyn. Your data is safe. "
            "The details are in the terminal where it was started.",
            icon=":material/error:",
        )
    return True


@contextmanager
def failures_shown() -> Iterator[None]:
    """Show a plain error in its place, and go on with the page."""
    try:
        yield
    except EmodynError as error:
        show_failure(error)
