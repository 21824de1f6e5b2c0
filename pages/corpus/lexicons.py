"""Lexicons: what is loaded, and how to get more."""

import streamlit as st

from emodyn_core import demo
from emodyn_core.errors import EmodynError
from emodyn_core.lexicons import catalogue
from emodyn_core.lexicons.downloads import download
from emodyn_core.lexicons.lexicon import Lexicon
from pages.common import lexicons, shelves
from pages.common.failures import failures_shown, show_failure
from pages.common.state import workspace
from pages.common.text import heading, plain, remark


def scales_of(lexicon: Lexicon) -> str:
    by_scale: dict[str, list[str]] = {}
    for name, scale in lexicon.scales.items():
        by_scale.setdefault(str(scale), []).append(name)
    return "; ".join(f"{', '.join(names)} ({scale})" for scale, names in by_scale.items())


def describe(key: str, name: str) -> None:
    lexicon = lexicons.lexicon_of(key)
    st.markdown(f"**{plain(name)}** · {len(lexicon):,} entries · {plain(scales_of(lexicon))}")
    remark(filter(None, [lexicon.credit, *lexicon.notes]))
    if lexicons.languages_of(key):
        st.caption("To use a translation, choose a **Language** in the sidebar of an analysis.")


def show_loaded(key: str, name: str) -> None:
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        with st.container(gap="xsmall"), failures_shown():  # It must stay possible to delete it.
            describe(key, name)
        if key not in catalogue.BUILT_IN:
            shelves.delete_button(workspace().entries(lexicons.SHELF)[key])


def offer(published: catalogue.Published, is_loaded: bool) -> None:
    st.markdown(f"**{published.name}**  \n{published.about}")
    st.caption(f"**Terms:** {published.terms}  \n**Cite:** {published.citation}")
    with st.container(horizontal=True, vertical_alignment="center"):
        if is_loaded:
            st.badge("Loaded", icon=":material/check:", color="green")
        wanted = (
            published.download
            and not is_loaded
            and not demo.is_on()
            and st.button("Accept the terms and download", key=published.name)
        )
        st.link_button(
            "Its maker’s page", published.page, type="tertiary", icon=":material/open_in_new:"
        )
    if wanted:
        try:
            with st.spinner("Downloading…"):
                lexicons.add_lexicon([download(published)])
            st.rerun()
        except EmodynError as error:
            show_failure(error)
            st.link_button("Download it in the browser", published.download)


heading("Lexicons", "A lexicon gives each word a score. Two are built in, and you can add others.")
shelves.uploader(
    "Add a published lexicon as its maker ships it, or your own table with a “word” column",
    "lexicon",
    lexicons.add_lexicon,
    several=False,
)
st.header("Ready to use", anchor=False)
with st.container(horizontal=True, vertical_alignment="center"):
    st.caption("Choose among them in the sidebar of", width="content")
    st.page_link("pages/corpus/coverage.py", icon=":material/donut_small:")
    st.page_link("pages/dynamics/trajectories.py", icon=":material/show_chart:")
names = lexicons.lexicon_names()
for loaded in reversed(names.items()):
    show_loaded(*loaded)

st.header("Published lexicons", anchor=False)
st.caption(
    "Their terms don’t let us ship them. A download contacts the maker’s server, and sends none "
    "of your text. For those without a button, get the file from its maker and upload it above."
)
for row in range(0, len(catalogue.OBTAINABLE), 2):
    for column, each in zip(st.columns(2, border=True), catalogue.OBTAINABLE[row:], strict=False):
        with column:
            offer(each, each.name in names.values())
