"""Agreement: how far the annotators agree, and who and what the trouble is."""

import numpy as np
import streamlit as st

from emodyn_core.charts.coverage import bars
from emodyn_core.charts.statistical import heat_map, intervals, pair_map
from emodyn_core.ratings.agreement import Agreement
from emodyn_core.ratings.annotators import MOST_PAIRED, busiest
from emodyn_core.ratings.questions import PER_LABEL
from emodyn_core.ratings.scales import Measuring, scale_points
from emodyn_core.ratings.verdict import LEVELS, RELIABLE, TENTATIVE, statistic_name, verdict
from emodyn_core.workspace import Entry
from pages.common.display import chart, download, figures, lazy_tabs, number, table
from pages.common.ratings import agreement_of, current_ratings
from pages.common.state import kept, kept_choice
from pages.common.takeaway import take_away
from pages.common.text import heading, plain, remark, title_of

MEANINGS = {
    "agreement": "The share of pairs of ratings that are equal.",
    "alpha_without": "Alpha with this annotator left out. Higher means that they lower it.",
    "ci_low": "The lower end of the 95% interval.",
    "ci_high": "The upper end of the 95% interval.",
}
WEIGHTS = {"none": "None", "linear": "Linear", "quadratic": "Quadratic"}


def choose_measuring(entry: Entry) -> Measuring:
    levels = {"": "Guess from the answers"} | {level: level.capitalize() for level in LEVELS}
    about = "\n".join(
        f"- **{level.capitalize()}:** {meaning}." for level, meaning in LEVELS.items()
    )
    level = kept_choice(entry, "level", st.selectbox, "Level of measurement", levels, help=about)
    about = "Its two ends, such as 1, 5, or every point from low to high. Unused points count too."
    scale = kept(entry, "scale", "", st.text_input, "Scale", placeholder="As answered", help=about)
    about = "Partial credit for near misses, in Cohen’s kappa and Gwet’s AC."
    weights = kept_choice(entry, "weights", st.selectbox, "Weights", WEIGHTS, help=about)
    return Measuring(level or None, weights, scale_points(scale))


def show_verdict(result: Agreement) -> None:
    lead = verdict(result)
    interval = "–" if np.isnan(lead.low) else f"{lead.low:.2f} to {lead.high:.2f}"
    figures(
        {
            statistic_name(lead.statistic): number(lead.value),
            "95% interval": interval,
            "Percent agreement": number(lead.percent_agreement, ".1%"),
        },
        {"Percent agreement": "The share of pairs of answers that are equal. It ignores chance."},
    )
    st.markdown(plain(lead.sentence))
    remark([lead.assumption, *result.notes])


def show_statistics(result: Agreement) -> None:
    rows = result.agreement
    apart = rows[rows["statistic"] == "alpha"]
    labels, title = apart["question"], "Alpha"
    if len(apart) == 1 and rows["statistic"].str.startswith(PER_LABEL).any():
        apart = rows[rows["statistic"].str.startswith(PER_LABEL)]
        labels, title = apart["statistic"].str.removeprefix(PER_LABEL), "Fleiss’ kappa"
    if apart["value"].notna().any():
        st.caption(
            "Bars are 95% intervals. The lines mark tentative (0.667) and reliable (0.8)."
            + " “all” pools the rows above it." * (result.pooled is not None)
        )
        ends = (apart["ci_low"], apart["ci_high"])
        chart(intervals(labels, apart["value"], title, ends, (TENTATIVE, RELIABLE)), "agreement")
    named = rows.assign(statistic=rows["statistic"].map(statistic_name))
    table(named, "agreement.csv", MEANINGS, saved=rows)


def show_scope(result: Agreement) -> None:
    if result.pooled is None and len(result.questions) > 1:
        remark([f"The questions have different scales, so this is of “{result.overall.name}”."])


def show_annotators(result: Agreement) -> None:
    if result.ratings.anonymous:
        st.info("The file doesn’t say who gave which rating, so annotators can’t be compared.")
        return
    people, pairs = result.annotators, result.pairs
    if len(people) > MOST_PAIRED:
        st.caption(f"Each chart shows {MOST_PAIRED} of the {len(people):,} annotators.")
    if result.pooled is not None:
        st.caption("These alphas pool the answers to each question or emotion.")
    show_scope(result)
    left, right = st.columns(2, gap="large")
    left.subheader("Alpha between each two", anchor=False)
    if pairs["alpha"].notna().any():
        first, second = pairs["annotator"], pairs["other"]
        with left:
            chart(
                pair_map(first, second, pairs["alpha"], "Alpha"),
                "annotator_pairs",
            )
    else:
        left.caption("No two annotators have enough varied answers in common.")
    right.subheader("Alpha with each one left out", anchor=False)
    if len(worst := people.dropna(subset="alpha_without").nlargest(MOST_PAIRED, "alpha_without")):
        everyone = result.overall.alpha
        with right:
            chart(
                intervals(worst["annotator"], worst["alpha_without"], "Alpha", lines=[everyone]),
                "left_out",
            )
        right.caption(f"With everyone it is {everyone:.3f}. Those right of the line lower it.")
    else:
        right.caption("This needs at least three annotators.")
    st.subheader("How often each gives each label", anchor=False)
    rates = result.label_rates
    shown = rates[rates["annotator"].isin(result.ratings.annotators[busiest(result.ratings)])]
    chart(heat_map(shown["annotator"], shown["label"], shown["rate"], "Rate", ".0%"), "label_rates")
    table(people, "annotators.csv", MEANINGS)


def show_confusions(result: Agreement) -> None:
    confused = result.confusions
    if confused.empty:
        st.info("No label was ever given in place of another.")
        return
    show_scope(result)
    st.caption("How often one annotator chose the first label where another chose the second.")
    top = confused.head(15)
    chart(
        bars(top["label"] + " ↔ " + top["other"], top["pairs"], "Pairs of ratings", ",d"),
        "confusions",
    )
    table(confused, "confusions.csv", MEANINGS)


def show_disputed(result: Agreement) -> None:
    disputed = result.disputed()
    if disputed.empty:
        st.info("No item is disputed.")
    else:
        st.caption("The least agreed come first. Double-click a cell to read all of it.")
        widths = {"item": 70, "text": 330, "agreement": 95, "answers": 500}
        if result.ratings.texts is None:
            del widths["text"]
        config = {c: st.column_config.Column(title_of(c), width=w) for c, w in widths.items()}
        shown = disputed[list(widths)].assign(agreement=disputed["agreement"].map("{:.0%}".format))
        # Cells wrap only in rows this high.
        st.dataframe(shown, column_config=config, hide_index=True, row_height=76, height=600)
        download("Download disputed.csv", "disputed.csv", lambda: disputed)
    download("Download items.csv", "items.csv", lambda: result.items)


heading("Agreement", "How far your annotators agree, and who and what the trouble is.")
chosen, ratings = current_ratings()
with st.sidebar:
    measured = agreement_of(ratings, choose_measuring(chosen))
with st.spinner("Measuring agreement…"):
    show_verdict(measured)
    st.page_link(
        "pages/annotation/vote.py", label="Make gold labels", icon=":material/how_to_vote:"
    )
    views = {
        "Statistics": show_statistics,
        "Annotators": show_annotators,
        "Confused labels": show_confusions,
        "Disputed texts": show_disputed,
    }
    lazy_tabs(views, measured)
take_away(chosen, measured, chosen.file_names or ["ratings.csv"])
