"""Large results: browse a folder that `--scheduler` wrote, a few speakers at a time."""

from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
import streamlit as st

from emodyn_core import demo
from emodyn_core.charts.arcs import MOST_OVERLAID, arc_figure
from emodyn_core.charts.plane import plane_figure
from emodyn_core.cluster.arcs import stored_arcs
from emodyn_core.cluster.results import Results, open_results
from emodyn_core.dynamics.summary import METRICS
from pages.common import large_results
from pages.common.cache import cached
from pages.common.display import lazy_tabs, plot, table
from pages.common.state import kept, kept_choice, workspace
from pages.common.text import heading, plain, remark, title_of

MOST_ROWS = 5_000
OF_SPEAKERS = ("speakers", "displacements", "steps", "ellipses", "utterances")
COMMAND = "emodyn ued tweets/ --speaker user --scheduler local --out results"

speakers_of = cached(8)(Results.find_speakers)
rows_of = cached(8)(Results.head)


def choose_folder() -> Path | None:
    if demo.is_on():
        st.caption("This is the example. On your computer, the page opens a folder of results.")
        return large_results.example_folder()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        label = "A result folder on the computer that runs emodyn"
        typed = kept(workspace(), "results", "", st.text_input, label, placeholder="~/results")
        if st.button("Open the example", icon=":material/play_arrow:"):
            with st.spinner("Analysing the example…"):
                large_results.open_example()
            st.rerun()
    path = typed.strip().strip("\"'")  # As Windows copies a path.
    return Path(path) if path else None


def choose_speakers(results: Results) -> pd.DataFrame:
    with st.container(horizontal=True):
        sought = st.text_input(
            "Find a speaker", placeholder="Part of a name", width=240, key=f"find {hash(results)}"
        )
        found = speakers_of(results, sought.strip())
        memory = st.session_state.setdefault(f"viewed {hash(results)}", {"rows": found.head(1)})
        offered = pd.concat([memory["rows"], found])
        offered = offered[~offered.index.duplicated()]
        key = f"speakers {hash(results)}"
        st.session_state.setdefault(key, list(memory["rows"].index))
        names = st.multiselect(
            "Speakers, those with the most text first",
            offered.index,
            key=key,
            max_selections=MOST_OVERLAID,
            placeholder="Choose one or several",
        )
    if found.empty:
        st.caption("No speaker has that name." if sought else "No speaker has a result.")
    memory["rows"] = offered.loc[names]
    return memory["rows"]


def show_arcs(results: Results, speakers: pd.DataFrame) -> None:
    metrics = results.of_speakers("speakers", speakers)
    dimensions = {name: name for name in metrics["dimension"].unique()}
    dimension = next(iter(dimensions))
    if len(dimensions) > 1:
        dimension = kept_choice(
            workspace(), "results dimension", st.selectbox, "Dimension", dimensions, width=240
        )
    corpus, paths = stored_arcs(results, speakers, dimension)
    draw = plane_figure if results.keywords["joint"] else arc_figure
    plot(draw(corpus, paths, range(len(paths.speakers))), "trajectory")
    table(metrics, "speakers.csv", METRICS)


def show_table(name: str, results: Results, speakers: pd.DataFrame) -> None:
    total = results.count(name)
    if name in OF_SPEAKERS and len(speakers):
        rows = results.of_speakers(name, speakers)
        st.caption(f"The chosen speakers have {len(rows):,} of its {total:,} rows.")
    else:
        rows = rows_of(results, name, MOST_ROWS)
        st.caption(f"{len(rows):,} of its {total:,} rows.")
    table(rows, f"{name}.csv", METRICS)


def show_results(results: Results) -> None:
    st.markdown(f"Written by **emodyn {plain(results.command)}**. {plain(results.summary)}")
    with st.expander("What the run reported"):
        remark(results.notes)
    speakers = choose_speakers(results) if results.speaker_columns else pd.DataFrame()
    views: dict[str, Any] = (
        {"Arcs": show_arcs} if results.command == "ued" and len(speakers) else {}
    )
    for name in sorted(results.tables, key=lambda name: name not in ("speakers", "prevalence")):
        views[title_of(name)] = partial(show_table, name)
    lazy_tabs(views, results, speakers)


heading("Large results", "Browse an analysis of millions of posts, a few speakers at a time.")
if folder := choose_folder():
    with st.spinner("Reading…"):
        show_results(open_results(folder))
else:
    st.info(
        "For more text than an upload can hold, run a command on your files with `--scheduler`. "
        "Then type its result folder above."
    )
    st.code(COMMAND, None)
