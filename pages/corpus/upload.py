"""Upload: bring in a table, and say which column is which."""

import pandas as pd
import streamlit as st

from emodyn_core.corpus import Corpus
from emodyn_core.errors import AmbiguousDatesError, EmodynError
from emodyn_core.wording import moment
from emodyn_core.workspace import Entry
from pages.common import corpora, shelves
from pages.common.display import download, figures, table
from pages.common.failures import show_failure
from pages.common.state import kept, kept_choice, workspace
from pages.common.text import heading, plain, remark, warn

PREVIEW_ROWS, PREVIEW_CHARACTERS = 100, 500
CLEANING = {"duplicates": "Duplicates", "retweets": "Retweets", "links": "Rows with links"}
DATE_ORDERS = {None: "Work it out", True: "Day first (31/12)", False: "Month first (12/31)"}


def receive() -> None:
    box, options = st.columns([4, 1], vertical_alignment="bottom")
    encoding = options.selectbox(
        "Encoding",
        shelves.ENCODINGS,
        format_func=shelves.ENCODINGS.__getitem__,
        placeholder="Automatic",
        help="Choose one only if a file is refused, or its letters look wrong.",
    )
    with box:
        shelves.uploader(
            "A row for each utterance: CSV, Excel, Parquet, JSON or plain text, zipped or not",
            "corpus",
            lambda files: corpora.add_corpus(shelves.name_for(files), files, encoding),
        )


def choose_roles(entry: Entry, columns: list[str]) -> None:
    text, speaker, time, groups = st.columns(4)
    one, several = {"options": columns, "index": None}, {"options": columns}
    with text:
        kept(entry, "text", None, st.selectbox, "Text", placeholder="Choose a column", **one)
    with speaker:
        about = "Several columns can name a speaker together, such as novel and character."
        kept(
            entry,
            "speaker",
            [],
            st.multiselect,
            "Speaker",
            placeholder="One speaker",
            help=about,
            **several,
        )
    with time:
        about = "A date, or a number such as the turn."
        kept(entry, "time", None, st.selectbox, "Time", placeholder="File order", help=about, **one)
    with groups:
        about = "Columns to compare by, such as city or party."
        kept(
            entry, "groups", [], st.multiselect, "Groups", placeholder="None", help=about, **several
        )


def choose_more(entry: Entry, columns: list[str]) -> None:
    with st.expander("Ready-made scores, cleaning for tweets, dates and encoding"):
        scores, cleaning, dates, encoding = st.columns(4)
        with scores:
            about = "Numbers from a model or from raters, to follow in place of a lexicon."
            kept(entry, "score", [], st.multiselect, "Scores", options=columns, help=about)
        with cleaning:
            about = "A duplicate is a text that the same speaker wrote earlier."
            offer = {"options": list(CLEANING), "format_func": CLEANING.get, "help": about}
            kept(entry, "drop", [], st.multiselect, "Set aside", **offer)
        with dates:
            order = {"placeholder": DATE_ORDERS[None]}
            kept_choice(entry, "day_first", st.selectbox, "Dates", DATE_ORDERS, **order)
        with encoding:
            label = "Read this data set as"
            kept_choice(
                entry, "encoding", st.selectbox, label, shelves.ENCODINGS, placeholder="Automatic"
            )


def ask_date_order(entry: Entry, error: AmbiguousDatesError) -> None:
    st.warning(plain(error), icon=":material/help:")
    with st.container(horizontal=True):
        for day_first in (True, False):
            st.button(
                DATE_ORDERS[day_first], on_click=entry.update, args=({"day_first": day_first},)
            )


def summarise(corpus: Corpus, has_groups: bool) -> None:
    counts = {"utterances": len(corpus), "speakers": (corpus.by_speaker.lengths > 0).sum()}
    if corpus.layout.text:
        tokens = corpus.tokens()
        counts["words"] = (~tokens.is_mark[tokens.ids]).sum()
    figures(
        {name: f"{n:,}" for name, n in (counts | {"rows_set_aside": len(corpus.set_aside)}).items()}
    )
    if corpus.time is not None:
        remark([f"Time runs from {moment(corpus.time.min())} to {moment(corpus.time.max())}."])
    warn(corpus.lookalikes)
    with st.container(horizontal=True):
        if st.button("See trajectories", type="primary", icon=":material/show_chart:"):
            st.switch_page("pages/dynamics/trajectories.py")
        if has_groups and st.button("Compare groups", icon=":material/compare_arrows:"):
            st.switch_page("pages/dynamics/compare.py")
        if st.button("Check lexicon coverage", icon=":material/donut_small:"):
            st.switch_page("pages/corpus/coverage.py")
    if len(corpus.set_aside):
        st.subheader("Rows set aside", anchor=False)
        remark([*corpus.set_aside_notes, "Rows count from 0, below the header."])
        table(corpus.set_aside, "set_aside.csv")


def preview(entry: Entry, frame: pd.DataFrame) -> None:
    st.subheader("Preview", anchor=False)
    remark(
        [
            f"The first {min(len(frame), PREVIEW_ROWS):,} of {len(frame):,} rows.",
            *frame.attrs["notes"],
        ]
    )
    head = frame.head(PREVIEW_ROWS).apply(lambda cells: cells.str.slice(0, PREVIEW_CHARACTERS))
    st.dataframe(head, hide_index=True, height=min(300, 38 + 35 * len(head)))
    if len(names := entry.read()["files"]) == 1:
        download("Download the whole file", names[0], lambda: entry.files[0].data)
    else:
        download("Download the whole table", "table.csv", lambda: frame)


def describe(entry: Entry) -> None:
    roles, more = st.container(), st.container()
    try:
        frame = corpora.frame_of(entry)
    except EmodynError:
        choose_more(entry, entry.settings.get("score", []))
        raise
    with roles:
        choose_roles(entry, list(frame.columns))
    with more:
        choose_more(entry, list(frame.columns))
    settings = entry.settings
    try:
        if settings["text"] or settings.get("score"):
            scores = () if settings["text"] else tuple(settings["score"])
            summarise(corpora.corpus_of(entry, scores), bool(settings.get("groups")))
        else:
            st.info("Choose the column that holds the text, or columns of ready-made scores.")
    except AmbiguousDatesError as error:
        ask_date_order(entry, error)
    except EmodynError as error:
        show_failure(error)
    preview(entry, frame)


heading("Upload", "Bring in your text, and check which column is which.")
receive()
if workspace().current(corpora.SHELF) is None:
    st.caption("No file at hand?")
    corpora.example_button()
else:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        chosen = shelves.choose(corpora.SHELF, "Data set")
        assert chosen is not None
        shelves.delete_button(chosen)
    with st.spinner("Reading…"):
        describe(chosen)
