"""Trajectories: each speaker's arc, the words behind it, and the metrics."""

import hashlib
from functools import partial

import numpy as np
import streamlit as st

from emodyn_core.charts.arcs import MOST_OVERLAID, MOST_PEAKS, ArcView, add_chance_band, arc_figure
from emodyn_core.charts.paper import paper_arcs
from emodyn_core.charts.plane import plane_figure
from emodyn_core.charts.sarcasm import mark_utterances
from emodyn_core.dynamics.chance import chance_band
from emodyn_core.dynamics.summary import METRICS
from emodyn_core.dynamics.ued import Dynamics
from emodyn_core.workspace import Entry
from pages.common import chance, corpora
from pages.common.display import download, figures, lazy_tabs, number, plot, save_figure, table
from pages.common.dynamics import choose_dynamics, has_arcs
from pages.common.lexicons import offer_starter
from pages.common.passages import show_passages
from pages.common.state import kept, kept_choice
from pages.common.takeaway import take_away
from pages.common.text import heading, plain, remark, title_of, warn
from pages.dynamics.parts.sarcasm import Screened, screen, show_changes
from pages.dynamics.parts.speaker import show_chance, show_word_shift

MOST_OFFERED, MOST_LISTED = 5_000, 2_000
VIEWS = {"arc": "Arc", "plane": "Valence and arousal"}
AXES = {"step": "Step", "time": "Time", "share": "Share"}
TABS = ["The words behind it", "Displacements", "Against chance", "Word shift"]
HEADLINE = {
    "mean": ".3f",
    "variability": ".3f",
    "home_share": ".0%",
    "displacements": ",",
    "lexicon_words": ",",
}


def offered_speakers(names: list[str]) -> list[str]:
    """All of them, or where that is too many for a menu, those that a search finds."""
    if len(names) <= MOST_OFFERED:
        return names
    search = st.text_input(
        "Find a speaker", placeholder=f"The menu lists {MOST_OFFERED:,} of {len(names):,}"
    )
    wanted = search.strip().casefold()
    if not (found := [name for name in names if wanted in name.casefold()]):
        st.caption("No speaker with an arc has that name.")
    return (found or names)[:MOST_OFFERED]


def choose_arcs(entry: Entry, result: Dynamics) -> list[int]:
    """The speakers with the most text come first."""
    paths, names = result.trajectories[0], result.corpus.speaker_names
    arcs = {names[paths.speakers[arc]]: arc for arc in paths.by_size.tolist()}
    offered = offered_speakers(list(arcs))
    chosen = [name for name in entry.settings.get("shown", []) if name in arcs]
    offered = list(dict.fromkeys(offered + chosen))
    shown = kept(
        entry,
        "shown",
        offered[:1],
        st.multiselect,
        "Speakers",
        options=offered,
        max_selections=MOST_OVERLAID,
        placeholder="Choose one, or several to overlay",
    )
    return [arcs[name] for name in shown]


def signature(result: Dynamics) -> str:
    """Changes whenever steps may be numbered differently."""
    settings = (
        result.corpus.layout,
        len(result.corpus),
        result.lexicon,
        result.dimensions,
        result.scoring,
        result.method,
    )
    return hashlib.sha256(repr(settings).encode()).hexdigest()[:16]


def focus_on(entry: Entry, result: Dynamics, step: int) -> None:
    entry.update({"focus": [signature(result), int(step)]})


def focus_of(entry: Entry, result: Dynamics, arcs: list[int]) -> int | None:
    """The selected step, or else the farthest peak of the speakers in view."""
    paths, found = result.trajectories[0], result.trajectories[0].displacements
    stored_for, step = entry.settings.get("focus", ["", 0])
    if (
        stored_for == signature(result)
        and step < len(paths.offsets)
        and paths.arcs.speakers.ids[step] in arcs
    ):
        return step
    in_view = np.isin(found.speaker, arcs) & paths.is_long
    return int(found.peak[in_view][found.distance[in_view].argmax()]) if in_view.any() else None


