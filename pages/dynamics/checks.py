"""Checks: which of the numbers can be trusted."""

from dataclasses import replace

import streamlit as st

from emodyn_core.charts.findings import rank_chart
from emodyn_core.charts.statistical import intervals
from emodyn_core.dynamics.findings import chance_findings
from emodyn_core.dynamics.trust import Trust
from emodyn_core.dynamics.ued import Dynamics
from emodyn_core.dynamics.uncertainty import COLUMNS
from emodyn_core.errors import EmodynError
from emodyn_core.workspace import Entry
from pages.common import chance, corpora, lexicons
from pages.common.cache import cached
from pages.common.display import chart, lazy_tabs, table
from pages.common.dynamics import choose_dynamics, require_arcs
from pages.common.failures import failures_shown
from pages.common.state import kept, kept_choice
from pages.common.takeaway import take_away
from pages.common.text import heading, title_of

MOST_DRAWN = 25
MEANINGS = chance.MEANINGS | {
    "split_half": "The rank correlation between the first and second halves of speakers’ text.",
    "length_correlation": "The rank correlation with the amount of text.",
    "rank_correlation": "How well this setting keeps the ranking of speakers. 1 keeps it exactly.",
}
trust_of = cached(3)(Trust)


@cached(3)
def with_intervals(result: Dynamics) -> Dynamics:
    return result.with_intervals()


def show_reliability(_: Entry, result: Trust) -> None:
    found = result.reliability
    st.caption(
        "If a metric describes speakers, the two halves of each speaker’s text should rank them "
        "alike, and it should not simply follow how much they said."
    )
    named = found.assign(metric=found["metric"].map(title_of))
    order = ["metric", "verdict", "split_half", "length_correlation", "speakers"]
    table(named[order], "reliability.csv", MEANINGS, saved=found, height="content")
    if len(drawn := named.dropna(subset="split_half")):
        ends = (drawn["ci_low"], drawn["ci_high"])
        chart(
            intervals(drawn["metric"], drawn["split_half"], "Split-half correlation", ends, [0]),
            "reliability",
        )


def show_chance(entry: Entry, result: Trust) -> None:
    st.caption("Any words make an arc that moves. These are the dynamics that their order adds.")
    if (checked := chance.shuffled(entry, result.dynamics)) is None:
        return
    found = chance_findings(checked.speakers)
    named = found.assign(metric=found["metric"].map(title_of))
    title = "Speakers above chance (the line is what chance gives)"
    chart(
        intervals(named["metric"], named["above_chance"], title, lines=[0.05], number_format=".0%"),
        "chance",
    )
    table(named, "chance.csv", MEANINGS, saved=found, height="content")
    st.subheader("Every speaker", anchor=False)
    table(checked.speakers, "speakers.csv", MEANINGS, hide=("dimension", *COLUMNS))


def show_intervals(entry: Entry, result: Trust) -> None:
    metric = kept_choice(
        entry,
        "interval_of",
        st.segmented_control,
        "Show",
        {m: title_of(m) for m in ("mean", "variability")},
    )
    dynamics = result.dynamics
    names = [dynamics.corpus.speaker_names[speaker] for speaker in dynamics.only.speakers]
    rows, ends = dynamics.speakers, [f"{metric}_low", f"{metric}_high"]
    given = rows.dropna(subset=ends)
    st.caption(
        f"{len(given):,} of {len(rows):,} speakers have enough text for a 95% interval. It takes "
        "at least 200 scores, and for variability ten windows."
    )
    if len(given):
        top = given.nlargest(MOST_DRAWN, "lexicon_words").sort_values(metric, ascending=False)
        labels = [names[row] for row in top.index]
        chart(
            intervals(labels, top[metric], title_of(metric), (top[ends[0]], top[ends[1]])),
            f"{metric}_intervals",
        )
    leading = list(rows.columns[: len(dynamics.corpus.speakers.columns)])
    table(
        rows[[*leading, "lexicon_words", "mean", *COLUMNS[:2], "variability", *COLUMNS[2:]]],
        "intervals.csv",
        MEANINGS,
    )


def show_sensitivity(entry: Entry, result: Trust) -> None:
    found = result.sensitivity
    with st.container(horizontal=True):
        metrics = {name: title_of(name) for name in found["metric"].unique()}
        metric = kept_choice(entry, "sensitive_metric", st.selectbox, "Metric", metrics, width=260)
        kinds = {kind: title_of(kind) for kind in found["varied"].unique()}
        varied = kept_choice(entry, "varied", st.segmented_control, "Vary the", kinds)
    st.caption(
        "A finding that holds keeps the speakers in order. The chart shows the wordiest speakers."
    )
    rows = found[(found["metric"] == metric) & (found["varied"] == varied)]
    table(rows, "sensitivity.csv", MEANINGS, hide=("metric", "varied"), saved=found)
    if len(rows) > 1:
        chart(rank_chart(result.ranks(metric, varied), title_of(varied)), "ranks")
    else:
        st.info("No other loaded lexicon has this dimension. Add one on the Lexicons page.")


def show_validation(entry: Entry, result: Trust) -> None:
    st.caption(
        "If people rated your texts, see how well the arc follows them as more text is pooled."
    )
    offer = {"options": list(result.dynamics.corpus.frame.columns), "index": None, "width": 320}
    if not kept(entry, "ratings_column", None, st.selectbox, "Column of ratings", **offer):
        return
    found = result.validation
    labels = [f"{size:,} utterances" if size > 1 else "1 utterance" for size in found["bin_size"]]
    ends = (found["ci_low"], found["ci_high"])
    chart(
        intervals(labels, found["correlation"], "Rank correlation with the ratings", ends, [0]),
        "validation",
    )
    table(found, "validation.csv", MEANINGS)


def reportable(entry: Entry, result: Trust) -> Trust:
    """With the shuffles if they have been run, and without ratings that are no numbers."""
    try:
        result.validation  # noqa: B018
    except EmodynError:
        result = replace(result, ratings=None)
    return replace(result, dynamics=chance.as_checked(entry, result.dynamics))


heading("Checks", "Which of the numbers hold, and which are noise.")
data = corpora.current_entry()
with st.spinner("Checking…"):
    plain_result = with_intervals(require_arcs(data, choose_dynamics(data)))
    others = [lexicons.lexicon_of(key) for key in lexicons.lexicon_names()]
    usable = tuple(each for each in others if set(plain_result.dimensions) <= set(each.scores))
    checks = trust_of(plain_result, (), usable, data.settings.get("ratings_column"))
    views = {
        "Reliability": show_reliability,
        "Against chance": show_chance,
        "Intervals": show_intervals,
        "Sensitivity": show_sensitivity,
        "Validation": show_validation,
    }
    with failures_shown():
        lazy_tabs(views, data, checks)
take_away(data, reportable(data, checks))
