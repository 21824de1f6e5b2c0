"""Compare: groups, periods and speakers."""

import streamlit as st

from emodyn_core.charts import findings as charts
from emodyn_core.charts.statistical import pair_map
from emodyn_core.corpus import Corpus
from emodyn_core.dynamics.compare import Comparison, Contrast
from emodyn_core.dynamics.emotions import emotions_of
from emodyn_core.dynamics.findings import comparison_findings
from emodyn_core.dynamics.reliability import metrics_of
from emodyn_core.dynamics.summary import METRICS
from emodyn_core.errors import EmodynError
from emodyn_core.workspace import Entry
from pages.common import corpora
from pages.common.cache import cached
from pages.common.display import chart, download, lazy_tabs, table
from pages.common.dynamics import choose_dynamics, require_arcs
from pages.common.failures import failures_shown
from pages.common.lexicons import offer_starter
from pages.common.shifts import show_shift
from pages.common.state import kept, kept_choice
from pages.common.takeaway import take_away
from pages.common.text import heading, plain, title_of
from pages.dynamics.parts.grouping import choose_groups, merge_aliases

PERIODS = {
    "auto": "Automatic",
    "day": "Day",
    "week": "Week",
    "month": "Month",
    "year": "Year",
    "narrative": "Narrative",
}
MEANINGS = METRICS | {
    "difference": "The second group’s mean minus the first’s.",
    "effect_size": "The difference in standard deviations: 0.2 is small, 0.5 medium and 0.8 large.",
    "p_corrected": "With Holm’s correction across this metric’s pairwise tests.",
    "band": "What the interval is across: the speakers, or with under three their utterances.",
    "discordance": "The mean distance between their arcs, over the time that both cover.",
    "correlation": "How far their arcs rise and fall together. It is no test, as arcs drift.",
    "granularity": "Higher when a speaker’s emotions move apart, lower when they move as one.",
}
comparison_of = cached(4)(Comparison)


def has_groups(result: Comparison) -> bool:
    if result.grouping is None:
        st.info("Choose what to compare, above.")
    return result.grouping is not None


def show_differences(entry: Entry, result: Comparison) -> None:
    if not has_groups(result):
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        metrics = {name: title_of(name) for name in metrics_of(result.dynamics.only)}
        kept_choice(entry, "metric", st.selectbox, "Metric", metrics, width=260)
        about = "Most dynamics change with the amount of text. This cuts every speaker to the same."
        if kept(entry, "equal_length", False, st.toggle, "Hold text length equal", help=about):
            offer = {
                "min_value": 2,
                "value": None,
                "step": 50,
                "placeholder": "Automatic",
                "width": 200,
            }
            kept(entry, "length", None, st.number_input, "Scores per speaker", **offer)
    metric = result.metric
    st.markdown(plain(" ".join(comparison_findings(result))))
    if result.speakers[metric].notna().any():
        chart(
            charts.distributions(
                result.speakers, metric, title_of(metric), result.speaker_names, result.present
            ),
            "distributions",
        )
        st.caption("A dot is a speaker. The bar spans the middle half, and the line is the median.")
    show_tests(result)
    if len(result.excluded):
        with st.expander(f"Left out ({len(result.excluded):,})"):
            table(result.excluded, "excluded.csv", MEANINGS)


def show_tests(result: Comparison) -> None:
    tests = result.tests_of(result.metric)
    if tests["effect_size"].notna().any():
        chart(charts.effects_chart(tests), "effects")
    unused = ("p_corrected",) if len(tests) == 1 else ()
    hidden = ("metric", "statistic", "df", "effect_low", "effect_high", *unused)
    table(tests, "test.csv", MEANINGS, hide=hidden)
    with st.container(horizontal=True, gap="medium"):
        for label, name in [
            ("Tests of every metric", "tests"),
            ("Each group", "groups"),
            ("Each speaker", "speakers"),
        ]:
            download(label, f"{name}.csv", lambda name=name: getattr(result, name))  # type: ignore[misc]


def show_words(entry: Entry, result: Comparison) -> None:
    if not has_groups(result):
        return
    if len(groups := result.present) < 2:
        st.info("A word shift needs two groups that have a speaker with an arc.")
        return
    with st.container(horizontal=True):
        second = kept(entry, "shift_of", groups[1], st.selectbox, "What sets apart", options=groups)
        others = [group for group in groups if group != second]
        first = kept(entry, "shift_against", others[0], st.selectbox, "from", options=others)
    show_shift(result.shift_between(first, second), first, second)