def show_chart(
    entry: Entry,
    result: Dynamics,
    arcs: list[int],
    axis: str,
    focus: int | None,
    marked: np.ndarray | None,
) -> None:
    corpus, paths = result.corpus, result.trajectories[0]
    key = f"chart-{entry.id}-{signature(result)}-{arcs}-{axis}"

    def select() -> None:
        if points := [p for p in st.session_state[key].selection.points if "customdata" in p]:
            focus_on(entry, result, np.ravel(points[-1]["customdata"])[0])

    chart = st.container()
    low, high = kept(
        entry,
        "part_shown",
        (0, 100),
        st.slider,
        "Zoom in on a part of the arc",
        min_value=0,
        max_value=100,
        format="%d%%",
    )
    part = (low / 100, high / 100)
    if result.joint:
        figure = plane_figure(corpus, paths, arcs, part, focus)
    else:
        figure = arc_figure(corpus, paths, arcs, axis, part, focus)  # type: ignore[arg-type]
        if len(arcs) == 1:
            add_chance_band(
                figure, chance_band(paths, corpus.speaker_names, arcs[0], chance.chance_of(entry))
            )
    if marked is not None:
        views = [ArcView(corpus, paths, arc, part) for arc in arcs]
        mark_utterances(figure, views, axis, marked)  # type: ignore[arg-type]
    with chart:
        plot(figure, "trajectory", key=key, on_select=select, selection_mode="points")
        explain_chart(result, arcs, axis)
        save_figure(lambda: paper_arcs(corpus, paths, arcs, chance.chance_of(entry)), "trajectory")


def explain_chart(result: Dynamics, arcs: list[int], axis: str) -> None:
    paths = result.trajectories[0]
    if axis == "time":
        st.caption("Steps that share a time are drawn as their mean, with a bar for their range.")
    peaks = np.bincount(paths.displacements.speaker, paths.is_long, len(paths.speakers))
    if peaks[arcs].max() > MOST_PEAKS:
        st.caption(
            f"At most {MOST_PEAKS} peaks of an arc are marked, the farthest. "
            "Zoom in to see more, or widen the window for a smoother arc."
        )


def show_words(result: Dynamics, focus: int | None, marked: np.ndarray | None) -> None:
    st.caption("Click a peak or any point of the arc to read the text behind it.")
    if focus is None:
        return
    paths, found = result.trajectories[0], result.trajectories[0].displacements
    arc = paths.arcs.speakers.ids[focus]
    name, start = (
        result.corpus.speaker_names[paths.speakers[arc]],
        paths.arcs.speakers.starts[arc] - 1,
    )
    value = ", ".join(
        f"{d} {v:.3f}" for d, v in zip(result.dimensions, paths.arcs.values[:, focus], strict=True)
    )
    first, last, about = focus, focus, f"Step {focus - start:,}: {value}."
    if len(peaked := np.flatnonzero(found.peak == focus)):
        first, last = found.start[peaked[0]], found.end[peaked[0]]
        side = "outside" if result.joint else "above" if found.is_high[peaked[0]] else "below"
        about = (
            f"Peak at step {focus - start:,}: {value}, "
            f"which is {found.distance[peaked[0]]:.3f} {side} the home base. "
            f"The displacement lasts from step {first - start:,} to {last - start:,}."
        )
    st.markdown(f"**{plain(name)}.** {plain(about)}")
    show_passages(result.corpus, paths, first, last, focus, marked)


def show_displacements(entry: Entry, result: Dynamics, arcs: list[int]) -> None:
    paths, found = result.trajectories[0], result.trajectories[0].displacements
    in_view = np.flatnonzero(np.isin(found.speaker, arcs) & paths.is_long)
    listed = in_view[np.argsort(-found.distance[in_view], kind="stable")][:MOST_LISTED]
    key = f"displacements-{signature(result)}-{arcs}"

    def select() -> None:
        if rows := st.session_state[key].selection.rows:
            focus_on(entry, result, found.peak[listed[rows[0]]])
            st.session_state["view"] = TABS[0]

    st.caption("The farthest come first. Tick one to read the text behind it.")
    hidden = ("dimension", "long", "at_arc_start", "at_arc_end", "peak_row")
    table(
        result.displacements.iloc[listed],
        "displacements_in_view.csv",
        {"length": "How many steps it lasts."},
        hide=hidden,
        key=key,
        on_select=select,
        selection_mode="single-row",
    )


