"""Figures for lexicon coverage."""

import altair as alt
import numpy as np
import pandas as pd
import plotly.graph_objects as go

from emodyn_core.charts.arcs import axis_title, figure
from emodyn_core.charts.style import BLUE, GREY, HIGH, LOW
from emodyn_core.lexicons.lexicon import Scale


def bars(labels: pd.Series, values: pd.Series, title: str, number_format: str = "") -> alt.Chart:
    """A horizontal bar per label, in the order given. Negative bars take the low colour."""
    data = pd.DataFrame({"label": np.asarray(labels, dtype=object), "value": np.asarray(values)})
    ticks = int(np.clip(np.abs(values).max(), 1, 6)) if number_format == ",d" and len(data) else 6
    return (
        alt.Chart(data, height=alt.Step(22))
        .mark_bar(cornerRadiusEnd=2)
        .encode(
            x=alt.X("value:Q", title=title, axis=alt.Axis(format=number_format, tickCount=ticks)),
            y=alt.Y("label:N", sort=list(data["label"]), title=None, axis=alt.Axis(labelLimit=340)),
            color=alt.condition(alt.datum.value < 0, alt.value(LOW), alt.value(HIGH)),
            tooltip=[
                alt.Tooltip("label:N", title="Name"),
                alt.Tooltip("value:Q", title=title, format=number_format or ".3~f"),
            ],
        )
    )


def score_spread(words: pd.DataFrame, scale: Scale, dimension: str) -> alt.Chart:
    """How the text's lexicon words spread over the scale, each counted as often as it occurs."""
    counts, edges = np.histogram(
        words["score"], 30, (scale.low, scale.high), weights=words["count"]
    )
    middles = (edges[:-1] + edges[1:]) / 2
    part = np.select([scale.is_low(middles), scale.is_high(middles)], ["Low", "High"], "Neutral")
    data = pd.DataFrame({"start": edges[:-1], "end": edges[1:], "words": counts, "part": part})
    colours = alt.Scale(domain=["Low", "Neutral", "High"], range=[LOW, GREY, HIGH])
    return (
        alt.Chart(data, height=300)
        .mark_bar()
        .encode(
            x=alt.X("start:Q", bin="binned", title=dimension.capitalize()),
            x2="end:Q",
            y=alt.Y("words:Q", title="Words in the text"),
            color=alt.Color("part:N", scale=colours, title=None, legend=alt.Legend(orient="top")),
            tooltip=["part:N", alt.Tooltip("words:Q", format=",")],
        )
    )


def over_time(periods: pd.DataFrame, column: str, title: str, time_title: str) -> go.Figure:
    number_format = ".3f" if column == "score" else ".1%"
    line = {
        "x": periods["period"],
        "y": periods[column],
        "customdata": periods["words"],
        "mode": "lines+markers",
        "line": {"color": BLUE},
        "yhoverformat": number_format,
        "hovertemplate": "%{x}<br>%{y} in %{customdata:,} words<extra></extra>",
    }
    y_axis = {"title": title} | (
        {} if column == "score" else {"tickformat": "~%", "rangemode": "tozero"}
    )
    return figure([line], {"title": axis_title(time_title)}, y_axis)
