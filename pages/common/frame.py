"""What surrounds every page: the style, the tour and plain errors."""

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from emodyn_core import demo
from emodyn_core.site import SITE
from pages.common import tour
from pages.common.demo.examples import welcome
from pages.common.failures import failures_shown


def run_page(sections: dict[str, list[StreamlitPage]]) -> None:
    # The icon comes first. Otherwise the browser would fetch the page's own from Google Fonts.
    st.set_page_config(page_icon=SITE / "pages/common/labelling/assets/icon.svg", layout="wide")
    page = st.navigation(sections, position="top")
    st.set_page_config(f"{page.title} · emodyn")
    st.logo(SITE / "pages/common/logo.svg", size="large")
    st.html(SITE / "pages/common/style.css")
    with failures_shown():
        tour.guide(page.url_path)
        if demo.is_on():
            welcome(page.url_path)
        page.run()