def show_metrics(entry: Entry, result: Dynamics) -> None:
    st.header("Every speaker’s metrics", anchor=False)
    table(result.speakers, "speakers.csv", METRICS, hide=("dimension",))
    with st.expander("What each metric means"):
        st.markdown(
            "\n".join(
                f"- **{title_of(n)}.** {m}" for n, m in METRICS.items() if n in result.speakers
            )
        )
    show_excluded(result)
    with st.container(horizontal=True, gap="medium"):
        download("All steps", "steps.csv", lambda: result.steps)
        download("All displacements", "displacements.csv", lambda: result.displacements)
    take_away(entry, result)


def show_excluded(result: Dynamics, expanded: bool = False) -> None:
    if len(result.excluded):
        with st.expander(f"Speakers without an arc ({len(result.excluded):,})", expanded):
            table(result.excluded, "excluded.csv", METRICS, hide=("dimension",))
    if len(result.set_aside):
        with st.expander(f"Rows set aside ({len(result.set_aside):,})"):
            remark(result.corpus.set_aside_notes)
            table(result.set_aside, "set_aside.csv")


def show_page(entry: Entry) -> None:
    controls = st.container(horizontal=True, vertical_alignment="bottom")
    speakers = controls.container()
    with controls:
        joint = kept_choice(entry, "view", st.segmented_control, "View", VIEWS) == "plane"
        axes = {
            key: label for key, label in AXES.items() if key != "time" or entry.settings["time"]
        }
        axis = "step" if joint else kept_choice(entry, "axis", st.segmented_control, "Along", axes)
    with st.spinner("Following each speaker…"):
        result = choose_dynamics(entry, joint)
        warnings = [] if result is None else result.warnings
    if result is None:
        st.info(
            "This view needs a lexicon with both valence and arousal, or two columns of scores."
        )
        offer_starter(entry)
        return
    warn(warnings)
    if screened := screen(entry, result):
        result = screened.shown
    if not has_arcs(entry, result):
        show_excluded(result, expanded=True)
        return
    with speakers:
        arcs = choose_arcs(entry, result)
    if arcs:
        show_arcs(entry, result, arcs, axis, screened)
    show_metrics(entry, chance.as_checked(entry, result))


def show_arcs(
    entry: Entry, result: Dynamics, arcs: list[int], axis: str, screened: Screened | None
) -> None:
    if len(arcs) == 1:
        row = result.speakers.iloc[arcs[0]]
        shown = {name: number(row[name], form) for name, form in HEADLINE.items() if name in row}
        if result.lexicon is None:
            shown["scored_utterances"] = shown.pop("lexicon_words")
        figures(shown, METRICS)
    focus = focus_of(entry, result, arcs)
    marked = screened.marked if screened and not screened.leave_out else None
    show_chart(entry, result, arcs, axis, focus, marked)
    views = [
        partial(show_words, result, focus, marked),
        partial(show_displacements, entry, result, arcs),
        partial(show_chance, entry, result, arcs),
        partial(show_word_shift, entry, result, arcs, focus),
    ]
    has_shift = result.lexicon is not None and not result.joint
    tabs = dict(zip(TABS if has_shift else TABS[:-1], views, strict=False))
    if screened:
        names = [result.corpus.speaker_names[result.only.speakers[arc]] for arc in arcs]
        tabs["Without sarcasm"] = partial(show_changes, screened, names)
    lazy_tabs(tabs)


heading("Trajectories", "Where each speaker’s emotion usually is, and when it leaves.")
show_page(corpora.current_entry())
