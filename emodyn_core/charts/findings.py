"""Figures for checks and comparisons."""

from collections.abc import Sequence

import altair as alt
import numpy as np
import pandas as pd

from emodyn_core.charts.statistical import intervals, line_styles
from emodyn_core.charts.style import BLUE, GREY, HIGH, LOW

MOST_LINES, _MOST_BANDED = 12, 6
_MOST_DOTS, _MOST_POINTS, _MOST_PAIRS = 1500, 4000, 25
_FREE = alt.Scale(zero=False)


def _time_axis(values: pd.Series, title: str | None) -> alt.X:
    if values.dtype.kind == "M":
        years = (values.max() - values.min()) / pd.Timedelta(days=365)
        # Left to itself, the axis would drop the years from among the months.
        return alt.X("x:T", title=title, axis=alt.Axis(format="%b %Y" if 1 < years < 15 else ""))
    is_share = values.between(0, 1, inclusive="neither").all()
    return alt.X("x:Q", title=title, scale=_FREE, axis=alt.Axis(format="%" if is_share else "~f"))


def distributions(
    speakers: pd.DataFrame, metric: str, title: str, names: Sequence[str], order: Sequence[str] = ()
) -> alt.LayerChart:
    """A dot per speaker, on each group's middle half and median. `names` labels the dots."""
    data = pd.DataFrame(
        {"group": speakers["group"], "value": speakers[metric], "speaker": names}
    ).dropna()
    order = list(order) or sorted(data["group"].unique())
    boxes = data.groupby("group")["value"].quantile(np.array([0.25, 0.5, 0.75])).unstack()
    boxes = boxes.set_axis(["value", "median", "high"], axis=1).reset_index()
    dots = data.sample(min(len(data), _MOST_DOTS), random_state=0)
    dots["jitter"] = np.random.default_rng(0).uniform(-1, 1, len(dots))
    scale, axis = alt.Scale(zero=False, padding=10), alt.Axis(tickCount=8)
    x = alt.X("value:Q", title=title, scale=scale, axis=axis)
    y = alt.Y("group:N", title=None, sort=order, axis=alt.Axis(labelLimit=240))
    jitter = alt.YOffset("jitter:Q", scale=alt.Scale(domain=[-2, 2]))
    layers = [
        alt.Chart(boxes).mark_bar(color=GREY, opacity=0.22, size=30).encode(x, y, x2="high:Q"),
        alt.Chart(dots)
        .mark_circle(color=BLUE, size=45 if len(dots) < 300 else 12, opacity=0.7)
        .encode(x, y, jitter, tooltip=["speaker:N", alt.Tooltip("value:Q", format=".3f")]),
        alt.Chart(boxes).mark_tick(color=LOW, size=30, thickness=3).encode(y, x="median:Q"),
    ]
    return alt.LayerChart(layer=layers, height=(70 if len(order) < 6 else 40) * len(order) + 50)


def effects_chart(tests: pd.DataFrame) -> alt.LayerChart:
    """The clearest pairs' effect sizes."""
    sized = tests.dropna(subset="effect_size").nsmallest(_MOST_PAIRS, "p")
    paired = sized["test"].map({"paired": "Paired: ", "Welch": ""})
    labels = paired + sized["second"] + " − " + sized["first"]
    ends = (sized["effect_low"], sized["effect_high"])
    return intervals(labels, sized["effect_size"], "Effect size, with its 95% interval", ends, [0])


def word_shift_chart(words: pd.DataFrame, first: str, second: str, most: int = 20) -> alt.Chart:
    """The words that contribute most, and all the others as one bar."""
    top = words.head(most)
    change = np.where(top["second_share"] > top["first_share"], " ▲", " ▼")
    data = pd.DataFrame(
        {
            "label": top["word"] + change,
            "value": top["contribution"],
            "kind": np.where(top["kind"].str.endswith("high word"), "High word", "Low word"),
        }
    )
    if len(words) > most:
        data.loc[len(data)] = [
            f"{len(words) - most:,} other words",
            words["contribution"][most:].sum(),
            "Others",
        ]
    colours = alt.Scale(domain=["High word", "Low word", "Others"], range=[HIGH, LOW, GREY])
    return (
        alt.Chart(data, height=alt.Step(20))
        .mark_bar()
        .encode(
            x=alt.X(
                "value:Q",
                title=[
                    f"Makes “{second}” lower (left) or higher (right) than “{first}”",
                    "▲ used more there, ▼ used less",
                ],
                axis=alt.Axis(tickCount=6),
            ),
            y=alt.Y("label:N", sort=list(data["label"]), title=None),
            color=alt.Color("kind:N", scale=colours, title=None, legend=alt.Legend(orient="top")),
            tooltip=["label:N", alt.Tooltip("value:Q", format=".4f")],
        )
    )