def show_over_time(entry: Entry, result: Comparison) -> None:
    kept_choice(
        entry, "period", st.segmented_control, "Period", periods_for(result.dynamics.corpus)
    )
    if (arcs := result.group_arcs).empty:
        st.info("These groups have no scores.")
        return
    title = title_of(result.dynamics.dimensions[0])
    chart(charts.group_arcs_chart(arcs, title, result.time_title), "group_arcs")
    st.caption(charts.about_group_arcs(arcs))
    shown = arcs.astype({"period": str}) if arcs["period"].dtype.kind == "M" else arcs
    table(shown, "group_arcs.csv", MEANINGS, saved=arcs)


def show_discordance(entry: Entry, result: Comparison) -> None:
    pairs = result.discordance
    if pairs.empty:
        st.info("No two speakers’ arcs cover the same stretch of time.")
        return
    with st.container(horizontal=True):
        measures = {"correlation": "Who moves like whom", "discordance": "How far apart"}
        measure = kept_choice(entry, "pair_measure", st.segmented_control, "Show", measures)
        timelines = list(pairs["timeline"].unique())
        timeline = (
            kept(entry, "timeline", timelines[0], st.selectbox, "Timeline", options=timelines)
            if len(timelines) > 1
            else timelines[0]
        )
    st.caption(MEANINGS[measure] + " The speakers with the most text are shown.")
    shown = pairs[pairs["timeline"] == timeline].sort_index()
    first, second = (shown[side].str.removeprefix(f"{timeline} · ") for side in ("first", "second"))
    chart(
        pair_map(first, second, shown[measure], title_of(measure)),
        measure,
    )
    table(
        shown.sort_values(measure, ascending=False),
        "discordance.csv",
        MEANINGS,
        hide=("timeline",),
        saved=pairs,
    )


def show_emotions(entry: Entry, result: Comparison) -> None:
    if not emotions_of(result.dynamics):
        st.info("This needs a lexicon of several emotions, such as NRC EmoLex.")
        offer_starter(entry)
        return
    if len(density := result.density):
        st.subheader("Each emotion’s density", anchor=False)
        chart(charts.density_chart(density, result.dynamics.corpus.layout.time or "Row"), "density")
        download("Download density.csv", "density.csv", lambda: density)
    st.subheader("Emotion granularity", anchor=False)
    st.caption(
        MEANINGS["granularity"] + " Words that carry several emotions lower it for everyone."
    )
    table(
        result.granularity.sort_values("granularity", ascending=False), "granularity.csv", MEANINGS
    )


def periods_for(corpus: Corpus) -> dict[str, str]:
    has_dates = corpus.time is not None and corpus.time.dtype.kind == "M"
    return {
        key: label for key, label in PERIODS.items() if has_dates or key in ("auto", "narrative")
    }


def contrast_of(entry: Entry, corpus: Corpus, who: dict) -> Contrast:
    """The tabs' own settings are read here, since each tab draws only when it is open."""
    settings = entry.settings
    is_equal, period = settings.get("equal_length", False), settings.get("period")
    return Contrast(
        metric=settings.get("metric"),
        equal_length=is_equal,
        length=settings.get("length") if is_equal else None,
        period=period if period in periods_for(corpus) else "auto",
        **who,
    )


def reportable(result: Comparison) -> Comparison:
    """Where the groups can't be formed, the report still has all that needs none."""
    try:
        result.grouping and result.length  # noqa: B018
    except EmodynError:
        return comparison_of(result.dynamics, Contrast(period=result.contrast.period), None)
    return result


heading("Compare", "Whether groups or periods differ, by how much, and through which words.")
data = corpora.current_entry()
with st.spinner("Comparing…"):
    dynamics = require_arcs(data, choose_dynamics(data))
    chosen, speaker_table = choose_groups(data, dynamics.corpus)
    merge_aliases(data, dynamics.corpus)
    compared = comparison_of(dynamics, contrast_of(data, dynamics.corpus, chosen), speaker_table)
    views = {
        "Differences": show_differences,
        **({} if dynamics.lexicon is None else {"Word shift": show_words}),
        "Over time": show_over_time,
        "Between speakers": show_discordance,
        "Emotions": show_emotions,
    }
    with failures_shown():
        lazy_tabs(views, data, compared)
take_away(data, reportable(compared))
