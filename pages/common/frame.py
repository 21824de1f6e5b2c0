"""What surrounds every page: the style, plain errors, and start-up."""

import gc
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from emodyn_core.errors import EmodynError
from emodyn_core.site import SITE
from pages.common.access import announce
from pages.common.text import plain

_HEAVY_MODULES = (
    "emodyn_core.charts.coverage",
    "pages.common.analysis",
    "pages.common.ratings",
    "pages.common.takeaway",
    "pages.common.dynamics",
    "pages.common.passages",
    "pages.dynamics.parts.speaker",
)


def run_page(sections: dict[str, list[StreamlitPage]]) -> None:
    # The icon comes first. Otherwise the browser would fetch the page's own from Google Fonts.
    st.set_page_config(page_icon=SITE / "pages/common/labelling/assets/icon.svg", layout="wide")
    page = st.navigation(sections, position="top")
    st.set_page_config(f"{page.title} · emodyn")
    st.logo(SITE / "pages/common/logo.svg", size="large")
    st.html(SITE / "pages/common/style.css")
    try:
        page.run()
    except EmodynError as error:
        show_failure(error)


def show_failure(error: Exception) -> bool:
    if isinstance(error, EmodynError):
        st.error(plain(str(error)), icon=":material/error:")
    else:
        st.error(
            "Something went wrong in emodyn. Your data is safe. "
            "The details are in the terminal where it was started.",
            icon=":material/error:",
        )
    return True


@asynccontextmanager
async def warm_up(_: st.App) -> AsyncIterator[None]:
    """Import everything once, then spare it the garbage collection that follows each run."""
    for module in _HEAVY_MODULES:
        import_module(module)
    import_module("emodyn_core.charts.arcs").figure([{}], {}, {}).to_json()
    gc.freeze()
    sys.setswitchinterval(0.0005)  # A save waits less for a researcher's busy thread.
    announce()
    yield