def group_arcs_chart(arcs: pd.DataFrame, title: str, time_title: str) -> alt.LayerChart:
    """A line per group, with a band across speakers or whiskers across utterances.

    A dot's area is the amount of text behind it.
    """
    sizes = arcs.groupby("group", sort=False)["lexicon_words"].sum()
    order = list(sizes.index[sizes.rank(ascending=False, method="first") <= MOST_LINES])
    data = arcs[arcs["group"].isin(order)].rename(columns={"group": "line", "period": "x"})
    data = data.assign(stretch=_stretches(data)).iloc[:: len(data) // _MOST_POINTS + 1]
    data = data.join(_bands(data))
    style, base = (
        line_styles(order),
        alt.Chart(data).encode(_time_axis(data["x"], time_title), detail="stretch:N"),
    )
    y, colour = alt.Y("mean:Q", title=title, scale=_FREE), style["color"]
    areas, legend = alt.Scale(range=[6, 120]), alt.Legend(tickCount=3, symbolFillColor=GREY)
    size = alt.Size("lexicon_words:Q", title="Scores", scale=areas, legend=legend)
    amount = alt.Tooltip("lexicon_words:Q", title="scores", format=",")
    tooltip = ["line:N", alt.Tooltip("mean:Q", format=".3f"), "speakers:Q", amount]
    bands = [
        base.mark_area(opacity=0.15).encode(colour, y="speakers_low:Q", y2="speakers_high:Q"),
        base.mark_rule(opacity=0.6).encode(colour, y="utterances_low:Q", y2="utterances_high:Q"),
    ]
    layers = [
        *(bands if len(order) <= _MOST_BANDED else []),
        base.mark_line(strokeWidth=1.2).encode(y, **style),
        base.mark_circle(opacity=0.8).encode(y, size, colour, tooltip=tooltip),
    ]
    return alt.LayerChart(layer=layers, height=380)


def about_group_arcs(arcs: pd.DataFrame) -> str:
    """The chart's caption."""
    groups, dots = arcs["group"].nunique(), "Each dot is the mean of the speakers’ means."
    if groups > _MOST_BANDED:
        drawn = f" The {MOST_LINES} groups with the most text are drawn." * (groups > MOST_LINES)
        return f"{dots}{drawn} Choose up to {_MOST_BANDED} groups to see their intervals."
    return (
        f"{dots} A shaded band is its 95% interval across three speakers or more. With fewer, a "
        "whisker is the interval across their utterances, and says nothing about other speakers."
    )


def _stretches(arcs: pd.DataFrame) -> pd.Series:
    """A line breaks where its group is absent from a period that has others."""
    return arcs["x"].rank(method="dense") - arcs.groupby("line").cumcount()


def _bands(arcs: pd.DataFrame) -> pd.DataFrame:
    """The intervals, in separate columns for each kind."""
    return pd.DataFrame(
        {
            f"{kind}_{end}": arcs[f"ci_{end}"].where(arcs["band"] == kind)
            for kind in ("speakers", "utterances")
            for end in ("low", "high")
        }
    )


def density_chart(density: pd.DataFrame, time_title: str) -> alt.Chart:
    order = list(density["emotion"].unique()[:MOST_LINES])
    data = density[density["emotion"].isin(order)].rename(
        columns={"emotion": "line", "period": "x"}
    )
    y = alt.Y("density:Q", title="Share of all words", axis=alt.Axis(format="~%"))
    tooltip = ["line:N", alt.Tooltip("density:Q", format=".2%"), alt.Tooltip("words:Q", format=",")]
    return (
        alt.Chart(data, height=360)
        .mark_line()
        .encode(_time_axis(data["x"], time_title), y, tooltip=tooltip, **line_styles(order))
    )


def rank_chart(ranks: pd.DataFrame, title: str) -> alt.Chart:
    """Lines that cross are speakers who change places."""
    data = ranks.dropna().rename(columns={"speaker": "line"})
    return (
        alt.Chart(data, height=380)
        .mark_line(point=True)
        .encode(
            x=alt.X(
                "setting:N",
                sort=list(data["setting"].unique()),
                title=title,
                axis=alt.Axis(labelAngle=0, labelLimit=200),
            ),
            y=alt.Y(
                "rank:Q",
                title="Rank, from the highest",
                scale=alt.Scale(reverse=True, zero=False, nice=False, padding=10),
                axis=alt.Axis(tickMinStep=1),
            ),
            tooltip=["line:N", "rank:Q"],
            **line_styles(data["line"].unique()),
        )
    )
