"""A study's Invite tab."""

from urllib.parse import urlsplit

import streamlit as st

from emodyn_core import demo
from emodyn_core.errors import EmodynError
from emodyn_core.sharing import checked_url, public_url
from emodyn_core.studies import people
from emodyn_core.studies.records import links_table
from emodyn_core.studies.store import Study
from pages.common import studies
from pages.common.access import is_loopback, share_from_this_browser, sharing
from pages.common.display import table
from pages.common.state import kept, workspace
from pages.common.text import warn

REACHING = """
A link works only where this server can be reached, and only while it runs.

- **In the same building:** start it with `emodyn --host 0.0.0.0`, and use this computer’s name or
  network address, such as `http://192.168.1.20:8501`.
- **Over the internet:** put a tunnel or an HTTPS proxy in front of it, and start it with
  `emodyn --public-url https://study.example.org`.

Links keep working when the address changes: only their first part differs.
"""


def show_links(study: Study) -> None:
    if demo.is_on():
        st.caption("In this demo, links work only in this browser. Open each in a tab of its own.")
    elif sharing().key is None:
        st.caption(
            "Your first link turns on a researcher key, so that annotators can’t open these pages. "
            "This browser stays signed in, and emodyn prints your way in whenever it starts."
        )
    base = _choose_address()
    personal, crowd = st.columns([3, 2], gap="large")
    with personal:
        _personal_links(study, base)
    with crowd:
        _open_link(study, base)
    if key := sharing().key:
        with st.expander("Your researcher link"):
            st.caption("It opens everything in this workspace. Keep it to yourself.")
            st.code(f"{base}/?key={key}", None, wrap_lines=True)


def _choose_address() -> str:
    seen = urlsplit(st.context.url or "")
    usual = public_url() or f"{seen.scheme}://{seen.netloc}"
    if demo.is_on():
        return usual
    typed = workspace().settings.get("address")
    is_local = is_loopback(urlsplit(usual).hostname) and not typed
    title = (
        "These links work only on this computer. How to change that"
        if is_local
        else "How annotators reach this server"
    )
    with st.expander(title, icon=":material/lan:", key="reaching"):
        st.markdown(REACHING)
        typed = kept(
            workspace(), "address", "", st.text_input, "Address for links", placeholder=usual
        )
    try:
        return checked_url(typed or usual)
    except EmodynError as error:
        warn([f"{error} Correct “Address for links” above. Until then, links use the usual one."])
        return usual


def _personal_links(study: Study, base: str) -> None:
    st.subheader("Personal links", anchor=False)
    with st.form("invite", clear_on_submit=True, border=False):
        typed = st.text_area(
            "Names, one a line",
            placeholder=f"Leave this empty for {study.design.ratings_per_item} numbered links",
            height=90,
        )
        if st.form_submit_button("Make invite links", type="primary"):
            names = [line for line in typed.splitlines() if line.strip()]
            share_from_this_browser()
            people.invite(
                studies.database(), study.id, names, 0 if names else study.design.ratings_per_item
            )
            st.rerun()
    links = links_table(studies.database(), study, base)
    if links.empty:
        return
    name = st.selectbox("Send each person their own link", links["annotator"])
    st.code(links.set_index("annotator").loc[name, "link"], None, wrap_lines=True)
    with st.expander(f"All {len(links):,} links"):
        table(links, "links.csv")
    st.caption("To revoke or replace a link, go to Progress.")


def _open_link(study: Study, base: str) -> None:
    st.subheader("One link for a crowd", anchor=False)
    st.caption("For Prolific or MTurk. Each worker gives their id, and ends on a completion code.")
    if st.button("End the open link" if study.open_token else "Make an open link"):
        share_from_this_browser()
        people.set_open_link(studies.database(), study.id, not study.open_token)
        st.rerun()
    if study.open_token:
        st.code(f"{base}/open/{study.open_token}", None, wrap_lines=True)
        st.caption(
            "`?PROLIFIC_PID=` or `?workerId=` at its end fills in the id. The completion code is:"
        )
        st.code(study.design.completion_code, None)
